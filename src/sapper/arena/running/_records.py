"""What is written of single games: rows of CSV, and the last positions of losses."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sapper._base import VERSION, spreadsheet_text, whole_file
from sapper.arena.reports import Outcome
from sapper.arena.running._chunks import Entrant, Played
from sapper.arena.running._series import Dealt, Series

COLUMNS = (
    "boards",
    "player",
    "game",
    "outcome",
    "guesses",
    "avoidable",
    "problem",
    "file",
    "start_row",
    "start_column",
    "generator",
    "method",
    "difficulty",
    "seed",
    "version",
)


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def csv_rows(series: Series, entrants: Sequence[Entrant], played: Played) -> Iterator[list[object]]:
    """By game and then by player, so that the order does not depend on the size of a chunk."""
    chunk = played.chunk
    if isinstance(chunk, Dealt):
        files = [""] * len(chunk.games)
        rule = [chunk.recipe.generator, chunk.recipe.method, chunk.recipe.difficulty]
    else:
        files = [spreadsheet_text(name) for name, _ in chunk.named]
        rule = [None] * 3
    boards, outcomes = spreadsheet_text(series.name), [outcome.name for outcome in Outcome]
    players = [
        (
            spreadsheet_text(entrant.name),
            entrant.audited,
            scores.games[["outcome", "guesses", "avoidable_losses"]].tolist(),
            scores.problems,
        )
        for entrant, scores in zip(entrants, played.scores, strict=True)
    ]
    for place, (game, start) in enumerate(zip(chunk.games, chunk.starts(), strict=True)):
        setting = [files[place], *start, *rule, chunk.seed, VERSION]
        for player, audited, games, problems in players:
            outcome, guesses, avoidable = games[place]
            result = [outcomes[outcome], guesses, avoidable if audited else None]
            problem = spreadsheet_text(problems[place]) if place in problems else None
            yield [boards, player, game, *result, problem, *setting]


def labels(names: Sequence[str]) -> list[str]:
    """A different piece of a file's name for each name."""
    plain = [re.sub(r"[\W_]+", "-", name)[-40:].strip("-") or "unnamed" for name in names]
    if len({label.lower() for label in plain}) == len(plain):
        return plain
    return [f"{number}-{label}" for number, label in enumerate(plain, start=1)]


def save_losses(folder: Path, boards: str, players: Sequence[str], played: Played) -> None:
    """Each file's name says which game it is, and how it ended."""
    for player, scores in zip(players, played.scores, strict=True):
        for place, (position, cell, *_) in scores.losses.items():
            ending = Outcome(scores.games["outcome"][place]).name
            if cell:
                ending += f"-at-{cell[0]}-{cell[1]}"
            game = f"seed-{played.chunk.seed}_game-{played.chunk.games[place]}"
            with whole_file(folder / f"{boards}_{player}_{game}_{ending}.txt") as file:
                file.write(f"{position}\n".encode())
