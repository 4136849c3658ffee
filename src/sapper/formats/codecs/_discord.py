"""Discord boards: a whole layout in emoji, with every cell but the opening in spoiler bars."""

import re
from collections.abc import Iterator

import numpy as np

from sapper._base import Cell, Mask
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import _cells, posted
from sapper.formats._cells import COVERED, MINE, Codes
from sapper.formats._lines import Line
from sapper.formats._opening import after_start
from sapper.formats._reading import Reading
from sapper.formats.posted import Dialect, Wanted, has_words

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_WRITTEN = {number: f":{name}:" for number, name in enumerate(_NAMES)} | {MINE: ":boom:"}
# Some bots draw a zero as a plain square. Any other emoji is a mine, which the numbers confirm.
_SQUARES = ("⬜", "⬛", "🟦", ":white_large_square:", ":black_large_square:", ":blue_square:")
_CODES = {
    **_cells.DIGITS,
    **dict.fromkeys(_SQUARES, 0),
    **{name: code for code, name in _WRITTEN.items()},
}
_EMOJI = r"<a?:\w+:[0-9]+>|:[a-z][\w+-]*:|[^\x00-\x7f\w\u00d7]"
_CELL = re.compile(rf"\|\|\s*({_EMOJI}|[0-8*a-z])\s*\|\||({_EMOJI})", re.IGNORECASE)
_SIGN = re.compile(rf"\|\|\s*(?:{_EMOJI}|[0-8])\s*\|\||:(?:{'|'.join(_NAMES)}):", re.IGNORECASE)
# Each cell becomes one character, so that labels and spacing are dealt with as in any grid.
_STAND_IN = 0xE000
_HIDDEN = 16
_MOST_CHARACTERS, _MOST_PIECES = 2000, 199
_ALPHABET = {**_cells.DIGITS, **{chr(_STAND_IN + code): code for code in range(2 * _HIDDEN)}}


def recognises(lines: list[Line]) -> bool:
    return any(
        ("||" in text or ":" in text) and _SIGN.search(text) and not has_words(_CELL.sub(" ", text))
        for _, text in lines
    )


def read_all(lines: list[Line]) -> list[Reading]:
    # Keycaps are plain digits by now, and cannot be told from labels.
    has_keycaps = any(re.search(r"\|\|\s*[0-8]\s*\|\|", line.text) for line in lines)
    dialect = Dialect("discord", "a Discord board", _ALPHABET, mixes=True, build=_of_rows)
    lines = [_with_stand_ins(line, has_keycaps) for line in lines]
    return posted.read_all(lines, Wanted([dialect]))


def _of_rows(rows: list[Line], total: int | None) -> Reading:
    hidden, codes = np.divmod(_cells.decode(rows, _ALPHABET), np.uint8(_HIDDEN))
    shown = (hidden == 0) & (codes != MINE)
    board = _cells.board_of(codes, total, _start(codes, shown) if shown.any() else None)
    seen = _cells.position_of(np.where(shown, codes, np.uint8(COVERED)), board.spec.mines)
    says_more = board.start is not None and seen != after_start(board)
    return Reading(board, "discord", "read as a Discord board", seen if says_more else None)


def write(board: Board) -> str:
    return "\n\n".join(_messages(board))


def losses(board: Board) -> Iterator[str]:
    if board.start is not None and _start_read_back(board) != board.start:
        yield "discord shows the opening, so which of its cells was the start is lost"
    limits = f"{_MOST_CHARACTERS:,} characters, or {_MOST_PIECES} spoilers and emoji"
    if not all(map(_fits, messages := _messages(board))):
        yield f"a row of this board is too long for a Discord message, which holds {limits}"
    elif len(messages) > 1:
        yield (
            f"a Discord message holds {limits}, so the board is split into {len(messages)} "
            "messages, with an empty line after each: send them one by one"
        )


def _messages(board: Board) -> list[str]:
    hidden = np.ones_like(board.mines) if board.start is None else after_start(board).covered
    spoilers = {code + _HIDDEN: f"||{name}||" for code, name in _WRITTEN.items()}
    rows = _cells.encode(_cells.numbered(board) + hidden * np.uint8(_HIDDEN), _WRITTEN | spoilers)
    if _fits(whole := "\n".join(rows)):
        return [whole]
    # The size tells a reader that the messages are one board, and not a pack.
    messages = [str(board.spec)]
    for row in rows:
        if _fits(longer := f"{messages[-1]}\n{row}"):
            messages[-1] = longer
        else:
            messages.append(row)
    return messages


def _fits(message: str) -> bool:
    pieces = (message.count("||") + message.count(":")) // 2
    return len(message) <= _MOST_CHARACTERS and pieces <= _MOST_PIECES


def _start_read_back(board: Board) -> Cell:
    """The format marks the opening, not the cell in it that was clicked."""
    return _start(_cells.numbered(board), ~after_start(board).covered)


def _start(codes: Codes, shown: Mask) -> Cell:
    zeros = shown & (codes == 0)
    return _cells.first_cell(zeros if zeros.any() else shown)


def _with_stand_ins(line: Line, has_keycaps: bool) -> Line:
    def stand_in(cell: re.Match[str]) -> str:
        code = _CODES.get((cell[1] or cell[2]).lower(), MINE)
        return chr(_STAND_IN + code + (_HIDDEN if cell[1] else 0))

    text = _CELL.sub(stand_in, line.text)
    # Left alone, half an emoji's name would pass for a word, and its row for a caption.
    if re.search(r"\|\||(?:^|[\ue000-\ue0ff])\s*:\w*$", text):
        raise FormatError(f"line {line.number} has a cell that is cut off or is not an emoji")
    cell = "[\ue000-\ue0ff0-8]" if has_keycaps else "[\ue000-\ue0ff]"
    gaps = rf"(?<={cell})\s+(?={cell})|^\s+(?={cell})"
    return Line(line.number, re.sub(gaps, "", text))
