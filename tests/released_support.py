"""Shared by the scripts that record a release and by the tests that open what they wrote."""

import enum
import math
from collections.abc import Mapping

import numpy as np
import pytest

import sapper
from sapper import Action, Board, Game, Position

BOARD = Board.parse("6x4/5 start 0,2\n*...*.\n......\n..*...\n*....*")
CERTAIN = Position.parse("01F??\n02???\n01???\n01?F?", mines=4)
UNCERTAIN = Position.parse("01???\n12???\n?????\n?????", mines=5)
COIN_TOSS = Position.parse("001?\n001?", mines=1)


def played(game, moves):
    for move in moves.split():
        game.play(Action.parse(move))
    return game


def games():
    found = {"game-on-a-board": played(Game.from_board(BOARD), "o0,2@0 f0,0@1.5 o0,2@2")}
    found["game-not-dealt"] = played(
        Game("7x6/8", seed=5, method="rejection", bbbv=(5, 30)), "f3,6"
    )
    for rule in sapper.GUESSING_RULES:
        dealt = Game("7x6/8", "opening", 3, guessing=rule)
        found[f"game-{rule}"] = played(dealt, "f5,6 o0,0@0")
        from_position = Game.from_position(UNCERTAIN, 4, guessing=rule)
        found[f"game-{rule}-from-a-position"] = played(from_position, "f3,4")
        toss = Game.from_position(COIN_TOSS, 1, guessing=rule, board=Board.parse("...*\n...."))
        found[f"game-{rule}-after-a-guess"] = played(toss, "o0,3")
    return found


def facts_of(value):
    """As plain data, in which an object is its class's name and its public attributes."""
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, sapper.Spec | sapper.Board | sapper.Position | sapper.Action):
        return str(value)
    if isinstance(value, np.ndarray | np.generic):
        return facts_of(value.tolist())
    if isinstance(value, float) and math.isnan(value):
        return "nan"
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): facts_of(each) for key, each in value.items()}
    if type(value) in (tuple, list):
        return [facts_of(each) for each in value]
    if isinstance(value, BaseException):
        attributes = {"message": str(value), **vars(value)}
    else:
        attributes = {name: getattr(value, name) for name in dir(value) if name[0] != "_"}
    data = {name: facts_of(each) for name, each in attributes.items() if not callable(each)}
    return {"class": type(value).__name__, **data}


def assert_holds(now, released, place="it"):
    """Everything that was recorded is still so. An object may have gained attributes."""
    if isinstance(released, dict):
        for key, each in released.items():
            assert key in now, f"{place} has lost {key}"
            assert_holds(now[key], each, f"{place}.{key}")
    elif isinstance(released, list):
        assert len(now) == len(released), place
        for index, each in enumerate(released):
            assert_holds(now[index], each, f"{place}[{index}]")
    else:
        assert now == (pytest.approx(released) if isinstance(released, float) else released), place


def stepped_on(env):
    """Opens the first cell that is allowed, often enough to begin new games too."""
    steps = []
    for _ in range(8):
        observation, reward, ended, *_ = env.step(np.argmax(env.action_masks(), axis=-1))
        steps.append(facts_of([observation, reward, ended]))
        if np.ndim(ended) == 0 and ended:
            env.reset()
    return steps
