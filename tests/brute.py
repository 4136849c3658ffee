"""The oracle: Minesweeper by trying every layout. It shares no code with the engine."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations


def neighbours(cell, width, height):
    row, column = cell
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, height))
        for c in range(max(column - 1, 0), min(column + 2, width))
        if (r, c) != cell
    ]


def near(shown, cell):
    """A cell's neighbours on a board or a position, of any topology."""
    if shown.topology.is_plain:
        return neighbours(cell, shown.width, shown.height)
    return list(shown.topology.neighbours(cell))


def covered_cells(position):
    return [
        (row, column)
        for row in range(position.height)
        for column in range(position.width)
        if position.clues[row, column] == -1
    ]


def constraints(position, clues=None):
    """For each open cell, or each of `clues`: its covered neighbours and its number."""
    covered = set(covered_cells(position))
    cells = [(r, c) for r in range(position.height) for c in range(position.width)]
    return [
        (
            covered.intersection(near(position, cell)),
            int(position.clues[cell]),
        )
        for cell in (cells if clues is None else clues)
        if position.clues[cell] >= 0
    ]


def layouts(position, use_total=True, clues=None):
    """Every set of mines that fits."""
    covered = covered_cells(position)
    rules = constraints(position, clues)
    known_total = use_total and position.mines is not None
    totals = [position.mines] if known_total else range(len(covered) + 1)
    return [
        mines
        for total in totals
        for mines in map(frozenset, combinations(covered, total))
        if all(len(cells & mines) == number for cells, number in rules)
    ]


def probabilities(position, use_total=True):
    fitting = layouts(position, use_total)
    return {
        cell: Fraction(sum(cell in mines for mines in fitting), len(fitting))
        for cell in covered_cells(position)
    }


def certain(position, use_total=True):
    """The safe cells and the mines."""
    chances = probabilities(position, use_total)
    return tuple(tuple(cell for cell in chances if chances[cell] == value) for value in (0, 1))


def needs_no_guess(mines, start, width, height):
    """Whether opening only cells that are safe in every fitting layout clears the board."""
    cells = [(row, column) for row in range(height) for column in range(width)]
    fitting = [frozenset(layout) for layout in combinations(cells, len(mines))]
    opened, safe = set(), {start}
    while safe:
        for cell in safe:
            around = set(neighbours(cell, width, height))
            number = len(around & mines)
            fitting = [m for m in fitting if cell not in m and len(around & m) == number]
        opened |= safe
        safe = set(cells).difference(opened, *fitting)
    return len(opened) + len(mines) == len(cells)


def wins_by_cell(position):
    """For each covered cell, the layouts that are won by opening it and then playing perfectly."""
    cells = covered_cells(position)
    around = {cell: set(near(position, cell)) for cell in cells}

    def outcomes(cell, fitting):
        groups = defaultdict(set)
        for mines in fitting:
            if cell not in mines:
                groups[len(around[cell] & mines)].add(mines)
        return [frozenset(group) for group in groups.values()]

    @cache
    def wins(fitting):
        # A cell that is safe and shows the same number everywhere changes nothing.
        moves = [groups for cell in cells if (groups := outcomes(cell, fitting)) != [fitting]]
        return 1 if len(fitting) == 1 else max(sum(map(wins, groups)) for groups in moves)

    everything = frozenset(layouts(position))
    return {cell: sum(map(wins, outcomes(cell, everything))) for cell in cells}


def by_small_groups(position, size):
    """What follows by looking, again and again, at no more than `size` clues at once."""
    known = {}
    rules = [rule for rule in constraints(position) if rule[0]]
    groups = [[rule] for rule in rules]
    if size == 2:
        groups += [[a, b] for i, a in enumerate(rules) for b in rules[:i] if a[0] & b[0]]
    progress = True
    while progress:
        progress = False
        for group in groups:
            free = sorted(set().union(*(cells for cells, _ in group)) - set(known))
            fitting = []
            for bits in range(2 ** len(free)):
                values = known | {cell: bits >> i & 1 for i, cell in enumerate(free)}
                if all(sum(values[cell] for cell in cells) == n for cells, n in group):
                    fitting.append(values)
            for cell in free:
                if len({values[cell] for values in fitting}) == 1:
                    known[cell], progress = fitting[0][cell], True
    return tuple(tuple(sorted(c for c in known if known[c] == value)) for value in (0, 1))


def never_settled(position, cell):
    """The cells that flip with this one, if flipping them never shows."""
    fitting = set(map(frozenset, layouts(position)))
    covered = covered_cells(position)
    tied = {c for c in covered if len({(c in each) == (cell in each) for each in fitting}) == 1}
    if len({cell in each for each in fitting}) == 1:
        return ()
    for layout in fitting:
        if layout ^ tied not in fitting:
            return ()
        for other in set(covered) - layout - tied:
            around = set(near(position, other))
            if len(around & layout) != len(around & (layout ^ tied)):
                return ()
    return tuple(sorted(tied))
