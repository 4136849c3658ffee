"""What follows from a position: proofs of cells, risks, advice and chances of winning."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
