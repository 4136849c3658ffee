"""Reading and writing the boards, positions and links that players have: see docs/formats.md."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
