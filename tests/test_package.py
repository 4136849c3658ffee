"""The package as a newcomer meets it: its import, and the examples in its pages."""

import ast
import doctest
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import lazy_loader
import pytest

import sapper

ROOT = Path(__file__).resolve().parents[1]
STUBS = sorted(ROOT.glob("src/**/__init__.pyi"))
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if ">>> " in page.read_text(encoding="utf-8")
]


def test_the_library_loads_no_other_large_one_than_numpy():
    script = (
        "import sys, numpy; before = set(sys.modules); from sapper import *;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    # Cython's own modules begin with an underscore, or with its name.
    public = {name for name in loaded if not name.startswith(("_", "cython"))}
    assert public - sys.stdlib_module_names - {"numpy"} == {"sapper", "lazy_loader"}


def test_the_parts_are_loaded_when_first_used():
    script = (
        "import sys, sapper;"
        "assert 'numpy' not in sys.modules;"
        "assert set(sapper.__all__) <= set(dir(sapper)) and not hasattr(sapper, 'nothing');"
        "assert sapper.formats.load is sapper.load and sapper.bench is sapper.arena.bench;"
        "from sapper import *"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("stub", STUBS, ids=lambda stub: stub.parent.name)
def test_a_package_has_each_name_that_its_stub_promises(stub):
    package = import_module(".".join(stub.parent.relative_to(ROOT / "src").parts))
    promised = ast.literal_eval(stub.read_text("utf-8").partition("__all__ = ")[2])
    assert sorted(promised) == package.__all__
    assert dir(package) == lazy_loader.attach_stub(package.__name__, str(stub))[2]
    assert [name for name in promised if not hasattr(package, name)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A fence would be read as part of the output before it.
    text = re.sub(r"(?m)^ *```.*$", "", page.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(
        text, {"sapper": sapper}, page.name, page.name, 0
    )
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(examples).failed == 0
