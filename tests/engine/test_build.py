"""The bounds-checked run tests the bounds-checked build."""

import os
from importlib import import_module
from pathlib import Path

import pytest

from sapper import _core
from sapper._core.base.grid import Grid
from sapper._core.base.meter import Meter
from sapper._core.game.minefield import Minefield
from sapper.topology import plain

CHECKED = os.environ.get("SAPPER_CHECKED") == "1"
SOURCES = Path(__file__).parents[2] / "src/sapper/_core"
HEADERS = [path for path in SOURCES.rglob("*.pxd") if path.with_suffix(".py").exists()]


def test_every_module_with_a_header_is_compiled_and_from_the_right_build():
    names = [f"{path.parent.name}.{path.stem}" for path in HEADERS]
    assert names
    for name in names:
        path = Path(import_module(f"{_core.__name__}.{name}").__file__)
        assert path.suffix != ".py"
        assert (path.parts[-7:-4] == ("build", "checked", "lib")) == CHECKED


def test_no_two_compiled_modules_share_a_name():
    """The static site links them into one file, where each is known by its last name alone."""
    names = [path.stem for path in HEADERS]
    assert sorted(names) == sorted(set(names))


if CHECKED:  # On the fast build this would read outside the array.

    @pytest.mark.parametrize("cell", [-1, 10_000])
    def test_an_index_out_of_range_is_caught(cell):
        with pytest.raises(IndexError, match="Out of bounds"):
            Minefield(Grid(plain(4, 3)), Meter()).shown(cell)
