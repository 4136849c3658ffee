"""Making boards and measuring them: dealing, packs, samples, ratings, 3BV and clicks."""

from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
