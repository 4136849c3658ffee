"""Loads an outside bot, and talks to it in a process of its own."""

from sapper.arena.bots._caller import Ask, BotCaller, Question, legal_move
from sapper.arena.bots._process import BotProcess, late
from sapper.arena.bots._shell import AI, Action, is_agent

__all__ = [
    "AI",
    "Action",
    "Ask",
    "BotCaller",
    "BotProcess",
    "Question",
    "is_agent",
    "late",
    "legal_move",
]
