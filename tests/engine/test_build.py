"""The bounds-checked run tests the bounds-checked build."""

import os
from importlib import import_module
from pathlib import Path

import pytest

from sapper import _core
from sapper._core.base.grid import Grid
from sapper._core.base.meter import Meter
from sapper._core.game.minefield import Minefield

CHECKED = os.environ.get("SAPPER_CHECKED") == "1"


def test_every_module_with_a_header_is_compiled_and_from_the_right_build():
    sources = Path(__file__).parents[2] / "src/sapper/_core"
    headers = [path for path in sources.rglob("*.pxd") if path.with_suffix(".py").exists()]
    names = [f"{path.parent.name}.{path.stem}" for path in headers]
    assert names
    for name in names:
        path = Path(import_module(f"{_core.__name__}.{name}").__file__)
        assert path.suffix != ".py"
        assert (path.parts[-7:-4] == ("build", "checked", "lib")) == CHECKED


if CHECKED:  # On the fast build this would read outside the array.

    @pytest.mark.parametrize("cell", [-1, 10_000])
    def test_an_index_out_of_range_is_caught(cell):
        with pytest.raises(IndexError, match="Out of bounds"):
            Minefield(Grid(4, 3), Meter()).shown(cell)
