"""A program that follows the manual of Sapper 0.2.0 keeps working: see `record_interface.py`."""

import dataclasses
import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import pytest
from cli_support import run

import sapper

RELEASED = json.loads(Path(__file__).with_name("interface.json").read_text())


def members_of(kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return {*dir(kind), *(field.name for field in fields)}


def test_every_name_is_still_there():
    for name in RELEASED["names"]:
        module, _, rest = name.partition(":")
        exported, _, member = rest.partition(".")
        assert exported in resolve_name(module).__all__
        assert not member or member in members_of(resolve_name(f"{module}:{exported}")), name


@pytest.mark.parametrize("name", RELEASED["signatures"])
def test_every_call_is_still_accepted(name):
    signature = inspect.signature(resolve_name(name))
    released = [parameter.split() for parameter in RELEASED["signatures"][name]]
    # Each argument is its own name, which shows where it arrives.
    by_place = [argument for argument, kind, *_ in released if kind != "KEYWORD_ONLY"]
    assert signature.bind_partial(*by_place).arguments == {each: each for each in by_place}
    by_name = {argument: argument for argument, *_ in released}
    assert signature.bind(**by_name).arguments == by_name
    signature.bind(**{argument: None for argument, _, *optional in released if not optional})


def test_the_options_that_no_signature_shows():
    options = {"method": "auto", "difficulty": None, "why": False, "timeout": 10, "executor": None}
    options |= {"checkpoint": None, "csv": None, "save_losses": None, "progress": None}
    run_of_two = ("classic", None, 2, 1, 1)
    assert sapper.bench("5x4/3", "simple", *run_of_two, **options).games == 2
    assert sapper.compare("5x4/3", "simple", "safest", *run_of_two, **options).games == 2


@pytest.mark.parametrize("name", RELEASED["fields"])
def test_records_keep_their_fields(name):
    assert set(RELEASED["fields"][name]) <= members_of(resolve_name(name))


@pytest.mark.parametrize("name", RELEASED["bases"])
def test_errors_are_caught_as_before(name):
    assert set(RELEASED["bases"][name]) <= {base.__name__ for base in resolve_name(name).__mro__}


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_every_flag_is_still_accepted(command):
    # Flags are parsed before the help is shown, and nothing runs after it.
    start = [*command.split(), "--help"]
    for flag in RELEASED["commands"][command]:
        assert run(*start, flag.rstrip("="), *["1"] * flag.count("=")).status == 0, flag
    assert run(*start, "--no-such-flag").status == 2
