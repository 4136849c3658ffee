"""Drawing as SVG. It takes arrays, so that the values above it can show themselves."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
