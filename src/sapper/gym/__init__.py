"""Minesweeper for Gymnasium. Importing this registers `sapper/Minesweeper-v0`."""

try:
    import gymnasium
except ImportError:
    raise ImportError(
        "sapper.gym needs Gymnasium: in Sapper's folder, pip install '.[gym]'"
    ) from None

from sapper.gym._observations import observe
from sapper.gym._single import MinesweeperEnv
from sapper.gym._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv", "observe"]

gymnasium.register(
    "sapper/Minesweeper-v0",
    entry_point="sapper.gym:MinesweeperEnv",
    vector_entry_point="sapper.gym:MinesweeperVectorEnv",
)
