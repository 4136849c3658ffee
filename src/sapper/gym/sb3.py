"""The fast vector environment in the form that Stable-Baselines3 takes: see docs/learning.md."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from sapper._base import Mask
from sapper.errors import InvalidSpec
from sapper.gym._vector import MinesweeperVectorEnv
from sapper.spec import Spec

try:
    from stable_baselines3.common.vec_env import VecEnv
except ImportError:
    raise ImportError(
        "sapper.gym.sb3 needs Stable-Baselines3: in Sapper's folder, pip install '.[sb3]'"
    ) from None

__all__ = ["MinesweeperVecEnv"]

_Info = dict[str, Any]
_Indices = int | Sequence[int] | None


class MinesweeperVecEnv(VecEnv):  # type: ignore[misc]
    """Gives what a `DummyVecEnv` of `MinesweeperEnv`s gives, and takes the same options.

    As there, a game that ends restarts at once, and its `info` has the `terminal_observation`.
    """

    _seeds: list[int | None]
    _options: list[dict[str, Any]]

    def __init__(
        self,
        num_envs: int = 1,
        board: Spec | str = "expert",
        generator: str | None = None,
        **options: Any,
    ) -> None:
        envs = self._envs = MinesweeperVectorEnv(
            num_envs, board, generator, autoreset_mode=AutoresetMode.SAME_STEP, **options
        )
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> NDArray[Any]:
        if any(options != self._options[0] for options in self._options):
            raise InvalidSpec("all the environments must have the same options")
        observations, info = self._envs.reset(seed=self._seeds, options=self._options[0])
        self.reset_infos = self._one_for_each(info)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[np.float32], Mask, list[_Info]]:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        ended = terminated | truncated
        final_info, final_observations = info.pop("final_info", {}), info.pop("final_obs", ())
        infos = self._one_for_each(info | {"TimeLimit.truncated": truncated & ~terminated})
        for game in np.flatnonzero(ended).tolist():
            cut_off = {"TimeLimit.truncated": infos[game].pop("TimeLimit.truncated")}
            self.reset_infos[game] = infos[game]
            (last,) = self._one_for_each(final_info, slice(game, game + 1))
            infos[game] = last | cut_off | {"terminal_observation": final_observations[game]}
        return observations, rewards.astype(np.float32), ended, infos

    def get_attr(self, attr_name: str, indices: _Indices = None) -> list[Any]:
        if attr_name == "render_mode":
            return [self._envs.render_mode for _ in self._get_indices(indices)]
        return self.env_method(attr_name, indices=indices)

    def env_method(self, method_name: str, *, indices: _Indices = None) -> list[Any]:
        """Knows the names that `MinesweeperVectorEnv.call` does."""
        try:
            answers = self._envs.call(method_name)
        except InvalidSpec as error:
            raise AttributeError(str(error)) from None  # Which is how `has_attr` finds out.
        return [answers[game] for game in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: _Indices = None) -> None:
        raise AttributeError("there are no single environments inside this one: use make_vec_env")

    def env_is_wrapped(self, wrapper_class: type, indices: _Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> tuple[Any, ...]:
        return self._envs.render()

    def close(self) -> None:
        self._envs.close()

    @staticmethod
    def _one_for_each(info: _Info, games: slice = slice(None)) -> list[_Info]:
        """Gymnasium's dict of arrays as a list of dicts, less the arrays that mark filled rows."""
        columns = {
            name: rows[games] if rows.ndim > 1 else rows[games].tolist()
            for name, rows in info.items()
            if not name.startswith("_")
        }
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
