"""The compiled engine. Private: see docs/architecture.md."""

from sapper._core import _build_check  # noqa: F401
from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
