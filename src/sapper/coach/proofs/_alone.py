"""Tells a step of one clue, or of the total alone.

Nine steps in ten are of this kind. Each is one sentence, about the cells that it settles and
perhaps the mines that satisfy its clue, so it needs no story and no drafts.
"""

from functools import cache, lru_cache

from sapper._base import Cells
from sapper._core import Facts
from sapper.coach.proofs._english import counted, listed, sentence
from sapper.coach.proofs._frames import Claim, Frame
from sapper.coach.proofs._groups import Group
from sapper.coach.proofs._names import key_to, verbs_for
from sapper.coach.proofs._telling import Told, with_note
from sapper.coach.proofs._view import View
from sapper.coach.proofs._wording import why_total


def tell_alone(view: View, clues: Cells, facts: Facts, news: Facts, title: str) -> Told:
    """The picture shows all the cells that are settled, and the text only the `news`."""
    mine, padding = any(news.values()), view.padding
    found: Cells = ()
    if clues:
        (clue,) = clues
        cells, need = view.remaining(clue, facts)
        number, touched = view.number(clue), view.touching(clue)
        why = _why(number, need, len(cells) == len(touched))
        why_in_short = f"the {number} {why}"
        why_in_full = f"the {number} at {view.name(clue)} {why}"
        if not need:
            found = tuple(filter(facts.get, touched))
    else:
        cells = view.undecided(facts)
        why_in_short = why_in_full = why_total(view, view.mines_left(facts))

    settled, count = tuple(cells), mine * len(cells)  # They are in reading order.
    if found:
        groups = [_group(view, "A", found, len(found)), _group(view, "B", settled, count)]
        why_in_full += f", at {listed(found, name=view.name)}"
    else:
        groups = [_group(view, "A", settled, count)]

    caption = argument = _argument(why_in_short, bool(found), mine, len(cells))
    if groups[0].unshown or groups[-1].unshown:
        lettered = zip(groups, filter(None, [found, settled]), strict=True)
        unshown = {group.label: cells for group, cells in lettered if group.unshown}
        caption += f" {sentence(key_to(view, unshown))}"
        argument = with_note(argument, tuple(groups))
    verb = verbs_for(mine, len(news))[len(news) > 1]
    text = sentence(f"{why_in_full}, so {listed(news, name=view.name)}{verb}")
    claim = Claim(padding.all_in_part(settled), count, count)
    frame = Frame("follows", padding.shown(clues), tuple(groups), argument, claim, not clues)
    return Told(f"{title} {caption}", text, frame.groups, (frame,))


@lru_cache(maxsize=256)
def _argument(why: str, has_found: bool, mine: bool, cells: int) -> str:
    so = ", at A, so B" if has_found else ", so A"
    return sentence(f"{why}{so}{verbs_for(mine, cells)[0]}")


@cache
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
