"""Checks a proof by trying layouts. It shares no code with the engine."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise

import brute

import sapper

CELL = r"\((\d+), (\d+)\)"
LABEL = "[A-Z]{1,2}"
LABELS = rf"{LABEL}(?:(?:, | and ){LABEL})*"
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def number_in(word):
    return int(word) if word.isdigit() else WORDS.index(word)


def mine_counts(rules):
    """The numbers of mines that can meet the rules, each a set of cells and the mines in it."""
    partial = {tuple(need for _, need in rules): {0}}
    left = [set(cells) for cells, _ in rules]
    if any(need and not cells for cells, need in rules):
        return set()
    while any(left):
        # Finishing the rules that are begun keeps the number of partial layouts small.
        begun = [cells for cells, rule in zip(left, rules, strict=True) if cells != rule[0]]
        cell = min(min(filter(None, begun if any(begun) else left), key=len))
        holds = [cell in cells for cells in left]
        left = [cells - {cell} for cells in left]
        before, partial = partial, {}
        for needs, counts in before.items():
            for mine in (0, 1):
                after = tuple(need - mine * held for need, held in zip(needs, holds, strict=True))
                if all(0 <= need <= len(cells) for need, cells in zip(after, left, strict=True)):
                    partial.setdefault(after, set()).update(count + mine for count in counts)
    return set().union(*partial.values())


def remaining(position, clue, known):
    around = brute.near(position, clue)
    cells = {cell for cell in around if position.clues[cell] == -1 and cell not in known}
    return cells, int(position.clues[clue]) - sum(known.get(cell, 0) for cell in around)


def fits(position, clues, uses_total, known, *more_rules):
    rules = [*(remaining(position, clue, known) for clue in clues), *more_rules]
    counts = mine_counts(rules)
    if not uses_total:
        return bool(counts)
    touched = set().union(*(cells for cells, _ in rules))
    free = int(position.covered.sum()) - len(known) - len(touched)
    return any(0 <= position.mines - sum(known.values()) - count <= free for count in counts)


def follows(position, clues, uses_total, known, claims):
    opposites = (known | {cell: 1 - mine} for cell, mine in claims.items())
    return not any(fits(position, clues, uses_total, opposite) for opposite in opposites)


def claims_of(step):
    return dict.fromkeys(step.safe, 0) | dict.fromkeys(step.mines, 1)


def check(position, steps, known=()):
    """Each step is news, follows, has nothing to spare and is told truly. Returns what is known."""
    known = dict(known)
    for step in steps:
        claims = claims_of(step)
        assert claims and all(position.covered[cell] and cell not in known for cell in claims)
        assert all(position.clues[clue] >= 0 for clue in step.clues)
        assert all(cells == tuple(sorted(cells)) for cells in (step.clues, step.safe, step.mines))
        assert fits(position, step.clues, step.uses_total, known | claims), step
        assert follows(position, step.clues, step.uses_total, known, claims), step
        for spare in step.clues:
            fewer = [clue for clue in step.clues if clue != spare]
            assert not follows(position, fewer, step.uses_total, known, claims), (step, spare)
        if step.uses_total:
            assert not follows(position, step.clues, False, known, claims), step
        check_groups(position, step, known)
        check_text(position, step, known)
        check_frames(position, step, known)
        known |= claims
    return known


def check_every_step_is_needed(position, steps):
    """Without any one step, a later one no longer follows."""
    for index, dropped in enumerate(steps[:-1]):
        known = {cell: mine for step in steps[:index] for cell, mine in claims_of(step).items()}
        for step in steps[index + 1 :]:
            if not follows(position, step.clues, step.uses_total, known, claims_of(step)):
                break
            known |= claims_of(step)
        else:
            raise AssertionError(f"nothing needs {dropped}")


def check_groups(position, step, known):
    """The groups are apart, and each can hold just the numbers of mines that it says."""
    cells = [cell for group in step.groups for cell in group.cells]
    assert len(set(cells)) == len(cells) and all(position.covered[cell] for cell in cells)
    assert claims_of(step).keys() <= set(cells)
    assert set(re.findall(rf"\b{LABEL}\b", step.caption.removeprefix(step.title))) == {
        g.label for g in step.groups
    }
    for group in step.groups:
        if group.cells[0] in known:
            assert group.least == group.most == sum(known[cell] for cell in group.cells)
            continue
        counts = [
            count
            for count in range(max(group.least - 1, 0), min(group.most + 1, len(group.cells)) + 1)
            if fits(position, step.clues, step.uses_total, known, (set(group.cells), count))
        ]
        assert (counts[0], counts[-1]) == (group.least, group.most), (step, group)


def check_text(position, step, known):
    text = step.text
    assert re.fullmatch(r"[A-Z(].*\.", text) and re.fullmatch(r"[A-Z].*\.", step.caption)
    named = {(int(r), int(c)): int(n) for n, r, c in re.findall(rf"he (\d) at {CELL}", text)}
    assert named == {clue: position.clues[clue] for clue in step.clues}, text
    assert step.pattern in sapper.PATTERNS and step.caption.startswith(step.title)
    assert step.pattern in step.title.lower() and set(step.clues) <= set(step.pattern_clues)
    groups = {group.label: group.cells for group in step.groups}

    def cells_in(labels):
        return {cell for label in re.findall(LABEL, labels) for cell in groups[label]}

    said = rf"{CELL} (needs|allows at most) (\w+) (?:(?:more )?mines? )?in ({LABELS})\."
    for row, column, verb, word, labels in re.findall(said, text):
        if any(claims_of(frame) for frame in step.frames):
            break  # Later frames go by what the earlier ones settled: see `check_caption`.
        cells, need = remaining(position, (int(row), int(column)), known)
        assert number_in(word) == need
        assert cells_in(labels) == cells if verb == "needs" else cells_in(labels) <= cells
    for labels, what in re.findall(rf"[Ss]o ({LABELS}) (?:is|are) (safe|(?:a |all )?mine)", text):
        claims = dict.fromkeys(cells_in(labels), what != "safe")
        assert follows(position, step.clues, step.uses_total, known, claims), text
    counts = re.findall(r"he board has (?:only |just )?(\w+) mine", text)
    for count in () if any(frame.mines for frame in step.frames) else counts:
        left = position.mines - sum(known.values())
        assert number_in(count) == left
    for group in step.groups if "Here A is" in text else ():
        assert f"{group.label} is {group.cells[0]}" in text


def possible_counts(position, frame, known, cells):
    """The numbers of mines that some cells can hold, going by what the frame may use."""
    rules = [remaining(position, clue, {}) for clue in frame.clues]
    if frame.uses_total:
        rules.append((set(brute.covered_cells(position)), position.mines))
    rules = [(near, need, need) for near, need in rules]
    rules += [(set(claim.cells), claim.least, claim.most) for claim in frame.given]
    rules.append((set(cells), 0, len(cells)))
    undecided = set().union(*(near for near, _, _ in rules)) - known.keys()
    alike = Counter(tuple(cell in near for near, _, _ in rules) for cell in undecided)
    sums = {tuple(sum(known.get(cell, 0) for cell in near) for near, _, _ in rules)}
    for held, size in alike.items():
        sums = {
            tuple(count + mines * is_in for count, is_in in zip(counts, held, strict=True))
            for counts in sums
            for mines in range(size + 1)
        }
        sums = {s for s in sums if all(n <= rule[2] for n, rule in zip(s, rules, strict=True))}
    return {s[-1] for s in sums if all(r[1] <= n <= r[2] for n, r in zip(s, rules, strict=True))}


def settled_by(claim):
    decided = claim.most == 0 or claim.least == len(claim.cells)
    return dict.fromkeys(claim.cells, int(claim.most > 0)) if decided else {}


def check_frames(position, step, known):
    """Each frame follows from its own clues and the frames before it, and they prove the step."""
    claims = [[]]  # Those made outside all suppositions, and then inside each one that is open.
    for before, frame in pairwise([None, *step.frames]):
        assert len(frame.clues) <= 2 and set(frame.clues) <= set(step.clues)
        assert frame.uses_total <= step.uses_total and len(frame.caption.split()) <= 40
        assert (frame.kind == "so") == bool(before and before.kind == "breaks")
        if frame.kind == "suppose":
            claims.append([])
        denied = settled_by(claims.pop()[0]) if frame.kind == "so" else {}
        earlier = [claim for scope in claims for claim in scope]
        settled = {cell: mine for claim in earlier for cell, mine in settled_by(claim).items()}
        assert frame.depth == len(claims) - 1 and claims_of(frame) == settled
        assert set(frame.given) <= set(earlier)
        counts_in = partial(possible_counts, position, frame, known | settled)
        if frame.kind == "breaks":
            assert frame.claim is None and not counts_in(()), frame
        elif frame.kind == "follows":
            for told in (frame.claim, *frame.groups):
                counts = counts_in(told.cells)
                assert told.least <= min(counts) and max(counts) <= told.most, (frame, told)
        elif frame.kind == "so":
            check_denial(position, step, known | settled, denied, settled_by(frame.claim))
        elif frame.kind == "search":
            assert follows(position, step.clues, step.uses_total, known, settled_by(frame.claim))
        check_caption(position, frame, known | settled)
        claims[-1] += [frame.claim] if frame.claim else []
    (proven,) = claims
    assert claims_of(step).items() <= {x for claim in proven for x in settled_by(claim).items()}


def check_denial(position, step, known, supposed, concluded):
    """The opposite holds of the supposed cell, and of others that just the same clues touch."""
    ((cell, mine),) = supposed.items()
    assert cell in concluded and set(concluded.values()) == {1 - mine}
    for clue in step.clues:
        cells = remaining(position, clue, known)[0]
        assert concluded.keys() <= cells or cells.isdisjoint(concluded)


def check_caption(position, frame, known):
    """Each letter means one group, and the sentences say what the frame's data says."""
    groups = {group.label: group for group in frame.groups}
    cells = [cell for group in frame.groups for cell in group.cells]
    assert len(groups) == len(frame.groups) <= 5 and len(set(cells)) == len(cells)
    assert set(re.findall(rf"\b{LABEL}\b", frame.caption)) == groups.keys()
    numbers = re.findall(r"[Tt]he (?:[a-z]+ )?(\d)\b", frame.caption)
    assert set(map(int, numbers)) == {position.clues[clue] for clue in frame.clues}

    def cells_in(labels):
        return {cell for label in re.findall(LABEL, labels) for cell in groups[label].cells}

    said = rf"({LABELS}) holds? at (least|most) (\w+)"
    for labels, side, word in re.findall(said, frame.caption) if frame.kind == "follows" else ():
        counts = possible_counts(position, frame, known, cells_in(labels))
        assert max(counts) <= number_in(word) if side == "most" else min(counts) >= number_in(word)
    said = rf"(needs|allows at most) (\w+) (?:more )?mines? in ({LABELS})"
    rules = [remaining(position, clue, known) for clue in frame.clues]
    for verb, word, labels in re.findall(said, frame.caption):
        fit = set.__eq__ if verb == "needs" else set.issubset
        assert any(fit(cells_in(labels), near) and WORDS[need] == word for near, need in rules)
