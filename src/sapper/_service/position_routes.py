"""The routes that ask the engine about a position. None of them is ever shown a board."""

import numpy as np

from sapper import coach, formats, solver
from sapper._base import Cell
from sapper._service.refusals import Json
from sapper._service.results import as_json
from sapper._service.subjects import parse_position
from sapper.errors import InvalidSpec
from sapper.solver import DEFAULT_PLAYER

# A review asks for many chances, and only draws them.
_CHANCE_EFFORT = 0.25


def analyze(
    position: str,
    trust_flags: bool = False,
    density: float | None = None,
    edges_unstated: bool = False,
) -> Json:
    seen = parse_position(position)
    found = solver.analyze(seen, trust_flags=trust_flags, density=density)
    certain = found.safe + found.mines
    resting = formats.resting_on_edges(seen, certain, trust_flags) if edges_unstated else ()
    chances = found.mine_probability
    if chances is not None:
        chances = np.where(seen.covered, chances, np.array(None))
    return {
        "safe": found.safe,
        "mines": found.mines,
        "wrong_flags": found.wrong_flags,
        "undecided": int(seen.covered.sum()) - len(found.safe) - len(found.mines),
        "mine_probability": None if chances is None else chances.tolist(),
        "is_part": seen.is_part,
        "only_unseen": seen.is_part and not seen.cut_off,
        "rest_on_edges": resting,
    }


def assume(position: str, likely: str) -> Json:
    """What `likely` assumes, each with the position in which that alone is confirmed."""
    sure, guessed = parse_position(position), parse_position(likely)
    if sure.clues.shape != guessed.clues.shape:
        raise InvalidSpec("the likely position must have the size of the sure one")
    return {
        "assumptions": [
            each._asdict() | {"confirmed": str(formats.confirmed(sure, guessed, [each.kind]))}
            for each in formats.assumptions(sure, guessed)
            # Nothing follows from the total of a board that goes on.
            if not (each.kind == "total" and guessed.cut_off)
        ]
    }


def advise(
    position: str,
    trust_flags: bool = False,
    player: str = DEFAULT_PLAYER,
    generator: str | None = None,
    density: float | None = None,
) -> Json:
    seen = parse_position(position)
    return as_json(
        solver.best_move(
            seen, player, trust_flags=trust_flags, generator=generator, density=density
        )
    )


def rank(
    position: str, trust_flags: bool = False, effort: int = 1, player: str = DEFAULT_PLAYER
) -> Json:
    moves = solver.rank_moves(
        parse_position(position), effort=effort, trust_flags=trust_flags, player=player
    )
    return {"moves": [as_json(move) for move in moves]}


def chance(position: str) -> Json:
    return as_json(solver.win_chance(parse_position(position), effort=_CHANCE_EFFORT))


def hint(position: str, near: Cell | None = None) -> Json:
    return as_json(coach.hint(parse_position(position), skip_flagged=True, near=near))


def explain(*, position: str, trust_flags: bool = False, cell: Cell) -> Json:
    steps = coach.explain(parse_position(position), cell, trust_flags=trust_flags)
    return {"steps": [as_json(step) for step in steps]}
