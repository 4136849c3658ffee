"""Tells a step of one clue, or of the total alone.

Nine steps in ten are of this kind. Each is one sentence, about the cells that it settles and
perhaps the mines that satisfy its clue, so it needs no story and no drafts.
"""

from sapper._base import Cell, Cells
from sapper.coach.proofs._english import counted, listed, sentence
from sapper.coach.proofs._frames import Claim, Frame
from sapper.coach.proofs._groups import Group
from sapper.coach.proofs._names import key_to, verbs_for
from sapper.coach.proofs._telling import Told, with_note
from sapper.coach.proofs._view import Facts, View
from sapper.coach.proofs._wording import why_total


def tell_alone(view: View, clues: Cells, facts: Facts, news: Facts, title: str) -> Told:
    """The picture shows all the cells that are settled, and the text only the `news`."""
    mine, padding = any(news.values()), view.padding
    found: list[Cell] = []
    if clues:
        (clue,) = clues
        cells, need = view.remaining(clue, facts)
        number, touched = view.number(clue), view.touching(clue)
        why = _why(number, need, len(cells) == len(touched))
        why_in_short = f"the {number} {why}"
        why_in_full = f"the {number} at {view.name(clue)} {why}"
        if not need:
            found = [cell for cell in touched if facts.get(cell)]
    else:
        cells = view.undecided(facts)
        why_in_short = why_in_full = why_total(view, view.mines_left(facts))

    settled, count = tuple(sorted(cells)), mine * len(cells)
    letter = "B" if found else "A"
    groups: tuple[Group, ...] = (_group(view, letter, settled, count),)
    letters = {letter: settled}
    if found:
        letters["A"] = tuple(sorted(found))
        groups = (_group(view, "A", letters["A"], len(found)), *groups)
        why_in_short += ", at A"
        why_in_full += f", at {listed(found, name=view.name)}"

    caption = argument = sentence(f"{why_in_short}, so {letter}{verbs_for(mine, len(cells))[0]}")
    if unshown := {group.label: letters[group.label] for group in groups if group.unshown}:
        caption += f" {sentence(key_to(view, unshown))}"
        argument = with_note(argument, groups)
    verb = verbs_for(mine, len(news))[len(news) > 1]
    text = sentence(f"{why_in_full}, so {listed(news, name=view.name)}{verb}")
    claim = Claim(padding.all_in_part(settled), count, count)
    frame = Frame("follows", padding.shown(clues), groups, argument, claim, not clues)
    return Told(f"{title} {caption}", text, groups, (frame,))


def _why(number: int, need: int, touches_no_other: bool) -> str:
    if not number:
        return "touches no mine"
    if not need:
        return f"already has its {'mine' if number == 1 else counted(number, 'mine')}"
    if touches_no_other:
        return f"touches only {counted(need, 'covered cell')}"
    mines = counted(need, "mine" if need == number else "more mine")
    return f"needs {mines} and has only {counted(need, 'cell')} left"


def _group(view: View, label: str, cells: Cells, mines: int) -> Group:
    return Group(label, view.padding.shown(cells), mines, mines, view.padding.unshown(cells))
