"""One game at a time."""

from typing import Any, ClassVar, SupportsIndex

import gymnasium
from numpy.typing import NDArray

from sapper._base import Mask, whole_number
from sapper.boards import Range
from sapper.gym._episodes import METADATA, Episodes, assigned_generator
from sapper.position import Position
from sapper.spec import Spec


class MinesweeperEnv(gymnasium.Env[NDArray[Any], SupportsIndex]):
    """The observation is the clues, -1 where covered, and action `row * width + column` opens.

    The reward is 1 for a win, -1 for a mine and 0 otherwise. The mines are laid by the first
    action, and `info` has the `action_mask` and `is_success`. docs/learning.md has the options:

    - `observation`: "clues", "one-hot" or "one-hot-image".
    - `progress_reward`: is shared among a board's safe cells, and earned as they are opened.
    - `guess_penalty`: is taken off for a risk that is run while a safe cell exists.
    - `probabilities`, `show_mines`: add `mine_probability` and `exact`, or `mines`, to `info`.
    - `difficulty`, `rating`, `bbbv`: as in `generate`.
    - `guessing`: "luck", "fair" or "strict", as in `Game`.
    """

    metadata: ClassVar = dict(METADATA)  # type: ignore[misc]

    def __init__(
        self,
        board: Spec | str = "expert",
        generator: str | None = None,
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
        episodes = self._episodes = Episodes(
            1,
            board,
            generator,
            difficulty=difficulty,
            rating=rating,
            bbbv=bbbv,
            guessing=guessing,
            observation=observation,
            progress_reward=progress_reward,
            guess_penalty=guess_penalty,
            probabilities=probabilities,
            show_mines=show_mines,
            render_mode=render_mode,
        )
        self.observation_space = episodes.observation_space
        self.action_space = episodes.action_space
        self.render_mode = episodes.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Episode i after a seed has the board of game i of `bench`, for the same first click.

        `options` may give this episode a `board`, and a `start` that is opened at once.
        """
        episodes = self._episodes
        opening = episodes.opening(options)
        super().reset(seed=seed)
        generator = assigned_generator(self)
        episodes.restart(episodes.all, generator)
        if generator is None and (seed is not None or not episodes.begun):
            episodes.seed(0, self.np_random_seed)
        episodes.begin(episodes.all, *opening)
        return episodes.observations()[0], self._info()

    def step(self, action: SupportsIndex) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """Opening an open cell does nothing. An episode is cut off at two steps for each cell."""
        episodes, games = self._episodes, self._episodes.games
        games.actions[0] = whole_number(action, "the action", 0, games.clues.size - 1)
        episodes.step()
        ends = games.terminated.item(), games.truncated.item()
        return episodes.observations()[0], games.rewards.item(), *ends, self._info()

    @property
    def position(self) -> Position:
        """What the agent sees, for `sapper.analyze` and `sapper.best_move`."""
        return self._episodes.position(0)

    def action_masks(self) -> Mask:
        """True for each action that opens a covered cell, under the name that MaskablePPO uses."""
        return self._episodes.masks().ravel()

    def render(self) -> Any:
        return self._episodes.render(0)

    def _info(self) -> dict[str, Any]:
        info = self._episodes.info()
        return {name: rows[0] if rows.ndim > 1 else rows.item() for name, rows in info.items()}
