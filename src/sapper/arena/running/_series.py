"""The boards of a match: dealt from a seed, or stored in files.

A series is cut into chunks, each small enough to send to a worker.
"""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice, repeat
from pathlib import Path
from typing import Any

from sapper._base import Cell, brief
from sapper._bridge import random_start
from sapper.arena.running._folders import sets_in
from sapper.board import Board
from sapper.boards import Recipe
from sapper.errors import FormatError, InvalidSpec, SapperError
from sapper.formats import read_all
from sapper.solver import safe_start
from sapper.spec import Spec


@dataclass(frozen=True)
class Dealt:
    """Some of a seed's boards, as a series or a chunk. A `start` of None is a random one."""

    recipe: Recipe
    start: Cell | None
    seed: int
    games: range
    inputs = ()

    @property
    def spec(self) -> Spec:
        return self.recipe.spec

    @property
    def name(self) -> str:
        return self.spec.label

    @property
    def most_cells(self) -> int:
        return self.spec.width * self.spec.height

    @property
    def parts(self) -> list[str]:
        """The names in `VERSIONS` of what deals these boards."""
        recipe = self.recipe
        uses = {
            f"the generator {recipe.generator}": True,
            "the method repair": recipe.generator == "no-guess" and recipe.method != "rejection",
            "the dealing of hard boards": recipe.difficulty == "hard",
            "the dealing by rating": recipe.rating is not None,
            "the dealing of boards rated 1": recipe.rating is not None and recipe.rating[0] == 1,
            "the dealing by 3BV": recipe.bbbv is not None,
        }
        return [part for part, used in uses.items() if used]

    def settings(self) -> dict[str, Any]:
        return {**asdict(self.recipe), "spec": str(self.spec), "start": self.start or "random"}

    def cutter(self, first: int) -> Callable[[range], "Chunk"]:
        return lambda games: replace(self, games=games)

    def starts(self) -> Iterator[Cell]:
        if self.start:
            return repeat(self.start, len(self.games))
        return (random_start(self.recipe, self.seed, game) for game in self.games)

    def boards(self) -> Iterator[Board]:
        for game, start in zip(self.games, self.starts(), strict=True):
            yield self.recipe.deal(start, self.seed, game)


@dataclass(frozen=True)
class Listed:
    """A chunk of stored boards, each with the name of its file."""

    named: tuple[tuple[str, Board], ...]
    seed: int
    games: range

    def starts(self) -> Iterator[Cell]:
        return map(safe_start, self.boards())

    def boards(self) -> Iterator[Board]:
        return (board for _, board in self.named)


class Stored:
    """The boards of a folder, a file or a list.

    Files are read twice: once now, so that a bad one is refused before any play, and again as the
    games need them, so that they never have to fit in memory. `inputs` names the files.
    """

    def __init__(
        self, source: str | os.PathLike[str] | Iterable[Board], seed: int, most: int | None
    ) -> None:
        self.seed = seed
        self._files: list[Path] = []
        self._held: list[tuple[str, Board]] = []
        if isinstance(source, str | os.PathLike):
            self.name = os.fspath(source)
            if os.path.isdir(source):  # noqa: PTH112 (Path raises on a long link)
                self._folder = Path(source)
                self._files = [file for _, files in sets_in(self._folder) for file in files]
            elif os.path.isfile(source):  # noqa: PTH113
                self._folder, self._files = Path(source).parent, [Path(source)]
            else:  # A link, or a pipe, which can be read only once.
                self._held = list(islice(_read(source, Path(source).name), most))
        else:
            self.name = "boards"
            self._held = [("", _playable(board)) for board in islice(source, most)]
        self.inputs: Sequence[str | Path] = self._files or (
            [source] if isinstance(source, str) else []
        )
        specs = set()
        self.parts: list[str] = []
        count = self._checksum = 0
        for _, board in islice(self._named(), most):
            specs.add(board.spec)
            if board.start is None:
                self.parts = ["the first click on a board with no start"]
            count += 1
            self._checksum = zlib.crc32(str(board).encode(), self._checksum)
        if not count:
            raise InvalidSpec(f"there is no board in {brief(self.name)}")
        self.games = range(count)
        self.most_cells = max(spec.width * spec.height for spec in specs)
        self.spec = specs.pop() if len(specs) == 1 else None

    def settings(self) -> dict[str, Any]:
        return {"checksum of the boards": self._checksum}

    def cutter(self, first: int) -> Callable[[range], "Chunk"]:
        """Gives the chunks for consecutive ranges of games, from game number `first`."""
        rest = islice(self._named(), first, None)

        def cut(games: range) -> Listed:
            named = tuple(islice(rest, len(games)))
            if len(named) < len(games):
                raise FormatError(f"{brief(self.name)} lost boards during the run")
            return Listed(named, self.seed, games)

        return cut

    def _named(self) -> Iterator[tuple[str, Board]]:
        yield from self._held
        for file in self._files:
            yield from _read(file, file.relative_to(self._folder).as_posix())


Series = Dealt | Stored
Chunk = Dealt | Listed


def _read(file: str | os.PathLike[str], name: str) -> Iterator[tuple[str, Board]]:
    try:
        for reading in read_all(file):
            yield name, _playable(reading.board or reading.value)
    except SapperError as error:
        raise FormatError(f"{brief(name)}: {error}") from None


def _playable(board: object) -> Board:
    if isinstance(board, str | Spec):
        raise InvalidSpec("a list holds boards, not sizes: call bench once for each size")
    if not isinstance(board, Board):
        raise InvalidSpec(f"expected a board with its mines, not a {type(board).__name__}")
    safe_start(board)
    return board
