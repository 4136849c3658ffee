"""Drawing as SVG. It takes arrays, so that the values above it can show themselves."""

from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
