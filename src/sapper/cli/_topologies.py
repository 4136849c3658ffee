"""The options that choose a topology."""

import os
import re
from typing import Annotated, NamedTuple

from typer import Option

from sapper import formats
from sapper._base import SIZE_PATTERN, brief
from sapper.cli._failures import Failure
from sapper.cli._input import reading_from
from sapper.spec import LEVELS, level_on
from sapper.topology import FIRST_WORD, TOPOLOGIES, Topology, words_of

_LISTED_HOLES = re.compile(r"(?:[\s;]*[0-9]+,[0-9]+(?:-[0-9]+)?)++[\s;]*")

Name = Annotated[
    str | None,
    Option(
        "--topology",
        metavar="NAME|FILE",
        help=f"The grid: {', '.join(TOPOLOGIES)}, or a file that holds a topology.",
    ),
]
Wrap = Annotated[bool, Option("--wrap", help="Join the board's opposite edges.")]
Holes = Annotated[
    str | None,
    Option(
        "--holes",
        metavar="CELLS|FILE",
        help="Cells to leave out, such as '0,0 4,2-5', or a mask: "
        "a text of # and dots, or a picture with transparent pixels.",
    ),
]


class Choice(NamedTuple):
    """What the options ask for: a whole `topology` if a file gave its size, or else `words`."""

    words: str = ""
    topology: Topology | None = None

    @classmethod
    def of(cls, name: str | None, wrap: bool, holes: str | None) -> "Choice":
        if name is not None and name.lower() not in TOPOLOGIES:
            return cls(topology=_topology_in(name, wrap, holes))
        words = [name.lower()] if name else []
        words += ["wrap"] if wrap else []
        if holes is not None and not _LISTED_HOLES.fullmatch(holes):
            with reading_from(holes):
                mask = formats.load_holes(holes)
            height, width = mask.shape
            return cls(topology=Topology((name or "square").lower(), width, height, wrap, mask))
        words += ["holes", *holes.replace(";", " ").split()] if holes else []
        return cls(" ".join(words))

    @property
    def for_reading(self) -> Topology | str | None:
        """As `topology=` of `load`. None if no option was given."""
        return self.topology or self.words or None

    def spec(self, text: str) -> str:
        """The SPEC of a command, with the topology's words. A file's size need not be repeated."""
        topology = self.topology
        if self.for_reading is None:
            return text
        size, *own = re.split(rf"\s+(?={FIRST_WORD})", text.strip().lower(), maxsplit=1)
        if size not in LEVELS and not size[:1].isdecimal():
            raise Failure(
                f"{brief(text)} is not a size such as 30x16/99 or expert, which --topology, "
                "--wrap and --holes need here. A stored board names its own topology"
            )
        if topology is None:
            return f"{size} {_merged(' '.join(own), self.words)}"
        if own:
            raise Failure(f"{brief(text)} names a topology, and so does the file: give only one")
        if size in LEVELS:
            return str(level_on(size, topology))
        wanted = f"{topology.width}x{topology.height}"
        if not (given := re.match(SIZE_PATTERN, size)):
            size = f"{wanted}/{size}"
        elif (int(given[1]), int(given[2])) != (topology.width, topology.height):
            raise Failure(
                f"the file is for {wanted}, not {given[0]}: give just the number of mines"
            )
        return f"{size} {words_of(topology)}"


def _merged(first: str, second: str) -> str:
    """Both the spec and the options may have words, as in `"9x9/10 hex" --holes 4,4`."""
    parts = [words.partition("holes") for words in (first, second)]
    words = {word for before, _, _ in parts for word in before.split()}
    if len(names := words - {"wrap"}) > 1:
        raise Failure(f"the size says {brief(first)}, but the options say {brief(second)}")
    holes = "".join(listed for _, _, listed in parts)
    return " ".join([*names, *words - names, holes and f"holes{holes}"])


def _topology_in(file: str, wrap: bool, holes: str | None) -> Topology:
    if file != "-" and not os.path.lexists(file):
        raise Failure(
            f"--topology takes a file or one of {', '.join(TOPOLOGIES)}, not {brief(file)}"
        )
    if wrap or holes is not None:
        raise Failure("--wrap and --holes go with a named topology: a file has its own")
    with reading_from(file):
        return formats.load_topology(file)
