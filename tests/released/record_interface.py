"""Writes `interface.json`: what the manual of Sapper 0.2.0 (commit 3df7dc7) shows of its library
and its command. Run it with a Python that has that release, and never to make a failing test pass.

    python record_interface.py THE_RELEASE_FOLDER
"""

import dataclasses
import enum
import importlib
import inspect
import json
import re
import sys
from pathlib import Path
from unittest import mock

import typer

import sapper
import sapper.cli

MODULES = ("", ".formats", ".arena", ".arena.uci", ".gym", ".datasets")
NOT_ABOUT_THE_LIBRARY = ("architecture", "figures", "routes", "site", "page", "javascript")
# The manual has these words, but for something else, or under another module.
NOT_SHOWN = {"sapper.formats:losses", "sapper.arena:Start"}


def code_in_the_manual(release, without=()):
    pages = [release / "README.md", *sorted(release.glob("docs/*.md"))]
    text = "\n".join(page.read_text("utf-8") for page in pages if page.stem not in without)
    return "\n".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))


def parameters(function, words):
    """Each as "name KIND", with a third word if it can be left out."""
    return [
        f"{p.name} {p.kind.name}{'' if p.default is p.empty else ' optional'}"
        for p in inspect.signature(function).parameters.values()
        if p.kind is not p.VAR_KEYWORD and (p.kind is not p.KEYWORD_ONLY or p.name in words)
    ]


def fields_of(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "_fields", ()))


def exported():
    """Each object once, under the first module that exports it."""
    seen = set()
    for module in (importlib.import_module(f"sapper{name}") for name in MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            if id(value) not in seen and f"{module.__name__}:{name}" not in NOT_SHOWN:
                seen.add(id(value))
                yield module.__name__, name, value


def interface(code):
    words = set(re.findall(r"\w+", code))
    names, signatures, fields, bases = [], {}, {}, {}
    for module, name, value in exported():
        path = f"{module}:{name}"
        if name in words:
            names.append(path)
        if not inspect.isclass(value):
            if name in words and callable(value):
                signatures[path] = parameters(value, words)
            continue
        # A class that the manual does not name is still the result of a function that it does.
        if f"{name}(" in code and not issubclass(value, enum.Enum):
            signatures[path] = parameters(value, words)
        if shown := [field for field in fields_of(value) if field in words]:
            fields[path] = shown
        if issubclass(value, Exception):
            bases[path] = [base.__name__ for base in value.__mro__[1:-2]]
        for member in sorted(words.intersection(vars(value)).difference(shown)):
            if not member.startswith("_"):
                names.append(f"{path}.{member}")
                if callable(method := getattr(value, member)):
                    signatures[f"{path}.{member}"] = parameters(method, words)
    return {"names": sorted(names), "signatures": signatures, "fields": fields, "bases": bases}


def commands(code):
    """The flags of each command, with an "=" for each value that they take."""
    shown = set(re.findall(r"--?[a-z][a-z-]*", code))
    with mock.patch("typer.main.get_command", wraps=typer.main.get_command) as get_command:
        sapper.cli.main(["--version"])
    group = typer.main.get_command(*get_command.call_args.args)
    return {
        name: [
            flag + ("" if option.is_flag else "=" * option.nargs)
            for option in command.params
            if option.param_type_name == "option"
            for flag in option.opts + option.secondary_opts
            if flag in shown
        ]
        for name, command in ({"": group} | group.commands).items()
    }


if __name__ == "__main__":
    if sapper.__version__ != "0.2.0":
        raise SystemExit(f"this is Sapper {sapper.__version__}, and the list is of 0.2.0")
    release = Path(sys.argv[1])
    recorded = interface(code_in_the_manual(release, without=NOT_ABOUT_THE_LIBRARY))
    recorded["commands"] = commands(code_in_the_manual(release))
    Path(__file__).with_name("interface.json").write_text(json.dumps(recorded, indent=1) + "\n")
