"""The formats by name, and what each can hold."""

from importlib import import_module
from types import MappingProxyType, ModuleType
from typing import NamedTuple


class Format(NamedTuple):
    """A format that Sapper writes. `holds` names some of board, start and position."""

    module_name: str
    suffix: str
    holds: tuple[str, ...]
    # What stands between the boards of a pack, after the newline. None if a file holds only one.
    gap: str | None = None

    @property
    def module(self) -> ModuleType:
        """Imported on first use, to keep `import sapper` quick."""
        return import_module(f"sapper.formats.{self.module_name}")


FORMATS = {
    "text": Format("_plain", ".txt", ("board", "start", "position"), gap="\n"),
    "json": Format("_json", ".json", ("board", "start", "position"), gap=""),
}

WRITABLE = tuple(FORMATS)
PACKABLE = tuple(name for name, entry in FORMATS.items() if entry.gap is not None)
READABLE = WRITABLE
SUFFIXES = MappingProxyType({name: entry.suffix for name, entry in FORMATS.items()})
