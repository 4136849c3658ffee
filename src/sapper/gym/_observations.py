"""The forms in which an agent can be shown the clues."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapper._base import COVERED, NUMBERLESS, one_of
from sapper.errors import InvalidSpec
from sapper.topology import MOST_NEIGHBOURS, Topology, fitted

OBSERVATIONS = ("clues", "one-hot", "one-hot-image")

_PLANES = np.arange(COVERED, MOST_NEIGHBOURS + 1, dtype=np.int8)[:, None, None]
# Stable-Baselines3's default CNN steps over 4 pixels at a time and needs 36 each way. It is blind
# to the last rows and columns of pixels, unless their number is 4 more than a multiple of 8.
_CELL_PIXELS = 4
_FEWEST_CELLS = 9


def observe(
    clues: ArrayLike, observation: str, topology: Topology | str | None = None
) -> NDArray[Any]:
    """Clues by `[..., row, column]` as an environment with this `observation` shows them."""
    clues = np.asarray(clues)
    if clues.ndim < 2:
        raise InvalidSpec(f"the clues must have rows and columns, not the shape {clues.shape}")
    topology = fitted(topology, clues.shape[-1], clues.shape[-2])
    most = topology.most_neighbours
    if len(wrong := clues[~np.isin(clues, range(COVERED, most + 1)) & topology.exists]):
        raise InvalidSpec(f"the clues must be whole numbers from -1 to {most}, not {wrong[0]}")
    return encoded(np.where(topology.exists, clues, np.int8(NUMBERLESS)), observation, topology)


def encoded(clues: NDArray[Any], observation: str, topology: Topology) -> NDArray[Any]:
    """As `observe`, for clues that need no check. A hole is set in no plane."""
    if one_of(observation, OBSERVATIONS, "observation") == "clues":
        return clues.astype(np.int8)
    values = _PLANES[: topology.most_neighbours + 2]
    planes: NDArray[np.uint8] = (clues[..., None, :, :] == values).view(np.uint8)
    if observation == "one-hot":
        return planes
    height, width = clues.shape[-2:]
    sides = [max(side, _FEWEST_CELLS) | 1 for side in (height, width)]
    padded = np.zeros((*planes.shape[:-2], *sides), np.uint8)
    padded[..., :height, :width] = 255 * planes
    return padded.repeat(_CELL_PIXELS, axis=-1).repeat(_CELL_PIXELS, axis=-2)


def space_of(observation: str, topology: Topology) -> gymnasium.spaces.Box:
    example = encoded(np.zeros(topology.exists.shape, np.int8), observation, topology)
    low, high = 0, int(example.max())
    if observation == "clues":
        low, high = NUMBERLESS if topology.has_holes else COVERED, topology.most_neighbours
    return gymnasium.spaces.Box(low, high, example.shape, example.dtype.type)
