"""Run as Pyodide starts: has Python import the core's compiled modules from their one file."""

import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec

_FILE = "/lib/python/sapper/_core/modules.so"


class _CoreFinder:
    """It is asked last, so only for a module that has no file of its own."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if not name.startswith("sapper._core."):
            return None
        return ModuleSpec(name, ExtensionFileLoader(name, _FILE), origin=_FILE)


sys.meta_path.append(_CoreFinder())
