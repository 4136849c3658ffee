"""What the two environments share: options, seeds, rewards, observations and `info`."""

import hashlib
import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sapper._base import COVERED, Mask, brief, one_of
from sapper._bridge import Indices, SteppedGames, count_chances
from sapper.board import Board
from sapper.boards import GUESSING_RULES, Range, Recipe
from sapper.errors import InvalidSpec
from sapper.gym._guessing import move_mines
from sapper.gym._observations import encoded, space_of
from sapper.gym._rendering import RENDERERS
from sapper.position import Position
from sapper.solver import checked_start, judge_move
from sapper.spec import Spec

METADATA = {"render_modes": list(RENDERERS), "render_fps": 4}


class Episodes:
    """A number of games side by side. One environment is a batch of one."""

    _guessing = "luck"  # For a pickle from before there was a choice.

    def __init__(
        self,
        count: int,
        board: Spec | str,
        generator: str | None,
        *,
        difficulty: str | None = None,
        rating: int | Range | None = None,
        bbbv: int | Range | None = None,
        guessing: str = "luck",
        observation: str = "clues",
        progress_reward: float = 0.0,
        guess_penalty: float = 0.0,
        probabilities: bool = False,
        show_mines: bool = False,
        render_mode: str | None = None,
    ) -> None:
        recipe = Recipe.checked(board, generator, difficulty=difficulty, rating=rating, bbbv=bbbv)
        size = self._size = recipe.spec
        recipe.check_every_start()
        self.observation_space = space_of(observation, size.topology)
        self.action_space = gymnasium.spaces.Discrete(size.width * size.height)
        self.render_mode = render_mode and one_of(render_mode, RENDERERS, "render mode")
        self.games = SteppedGames(recipe, count, _weight(progress_reward, "progress_reward"))
        self.all: Indices = np.arange(count, dtype=np.int64)
        self.begun = False
        self._observation = observation
        self._guess_penalty = _weight(guess_penalty, "guess_penalty")
        self._shows_chances, self._shows_mines = probabilities, show_mines
        self._guessing = one_of(guessing, GUESSING_RULES, "guessing rule")
        self._counts = bool(probabilities or guess_penalty or guessing == "strict")
        self._chances = np.zeros(self.games.clues.shape if self._counts else 0)
        self._exact = np.ones(count, np.bool_)

    def opening(self, options: Mapping[str, Any] | None) -> tuple[Board | None, int | None]:
        """The board and the place of the first click that `reset` was asked for, checked."""
        if options is None:
            return None, None
        if not isinstance(options, Mapping):
            raise InvalidSpec(f"the options must be a dict, not {brief(options)}")
        for name in options:
            one_of(name, ("board", "start"), "option")
        board, start, size = options.get("board"), options.get("start"), self._size
        if board is None:
            start = None if start is None else self.games.recipe.check_start(start)
        elif not isinstance(board, Board):
            raise InvalidSpec(
                f"the board must be a sapper.Board, not {brief(board)}: "
                "deal one with generate, or read one with load"
            )
        elif board.topology != size.topology:
            raise InvalidSpec(
                f"a {board.spec.label} board does not fit an environment for {size.label}"
            )
        elif start is not None or board.start is not None:
            start = checked_start(board, start)
        else:
            checked_start(board, None)  # It must have a safe cell.
        return board, None if start is None else start[0] * size.width + start[1]

    def restart(self, games: Indices, generator: np.random.Generator | None) -> None:
        """Covers these games. Each gets the next board of its seed, or one that is drawn."""
        self.games.restart(games)
        if generator is not None:
            self.games.seeds[games] = generator.integers(2**63, size=len(games))
            self.games.numbers[games] = 0
        if self._counts:
            self._chances[games], self._exact[games] = 0, True

    def seed(self, game: int, seed: int) -> None:
        """Gives a covered game the first board of a seed, which may be of any length."""
        if seed >= 2**64:
            digits = seed.to_bytes(seed.bit_length() // 8 + 1)
            seed = int.from_bytes(hashlib.blake2s(digits, digest_size=8).digest())
        self.games.seeds[game], self.games.numbers[game] = seed, 0

    def begin(self, games: Indices, board: Board | None, place: int | None) -> None:
        """Applies an `opening` to games that were just restarted."""
        self.begun = True
        if board is not None:
            for game in games.tolist():
                self.games.lay(game, board)
        if place is not None:
            self.games.open(games, np.full(len(games), place, np.int64))
        if self._counts:
            self._count()

    def step(self) -> None:
        """Plays `games.actions`."""
        if not self.begun:
            raise gymnasium.error.ResetNeeded("call reset before step")
        needless = self._needless_guesses() if self._guess_penalty else None
        if self._guessing != "luck":
            chances = self._chances if self._guessing == "strict" else None
            move_mines(self.games, self._guessing, chances)
        self.games.step()
        if needless is not None:
            self.games.rewards[needless] -= self._guess_penalty
        if self._counts:
            self._count()

    def _needless_guesses(self) -> Mask:
        """The actions that take a risk while some covered cell has none, but for a 50/50."""
        games, chances = self.games, self._chances.reshape(len(self.all), -1)
        has_safe_cell = ((chances == 0) & self.masks()).any(axis=1)
        risky = (games.actions >= 0) & (chances[self.all, games.actions] > 0)
        needless: Mask = risky & has_safe_cell & (games.outcomes == 0)
        evens = needless & np.isclose(chances[self.all, games.actions], 0.5)
        for game in np.flatnonzero(evens).tolist():
            cell = divmod(int(games.actions[game]), self._size.width)
            needless[game] = judge_move(self.position(game), [cell]).verdict != "unavoidable-guess"
        return needless

    def _count(self) -> None:
        games = self.games
        self._exact = count_chances(
            games.recipe.spec.topology, games.clues, games.totals, out=self._chances
        ).exact
        # A NaN would spread through a network, and the first click of a dealt board is safe.
        self._chances[games.clues != COVERED] = self._chances[~games.laid] = 0

    def observations(self) -> NDArray[Any]:
        return encoded(self.games.clues, self._observation, self._size.topology)

    def masks(self) -> Mask:
        covered: Mask = self.games.clues == COVERED
        return covered.reshape(len(self.all), -1)

    def info(self) -> dict[str, NDArray[Any]]:
        """New arrays, with a row for each game."""
        info: dict[str, NDArray[Any]] = {"action_mask": self.masks().view(np.int8)}
        info["is_success"] = self.games.terminated & (self.games.outcomes > 0)
        if self._shows_chances:
            info["mine_probability"] = self._chances.copy()
            info["exact"] = self._exact.copy()
        if self._shows_mines:
            info["mines"] = self.games.mines.copy()
        return info

    def position(self, game: int) -> Position:
        clues, mines = self.games.clues[game].copy(), int(self.games.totals[game])
        return Position._adopt(clues, mines, topology=self._size.topology)

    def render(self, game: int) -> Any:
        if not self.render_mode:
            return None
        return RENDERERS[self.render_mode](self.position(game), self.games.exploded(game))


def assigned_generator(env: Any) -> np.random.Generator | None:
    """The generator that the user put in `np_random`. Gymnasium then gives -1 as its seed."""
    return env._np_random if env._np_random_seed == -1 else None


def _weight(value: Any, name: str) -> float:
    if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
        raise InvalidSpec(f"{name} must be a number, 0 or more, not {brief(value)}")
    return float(value)
