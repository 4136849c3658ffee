"""Loads the names of a package when they are first used. Its `__init__.pyi` lists them."""

from collections.abc import Callable

import lazy_loader


def names_in_stub(
    package: str, file: str
) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    """The package's `__getattr__`, `__dir__` and `__all__`.

    `lazy_loader.attach_stub` gives the same, but parses the stub as Python, which is slow.
    """
    with open(f"{file.rpartition('.')[0]}.pyi", "rb") as stub:  # noqa: PTH123
        imports = stub.read().decode().partition("\n__")[0]
    names: dict[str, list[str]] = {}
    for statement in imports.split("from .")[1:]:
        module, _, listed = statement.partition(" import ")
        names.setdefault(module, []).extend(listed.strip("()\r\n").replace(",", " ").split())
    # A module is listed as `from . import name as name`.
    modules = set(names.pop("", ())) - {"as"}
    return lazy_loader.attach(package, modules, names)
