"""The size of a board and its number of mines."""

import re
from dataclasses import dataclass
from typing import Any

from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, board_size, brief, whole_number
from sapper.errors import InvalidSpec
from sapper.topology import Topology, fitted, from_words, plain, words_of

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
# For each named topology, with wrap-around or not: the three levels on which `safest` wins about
# as often as on squares. `run.py benchmark levels` finds them.
LEVELS_ON = {
    ("square", False): tuple(LEVELS.values()),
    ("square", True): ((9, 9, 7), (16, 16, 38), (30, 16, 117)),
    ("hex", False): ((9, 9, 11), (16, 16, 43), (30, 16, 100)),
    ("hex", True): ((9, 10, 9), (16, 16, 42), (30, 16, 118)),
    ("triangle", False): ((9, 9, 9), (16, 16, 39), (30, 16, 106)),
    ("triangle", True): ((10, 10, 8), (16, 16, 34), (30, 16, 118)),
    ("knight", False): ((9, 9, 10), (16, 16, 46), (30, 16, 127)),
    ("knight", True): ((9, 9, 8), (16, 16, 35), (30, 16, 111)),
    ("cross", False): ((9, 9, 10), (16, 16, 38), (30, 16, 85)),
    ("cross", True): ((9, 9, 10), (16, 16, 42), (30, 16, 98)),
}


@dataclass(frozen=True, init=False, repr=False)
class Spec:
    """A width, a height and a number of mines, written `WIDTHxHEIGHT/MINES`.

    Any topology but plain squares follows in words, as in `20x12/45 hex wrap`.
    """

    width: int
    height: int
    mines: int
    topology: Topology

    def __init__(
        self, width: int, height: int, mines: int, topology: Topology | str | None = None
    ) -> None:
        width, height = board_size(width, height)
        mines = whole_number(mines, "the number of mines")
        if isinstance(topology, Topology) and topology.is_plain:
            topology = None  # So that `dataclasses.replace` can change the size of a plain board.
        topology = fitted(topology, width, height)
        if mines > topology.size:
            raise InvalidSpec(
                f"too many mines: {width}x{height} has {topology.size} cells, too few for {mines}"
            )
        # NumPy's integers would overflow, and would not go into JSON.
        vars(self).update(width=width, height=height, mines=mines, topology=topology)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle from before 0.3 has no topology.
        vars(self).update({"topology": plain(state["width"], state["height"])} | state)

    @classmethod
    def parse(cls, spec: "Spec | str") -> "Spec":
        """Reads `"30x16/99"`, `"20x12/45 hex"` or a level's name. A `Spec` comes back as it is."""
        if isinstance(spec, Spec):
            return spec
        if isinstance(spec, str):
            text = spec.strip().lower()
            if "%" in text and (match := re.fullmatch(_BY_DENSITY, text)):
                return cls.parse(f"{match['size']}/0{match['rest']}")._at(match["percent"])
            if text in LEVELS:
                return _LEVEL_SPECS[text] if cls is Spec else cls(*LEVELS[text])
            level, _, words = text.partition(" ")
            if level in LEVELS and words:
                return _level_in_words(level, words)
            if match := _SPEC.fullmatch(text):
                width, height = board_size(int(match[1]), int(match[2]))
                topology = from_words(match[4], width, height) if match[4] else None
                return cls(width, height, int(match[3]), topology)
        raise InvalidSpec(
            f"{brief(spec)} is not a board size: write WIDTHxHEIGHT/MINES, "
            f"such as 30x16/99 or 30x16/20%, or one of {', '.join(LEVELS)}"
        )

    def _at(self, percent: str) -> "Spec":
        """With this share of the cells as mines, to the nearest mine. A half rounds up."""
        whole, _, decimals = percent.partition(".")
        share, scale = int(whole + decimals), 100 * 10 ** len(decimals)
        if share > scale:
            raise InvalidSpec(f"a density must be from 0% to 100%, not {percent}%")
        mines = (2 * share * self.cells + scale) // (2 * scale)
        return type(self)(self.width, self.height, mines, self.topology)

    @property
    def cells(self) -> int:
        """How many cells there are. A hole is not one."""
        return self.topology.size

    def __repr__(self) -> str:
        topology = "" if self.topology.is_plain else f", topology={self.topology!r}"
        return f"Spec(width={self.width}, height={self.height}, mines={self.mines}{topology})"

    @property
    def label(self) -> str:
        """As `str`, but short, for a message or a table: it lists no holes and no links."""
        return self._with("" if self.topology.is_plain else self.topology.label)

    def __str__(self) -> str:
        return self._with(words_of(self.topology))

    def _with(self, words: str) -> str:
        return f"{self.width}x{self.height}/{self.mines} {words}".rstrip()


def level_on(level: str, topology: Topology) -> Spec:
    """A board of any size with the density that a level has on that kind of topology."""
    width, height, mines = _level_of(level, topology.name, topology.wrap)
    scaled = round(mines * topology.size / (width * height))
    return Spec(topology.width, topology.height, scaled, topology)


def _level_in_words(level: str, words: str) -> Spec:
    name, wrap = words.split()[0], "wrap" in words.split()
    width, height, _ = _level_of(level, name, wrap)
    return level_on(level, from_words(words, width, height))


def _level_of(level: str, name: str, wrap: bool) -> tuple[int, int, int]:
    """A name that is not in the table, such as a graph's, goes by squares."""
    return LEVELS_ON.get((name, wrap), LEVELS_ON["square", wrap])[list(LEVELS).index(level)]


_SPEC = re.compile(rf"{SIZE_PATTERN}{TOTAL_PATTERN}(?:\s+([a-z].*))?", re.DOTALL)
_LEVEL_SPECS = {name: Spec(*numbers) for name, numbers in LEVELS.items()}
PERCENT_PATTERN = r"[0-9]{1,9}(?:\.[0-9]{1,18})?"
_BY_DENSITY = (
    rf"(?P<size>{SIZE_PATTERN})\s*/\s*(?P<percent>{PERCENT_PATTERN})\s*%(?P<rest>\s+[a-z][^%]*|)"
)
