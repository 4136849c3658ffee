"""Checks a proof by trying layouts. It shares no code with the engine."""

import re

import brute

CELL = r"\((\d+), (\d+)\)"
LABEL = "[A-Z]{1,2}"
LABELS = rf"{LABEL}(?:(?:, | and ){LABEL})*"
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]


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
    around = brute.neighbours(clue, position.width, position.height)
    cells = {cell for cell in around if position.clues[cell] < 0 and cell not in known}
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
    assert set(re.findall(rf"\b{LABEL}\b(?! mine)", step.caption)) == {g.label for g in step.groups}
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
    groups = {group.label: group.cells for group in step.groups}

    def cells_in(labels):
        return {cell for label in re.findall(LABEL, labels) for cell in groups[label]}

    said = rf"{CELL} (needs|allows at most) (\w+) (?:(?:more )?mines? )?in ({LABELS})\."
    for row, column, verb, word, labels in re.findall(said, text):
        cells, need = remaining(position, (int(row), int(column)), known)
        assert WORDS.index(word) == need
        assert cells_in(labels) == cells if verb == "needs" else cells_in(labels) <= cells
    for labels, what in re.findall(rf"[Ss]o ({LABELS}) (?:is|are) (safe|(?:a |all )?mine)", text):
        claims = dict.fromkeys(cells_in(labels), what != "safe")
        assert follows(position, step.clues, step.uses_total, known, claims), text
    for count in re.findall(r"he board has (?:only )?(\w+) (?:mine|left)", text):
        left = position.mines - sum(known.values())
        assert count == ([*WORDS, "nine"][left] if left < 10 else str(left))
    for group in step.groups if "Here A is" in text else ():
        assert f"{group.label} is {group.cells[0]}" in text
