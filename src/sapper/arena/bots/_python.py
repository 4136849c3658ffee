"""The process of a bot in a Python file: the other end of `_worker.py`."""

import json
import pickle
import sys
from pathlib import Path
from threading import Event
from typing import cast

from sapper._base import brief
from sapper.arena.bots._process import BotProcess
from sapper.arena.bots._seat import Answer, Question
from sapper.arena.reports import Forfeit, Outcome
from sapper.errors import InvalidSpec
from sapper.topology import Topology

# A bot may have a large library and a model to load.
_LOADING_SECONDS = 60.0


class PythonProcess(BotProcess):
    """The `checksum` is of the `modules`: the bot's file, and what it imports from beside it."""

    def __init__(self, path: Path, name: str, stop: Event, timeout: float) -> None:
        worker = [sys.executable, "-B", "-P", "-m", "sapper.arena.bots._worker"]
        super().__init__([*worker, str(path), name], stop)
        try:
            greeting = self.exchange(b"", max(timeout, _LOADING_SECONDS), json.loads)
        except Forfeit as forfeit:
            greeting = {"error": str(forfeit)}
        if "error" in greeting:
            self.close()
            raise InvalidSpec(f"cannot load the bot {brief(path.name)}: {greeting['error']}")
        self._topology: Topology | None = None  # The last one sent: it is not sent again.
        self.is_agent: bool = greeting["agent"]
        self.checksum: int = greeting["checksum"]
        self.modules = [Path(name) for name in greeting["modules"]]

    def answer(self, question: Question, seconds: float) -> Answer:
        kind, clues, mines, seed, topology = question
        news, self._topology = topology is not self._topology and topology, topology
        request = kind, clues.tobytes(), clues.shape, mines, seed, news  # Quick to pickle.
        reply = self.exchange(pickle.dumps(request), seconds, json.loads)
        if "outcome" in reply:
            raise Forfeit(Outcome(reply["outcome"]), reply["message"])
        return cast(Answer, reply["answer"])
