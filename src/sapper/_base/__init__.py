"""What every layer uses: cells, checks, arrays, wording, files and parallel work."""

from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
