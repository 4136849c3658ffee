"""The forms in which an agent can be shown the clues."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapper._base import COVERED, one_of
from sapper.errors import InvalidSpec

OBSERVATIONS = ("clues", "one-hot", "one-hot-image")

_PLANES = np.arange(COVERED, 9, dtype=np.int8)[:, None, None]
# Stable-Baselines3's default CNN steps over 4 pixels at a time and needs 36 each way. It is blind
# to the last rows and columns of pixels, unless their number is 4 more than a multiple of 8.
_CELL_PIXELS = 4
_FEWEST_CELLS = 9


def observe(clues: ArrayLike, observation: str) -> NDArray[Any]:
    """Clues by `[..., row, column]` as an environment with this `observation` shows them."""
    clues = np.asarray(clues)
    if clues.ndim < 2:
        raise InvalidSpec(f"the clues must have rows and columns, not the shape {clues.shape}")
    if len(wrong := clues[~np.isin(clues, _PLANES)]):
        raise InvalidSpec(f"the clues must be whole numbers from -1 to 8, not {wrong[0]}")
    return encoded(clues, observation)


def encoded(clues: NDArray[Any], observation: str) -> NDArray[Any]:
    """As `observe`, for clues that need no check."""
    if one_of(observation, OBSERVATIONS, "observation") == "clues":
        return clues.astype(np.int8)
    planes: NDArray[np.uint8] = (clues[..., None, :, :] == _PLANES).view(np.uint8)
    if observation == "one-hot":
        return planes
    height, width = clues.shape[-2:]
    sides = [max(side, _FEWEST_CELLS) | 1 for side in (height, width)]
    padded = np.zeros((*planes.shape[:-2], *sides), np.uint8)
    padded[..., :height, :width] = 255 * planes
    return padded.repeat(_CELL_PIXELS, axis=-1).repeat(_CELL_PIXELS, axis=-2)


def space_of(observation: str, width: int, height: int) -> gymnasium.spaces.Box:
    example = encoded(np.zeros((height, width), np.int8), observation)
    low, high = (COVERED, 8) if observation == "clues" else (0, int(example.max()))
    return gymnasium.spaces.Box(low, high, example.shape, example.dtype.type)
