"""Reaches an outside bot: by a call, or in a process of its own."""

from sapper.arena.bots._caller import CallableSeat
from sapper.arena.bots._command import Command, is_command, refuse_other_language
from sapper.arena.bots._process import BotProcess
from sapper.arena.bots._program import ProgramProcess
from sapper.arena.bots._python import PythonProcess
from sapper.arena.bots._seat import Answer, Question, Seat, checked_cell, late
from sapper.arena.bots._shell import AI, Action, is_agent

__all__ = [
    "AI",
    "Action",
    "Answer",
    "BotProcess",
    "CallableSeat",
    "Command",
    "ProgramProcess",
    "PythonProcess",
    "Question",
    "Seat",
    "checked_cell",
    "is_agent",
    "is_command",
    "late",
    "refuse_other_language",
]
