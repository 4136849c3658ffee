import doctest
from pathlib import Path

from sapper import formats
from sapper.formats.posted import DIALECTS

MANUAL = Path(__file__).parents[2] / "docs" / "formats.md"


def test_its_examples_run():
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_it_lists_every_name():
    text = MANUAL.read_text("utf-8")
    assert {dialect.name for dialect in DIALECTS} <= set(formats.READABLE)
    assert all(f"`{name}`" in text for name in formats.READABLE + formats.WRITABLE)
