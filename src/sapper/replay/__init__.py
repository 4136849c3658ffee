"""A game as it was played, and the statistics by which players compare their games."""

from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
