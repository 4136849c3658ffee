"""Which cells exist, which are neighbours, and where each is drawn. Nothing else knows that."""

from sapper.topology._graphs import MOST_NEIGHBOURS
from sapper.topology._lattices import TOPOLOGIES, Polygon, reach_of
from sapper.topology._patch import Patch
from sapper.topology._topology import GRAPH, Topology, plain, require_plain
from sapper.topology._words import FIRST_WORD, fitted, from_words, words_of

__all__ = [
    "FIRST_WORD",
    "GRAPH",
    "MOST_NEIGHBOURS",
    "TOPOLOGIES",
    "Patch",
    "Polygon",
    "Topology",
    "fitted",
    "from_words",
    "plain",
    "reach_of",
    "require_plain",
    "words_of",
]
