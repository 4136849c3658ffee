"""Boards and positions from real games, written in every dialect as people post them."""

import random
from typing import NamedTuple

import numpy as np

import sapper
from sapper import Board, FormatError, Position, formats

SPECS = ["9x9/10", "8x8/10", "16x16/40", "30x16/99", "12x5/8", "6x11/12", "5x4/3"]
# The symbols for covered, zero and flag. With no symbol for a flag, flags are not written.
POSITIONS = [
    *("?0F", "?0x", "x0!", "x.*", "x0*", "? ", "?.", "#.*", "#0*", "?-*", "H0F", "h0M", "U0F"),
    *(".0F", "-0F", "_0F", "-.F", "- F", "# F", "*0F", ".0?", "■0⚑", "⬜0🚩", "X0P", " 0F"),
    *("o0F", "~0F", "+.F", "=0F"),
]
# The symbols for a mine and a zero, or for any safe cell if the numbers are not written.
NUMBERED = ["*0", "* ", "*.", "x0", "M0", "@0", "B0", "90", "#.", "💣0"]
UNNUMBERED = ["*.", "* ", "*-", "x.", "#.", "*0", "10"]
SEPARATORS = ["", "", " ", " ", ",", ";", "\t", ", ", " | ", "]["]
TITLES = ["Did I have to guess?", "Game 12, 2024-01-05", "Is it 50/50?", "Stuck at 3,4?", "# Help"]
REMARKS = [" any ideas?", "  <- stuck here", " (last row)", " I am stuck"]
SIGNATURE = ["", "---", "Sent from my phone"]


class Posting(NamedTuple):
    text: str
    value: Board | Position
    dialect: str
    extras: tuple[str, ...]


def played(rng, specs=SPECS):
    """A board, and a position at any stage of a game on it: from the first click to the win."""
    board = sapper.generate(rng.choice(specs), "opening", seed=rng.getrandbits(30))
    game = sapper.Game.from_board(board)
    safe = list(map(tuple, np.argwhere(~board.mines).tolist()))
    # Working from one side leaves rows or columns that are wholly open, or wholly covered.
    down, right = rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1), (0, 0)])
    safe.sort(key=lambda cell: down * cell[0] + right * cell[1] + rng.random())
    for cell in safe[: max(1, round(len(safe) * rng.choice([0, 0.1, 0.3, 0.6, 0.9, 1]) ** 2))]:
        if game.status == "playing":
            game.open(cell)
    share = rng.choice([0, 0.3, 1])
    clues = game.position.clues
    seen = [cell for cell in np.argwhere(board.mines).tolist() if _touches_a_number(clues, cell)]
    return board, Position(clues, None, [cell for cell in seen if rng.random() < share])


def _touches_a_number(clues, cell):
    row, column = cell
    return (clues[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] >= 0).any()


def posting(seed):
    rng = random.Random(seed)
    board, position = played(rng)
    separator = rng.choice(SEPARATORS)
    if rng.random() < 0.7:
        dialect = rng.choice(POSITIONS)
        if dialect == ".0?" and not (position.clues == 0).any():
            dialect = "?0F"  # The UC Irvine console always shows a zero, at its start.
        if dialect == ".0?" and len(position.flags) == position.covered.sum():
            dialect = "?0F"  # With no dot, it is the very text of a position with no flag.
        value, rows = _position_in(position, dialect)
        if dialect[0] == " ":
            separator = rng.choice([",", ";", "\t"])
    else:
        has_numbers = rng.random() < 0.6
        dialect = rng.choice(NUMBERED if has_numbers else UNNUMBERED)
        value, rows = _layout_in(board, dialect, has_numbers)
        separator = {"10": separator or " ", "* ": ""}.get(dialect, separator)
        dialect += " layout with numbers" if has_numbers else " layout"
    if separator in (",", ";", "\t"):
        rows = [[cell.strip() for cell in row] for row in rows]
    return _dressed(rng, rows, separator, value, board.spec.mines, dialect)


def _position_in(position, dialect):
    value = position if len(dialect) == 3 else Position(position.clues)
    table = dict(zip("?0F", dialect, strict=False))
    return value, [[table.get(each, each) for each in row] for row in str(value).split("\n")[1:]]


def _layout_in(board, dialect, has_numbers):
    table = dict(zip((-1, 0), dialect, strict=True))
    rows = [
        [table.get(n, str(n) if has_numbers else table[0]) for n in row] for row in board.numbers
    ]
    return Board(board.mines), rows


def _dressed(rng, rows, separator, value, total, dialect):
    extras = [f"parted by {separator!r}"]

    def has(extra, chance):
        extras.extend([extra] * (rng.random() < chance))
        return extras[-1] == extra

    width, height = value.width, value.height
    if separator != "][" and has("labels", 0.15):
        first = rng.randrange(2)
        gap = separator if len(separator.strip(" ")) else " "
        ruler = separator.join(str((first + column) % 10) for column in range(width))
        lines = [f"{first + at:>2}{gap}{separator.join(row)}" for at, row in enumerate(rows)]
        lines.insert(0, f"  {gap}{ruler}")
    else:
        lines = [separator.join(row) for row in rows]
    if separator == "][":
        lines = [f"[{line}]" for line in lines]
    elif separator in ("", " ") and "labels" not in extras and has("frame", 0.1):
        rule = "+" + "-" * len(lines[0]) + "+"
        lines = [rule, *(f"|{line}|" for line in lines), rule]
    if has("remark on the last row", 0.12):
        lines[-1] += rng.choice(REMARKS)
    elif has("remark on the first row", 0.08):
        lines[0] = rng.choice([f"Look here: {lines[0]}", lines[0] + rng.choice(REMARKS)])
    elif has("tight tags", 0.1):
        lines[0], lines[-1] = "[code]" + lines[0], lines[-1] + "[/code]"
    elif has("double spacing", 0.05):
        lines = "\n\n".join(lines).split("\n")
    if has("size", 0.2):
        bare = rng.choice([f"{height} {width} {total}", f"{width} {height} {total}"])
        is_plain = len(extras) == 2
        lines.insert(0, rng.choice([f"{width}x{height}/{total}", *[bare] * is_plain]))
    elif has("total", 0.1):
        lines.insert(rng.choice([0, len(lines)]), f"Mines: {total}")
    if isinstance(value, Position) and extras[-1] in ("size", "total"):
        value = Position(value.clues, total, value.flags)
    if has("fence", 0.15):
        lines = rng.choice([["```", *lines, "```"], ["[code]", *lines, "[/code]"]])
    elif has("indentation", 0.1):
        lines = [f"    {line}" if line else "" for line in lines]
    if has("title", 0.3):
        lines = [rng.choice(TITLES), *rng.choice([[], [""], ["====="]]), *lines]
    if has("caption", 0.2):
        lines += rng.choice([["Thanks!"], ["", "Thanks for any help :)"], ["", ":)"], SIGNATURE])
    if has("quote", 0.08):
        lines = [f"> {line}" for line in lines]
    text = rng.choice(["\n", "\r\n"]).join(lines) + rng.choice(["", "\n"])
    return Posting(text, value, dialect, tuple(extras))


def trap(kind, seed):
    """A text that is easily taken for another board. It may be refused, but not misread."""
    rng = random.Random(seed)
    text, value = TRAPS[kind](rng)
    return Posting(text, value, kind, ())


def _with_blank_zeros(rng):
    board, position = played(rng)
    if rng.random() < 0.3:
        value, rows = _layout_in(board, "* ", rng.random() < 0.5)
    else:
        value, rows = _position_in(position, rng.choice(["? ", "- F", "# F"]))
    return value, list(map("".join, rows))


def _trailing_spaces(rng):
    value, lines = _with_blank_zeros(rng)
    if isinstance(value, Position) and rng.random() < 0.3:
        return "".join(f"{line}  \n" for line in lines), value  # Markdown's line breaks.
    # The same spaces after every row would be the very text of a wider board.
    more = [0, *(rng.choice([0, 1, 2, 5]) for _ in lines[1:])]
    rng.shuffle(more)
    return "\n".join(line + " " * count for line, count in zip(lines, more, strict=True)), value


def _stray_symbol(rng):
    value, lines = _with_blank_zeros(rng)
    at, stray = rng.choice([0, -1, rng.randrange(len(lines))]), rng.choice('!"`')
    if len(lines) > 1:  # In a single row, ! is one more cell.
        lines[at] = rng.choice([stray + lines[at], lines[at] + stray, lines[at].rstrip() + stray])
    return "\n".join(lines), value


def _side_by_side(rng):
    spec, dialect = rng.choice(SPECS), rng.choice(["?0F", "x.*", "? ", "-0F", "# F"])
    left, right = (_position_in(played(rng, [spec])[1], dialect)[1] for _ in range(2))
    pairs, separator = list(zip(left, right, strict=True)), rng.choice(["", " "])
    gap = rng.choice(["  ", "   ", "    ", "\t", " | "])
    if all(set(one[-1] + other[0]) <= set(" 12345678") for one, other in pairs):
        gap = " | "  # Blanks between open edges would be the very text of one board.
    return "\n".join(gap.join(map(separator.join, pair)) for pair in pairs), None


def _row_above_a_rule(rng):
    width = rng.choice([3, 3, 4, 5, 9])
    board = Board([[at > 0 and rng.random() < 0.3 for at in range(width)]])
    game = sapper.Game.from_board(board)
    game.open((0, 0))
    value, [row] = _position_in(
        Position(game.position.clues), rng.choice(["?0F", "?.", "x.*", "H0F"])
    )
    rule = rng.choice(["\n", "\n\n"]) + "-" * rng.choice([3, width])
    return rng.choice(["", " "]).join(row) + rule + rng.choice(["", "\nSent from my phone"]), value


def _hex_beside_a_rule(rng):
    board = Board(played(rng, ["5x4/3", "8x8/10", "9x9/10", "6x5/2"])[0].mines)
    digits = sapper.dumps(board, "mbf-hex").replace(" ", "")
    rule = rng.choice("=-~") * rng.choice([3, 5, 40])
    return rng.choice([f"Title\n{rule}\n{digits}", f"{digits}\n{rule}"]), board


def _tab_indented_table(rng):
    value, rows = _layout_in(played(rng)[0], "* ", rng.random() < 0.5)
    blank, separator = rng.choice(["", " "]), rng.choice(["\t", "\t", ",", ""])
    lines = (separator.join(row).replace(" ", blank if separator else " ") for row in rows)
    return "\n".join(f"\t{line}" for line in lines), value


def _spaced_exercism(rng):
    value, rows = _layout_in(played(rng, ["5x4/1", "5x4/3", "8x8/5", "9x9/10"])[0], "* ", False)
    return "\n".join(map(" ".join, rows)), value


def _padded_table(rng):
    """Blank zeros at an edge, beside a frame's padding, a sheet's empty fields or wide spacing."""
    value, lines = _with_blank_zeros(rng)
    separator, pattern = rng.choice(
        [
            *(("", "| {} |"), (" ", "| {} |"), ("|", "{}"), ("|", "|{}|"), (" | ", "{}")),
            *((",", ",{}"), (",", "{},,"), (";", ";;{};"), ("  ", "{}"), ("   ", "{}")),
        ]
    )
    if not "".join(lines).strip("* "):  # Exercism has no numbers to show where its edges are.
        return _padded_table(rng)
    lines = [pattern.format(separator.join(line)) for line in lines]
    if separator == "|" and rng.random() < 0.5:
        lines.insert(1, pattern.format("|".join(["---"] * value.width)))
    return "\n".join(lines), value


def _total_beside_a_blank_row(rng):
    """A sheet with its total to one side of a first or last row of blank cells."""
    dialect, at, rows = rng.choice(["? ", " 0F"]), rng.choice([0, -1]), [["?"]]
    while "".join(rows[at]).strip():
        board, position = played(rng, ["5x4/3", "8x8/5", "9x9/10"])
        value, rows = _position_in(position, dialect)
    total, blank, separator = board.spec.mines, rng.choice(["", " "]), rng.choice(",;\t")
    beside = [["", "", ""] for _ in rows]
    beside[at] = ["", *rng.choice([("Mines", str(total)), (f"{total} mines", "")])]
    rows = [[cell.strip() or blank for cell in row] for row in rows]
    lines = [separator.join(row + more) for row, more in zip(rows, beside, strict=True)]
    return "\n".join(lines), Position(value.clues, total, value.flags)


def _figures_beside_a_narrow_grid(rng):
    spec = rng.choice(["2x1/1", "2x2/1", "3x1/1", "3x3/1", "4x4/3", "5x4/3"])
    game = sapper.Game(spec, "classic", rng.getrandbits(30))
    game.open((0, 0))
    dialect = rng.choice(["?0F", "?.", "#.*", "H0F", "-0F"])
    value, rows = _position_in(Position(game.position.clues), dialect)
    words = rng.choice(
        [
            *("Is 1-2-1 safe here?", "1-2-1 pattern?", "Game 12", "Board (4x6):", "open 3 4"),
            *("? - covered\nF - flag\n", "\nBest,\nAl\n555-1234"),
        ]
    )
    parts = [words, "\n".join(map(rng.choice(["", " ", ",", " | "]).join, rows))]
    return rng.choice(["\n", "\n\n"]).join(parts[:: rng.choice([1, -1])]), value


def _miscounted_row_with_a_remark(rng):
    """The space before the remark is no cell, and the row is no caption."""
    dialect = rng.choice(["?0F", "x.*", "-0F", "_0F", "H0F", "■0⚑"])
    _, rows = _position_in(played(rng, ["8x8/10", "9x9/10", "12x5/8"])[1], dialect)
    at, column = rng.choice([0, -1]), rng.randrange(8)
    rows[at][column : column + 1] = rng.choice([[], [rows[at][column]] * 2])
    lines = list(map(rng.choice(["", " ", ",", ", "]).join, rows))
    lines[at] += rng.choice(REMARKS)
    return "\n".join(lines), None


TRAPS = {
    "trailing spaces": _trailing_spaces,
    "stray symbol": _stray_symbol,
    "side by side": _side_by_side,
    "row above a rule": _row_above_a_rule,
    "hex beside a rule": _hex_beside_a_rule,
    "tab-indented table": _tab_indented_table,
    "spaced Exercism": _spaced_exercism,
    "padded table": _padded_table,
    "total beside a blank row": _total_beside_a_blank_row,
    "figures beside a narrow grid": _figures_beside_a_narrow_grid,
    "miscounted row with a remark": _miscounted_row_with_a_remark,
}


def is_same(reading, value):
    """Whether a reading holds the value. A CodinGame grid of 30x16 is known to have 99 mines."""
    if value is None:
        return False
    if isinstance(value, Position) and len(value.flags) == value.covered.sum():
        # With every mine flagged the game is won, and the text is its layout too.
        return reading.board == Board(value.covered) or reading.position == value
    held = reading.board if isinstance(value, Board) else reading.position
    if reading.format == "codingame" and held and str(held).startswith("30x16/99"):
        return held == Position(value.clues, 99, value.flags)
    return held == value


def outcome(case):
    """What comes of a posting: "read", "offered" among other readings, "refused" or "misread"."""
    try:
        reading = formats.read(case.text)
    except FormatError as error:
        return "offered" if any(is_same(each, case.value) for each in error.readings) else "refused"
    return "read" if is_same(reading, case.value) else "misread"
