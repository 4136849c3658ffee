"""Puts a step's story into words: a few sentences for each frame, with markers for the names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sapper._base import Cell, Cells
from sapper._core import Facts, Reason
from sapper.coach.proofs._bounds import Bound, Part, Rule
from sapper.coach.proofs._english import counted, number
from sapper.coach.proofs._frames import Claim, Kind
from sapper.coach.proofs._names import Names
from sapper.coach.proofs._story import Event, find_story
from sapper.coach.proofs._view import View


@dataclass
class Draft:
    """A frame before its cells have letters. They are numbered as in the view.

    If it `recalls`, its first sentence only repeats the first claim that is `given`.
    `stated` is what the sentences say on the way to the claim.
    """

    kind: Kind = "follows"
    sentences: list[str] = field(default_factory=list)
    recalls: bool = False
    clues: list[Cell] = field(default_factory=list)
    uses_total: bool = False
    given: list[Claim] = field(default_factory=list)
    stated: list[Claim] = field(default_factory=list)
    claim: Claim | None = None


def why_total(view: View, left: int) -> str:
    if left:
        return f"{_board_has(view, left)}, and only {counted(left, 'cell')} can hold a mine"
    return (
        "every mine on the board has been found" if view.position.mines else "the board has no mine"
    )


def _board_has(view: View, left: int, only: str = "") -> str:
    to_find = "" if left == view.position.mines else " left to find"
    return f"the board has {only if left else ''}{counted(left, 'mine')}{to_find}"


def drafts_of(
    view: View, names: Names, reason: Reason, facts: Facts, news: Facts
) -> list[Draft] | None:
    """The frames that lead to the `news`, or None if no story was found."""
    clues = dict(enumerate(_along_the_frontier(view, reason.clues), 1))
    needs = {key: view.remaining(clue, facts) for key, clue in clues.items()}
    if reason.uses_total:
        needs[0] = view.undecided(facts), view.mines_left(facts)
    cells = list(dict.fromkeys(cell for cells, _ in needs.values() for cell in cells))
    bits = {cell: 1 << index for index, cell in enumerate(cells)}
    rules = [Rule(clue, sum(bits[c] for c in near), need) for clue, (near, need) in needs.items()]
    mines, safe = (sum(bits[c] for c in news if news[c] == mine) for mine in (True, False))
    story = find_story(tuple(rules), mines, safe)
    return None if story is None else _Teller(view, names, clues, cells).tell(story)


def _along_the_frontier(view: View, clues: Cells) -> Iterator[Cell]:
    """Each clue is followed by one that shares a cell with it, where there is one."""
    left = set(clues)
    stack = sorted(clues, reverse=True)
    while left:
        if (clue := stack.pop()) in left:
            left.remove(clue)
            yield clue
            sharing = {other for cell in view.touching(clue) for other in view.touching(cell)}
            stack += sorted(sharing & left, reverse=True)


class _Teller:
    def __init__(self, view: View, names: Names, clues: dict[int, Cell], cells: list[Cell]) -> None:
        self._view, self._names, self._clues, self._cells = view, names, clues, cells
        self._drafts: list[Draft] = []

    def tell(self, story: list[Event]) -> list[Draft]:
        depth = 0
        for event in story:
            if event.bound:
                self._conclude(event.bound)
            elif event.kind == "suppose":
                opening = "now suppose also that" if depth else "suppose that"
                self._add(event, f"{opening} {self._verdict(event.cells, event.mine)}")
                depth += 1
            else:
                self._add(event, *self._denial(event))
                depth -= 1
        return self._drafts

    def _add(self, event: Event, *sentences: str) -> None:
        claim = self._claim(event.mine, event.cells, event.cells.bit_count())
        self._drafts.append(Draft(event.kind, list(sentences), claim=claim))

    def _denial(self, event: Event) -> Iterator[str]:
        supposed = event.causes[0].cells
        was, is_so = ("safe", "a mine") if event.mine else ("a mine", "safe")
        yield f"so {self._name(supposed)} cannot be {was}: it is {is_so}"
        if others := event.cells & ~supposed:
            place = self._name(others)
            yield f"the same goes for {place}, since these numbers cannot tell the cells apart"

    def _conclude(self, bound: Bound) -> None:
        """Adds the frame that shows a bound, after those that it needs."""
        if len(bound.parts) > 1:
            draft = self._tally(bound.parts)
        else:
            draft = Draft()
            for part in bound.parts:
                self._prepare(part)
                self._state(draft, part)
        self._use(draft, bound.rule)
        if bound.breaks:
            draft.kind = "breaks"
            draft.sentences += [self._clash(bound), "that is impossible"]
        else:
            draft.sentences.append(self._consequence(bound))
            draft.claim = self._claim(bound.mine, bound.cells, bound.count)
        self._drafts.append(draft)

    def _prepare(self, part: Part) -> None:
        """A bound that takes more than its own clue needs a frame before it can be used."""
        if part.bound.parts:
            self._conclude(part.bound)

    def _tally(self, parts: Sequence[Part]) -> Draft:
        """Adds up parts, two in a frame. Returns the next frame, which begins with their sum."""
        mine, cells, amount = parts[0].bound.mine, 0, 0
        draft = Draft()
        for start in range(0, len(parts), 2):
            pair = parts[start : start + 2]
            for part in pair:
                self._prepare(part)
                if _takes_a_frame(part):
                    self._drafts.append(Draft(claim=self._claim_of(part)))
                    self._state(self._drafts[-1], part)
            for part in pair:
                if _takes_a_frame(part):
                    self._recall(draft, self._claim_of(part), mine)
                else:
                    self._state(draft, part)
                cells, amount = cells | part.cells, amount + part.amount
            claim = draft.claim = self._claim(mine, cells, amount)
            draft.sentences.append(f"that makes {_limit(claim, mine)}")
            self._drafts.append(draft)
            so_far = f"so far, {self._holds(cells)} {_limit(claim, mine, 'mine')}"
            draft = Draft(sentences=[so_far], recalls=True, given=[claim])
        return draft

    def _state(self, draft: Draft, part: Part) -> None:
        """Says what a part holds, by its clue or by an earlier frame."""
        bound, claim = part.bound, self._claim_of(part)
        draft.stated.append(claim)
        outside = bound.cells & ~part.cells
        if bound.parts:
            whole = self._claim(bound.mine, bound.cells, bound.count)
            self._recall(draft, whole, bound.mine)
            if outside and not bound.mine:
                draft.sentences.append(f"so {self._holds(part.cells)} {_limit(claim, False)}")
        elif bound.mine:
            self._use(draft, bound.rule)
            draft.sentences.append(f"{self._needs(bound.rule)} in {self._name(bound.cells)}")
        else:
            self._use(draft, bound.rule)
            most = f"at most {self._mines(bound.rule)} in {self._name(part.cells)}"
            draft.sentences.append(f"{self._clue(bound.rule)} allows {most}")
        if _spills(part):
            room = self._room(outside)
            draft.sentences.append(f"{room}, so {self._holds(part.cells)} {_limit(claim, True)}")

    def _recall(self, draft: Draft, claim: Claim, mine: bool) -> None:
        draft.recalls |= not draft.sentences
        draft.given.append(claim)
        holds = self._names.cells(claim.cells, " holds", " hold")
        draft.sentences.append(f"as shown, {holds} {_limit(claim, mine, 'mine')}")

    def _use(self, draft: Draft, rule: Rule) -> None:
        if rule.clue:
            draft.clues.append(self._clues[rule.clue])
        else:
            draft.uses_total = True

    def _consequence(self, bound: Bound) -> str:
        rule, claim = bound.rule, self._claim(bound.mine, bound.cells, bound.count)
        if not bound.settles:
            where = f" in {self._name(rule.cells)}" if bound.mine else ""
            so = f"so {self._holds(bound.cells)} {_limit(claim, bound.mine)}"
            return f"{self._needs(rule)}{where}, {so}"
        so = f"so {self._verdict(bound.cells, bound.mine)}"
        if not bound.parts:
            return f"{self._why_now(rule)}, {so}"
        if bound.mine:
            rest = f"which leaves {number(bound.count)} for {self._name(bound.cells)}"
            return f"{self._needs(rule)}, {rest}, {so}"
        if rule.clue:
            return f"that satisfies {self._clue(rule)}, {so}"
        return f"{_board_has(self._view, rule.need, 'just ')}, {so}"

    def _why_now(self, rule: Rule) -> str:
        """Why a rule settles its cells, after the frames before."""
        if not rule.clue:
            return f"now {why_total(self._view, rule.need)}"
        if rule.need:
            return f"now {self._needs(rule)} and has only {counted(rule.need, 'cell')} left"
        return f"now {self._clue(rule)} has all its mines"

    def _clash(self, bound: Bound) -> str:
        rule = bound.rule
        if bound.mine:
            if bound.cells:
                return f"but {self._needs(rule)}, and {self._room(bound.cells)}"
            return f"but {self._needs(rule)}, and has no other cell left"
        if not rule.clue:
            if rule.need < 0:
                return "but now more mines are placed than the board has"
            return f"but {_board_has(self._view, rule.need, 'only ')}"
        if rule.need < 0:
            return f"but now {self._clue(rule)} touches too many mines"
        return f"but {self._clue(rule)} allows only {self._mines(rule)}"

    def _needs(self, rule: Rule) -> str:
        if not rule.clue:
            return _board_has(self._view, rule.need)
        return f"{self._clue(rule)} needs {self._mines(rule)}"

    def _mines(self, rule: Rule) -> str:
        is_reduced = rule.need != self._view.number(self._clues[rule.clue])
        return counted(rule.need, "more mine" if is_reduced else "mine")

    def _clue(self, rule: Rule) -> str:
        return self._names.clues(self._clues[rule.clue])

    def _room(self, cells: int) -> str:
        return f"{self._name(cells, ' has', ' have')} room for only {number(cells.bit_count())}"

    def _holds(self, cells: int) -> str:
        return self._name(cells, " holds", " hold")

    def _verdict(self, cells: int, mine: bool) -> str:
        return self._names.verdict(dict.fromkeys(self._listed(cells), mine))

    def _name(self, cells: int, singular: str = "", plural: str = "") -> str:
        return self._names.cells(self._listed(cells), singular, plural)

    def _listed(self, cells: int) -> Cells:
        digits = reversed(f"{cells:b}")
        return tuple(sorted(c for c, bit in zip(self._cells, digits, strict=False) if bit == "1"))

    def _claim(self, mine: bool, cells: int, count: int) -> Claim:
        size = cells.bit_count()
        return Claim(self._listed(cells), *((count, size) if mine else (0, size - count)))

    def _claim_of(self, part: Part) -> Claim:
        return self._claim(part.bound.mine, part.cells, part.amount)


def _spills(part: Part) -> bool:
    """Whether some of the mines that the part's bound needs may lie outside the part."""
    return part.bound.mine and part.cells != part.bound.cells


def _takes_a_frame(part: Part) -> bool:
    """Whether it takes two sentences, which would be too many words for a frame of a tally."""
    return part.cells != part.bound.cells and bool(part.bound.mine or part.bound.parts)


def _limit(claim: Claim, mine: bool, noun: str = "") -> str:
    """Such as "at least two" or "at most one mine"."""
    count = claim.least if mine else claim.most
    return f"at {'least' if mine else 'most'} {counted(count, noun) if noun else number(count)}"
