"""The colours, and the SVG shapes that are drawn on one cell."""

from sapper._base import NUMBERLESS, Cell, Cells

SIDE = 28

PAPER, INK, FAINT = "#ffffff", "#1f2430", "#667085"
OPEN, COVERED, START = "#f1f3f6", "#b6bfcc", "#bfe6cb"
SAFE, MINE, CLUE = "#8fdcab", "#b3261e", "#ffe58a"
NUMBERS = ("#1d4ed8", "#15803d", "#c81e1e", "#5b21b6", "#92400e", "#0e7490", INK, FAINT)


def open_tile(cell: Cell, number: int, fill: str) -> str:
    if number == NUMBERLESS:
        return tile(cell, fill) + label(cell, "\N{EN DASH}", FAINT, 16)
    digit = label(cell, number, NUMBERS[number - 1], 16, ' font-weight="700"') if number else ""
    return tile(cell, fill) + digit


def unseen(cell: Cell) -> str:
    return tile(cell, PAPER) + label(cell, "?", FAINT, 14)


def cut_side(side: str, rows: range, columns: range) -> str:
    """A broken line along a side past which the board may go on."""
    top, bottom = rows.start * SIDE, rows.stop * SIDE
    left, right = columns.start * SIDE, columns.stop * SIDE
    path = {
        "top": f"M{left} {top}H{right}",
        "right": f"M{right} {top}V{bottom}",
        "bottom": f"M{left} {bottom}H{right}",
        "left": f"M{left} {top}V{bottom}",
    }[side]
    return f'<path d="{path}" stroke="{INK}" stroke-width="2" stroke-dasharray="5 4"/>'


def tile(cell: Cell, fill: str) -> str:
    return (
        f'<rect x="{cell[1] * SIDE + 1}" y="{cell[0] * SIDE + 1}" '
        f'width="{SIDE - 2}" height="{SIDE - 2}" rx="3" fill="{fill}"/>'
    )


def label(cell: Cell, text: object, fill: str, size: int, style: str = "") -> str:
    x, y = _centre(cell)
    baseline = y + round(0.36 * size)
    return f'<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}"{style}>{text}</text>'


def placed(cell: Cell, shape: str) -> str:
    x, y = _centre(cell)
    return f'<g transform="translate({x} {y})">{shape}</g>'


def ticked(cell: Cell) -> str:
    tick = f'<path d="M-6 0l4 5 8-10" fill="none" stroke="{INK}" stroke-width="2"/>'
    return tile(cell, SAFE) + placed(cell, tick)


def mine(cell: Cell, colour: str) -> str:
    spikes = f'<path d="M-9 0H9M0-9V9M-6-6L6 6M-6 6L6-6" stroke="{colour}" stroke-width="2"/>'
    return placed(cell, f'<circle r="6" fill="{colour}"/>{spikes}')


def flag(cell: Cell, colour: str, style: str = "") -> str:
    return placed(cell, f'<path d="M-5-9L8-4-3 1V7H1V9H-8V7H-5Z" fill="{colour}"{style}/>')


def outline(cells: Cells) -> str:
    """The sides that no two of the cells share, drawn just inside them."""
    inside, half = set(cells), SIDE // 2
    sides = []
    for row, column in cells:
        x, y = _centre((row, column))
        for way in (-1, 1):
            if (row + way, column) not in inside:
                sides.append(f"M{x - half} {y + way * (half - 1)}h{SIDE}")
            if (row, column + way) not in inside:
                sides.append(f"M{x + way * (half - 1)} {y - half}v{SIDE}")
    return "".join(sides)


def _centre(cell: Cell) -> tuple[int, int]:
    return cell[1] * SIDE + SIDE // 2, cell[0] * SIDE + SIDE // 2
