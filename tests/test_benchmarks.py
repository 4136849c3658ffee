"""The benchmark of everything leaves nothing out."""

import inspect
from functools import partial

import pytest

import sapper
from benchmarks._cases import GROUPS
from benchmarks._core_time import constructors_in_view, profiled
from benchmarks._inputs import Inputs
from sapper import arena, datasets, formats, gym, tasks
from sapper._bridge import engine
from sapper._service import METHODS
from sapper.cli import COMMANDS


def called_in(*groups):
    return {name.split()[0] for group in groups for name in GROUPS[group]}


def test_every_command_and_route_has_a_case():
    assert called_in("commands") == set(COMMANDS)
    assert called_in("routes") == set(METHODS)


def test_every_public_function_has_a_case():
    called = called_in(*GROUPS.keys() - {"commands", "routes"})
    missing = [
        f"{module.__name__}.{name}"
        for module in (sapper, formats, arena, datasets, tasks, gym)
        for name in module.__all__
        if inspect.isroutine(function := inspect.unwrap(getattr(module, name)))
        and f"{module.__name__}.{name}".removeprefix("sapper.") not in called
        and not (name in called and function is getattr(sapper, name, None))
    ]
    assert missing == []


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return Inputs(1, tmp_path_factory.mktemp("inputs"))


@pytest.mark.parametrize("group", GROUPS)
def test_every_case_runs(group, small):
    for case in GROUPS[group].values():
        case(small)


def test_a_core_object_is_seen_as_it_is_made():
    def make():
        return engine.Meter()

    assert profiled(make).core == 0
    with constructors_in_view():
        assert profiled(make).core > 0


@pytest.mark.parametrize("group", ["solver", "coach"])
def test_the_cases_run_with_the_constructors_in_view(group, small):
    for case in GROUPS[group].values():
        case(small)
    with constructors_in_view():
        assert sum(profiled(partial(case, small)).core for case in GROUPS[group].values()) > 0
