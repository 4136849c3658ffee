"""Lets stored pickles find the classes that have moved to another module.

A pickle names each class by the module that defined it when the pickle was written.
"""

import sys
from importlib import import_module
from types import ModuleType

# For each module that stored pickles name: the package that has its classes, and those classes.
_MOVED = {
    "advice": ("solver", "Advice"),
    "analysis": ("solver", "Analysis"),
    "deduction": ("solver", "Deduction"),
    "ranking": ("solver", "RankedMove"),
    "solving": ("solver", "Move", "Solution"),
    "winning": ("solver", "WinChance"),
    "dealing": ("boards", "Recipe"),
    "grading": ("boards", "Grade"),
    "measuring": ("boards", "Measures"),
    "scoring": ("replay", "Clicks", "Statistics"),
    "judging": ("coach", "ReviewedMove"),
    "reviewing": ("coach", "Pause", "Review", "Summary"),
    "explanations._explain": ("coach", "Hint"),
    "explanations._groups": ("coach", "Group"),
    "explanations._narration": ("coach", "Turn"),
    "explanations._steps": ("coach", "Step"),
}


class _FormerModule(ModuleType):
    """Imports the package that has a class only when a pickle asks for that class."""

    def __getattr__(self, name: str) -> object:
        package, *classes = _MOVED[self.__name__.removeprefix("sapper.")]
        if name not in classes:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"sapper.{package}"), name)


def register_stored_paths() -> None:
    for path in _MOVED:
        sys.modules[f"sapper.{path}"] = _FormerModule(f"sapper.{path}")
    # Python imports a module's parent first, and wants it to be a package.
    parent = sys.modules["sapper.explanations"] = ModuleType("sapper.explanations")
    parent.__path__ = []
