"""Reaches an outside bot: by a call, or in a process of its own."""

from sapper.arena.bots._caller import CallableSeat
from sapper.arena.bots._process import BotProcess
from sapper.arena.bots._python import PythonProcess
from sapper.arena.bots._seat import Answer, Question, Seat, checked_cell, late
from sapper.arena.bots._shell import AI, Action, is_agent

__all__ = [
    "AI",
    "Action",
    "Answer",
    "BotProcess",
    "CallableSeat",
    "PythonProcess",
    "Question",
    "Seat",
    "checked_cell",
    "is_agent",
    "late",
]
