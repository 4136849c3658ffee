"""How `sapper analyze` prints an answer: first what is sure, then what rests on assumptions."""

import math
from collections.abc import Sequence

import numpy as np

from sapper import Advice, Analysis, Candidate
from sapper._base import Cell, percent
from sapper._text import HOLE
from sapper.cli import _thinking
from sapper.cli._answers import Answer
from sapper.cli._output import on_terminal
from sapper.cli._report import Facts, has_room, listed, position_line, print_facts, under
from sapper.cli._screenshot import in_words
from sapper.formats import Assumption

HOW_TO_CUT = "give --cut-off all, or name every such side, as in --cut-off top,left"
_MARGIN = 16  # The same for both parts of an answer.


def show(found: Answer, on_edges: Sequence[Cell], may_be_part: bool) -> None:
    """The answer about a position that needs no assumption, unless it is that of its edges."""
    _draw(found)
    facts = _position(found) + _certainties(found) + _what_is_missing(found) + _moves(found)
    is_stuck = may_be_part and found.complete and not found.analysis.safe
    print_facts(facts + edge_facts(on_edges, found.analysis.safe, is_stuck))


def show_both(sure: Answer, likely: Answer, assumptions: Sequence[Assumption]) -> None:
    """A terminal gets one map, so that the answer stays in sight: the one with the move."""
    sure_is_drawn = bool(sure.analysis.safe) or not on_terminal()
    if sure_is_drawn:
        _draw(sure)
    if not on_terminal():
        _print_table(likely.analysis, "Chance of a mine, on the assumptions below:")
    moves = _moves(sure) if sure.analysis.safe or sure.proof else []
    print_facts(
        [("For sure", "From the picture alone:"), *_position(sure), *_certainties(sure), *moves],
        _MARGIN,
    )
    print()
    show_assumptions(assumptions)
    if not sure_is_drawn:
        print()
        _draw(likely)
    moves = [] if sure.analysis.safe and not likely.ranking else _moves(likely)
    moves = [("Then best move" if label == "Best move" else label, text) for label, text in moves]
    print_facts(_additions(sure.analysis, likely) + _what_is_missing(likely) + moves, _MARGIN)


def show_assumptions(assumptions: Sequence[Assumption], for_sure: str = "") -> None:
    heading = "Assuming", f"If {in_words(assumptions)} (add --confirm if so):"
    print_facts([("For sure", for_sure), heading] if for_sure else [heading], _MARGIN)


def edge_facts(on_edges: Sequence[Cell], safe: Sequence[Cell], is_stuck: bool = False) -> Facts:
    """What a typed grid's answer owes to its being taken for a whole board."""
    claims = [
        f"{listed(cells)} {one if len(cells) == 1 else many}"
        for cells, one, many in (
            ([cell for cell in on_edges if cell in safe], "is safe", "are safe"),
            ([cell for cell in on_edges if cell not in safe], "is a mine", "are mines"),
        )
        if cells
    ]
    lines = [f"{', and '.join(claims)} only if these are the edges of the board."] if claims else []
    if is_stuck:
        lines.append("If this is only part of the board, the rest may have a safe cell.")
    return under("Edges", [*lines, f"If it goes on, {HOW_TO_CUT}."]) if lines else []


def _draw(found: Answer) -> None:
    position = found.analysis.position
    if not has_room(position):
        return
    if on_terminal():
        from sapper.cli.drawing import _heat

        _heat.show(found.analysis, found.advice)
    else:
        print(position, end="\n\n")
        _print_table(found.analysis)


def _print_table(analysis: Analysis, title: str = "Chance of a mine:") -> None:
    chances = analysis.mine_probability
    if chances is None:
        return
    # Most cells have one of a few risks, so each is worded once.
    values, which = np.unique(chances, return_inverse=True)
    certain = {0.0: "safe", 1.0: "mine"}
    words = ["." if math.isnan(p) else certain.get(p) or percent(p, short=True) for p in values]
    cells = np.array([f"{word:>7}" for word in words], object)[which.reshape(chances.shape)]
    cells[~analysis.position.topology.exists] = f"{HOLE:>7}"
    print(title)
    print("   " + "".join(f"{column:>7}" for column in range(chances.shape[1])))
    for number, row in enumerate(cells.tolist()):
        print(f"{number:>3}" + "".join(row))
    print()


def _position(found: Answer) -> Facts:
    position = found.analysis.position
    too_large = [] if has_room(position) else ["Too large to show: --json has every cell."]
    return under("Position", [position_line(position), *too_large])


def _certainties(found: Answer) -> Facts:
    analysis, so_far = found.analysis, "" if found.complete else " so far"
    none_shown = analysis.position.is_part and not analysis.safe
    facts = [
        (f"Safe{so_far}", _none_shown(analysis) if none_shown else listed(analysis.safe)),
        (f"Mines{so_far}", listed(analysis.mines)),
    ]
    if analysis.wrong_flags:
        facts.append(("Wrong flags", listed(analysis.wrong_flags)))
    certain = len(analysis.safe) + len(analysis.mines)
    if not analysis.position.is_part and 0 < certain == analysis.position.covered.sum():
        facts.append(("Solutions", "This position has just one solution: every cell is certain."))
    return facts


def _none_shown(analysis: Analysis) -> str:
    return "none in the part shown" if analysis.position.cut_off else "none while a cell is unseen"


def _additions(sure: Analysis, likely: Answer) -> Facts:
    """What becomes certain only by the assumptions."""
    so_far = "" if likely.complete else " so far"
    safe, mines, wrong_flags = (
        sorted(set(getattr(likely.analysis, name)).difference(getattr(sure, name)))
        for name in ("safe", "mines", "wrong_flags")
    )
    facts = [("Then safe", listed(safe) + so_far), ("Then mines", listed(mines) + so_far)]
    if not safe and (sure.safe or likely.analysis.position.is_part):
        facts[0] = (
            "Then safe",
            ("no others" if sure.safe else _none_shown(likely.analysis)) + so_far,
        )
    if not mines and sure.mines:
        facts[1] = "Then mines", f"no others{so_far}"
    return facts + ([("Wrong flags", listed(wrong_flags))] if wrong_flags else [])


def _what_is_missing(found: Answer) -> Facts:
    position = found.analysis.position
    if found.analysis.mine_probability is not None or not found.complete:
        return []
    if position.cut_off:
        return [("Risks", "A part needs a share of mines, not a total: try --density 0.2.")]
    return [("Risks", "Probabilities need the total of mines: give it with --mines N.")]


def _moves(found: Answer) -> Facts:
    analysis = found.analysis
    position = analysis.position
    facts = [("Hint", found.proof.text)] if found.proof else []
    if found.advice:
        facts += _recommendation(found.advice)
    elif position.is_part:
        pass  # The rest of the board may have a move, so no guess is called for.
    elif len(analysis.mines) == position.covered.sum():
        facts.append(("Best move", "None is left: every safe cell is open."))
    elif found.complete:
        facts.append(("Best move", "Choosing a guess needs the total too."))
    return facts + (_thinking.facts(found.ranking) if found.ranking else [])


def _runner_up(other: Candidate) -> str:
    wins = (
        ""
        if other.win_probability is None
        else f", wins {percent(other.win_probability, short=True)}"
    )
    return f"{listed([other.cell]):7} {percent(other.mine_probability, short=True)} risk{wins}"


def _recommendation(advice: Advice) -> Facts:
    facts = [("Best move", advice.reason)]
    if advice.win_probability is not None:
        facts.append(
            ("Chance to win", f"{percent(advice.win_probability, short=True)} with perfect play")
        )
    facts += under("Runners-up", map(_runner_up, advice.runners_up))
    groups = (f"{listed(group)} (no clue can tell them apart)" for group in advice.fifty_fifties)
    facts += under("50/50", groups)
    if advice.dead:
        facts.append(("Dead", f"{listed(advice.dead)} (each can show only one number)"))
    return facts
