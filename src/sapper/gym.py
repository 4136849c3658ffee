"""Minesweeper for Gymnasium. Importing this registers `sapper/Minesweeper-v0`."""

from functools import cache
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from sapper._base import Cell, Mask, Numbers, Probabilities, one_of, whole_number
from sapper._bridge import Engine
from sapper.analysis import analyze
from sapper.dealing import Recipe, seed_or_new
from sapper.position import COVERED, Position
from sapper.spec import Spec

try:
    import gymnasium
except ImportError:
    raise ImportError(
        "sapper.gym needs Gymnasium: in Sapper's folder, pip install '.[gym]'"
    ) from None

__all__ = ["MinesweeperEnv"]


class MinesweeperEnv(gymnasium.Env[Numbers, SupportsIndex]):
    """The observation is the clues, -1 where covered, and action `row * width + column` opens.

    The reward is 1 for a win, -1 for a mine and 0 otherwise. The mines are laid by the first
    action. `info` has the `action_mask` and, with `probabilities`, the exact `mine_probability`.
    """

    metadata: ClassVar = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # type: ignore[misc]

    def __init__(
        self,
        board: Spec | str = "expert",
        generator: str | None = None,
        *,
        difficulty: str | None = None,
        probabilities: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._recipe = Recipe.checked(board, generator, difficulty=difficulty)
        size = self._size = self._recipe.spec
        self._recipe.check_start((size.height // 2, size.width // 2))  # It leaves the least room.
        if render_mode is not None:
            one_of(render_mode, self.metadata["render_modes"], "render mode")
        self.render_mode = render_mode
        self._probabilities = probabilities
        self._make_engine()
        self.observation_space = gymnasium.spaces.Box(
            COVERED, 8, (size.height, size.width), np.int8
        )
        self.action_space = gymnasium.spaces.Discrete(size.cells)
        self._layout = np.zeros((1, size.cells), np.uint8)
        self._seed: int | None = None
        self._episode = 0
        self._begin()

    def _make_engine(self) -> None:
        # A `Game` would do, but making one takes longer than a short episode does.
        engine = Engine(self._size.width, self._size.height)
        self._field, self._source = engine.field, self._recipe.source(engine)

    def _begin(self) -> None:
        self._clues: Numbers = np.full((self._size.height, self._size.width), COVERED, np.int8)
        self._steps = 0
        self._over = False
        self._exploded: Cell | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """Episode i after a seed has the board of game i of `bench`, for the same first click."""
        super().reset(seed=seed)
        if seed is not None:
            self._seed, self._episode = seed_or_new(seed), 0
        elif self._seed is None:
            self._seed = int(self.np_random.integers(2**63))
        else:
            self._episode += 1
        self._begin()
        return self._clues.copy(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        """Opening an open cell does nothing. An episode is cut off at two steps for each cell."""
        if self._seed is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        size, field = self._size, self._field
        place = whole_number(action, "the action", 0, self._layout.size - 1)
        row, column = divmod(place, size.width)
        if not self._steps:
            if not self._source.fill(self._layout, self._seed, self._episode, row, column):
                raise self._recipe.failure(self._source)
            field.lay(self._layout[0])
        self._steps += 1
        reward = 0.0
        if not self._over:
            if field.open(field.grid.cell(row, column)):
                self._clues = field.clues()
            else:
                self._exploded = row, column
            reward = float(field.outcome())
            self._over = reward != 0
        truncated = not self._over and self._steps >= 2 * self._layout.size
        return self._clues.copy(), reward, self._over, truncated, self._info()

    @property
    def position(self) -> Position:
        """What the agent sees, for `sapper.analyze` and `sapper.best_move`."""
        return Position._adopt(self._clues.copy(), self._size.mines)

    def action_masks(self) -> Mask:
        """True for each action that opens a covered cell, under the name that MaskablePPO uses."""
        return self._clues.ravel() < 0

    def _info(self) -> dict[str, Any]:
        info: dict[str, Any] = {"action_mask": self.action_masks().view(np.int8)}
        if self._probabilities:
            info["mine_probability"] = self._mine_probability()
        return info

    def _mine_probability(self) -> Probabilities:
        """With 0 on open cells, since a NaN would spread through a network."""
        chances = analyze(self.position, generator=self._recipe.generator).mine_probability
        assert chances is not None
        return np.where(self._clues < 0, chances, 0.0)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        if self.render_mode == "ansi":
            header, *rows = str(self.position).splitlines()
            if self._exploded:
                row, column = self._exploded
                rows[row] = f"{rows[row][:column]}*{rows[row][column + 1 :]}"
            return "\n".join([header, *rows, ""])
        kinds = self._clues.copy()
        if self._exploded:
            kinds[self._exploded] = _EXPLODED
        tiles = _tiles()[kinds]  # By row, column, y, x and colour.
        return tiles.swapaxes(1, 2).reshape(len(kinds) * _TILE_PIXELS, -1, 3)

    def __getstate__(self) -> dict[str, Any]:
        """The core's objects cannot be copied, so a copy opens the same cells on its own."""
        return {
            name: kept for name, kept in vars(self).items() if name not in ("_field", "_source")
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_engine()
        self._field.lay(self._layout[0])
        for row, column in np.argwhere(self._clues != COVERED).tolist():
            self._field.open(self._field.grid.cell(row, column))


_TILE_PIXELS = 16
_EXPLODED = 9
# For each clue, then a mine, then a covered cell: five rows of three dots, the ink and the paper.
_LOOKS = [
    ("... ... ... ... ...", "000000", "e8e8e8"),
    (".#. ##. .#. .#. ###", "1450dc", "e8e8e8"),
    ("### ..# ### #.. ###", "14823c", "e8e8e8"),
    ("### ..# ### ..# ###", "d22828", "e8e8e8"),
    ("#.# #.# ### ..# ..#", "3c1e8c", "e8e8e8"),
    ("### #.. ### ..# ###", "8c3214", "e8e8e8"),
    ("### #.. ### #.# ###", "0a8282", "e8e8e8"),
    ("### ..# ..# ..# ..#", "141414", "e8e8e8"),
    ("### #.# ### #.# ###", "646464", "e8e8e8"),
    ("... #.# .#. #.# ...", "000000", "f03c3c"),
    ("... ... ... ... ...", "000000", "96a0aa"),
]


@cache
def _tiles() -> NDArray[np.uint8]:
    tiles = np.empty((len(_LOOKS), _TILE_PIXELS, _TILE_PIXELS, 3), np.uint8)
    for tile, (dots, ink, paper) in zip(tiles, _LOOKS, strict=True):
        glyph = np.array([[dot == "#" for dot in row] for row in dots.split()])
        tile[:] = list(bytes.fromhex(paper))
        tile[3:13, 5:11][glyph.repeat(2, axis=0).repeat(2, axis=1)] = list(bytes.fromhex(ink))
        tile[0] = tile[:, 0] = 120
    return tiles


gymnasium.register("sapper/Minesweeper-v0", "sapper.gym:MinesweeperEnv")
