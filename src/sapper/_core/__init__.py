"""The compiled engine. Private: see docs/architecture.md."""

import lazy_loader

from sapper._core import _build_check  # noqa: F401

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
