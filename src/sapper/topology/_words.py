"""A topology as the words that follow a size, in a spec or in the header of Sapper's text.

A named one is `hex wrap holes 0,0-4 5,5`, where `0,0-4` is columns 0 to 4 of row 0. Any other is
`graph links 0-1,1-2`, and then perhaps `outlines x,y,x,y,x,y;x,y,...`, with a polygon a cell.
"""

import re
from itertools import groupby

import numpy as np

from sapper._base import Cells, Mask, brief, cell_on_board, require_memory, whole_number
from sapper.errors import InvalidSpec
from sapper.topology._graphs import MOST_GRAPH_CELLS
from sapper.topology._lattices import TOPOLOGIES
from sapper.topology._topology import GRAPH, Topology, plain

# Matches the word with which the text of any topology starts.
FIRST_WORD = rf"(?:{'|'.join(TOPOLOGIES)}|{GRAPH}|wrap|holes)\b"

_NUMBER = "[0-9]{1,10}"
# Not compiled until they are used, since a plain board has no such words.
_NAMED = (
    rf"(?P<name>{'|'.join(TOPOLOGIES)})? ?(?P<wrap>wrap)? ?"
    rf"(?:holes(?P<holes>(?: {_NUMBER},{_NUMBER}(?:-{_NUMBER})?)++))?"
)
_GRAPH = rf"{GRAPH} links(?P<links>(?:[ ,]{_NUMBER}-{_NUMBER})*+)(?: outlines (?P<outlines>\S+))?"


def words_of(topology: Topology, list_holes: bool = True) -> str:
    """Nothing for plain squares. Above rows that show the holes, these need not be listed."""
    if topology.name == GRAPH:
        return _graph_words(topology)
    words = [] if topology.name == "square" else [topology.name]
    if topology.wrap:
        words.append("wrap")
    if topology.has_holes:
        words += ["holes", *_runs(topology.holes if list_holes else ())]
    return " ".join(words)


def _runs(holes: Cells) -> list[str]:
    runs = []
    for (row, _), run in groupby(enumerate(holes), lambda at: (at[1][0], at[1][1] - at[0])):
        first, *rest = (column for _, (_, column) in run)
        runs.append(f"{row},{first}-{rest[-1]}" if rest else f"{row},{first}")
    return runs


def _graph_words(graph: Topology) -> str:
    pairs = ((cell, other) for cell in graph.cells for other in graph.neighbours(cell))
    links = ",".join(f"{cell[1]}-{other[1]}" for cell, other in pairs if cell < other)
    words = f"{GRAPH} links {links}".rstrip()
    if not graph.has_outlines:
        return words
    outlines = (
        ",".join(repr(value).removesuffix(".0") for corner in polygon for value in corner)
        for polygon in map(graph.polygon, graph.cells)
    )
    return f"{words} outlines {';'.join(outlines)}"


def from_words(words: str, width: int, height: int, holes: Mask | None = None) -> Topology:
    """`holes` are those that some rows show, for words that end in "holes" with no list."""
    words = " ".join(words.lower().split())
    if graph := re.fullmatch(_GRAPH, words):
        return _graph(graph["links"], graph["outlines"], width, height)
    named = re.fullmatch(_NAMED, words if holes is None else words.removesuffix("holes"))
    if not named:
        raise InvalidSpec(
            f"{brief(words)} is not a topology: write one of {', '.join(TOPOLOGIES)}, "
            "then perhaps wrap, then perhaps a list such as holes 0,0 4,2-5"
        )
    if named["holes"]:
        holes = _listed_holes(named["holes"], width, height)
    name, wrap = named["name"] or "square", bool(named["wrap"])
    return Topology(name, width, height, wrap, () if holes is None else holes)


def fitted(topology: Topology | str | None, width: int, height: int) -> Topology:
    """A user's `topology=`, for a board of this size."""
    if topology is None:
        return plain(width, height)
    if isinstance(topology, str):
        return from_words(topology, width, height)
    if not isinstance(topology, Topology):
        raise InvalidSpec(f"the topology must be a Topology or its words, not {brief(topology)}")
    if (topology.width, topology.height) != (width, height):
        raise InvalidSpec(
            f"the topology is {topology.width}x{topology.height}, but the board is {width}x{height}"
        )
    return topology


def _listed_holes(runs: str, width: int, height: int) -> Mask:
    require_memory(width, height, 13)
    holes = np.zeros((height, width), np.bool_)
    for run in runs.split():
        row, *ends = map(int, re.split("[,-]", run))
        cell_on_board((row, max(ends)), width, height, "the hole")
        holes[row, min(ends) : max(ends) + 1] = True
    return holes


def _graph(links: str, outlines: str | None, width: int, height: int) -> Topology:
    if height != 1:
        raise InvalidSpec(f"a graph has one row, so its size is {width * height}x1")
    whole_number(width, "the number of cells in a graph", most=MOST_GRAPH_CELLS)
    lists: list[list[int]] = [[] for _ in range(width)]
    for link in links.replace(",", " ").split():
        first, second = map(int, link.split("-"))
        if max(first, second) >= width:
            raise InvalidSpec(f"the link {link} is off the graph, whose last cell is {width - 1}")
        lists[first].append(second)
        lists[second].append(first)
    return Topology.from_neighbours(lists, map(_corners, outlines.split(";")) if outlines else None)


def _corners(outline: str) -> list[tuple[float, float]]:
    try:
        values = list(map(float, outline.split(",")))
        return list(zip(values[::2], values[1::2], strict=True))
    except ValueError:
        raise InvalidSpec(f"the outline {brief(outline)} is not x,y,x,y and so on") from None
