"""Making boards and measuring them: dealing, packs, samples, ratings, 3BV and clicks."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
