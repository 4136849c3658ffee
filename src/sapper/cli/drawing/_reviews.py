"""What `sapper review` prints and writes."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import NamedTuple, TypeVar, get_args

from sapper._base import counted, escaped, percent, spreadsheet_text
from sapper.cli._report import Facts, listed, print_facts, under
from sapper.cli.drawing import _practice
from sapper.cli.drawing._tables import MISSING, figure, print_file_table, print_table
from sapper.coach import Pause, Review, Summary, guesses_in_words, summarize
from sapper.replay import STANDARD, Statistics, mode_in_words
from sapper.solver import Verdict

_Key = TypeVar("_Key")
_MOST_STEPS_SHOWN = 3
_GUESSES: dict[Verdict, str] = {
    "forced-guess": "Forced",
    "unavoidable-guess": "Unavoidable",
    "needless-guess": "Needless",
}
# The columns that a narrow terminal does without, the least missed first.
_SPARE = ("Unavoidable", "Efficiency", "3BV", "Fewest", "Clicks", "Forced", "Needless", "Board")


class Reviewed(NamedTuple):
    file: str
    review: Review


def show_game(review: Review) -> None:
    found = review.statistics
    result: str = review.result
    if found.time is not None:
        result += f" {'in' if review.result == 'won' else 'after'} {found.time:.3f} s"
    facts = [("Result", result + (f", by {escaped(review.player)}" if review.player else ""))]
    if review.mode != STANDARD:
        facts.append(("Mode", mode_in_words(review.mode)))
    facts.append(("Board", _board_line(review)))
    facts.append(("Guesses", guesses_in_words(review.verdicts, review.moves)))
    facts += [("", _at(move.time) + move.text) for move in review.guesses]
    facts += _statistics_facts(found, review.fewest_clicks)
    facts += under("Pauses", map(_pause_line, review.pauses))
    if review.guesses or review.pauses:
        facts.append(("Cells", "(row, column), from 0 at the top left."))
        if found.time is not None:
            facts.append(("", "To see the board at any time: sapper analyze FILE --at SECONDS"))
    print_facts(facts + _practice.account_facts(summarize([review]), with_patterns=True))


def _board_line(review: Review) -> str:
    if review.start is None:
        return f"{review.spec.label}, with no safe first click to judge it from"
    answer = {
        False: "it could be won without a guess",
        True: "it could not be won without a guess",
        None: "it is too hard to tell whether it needs a guess",
    }[review.needs_guess]
    return f"{review.spec.label}, start {listed([review.start])}: {answer}"


def _at(time: float | None) -> str:
    return "" if time is None else f"At {time:.2f} s: "


def _statistics_facts(found: Statistics, fewest_clicks: int | None) -> Facts:
    solved = f"{found.bbbv_solved:,} solved of " if found.bbbv_solved < found.bbbv else ""
    parts = f"{counted(found.openings, 'opening')}, {counted(found.islands, 'island')}"
    buttons = f"{found.left:,} left, {found.right:,} right, {found.double:,} double"
    fewest = "" if fewest_clicks is None else f"; the board can be won in {fewest_clicks:,}"
    figures = {
        "3BV/s": figure(found.bbbv_per_second, ".3f"),
        "Efficiency": figure(found.efficiency, ".1%"),
        "Throughput": figure(found.throughput, ".3f"),
        "Correctness": figure(found.correctness, ".1%"),
        "STNB": figure(found.stnb, ".2f"),
        "RQP": figure(found.rqp, ".2f"),
        "Path": MISSING if found.path is None else f"{found.path:,.0f} pixels",
    }
    return [
        ("3BV", f"{solved}{found.bbbv:,} ({parts})"),
        ("Clicks", f"{found.clicks:,} ({buttons}){fewest}"),
        *((label, text) for label, text in figures.items() if text != MISSING),
    ]


def _pause_line(pause: Pause) -> str:
    proof = [step.text for step in pause.steps]
    if len(proof) > _MOST_STEPS_SHOWN:
        hardest = max(reversed(pause.steps), key=lambda step: (step.uses_total, len(step.clues)))
        told = hardest.text if len(hardest.frames) == 1 else hardest.title
        proof = [f"Its proof takes {len(proof):,} steps. The one that matters: {told}"]
    return " ".join([f"{pause.seconds:.2f} s from {pause.time:.2f} s: {pause.text}", *proof])


def show_all(games: Sequence[Reviewed]) -> None:
    header = ["File", "Board", "Result", "Needs a guess", "Time", "3BV", "3BV/s", "Efficiency"]
    header += ["Clicks", "Fewest", *_GUESSES.values()]
    rows, labels = [_game_row(*game) for game in games], 4
    if any(game.review.mode != STANDARD for game in games):
        header.insert(2, "Mode")
        for row, game in zip(rows, games, strict=True):
            row.insert(2, escaped(game.review.mode))
        labels += 1
    left_out = print_file_table(header, rows, labels, _SPARE)
    header = ["Board", "Games", "Won", "No guess needed", "Best time", "3BV/s", "Efficiency"]
    kinds = _grouped(games, lambda review: (str(review.spec), review.mode))
    labels_of = {kind: _kind_label(reviews[0]) for kind, reviews in kinds.items()}
    rows = [_size_row(labels_of[kind], summarize(reviews)) for kind, reviews in kinds.items()]
    print_table(header, rows, labels=1)
    total = summarize(game.review for game in games)
    _practice.print_trend(total, labels_of)
    _practice.print_patterns(total)
    won = f"{total.won:,} won ({percent(total.won / total.games)}), {total.lost:,} lost"
    guesses = guesses_in_words(total.verdicts, (move for game in games for move in game.review))
    facts = [("Games", f"{total.games:,}: {won}"), ("Guesses", guesses)]
    if total.lost > total.lost_by["start"]:
        facts.append(("Lost to", guesses_in_words(total.lost_by)))
    if left_out:
        facts.append(("No room", f"{', '.join(left_out)}: widen the terminal, or use --csv FILE"))
    print_facts(facts + _practice.account_facts(total, with_patterns=False))


def _game_row(file: str, review: Review) -> list[str]:
    found = review.statistics
    return [
        file,
        review.spec.label,
        review.result,
        {True: "yes", False: "no", None: MISSING}[review.needs_guess],
        figure(found.time, ".3f"),
        (f"{found.bbbv_solved:,}/" if found.bbbv_solved < found.bbbv else "") + f"{found.bbbv:,}",
        figure(found.bbbv_per_second, ".2f"),
        figure(found.efficiency, ".0%"),
        f"{found.clicks:,}",
        figure(review.fewest_clicks, ","),
        *(f"{review.verdicts[verdict]:,}" for verdict in _GUESSES),
    ]


def _size_row(size: str, summary: Summary) -> list[str]:
    return [
        size,
        *(f"{count:,}" for count in (summary.games, summary.won, summary.no_guess_boards)),
        figure(summary.best_time, ".3f"),
        figure(summary.bbbv_per_second, ".2f"),
        figure(summary.efficiency, ".0%"),
    ]


def _kind_label(review: Review) -> str:
    return review.spec.label + ("" if review.mode == STANDARD else f" {escaped(review.mode)}")


def _grouped(games: Sequence[Reviewed], key: Callable[[Review], _Key]) -> dict[_Key, list[Review]]:
    """The smallest boards come first."""
    reviews = [game.review for game in games]
    reviews.sort(key=lambda each: (each.spec.cells, each.spec.width, each.spec.mines))
    groups: dict[_Key, list[Review]] = {}
    for review in reviews:
        groups.setdefault(key(review), []).append(review)
    return groups


def game_json(game: Reviewed) -> dict[str, object]:
    derived = {name: getattr(game.review, name) for name in ("won", "lost_by", "guesses")}
    record = game.review.record
    as_text = {"spec": record.spec, "date": record.date}
    return {"file": game.file} | vars(game.review) | as_text | derived


def lone_json(game: Reviewed) -> dict[str, object]:
    return game_json(game) | {"summary": summarize([game.review])}


def all_json(games: Sequence[Reviewed], failures: list[str]) -> dict[str, object]:
    sizes = _grouped(games, lambda review: str(review.spec))
    return {
        "games": [
            {key: value for key, value in game_json(game).items() if key != "moves"}
            for game in games
        ],
        "summary": summarize(game.review for game in games),
        "sizes": {size: summarize(reviews) for size, reviews in sizes.items()},
        "failures": failures,
    }


def as_csv(games: Sequence[Reviewed]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    plain = ("spec", "result", "needs_guess", "lost_by", "fewest_clicks")
    figures = [field.name for field in fields(Statistics)]
    verdicts = [verdict for verdict in get_args(Verdict) if verdict != "start"]
    writer.writerow(["file", "player", *plain, *figures, *verdicts, "mode", "date"])
    for file, review in games:
        row: list[object] = [spreadsheet_text(file), spreadsheet_text(review.player or "")]
        row += [getattr(review, name) for name in plain]
        row += [getattr(review.statistics, name) for name in figures]
        row += [review.verdicts[verdict] for verdict in verdicts]
        writer.writerow([*row, spreadsheet_text(review.mode), review.record.date])
    return text.getvalue().encode()
