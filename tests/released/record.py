"""Writes `stored/` and `interface.json`. They come from Sapper 0.1.0 (commit 2d79b27), so run this
with a Python that has that release, and never to make a failing test pass."""

import dataclasses
import enum
import importlib
import inspect
import json
import pickle
from pathlib import Path
from unittest import mock

import typer

import sapper
import sapper.cli

HERE = Path(__file__).parent
EXPORTING = ("sapper", "sapper.formats", "sapper.arena")
OTHER_NAMES = {
    "sapper.arena.uci": ["MyAI"],
    "sapper.cli": ["main"],
    "sapper.dealing": ["DEALING_METHODS", "DIFFICULTIES", "GENERATORS"],
    "sapper.gym": ["MinesweeperEnv"],
    "sapper.position": ["COVERED"],
    "sapper.spec": ["LEVELS"],
}


def public_objects():
    """Each under its exported name, and under its own module's if that has no underscore."""
    exported = {module: importlib.import_module(module).__all__ for module in EXPORTING}
    found = {}
    for module, names in (exported | OTHER_NAMES).items():
        for name in names:
            value = found[f"{module}:{name}"] = getattr(importlib.import_module(module), name)
            if "._" not in (home := getattr(value, "__module__", "._")):
                found[f"{home}:{name}"] = value
    return found


def parameters(function):
    """Each as "name KIND", with a third word if it can be left out."""
    return [
        f"{p.name} {p.kind.name}{'' if p.default is p.empty else ' optional'}"
        for p in inspect.signature(function).parameters.values()
    ]


def interface():
    objects = public_objects()
    names, signatures, fields, bases, seen = list(objects), {}, {}, {}, set()
    for name, value in objects.items():
        if id(value) in seen or not callable(value):
            continue
        seen.add(id(value))
        if not inspect.isclass(value):
            signatures[name] = parameters(value)
            continue
        if inspect.isfunction(value.__init__) and not issubclass(value, enum.Enum):
            signatures[name] = parameters(value)
        if dataclasses.is_dataclass(value):
            fields[name] = [field.name for field in dataclasses.fields(value)]
        elif issubclass(value, tuple):
            fields[name] = list(value._fields)
        if issubclass(value, Exception):
            bases[name] = [base.__name__ for base in value.__mro__[1:-2]]
        for member in vars(value):
            if not member.startswith("_") and member not in fields.get(name, ()):
                names.append(f"{name}.{member}")
                if callable(method := getattr(value, member)):
                    signatures[f"{name}.{member}"] = parameters(method)
    return {"names": sorted(names), "signatures": signatures, "fields": fields, "bases": bases}


def commands():
    """The flags of each command, with "=" after those that take a value."""
    with mock.patch("typer.main.get_command", wraps=typer.main.get_command) as get_command:
        sapper.cli.main(["--version"])
    group = typer.main.get_command(*get_command.call_args.args)
    return {
        name: [
            flag + ("" if option.is_flag else "=")
            for option in command.params
            if option.param_type_name == "option"
            for flag in option.opts + option.secondary_opts
        ]
        for name, command in ({"": group} | group.commands).items()
    }


def played(game, *moves):
    for kind, *cell in moves:
        getattr(game, kind)(cell)
    return game


def store(folder):
    board = sapper.Board.parse("....*\n.....\n*..*.")
    board = sapper.Board(board.mines, (0, 1))
    opening = ("open", 0, 1), ("flag", 2, 0), ("flag", 2, 4)
    game = played(sapper.Game.from_board(board), *opening)
    pack = list(sapper.generate_many("7x4/5", 3, "opening", (1, 2), seed=5, jobs=1))
    for format, suffix in (("text", "txt"), ("json", "json")):
        for name, values in (("board", [board]), ("position", [game.position]), ("pack", pack)):
            with (folder / f"{name}.{suffix}").open("wb") as file:
                sapper.formats.dump_all(values, file, format)
    # The chord's spread passes over the wrong flag, so it opens a mine and every safe cell.
    last_chord = ("open", 1, 1), ("flag", 2, 1), ("chord", 1, 1)
    pickled = {
        "spec": board.spec,
        "board": board,
        "position": game.position,
        "game-new": played(sapper.Game("7x4/5", "opening", seed=5), ("flag", 3, 6)),
        "game-playing": game,
        "game-lost": played(sapper.Game.from_board(board), *opening, ("open", 0, 4)),
        "game-lost-by-chord": played(
            sapper.Game.from_board(sapper.Board.parse("*...\n....\n....")), *last_chord
        ),
    }
    for name, value in pickled.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))


if __name__ == "__main__":
    if sapper.__version__ != "0.1.0":
        raise SystemExit(f"this is Sapper {sapper.__version__}, and the fixtures are of 0.1.0")
    store(HERE / "stored")
    recorded = interface() | {"commands": commands()}
    (HERE / "interface.json").write_text(json.dumps(recorded, indent=1) + "\n")
