"""Makes a step's caption, text, groups and frames from the drafts of its sentences."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from sapper._base import Cell, Cells
from sapper._core import Facts, Reason
from sapper.coach.proofs._english import joined, prose
from sapper.coach.proofs._frames import Claim, Frame
from sapper.coach.proofs._groups import Group, groups_of
from sapper.coach.proofs._names import Letters, Names, key_to, lettered
from sapper.coach.proofs._view import View
from sapper.coach.proofs._wording import Draft, drafts_of

# One picture can carry an argument of so many frames, if it supposes nothing.
_MOST_FRAMES_IN_A_CAPTION = 3
# I would read as a word, and O as a zero.
_FRAME_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


class Told(NamedTuple):
    caption: str
    text: str
    groups: tuple[Group, ...]
    frames: tuple[Frame, ...]


def tell(view: View, reason: Reason, facts: Facts, news: Facts, title: str) -> Told:
    """Says why `news` follows from a compound reason and the `facts`."""
    names = Names(view)
    text = None
    drafts = drafts_of(view, names, reason, facts, news)
    if drafts is None:
        sentences = [_by_search(names, reason, news, "these numbers")]
        in_full = _by_search(names, reason, news, names.clues(*sorted(reason.clues)))
        text = f"{title} {names.text([in_full])}"
    elif len(drafts) > _MOST_FRAMES_IN_A_CAPTION or any(d.kind != "follows" for d in drafts):
        grounds = "these numbers" + " and the total" * reason.uses_total
        sentences = [f"taken together, {grounds} show that {names.verdict(news)}"]
        text = f"{title} {names.text(_running(drafts))}"
    else:
        sentences = _running(drafts)

    letters = lettered(names.groups(sentences, reason.clues))
    groups = groups_of(view, reason, facts, letters)
    caption = argument = names.caption(sentences, letters, reason.clues)
    # A picture has no place for the letter of a cell that the position does not show.
    if unshown := {group.label: letters[group.label] for group in groups if group.unshown}:
        caption += f" {prose([key_to(view, unshown)])}"
        argument = with_note(argument, groups)

    frames: tuple[Frame, ...]
    if drafts is None:
        frames = tuple(_searched(view, names, reason, news))
    elif len(drafts) == 1:
        frames = (_frame(view, drafts[0], groups, argument, {}, 0),)
    else:
        frames = tuple(_frames(view, names, drafts))
    return Told(
        f"{title} {caption}", text or f"{title} {names.text(sentences, letters)}", groups, frames
    )


def _settled(cells: list[Cell], mine: bool) -> Claim:
    return Claim(tuple(sorted(cells)), mine * len(cells), mine * len(cells))


def _running(drafts: list[Draft]) -> list[str]:
    """All the sentences, but for those that repeat the one before."""
    sentences: list[str] = []
    for before, draft in zip([None, *drafts], drafts, strict=False):
        repeats = before is not None and draft.recalls and draft.given[0] == before.claim
        sentences += draft.sentences[repeats:]
    return sentences


def _by_search(names: Names, reason: Reason, news: Facts, clues: str) -> str:
    grounds = joined([clues, "the total"] if reason.uses_total else [clues])
    return f"in every way to place mines that fits {grounds}, {names.verdict(news)}"


def _searched(view: View, names: Names, reason: Reason, news: Facts) -> Iterator[Frame]:
    for mine in sorted(set(news.values())):
        cells = [cell for cell in news if news[cell] == mine]
        sentence = _by_search(names, reason, dict.fromkeys(cells, mine), "the step's numbers")
        claim = _settled(cells, mine)
        yield from _frames(view, names, [Draft("search", [sentence], claim=claim)])


def _frames(view: View, names: Names, drafts: list[Draft]) -> Iterator[Frame]:
    """A group keeps its letter from frame to frame, and a new group takes the next letter."""
    alphabet = cycle(_FRAME_LETTERS)
    latest: Letters = {}
    # What is settled outside all suppositions, and then inside each one that is open.
    settled: list[Facts] = [{}]
    for draft in drafts:
        if draft.kind == "suppose":
            settled.append(dict(settled[-1]))
        elif draft.kind == "so":
            settled.pop()
        wanted = names.groups(draft.sentences)
        letters = {letter: cells for letter, cells in latest.items() if cells in wanted}
        for cells in wanted:
            if cells not in letters.values():
                letters[next(letter for letter in alphabet if letter not in letters)] = cells
        latest |= letters
        groups = tuple(_group(view, draft, *entry) for entry in sorted(letters.items()))
        caption = with_note(names.caption(draft.sentences, letters, draft.clues), groups)
        yield _frame(view, draft, groups, caption, settled[-1], len(settled) - 1)
        if (claim := draft.claim) and (not claim.most or claim.least == len(claim.cells)):
            settled[-1] |= dict.fromkeys(claim.cells, bool(claim.most))


def _group(view: View, draft: Draft, label: str, cells: Cells) -> Group:
    """The range is as narrow as the frame's own claims make it."""
    least, most = 0, len(cells)
    for claim in filter(None, [*draft.given, *draft.stated, draft.claim]):
        if cells[0] in claim.cells and set(cells).issubset(claim.cells):
            least = max(least, claim.least - (len(claim.cells) - len(cells)))
            most = min(most, claim.most)
    return Group(label, view.padding.shown(cells), least, most, view.padding.unshown(cells))


def with_note(caption: str, groups: tuple[Group, ...]) -> str:
    return f"{caption} Some cells are hidden." if any(g.unshown for g in groups) else caption


def _frame(
    view: View, draft: Draft, groups: tuple[Group, ...], caption: str, settled: Facts, depth: int
) -> Frame:
    padding = view.padding

    def in_part(claim: Claim) -> Claim:
        return Claim(padding.all_in_part(claim.cells), claim.least, claim.most)

    return Frame(
        draft.kind,
        padding.shown(sorted(draft.clues)),
        groups,
        caption,
        draft.claim and in_part(draft.claim),
        draft.uses_total,
        tuple(map(in_part, draft.given)),
        padding.shown(sorted(cell for cell in settled if not settled[cell])) if settled else (),
        padding.shown(sorted(cell for cell in settled if settled[cell])) if settled else (),
        depth,
    )
