from collections.abc import Callable

def attach(
    package_name: str, submodules: set[str], submod_attrs: dict[str, list[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]: ...
