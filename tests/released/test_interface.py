"""A program written against Sapper 0.1.0 keeps working. `record.py` wrote the list."""

import copy
import dataclasses
import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import pytest
from cli_support import run

import sapper

RELEASED = json.loads(Path(__file__).with_name("interface.json").read_text())


def test_every_name_is_still_there():
    for name in RELEASED["names"]:
        module, _, rest = name.partition(":")
        assert resolve_name(name) is not None
        if module in ("sapper", "sapper.formats") and "." not in rest:
            assert rest in resolve_name(module).__all__


@pytest.mark.parametrize("name", RELEASED["signatures"])
def test_every_call_is_still_accepted(name):
    signature = inspect.signature(resolve_name(name))
    released = [parameter.split() for parameter in RELEASED["signatures"][name]]
    released = [parameter for parameter in released if parameter[1] != "VAR_KEYWORD"]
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
def test_records_keep_their_fields_in_order(name):
    record, released = resolve_name(name), RELEASED["fields"][name]
    if issubclass(record, tuple):  # Programs unpack it, so it cannot grow.
        assert list(record._fields) == released
    else:
        assert [field.name for field in dataclasses.fields(record)][: len(released)] == released


@pytest.mark.parametrize("name", RELEASED["bases"])
def test_errors_are_caught_as_before(name):
    assert set(RELEASED["bases"][name]) <= {base.__name__ for base in resolve_name(name).__mro__}


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_every_flag_is_still_accepted(command):
    # Flags are parsed before the help is shown, and nothing runs after it.
    start = [*command.split(), "--help"]
    for flag in RELEASED["commands"][command]:
        words = [flag[:-1], "1"] if flag.endswith("=") else [flag]
        assert run(*start, *words).status == 0, flag
        if flag.startswith("--") and flag.endswith("="):
            assert run(*start, flag + "1").status == 0, flag
    assert run(*start, "--no-such-flag").status == 2


def test_a_subclass_of_game_may_use_names_that_game_has_gained():
    class Recorded(sapper.Game):
        def __init__(self, spec):
            super().__init__(spec, "opening", 5)
            self.history, self.targets = [], [(1, 2), (3, 0)]

        def open(self, cell):
            self.history.append(cell)
            return super().open(cell)

        def play(self):
            return [self.open(cell) for cell in self.targets]

    game = Recorded("7x4/5")
    assert game.play() == ["playing", "playing"]
    again = copy.deepcopy(game)
    assert (type(again), again.history, again.position) == (Recorded, game.targets, game.position)
    assert type(Recorded.from_board(game.board)) is Recorded
