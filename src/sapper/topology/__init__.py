"""Which cells exist, which are neighbours, and where each is drawn. Nothing else knows that."""

from sapper.topology._graphs import MOST_NEIGHBOURS
from sapper.topology._lattices import TOPOLOGIES
from sapper.topology._topology import Topology, fitted, plain, require_plain

__all__ = ["MOST_NEIGHBOURS", "TOPOLOGIES", "Topology", "fitted", "plain", "require_plain"]
