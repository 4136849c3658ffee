"""The benchmark of everything leaves nothing out."""

import inspect

import sapper
from benchmarks._cases import GROUPS
from sapper import arena, datasets, formats, gym, tasks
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
        if inspect.isfunction(function := getattr(module, name))
        and f"{module.__name__}.{name}".removeprefix("sapper.") not in called
        and not (name in called and function is getattr(sapper, name, None))
    ]
    assert missing == []
