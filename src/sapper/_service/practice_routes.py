"""The routes of Practise and Progress. The browser keeps what they give, and sends it back."""

import base64
import zlib
from dataclasses import replace
from functools import cache
from hashlib import blake2s

from sapper import coach, solver
from sapper._base import Cell
from sapper._service import limits, requests
from sapper._service.games import resumed
from sapper._service.refusals import Json
from sapper._service.results import as_json
from sapper._service.stored import StoredGame, parse_date
from sapper._service.subjects import parse_position
from sapper.errors import FormatError, IllegalMove
from sapper.replay import STANDARD

_MOST_BYTES_OF_RECORDS = 20_000_000


@cache
def lessons() -> Json:
    return {
        "lessons": [
            {
                "pattern": name,
                "text": pattern.lesson,
                "position": str(pattern.example),
                "steps": [as_json(step) for step in coach.explain(pattern.example, pattern.cell)],
            }
            for name, pattern in coach.PATTERNS.items()
        ]
    }


def drill(pattern: str, seed: int | None = None) -> Json:
    found = coach.drill(pattern, seed)
    return {"pattern": found.pattern, "position": str(found.position), "near": found.cell}


def attempt(position: str, near: Cell, cell: Cell | None = None, level: int | None = None) -> Json:
    """Judges `cell` as the answer to "which cell is safe?". With none, the player gave up."""
    seen = parse_position(position)
    if cell is not None and not seen.covered[seen.topology.checked(cell)]:
        raise IllegalMove(f"{cell} is not covered")
    found = solver.analyze(seen)
    if cell is None:
        verdict = "skipped"
    else:
        verdict = "safe" if cell in found.safe else "mine" if cell in found.mines else "guess"
    showing = coach.next_showing(level, verdict == "safe")
    return {
        "verdict": verdict,
        "steps": [as_json(step) for step in coach.hint(seen, skip_flagged=True, near=near).steps],
        "showing": showing and showing._asdict(),
    }


def study(game: StoredGame, date: str | None = None, helped: str | None = None) -> Json:
    """What to keep of a game. Only a whole game that the player played alone has a `record`."""
    with resumed(game) as live:
        stored, replay = live.stored, live.replay
    review = coach.review(replay)
    # Speed and wins on boards that need no guess say nothing of those on other boards.
    mode = "no-guess" if (stored.generator, review.mode) == ("no-guess", STANDARD) else review.mode
    review = replace(review, date=review.date or parse_date(date), mode=mode)
    is_own = not (helped or stored.undone or stored.position)
    moves = " ".join(map(str, replay.actions))
    return {
        "id": blake2s(replay.board.mines.tobytes() + moves.encode(), digest_size=8).hexdigest(),
        "record": as_json(review.record) if is_own else None,
        "missed": [
            {
                "pattern": move.pattern,
                "position": str(replay.position_after(move.index)),
                "near": move.safe_cell,
                "played": move.action and move.action.cell,
                "level": coach.FIRST_LEVEL,
            }
            for move in ([] if helped == "watch" else coach.missed_moves(review))
        ],
    }


def summary(records: str) -> Json:
    """`records` is a JSON list, compressed by zlib and in base 64, so that thousands fit."""
    try:
        text = zlib.decompressobj().decompress(base64.b64decode(records), _MOST_BYTES_OF_RECORDS)
    except (ValueError, zlib.error):
        raise FormatError("the records are damaged") from None
    games = requests.parse(text)
    if not isinstance(games, list):
        raise FormatError("the records must be a list")
    return as_json(coach.summarize(limits.until_stopped(games)))
