"""What every layer uses: cells, checks, arrays, wording, files and parallel work."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
