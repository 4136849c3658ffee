"""Puts the core's parts together for one topology, and keeps them for the next call."""

from __future__ import annotations

import threading
import traceback
from functools import cached_property, lru_cache
from types import TracebackType
from typing import Any

from sapper import _core
from sapper._base import Cell, require_memory, watcher
from sapper._bridge.players import PLAYER_PARTS
from sapper._core import COMPLETE, Grid, Knowledge, Logic, Meter, Minefield, PlainPlayer, Referee
from sapper.errors import InvalidSpec
from sapper.position import Position
from sapper.topology import Topology

# Work allowed on one region of the frontier: about a second and 400 MB, or a tenth for a player.
ANALYSIS_BUDGET = 20_000_000
PLAYER_BUDGET = 2_000_000

_BYTES_A_CELL = 14
# An engine is kept only if it is small and has not grown through hard work.
_KEPT_CELLS = 100_000
_KEPT_PARTS = 20
_KEPT_ENGINES = 8
_LITTLE_WORK = 100_000  # Too little to have made an array large.

_thread = threading.local()


def grid_of(topology: Topology) -> Grid:
    """A small one is made once, since it never changes. A plain one costs nothing to make."""
    is_kept = not topology.is_plain and topology.width * topology.height <= _KEPT_CELLS
    return _kept_grid(topology) if is_kept else Grid(topology)


_kept_grid = lru_cache(_KEPT_ENGINES)(Grid)


def _require_room(topology: Topology, bytes_a_cell: float) -> None:
    width, height = topology.width, topology.height
    bordered = (width + 1) * (height + 2)
    require_memory(width, height, bytes_a_cell * bordered / (width * height))


def _idle_engines() -> dict[Topology, Engine]:
    """This thread's, the longest unused first."""
    try:
        idle: dict[Topology, Engine] = _thread.idle
    except AttributeError:
        idle = _thread.idle = {}
    return idle


def new_field(topology: Topology) -> Minefield:
    """A field of its own, for a game that outlives the call that made it."""
    _require_room(topology, 8)
    return Minefield(grid_of(topology), Meter())


class Engine:
    """Use it as `with Engine.borrow(topology) as engine`. Parts are made when first needed.

    An error keeps alive the variables of every function that it passes through, for as long as the
    caller keeps the error. So a failed `with` empties the engine and the functions called in it.
    The function that has the `with` is still running, and must hold no part in a variable.
    """

    def __init__(self, topology: Topology) -> None:
        self.topology = topology
        self._area = topology.width * topology.height
        self.meter = Meter()
        self._checked_at = 0
        # Other modules keep their own parts here, under keys of their own.
        self.parts: dict[object, Any] = {}
        self._logics: dict[tuple[tuple[str, ...], int], Logic] = {}
        self._referees: dict[tuple[str | _core.SearchSettings, int], Referee] = {}

    @classmethod
    def borrow(cls, topology: Topology) -> Engine:
        return _idle_engines().pop(topology, None) or cls(topology)

    def __enter__(self) -> Engine:
        self.meter.begin(watcher())
        return self

    def __exit__(self, error_type: object, error: object, trace: TracebackType | None) -> None:
        self.meter.begin(None)
        # After an error, Ctrl-C above all, a part may be halfway through a change.
        if error_type or not self._is_small():
            self._drop_parts()
            traceback.clear_frames(trace)
            return
        idle = _idle_engines()
        idle[self.topology] = self
        if len(idle) > _KEPT_ENGINES:
            del idle[next(iter(idle))]

    def _is_small(self) -> bool:
        parts = len(self._logics) + len(self._referees)
        if self._area > _KEPT_CELLS or parts >= _KEPT_PARTS:
            return False
        if self.meter.spent - self._checked_at < _LITTLE_WORK:
            return True
        self._checked_at = self.meter.spent
        return all(logic.is_small() and not logic.too_hard for logic in self._logics.values())

    def _drop_parts(self) -> None:
        self.parts, self._logics, self._referees = {}, {}, {}
        for name in "known", "field":
            vars(self).pop(name, None)

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.topology)

    @cached_property
    def known(self) -> Knowledge:
        _require_room(self.topology, _BYTES_A_CELL)
        return Knowledge(self.grid, self.meter)

    @cached_property
    def field(self) -> Minefield:
        _require_room(self.topology, _BYTES_A_CELL)
        return Minefield(self.grid, self.meter)

    def logic(self, methods: tuple[str, ...], budget: int = ANALYSIS_BUDGET) -> Logic:
        if (logic := self._logics.get((methods, budget))) is None:
            logic = self._logics[methods, budget] = Logic(self.known, methods, budget)
        return logic

    def referee(
        self,
        player: str | _core.SearchSettings,
        budget: int = PLAYER_BUDGET,
        recording: bool = False,
    ) -> Referee:
        """For a built-in player, or for a look-ahead player with these settings."""
        if (player, budget) not in self._referees:
            if isinstance(player, str):
                methods, make_player = PLAYER_PARTS[player]
                made = make_player(self.logic(methods, budget))
            else:
                made = _core.LookaheadPlayer(self.logic(COMPLETE, budget), player)
            self._referees[player, budget] = Referee(self.field, made)
        self._referees[player, budget].recording = recording
        return self._referees[player, budget]

    def player(self, name: str) -> PlainPlayer:
        return self.referee(name).player

    def playout(self, settings: _core.SearchSettings) -> _core.Playout:
        """A look-ahead player in games that it cannot lose."""
        return _core.Playout(self.referee(settings))

    def load(self, position: Position, trust_flags: bool = False) -> None:
        if position.is_part:  # No function may take a part for a whole board by oversight.
            raise InvalidSpec("this needs the whole board, but the position is only part of one")
        if position.topology is not self.topology and position.topology != self.topology:
            raise ValueError("the position is on another topology than the engine")
        mines, cells = position.mines, self._area
        total = -1 if mines is None else mines if mines <= cells else cells + 1
        self.known.load_bytes(position.clues.tobytes(), total)
        for flag in position.flags if trust_flags else ():
            self.known.trust(self.grid.cell(*flag))

    def locate(self, cell: int) -> Cell:
        row, column = self.grid.locate(cell)
        return row, column
