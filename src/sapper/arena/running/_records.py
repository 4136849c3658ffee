"""What is written of single games: rows of CSV, and the replays and last positions of losses."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sapper._base import VERSION, percent, spreadsheet_text, whole_file
from sapper.action import Action
from sapper.arena.reports import Loss, Outcome, agent_cell
from sapper.arena.running._chunks import Entrant, Played
from sapper.arena.running._series import Dealt, Series
from sapper.errors import IllegalMove
from sapper.formats import dumps
from sapper.replay import Replay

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
LOGIC_COLUMN = "cleared_by_logic"


def wish_columns(series: Iterable[Series]) -> dict[str, int]:
    """Last columns that only a run with a rating or a 3BV has, so that older files can go on."""
    recipe = next((each.recipe for each in series if isinstance(each, Dealt)), None)
    wishes = {"rating": recipe.rating, "bbbv": recipe.bbbv} if recipe else {}
    return {
        f"{side}_{name}": end
        for name, ends in wishes.items()
        if ends
        for side, end in zip(("least", "most"), ends, strict=True)
    }


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def csv_rows(
    series: Series, entrants: Sequence[Entrant], played: Played, with_logic: bool
) -> Iterator[list[object]]:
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
        if with_logic:
            setting.append(None if played.cleared is None else int(played.cleared[place]))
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
    chunk = played.chunk
    for player, scores in zip(players, played.scores, strict=True):
        for place, loss in scores.losses.items():
            world = "" if isinstance(chunk, Dealt) else _world_label(chunk.named[place][0])
            game = f"seed-{chunk.seed}_game-{chunk.games[place]}"
            ending = Outcome(scores.games["outcome"][place]).name
            if loss.cell:
                ending += "-at-{}-{}".format(*loss.cell)
            name = "_".join(filter(None, [boards, world, player, game, ending]))
            _write(folder / f"{name}.txt", str(loss.position))
            replay = dumps(_replay_of(loss, player), "json")
            _write(folder / f"{name}{_fatal_cell(loss)}.json", replay)


def _world_label(file: str) -> str:
    """Cut by bytes, which are what a file system limits."""
    return re.sub(r"\W+", "-", Path(file).stem).encode()[-40:].decode(errors="ignore").strip("-")


def _fatal_cell(loss: Loss) -> str:
    words = ""
    if loss.cell and loss.by_agent:
        words += "_x{}-y{}".format(*agent_cell(loss.cell, loss.board.height))
    if loss.risk is not None:
        words += f"_risk-{percent(loss.risk).replace(' ', '-').removesuffix('%')}"
    return words


def _replay_of(loss: Loss, player: str) -> Replay:
    actions = [Action("open", cell) for cell in loss.opened]
    with suppress(IllegalMove):
        whole = Replay(loss.board, actions, player=player)
        if whole.position_after(len(actions)) == loss.position or not whole.won:
            return whole
    # Spreading zeros would have won what a course agent lost, so this begins at its last position.
    fatal = actions[-1:] if loss.cell else []
    return Replay(loss.board, fatal, first_position=loss.position, player=player)


def _write(path: Path, text: str | bytes) -> None:
    with whole_file(path) as file:
        file.write(f"{text!s}\n".encode())
