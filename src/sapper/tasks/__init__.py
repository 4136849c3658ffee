"""Tasks with exact scores, to test and train language models: see docs/tasks.md."""

from sapper.tasks._game import TextGame
from sapper.tasks._making import make, make_many
from sapper.tasks._prompts import FORMS, KINDS
from sapper.tasks._report import Average, Scoreboard
from sapper.tasks._task import Judgement, Task

__all__ = [
    "FORMS",
    "KINDS",
    "Average",
    "Judgement",
    "Scoreboard",
    "Task",
    "TextGame",
    "make",
    "make_many",
]
