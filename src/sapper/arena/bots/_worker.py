"""The process in which a bot from a file runs. It is sent positions, and never the mines.

Requests come pickled on standard input, and each reply is a line of JSON on standard output.
"""

import importlib.util
import json
import os
import pickle
import random
import sys
import zlib
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np

from sapper._base import brief
from sapper.arena.bots import _shell
from sapper.arena.bots._caller import BotCaller, describe
from sapper.arena.bots._seat import Question
from sapper.arena.reports import Forfeit


def serve(path: Path, name: str) -> None:
    requests, replies = _take_pipes()

    def reply(**message: object) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    _seed(0)
    try:
        module = _load(path)
    except (Exception, SystemExit) as error:
        return reply(error=describe(error))
    bot = getattr(module, name or "MyAI", None)
    if not callable(bot):
        lacking = "class MyAI: to name a function, write FILE.py:FUNCTION"
        return reply(error=f"it has no {f'function {brief(name)}' if name else lacking}")
    modules = _modules(path)
    checksum = zlib.crc32(b"".join(file.read_bytes() for file in modules))
    reply(agent=_shell.is_agent(bot), checksum=checksum, modules=list(map(str, modules)))
    caller = BotCaller(bot)
    topology: Any = None
    while True:
        kind, data, shape, mines, seed, new_topology = pickle.load(requests)
        topology = new_topology or topology
        clues = np.frombuffer(data, np.int8).reshape(shape).copy()
        if seed is not None:
            _seed(seed)
        try:
            reply(answer=caller.answer(Question(kind, clues, mines, seed, topology)))
        except Forfeit as forfeit:
            reply(outcome=forfeit.outcome, message=str(forfeit))


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the pipes out of the way of a bot that prints or reads."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return pipes


def _seed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)


def _load(path: Path) -> ModuleType:
    """Imports a file as if Python ran in its folder, with the course's modules if it lacks them."""
    sys.argv = [str(path)]
    sys.path.insert(0, str(path.parent))
    for supplied in (_shell.AI, _shell.Action):
        name = supplied.__name__
        if not (path.parent / f"{name}.py").exists():
            sys.modules[name] = ModuleType(name)
            vars(sys.modules[name]).update({"AI": _shell.AI, name: supplied})
    # A bot in random.py must not take the place of the module of that name.
    name = f"bot_{path.stem}" if path.stem in sys.modules else path.stem
    spec: Any = importlib.util.spec_from_loader(name, SourceFileLoader(name, str(path)))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _modules(path: Path) -> list[Path]:
    """The bot's file, and the modules that it has imported from beside it."""
    files = {path}
    for name, module in list(sys.modules.items()):
        file = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        top = name.partition(".")[0]
        if file.is_relative_to(path.parent / top) or file == path.parent / f"{top}.py":
            files.add(file)
    return sorted(files)


if __name__ == "__main__":
    try:
        serve(Path(sys.argv[1]), sys.argv[2])
    finally:
        os._exit(1)  # Without waiting for threads that the bot may have started.
