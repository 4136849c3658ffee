"""What follows from a position: proofs of cells, risks, advice and chances of winning."""

from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
