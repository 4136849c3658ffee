"""Many games at a time, stepped together in the core."""

from collections.abc import Sequence
from typing import Any, NoReturn

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from sapper._base import Mask, brief, one_of, whole_number
from sapper._bridge import Indices
from sapper.errors import InvalidSpec
from sapper.gym._episodes import METADATA, Episodes, assigned_generator
from sapper.position import Position
from sapper.spec import Spec

_Array = NDArray[Any]


class MinesweeperVectorEnv(VectorEnv[_Array, ArrayLike, _Array]):
    """Gives what a `SyncVectorEnv` of `MinesweeperEnv`s gives, and takes the same options.

    `autoreset_mode` is that class's. `max_episode_steps` and `disable_env_checker` are those of
    `gymnasium.make`, whose checker has nothing to wrap here.
    """

    def __init__(
        self,
        num_envs: int = 1,
        board: Spec | str = "expert",
        generator: str | None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = whole_number(num_envs, "the number of environments", 1, 2**24)
        episodes = self._episodes = Episodes(self.num_envs, board, generator, **options)
        self.single_observation_space = episodes.observation_space
        self.single_action_space = episodes.action_space
        self.observation_space = batch_space(episodes.observation_space, self.num_envs)
        self.action_space = batch_space(episodes.action_space, self.num_envs)
        self.render_mode = episodes.render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**METADATA, "autoreset_mode": self.autoreset_mode}
        self._most_steps = None
        if max_episode_steps not in (None, -1):
            self._most_steps = whole_number(max_episode_steps, "max_episode_steps", 1)
        self._ended: Indices = episodes.all[:0]
        first = super().np_random_seed or 0
        self._seeds = [first + game for game in range(self.num_envs)]

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """Each environment's seed, as `SyncVectorEnv` gives them."""
        return (-1,) * self.num_envs if assigned_generator(self) else tuple(self._seeds)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[_Array, dict[str, Any]]:
        """Environment i gets `seed + i`, or item i of a list. `options` may have a `reset_mask`."""
        episodes = self._episodes
        chosen = np.ones(self.num_envs, np.bool_)
        if isinstance(options, dict) and "reset_mask" in options:
            options = dict(options)
            chosen = self._checked_mask(options.pop("reset_mask"))
        opening, seeds = episodes.opening(options), self._checked_seeds(seed)
        games = np.flatnonzero(chosen).astype(np.int64)
        if given := [each for each in seeds if each is not None]:
            super().reset(seed=given[0])
        generator = assigned_generator(self)
        episodes.restart(games, generator)
        for game in games.tolist() if generator is None else ():
            if (own := seeds[game]) is not None:
                self._seeds[game] = own
            if own is not None or not episodes.begun:
                episodes.seed(game, self._seeds[game])
        episodes.begin(games, *opening)
        self._ended = self._ended[~chosen[self._ended]]
        return episodes.observations(), self._info(chosen)

    def step(self, actions: ArrayLike) -> tuple[_Array, _Array, Mask, Mask, dict[str, Any]]:
        episodes, games = self._episodes, self._episodes.games
        games.actions[:] = self._checked_actions(actions)
        if len(self._ended):
            if self.autoreset_mode is AutoresetMode.DISABLED:
                raise gymnasium.error.ResetNeeded(
                    f"environment {self._ended[0]} has ended: reset it with a reset_mask"
                )
            games.actions[self._ended] = -1
            self._restart_ended()
        episodes.step()
        rewards, terminated = games.rewards.copy(), games.terminated.copy()
        truncated = games.truncated.copy()
        if self._most_steps:
            truncated |= games.steps >= self._most_steps
        ended = terminated | truncated
        self._ended = np.flatnonzero(ended).astype(np.int64)
        final = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and len(self._ended):
            final = self._final_info(ended)
            self._restart_ended()
        return episodes.observations(), rewards, terminated, truncated, self._info() | final

    @property
    def positions(self) -> tuple[Position, ...]:
        """What the agent sees in each game."""
        return tuple(map(self._episodes.position, range(self.num_envs)))

    def action_masks(self) -> Mask:
        """By `[environment, action]`: true for each action that opens a covered cell."""
        return self._episodes.masks()

    def render(self) -> tuple[Any, ...]:
        return tuple(map(self._episodes.render, range(self.num_envs)))

    def call(self, name: str) -> tuple[Any, ...]:
        """Each game's answer, as from `SyncVectorEnv.call`."""
        answers: dict[str, Any] = {
            "action_masks": self.action_masks,
            "np_random_seed": lambda: self.np_random_seed,
            "position": lambda: self.positions,
            "render": self.render,
        }
        return tuple(answers[one_of(name, answers, "attribute")]())

    get_attr = call

    @property
    def envs(self) -> NoReturn:
        """Says what to do to a program that was written for `SyncVectorEnv`."""
        raise AttributeError(
            "there are no single environments inside this one: "
            'for `envs` and `set_attr`, give make_vec vectorization_mode="sync"'
        )

    set_attr = envs

    def _restart_ended(self) -> None:
        self._episodes.restart(self._ended, assigned_generator(self))
        self._ended = self._ended[:0]

    def _info(self, chosen: Mask | None = None) -> dict[str, Any]:
        """In Gymnasium's form: `_name` says which rows are filled, and the others hold zeros."""
        info = {}
        for name, rows in self._episodes.info().items():
            if chosen is not None:
                rows[~chosen] = 0
            info[name] = rows
            info[f"_{name}"] = np.ones(self.num_envs, np.bool_) if chosen is None else chosen.copy()
        return info

    def _final_info(self, ended: Mask) -> dict[str, Any]:
        observations = self._episodes.observations()
        last = np.full(self.num_envs, None, object)
        for game in self._ended.tolist():
            last[game] = observations[game].copy()  # Whoever keeps one does not keep them all.
        return {
            "final_obs": last,
            "_final_obs": ended,
            "final_info": self._info(ended),
            "_final_info": ended.copy(),
        }

    def _checked_actions(self, actions: ArrayLike) -> _Array:
        places = np.asarray(actions)
        if places.shape != (self.num_envs,) or places.dtype.kind not in "iu":
            raise InvalidSpec(
                f"the actions must be {self.num_envs:,} whole numbers, "
                f"not {places.dtype.name} of shape {places.shape}"
            )
        for extreme in places.min(), places.max():
            whole_number(extreme, "the action", 0, self._episodes.games.clues[0].size - 1)
        return places

    def _checked_seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int):
            seed = range(seed, seed + self.num_envs)
        fits = isinstance(seed, Sequence) and len(seed) == self.num_envs
        if not (fits and all(each is None or (type(each) is int and each >= 0) for each in seed)):
            raise InvalidSpec(
                f"the seed must be an int, 0 or more, or a list of {self.num_envs:,} such seeds"
            )
        return list(seed)

    def _checked_mask(self, mask: Any) -> Mask:
        chosen = np.asarray(mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise InvalidSpec(f"reset_mask must be {self.num_envs:,} booleans, not {brief(mask)}")
        return chosen
