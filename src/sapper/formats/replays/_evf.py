"""EVF 0 to 4, of Metasweeper: a header, some strings, a bit for each cell, and the events."""

import numpy as np

from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats.replays._binary import Cursor, EventSizes, gathered, unknown_event
from sapper.formats.replays._dates import date_in
from sapper.formats.replays._readers import reader
from sapper.formats.replays._recording import Event, Events, Recording, other_rules
from sapper.replay import STANDARD, name_in

_LATEST = 4
_WON, _CONVERTED = 0x80, 0x08
_CHEAT_MODE, _LAST_MODE = 2, 16
_MODES = {
    0: STANDARD,
    1: "upk",
    3: "density",
    4: "windows-7",
    5: "no-guess",
    6: "strict-no-guess",
    7: "weak-no-guess",
    8: "quasi-no-guess",
    9: "forgiving-no-guess",
    10: "forgiving",
}
_END, _END_WITHOUT_CHECKSUM = 0, 255
_PAUSE = 255
# The bytes of each event in version 4: the mouse, the game's state, a cell's look, a number.
_EVENTS = EventSizes(
    dict.fromkeys(range(1, 13), 6)
    | dict.fromkeys(range(81, 100), 2)
    | dict.fromkeys(range(100, 122), 4)
    | {200: 12, _PAUSE: 3},
    other=rb"\xc9...[^\0]*+\0",  # A statistic in words.
)


def recognises(data: bytes) -> bool:
    """There is no signature, so this asks for a header that makes sense."""
    if len(data) < 10 or data[0] > _LATEST or data[1] & 0x07:
        return False
    height, width, high, low, cell_size, *mode = data[3:10] if data[0] >= 3 else data[2:9]
    has_room = (high << 8 | low) < width * height
    return has_room and cell_size > 4 and int.from_bytes(mode) <= _LAST_MODE


def mode_numbered(number: int) -> str:
    if number not in _MODES:
        raise other_rules("cheat mode" if number == _CHEAT_MODE else f"mode {number}")
    return _MODES[number]


@reader("evf")
def read(data: bytes) -> Recording:
    file = Cursor(data)
    version, summary = file.take(2, "the header")
    if version > _LATEST:
        raise FormatError(f"its version is {version}, and Sapper reads 0 to {_LATEST}")
    # The settings claim question marks in games that were played without them, so go unread.
    file.take(version >= 3, "the header")
    height, width = file.take(2, "the header")
    count, cell_size, number, bbbv = (file.number(size, "the header") for size in (2, 1, 2, 2))
    mode = mode_numbered(number)
    file.take(4 if version == _LATEST else 3, "the header")
    program, player, start = _names(file, version, bool(summary & _CONVERTED))
    board = _board(file, width, height, count)
    return Recording(
        board,
        _events_as_steps(file) if version == _LATEST else _events(file),
        cell_size,
        player=name_in(player),
        program=name_in(program),
        mode=mode,
        date=date_in(start),
        bbbv=bbbv,
        result="won" if summary & _WON else None,
    )


def _names(file: Cursor, version: int, converted: bool) -> tuple[bytes, bytes, str]:
    """The program, the player and the start. A contest's token and the device's id go unread."""
    if version < _LATEST:
        names = [file.terminated("the names") for _ in range(7 + (version >= 2))]
        return names[0], names[1], names[4].decode("latin-1")
    start = int.from_bytes(file.take(2 + 8 + 8, "the dates")[2:10])
    program, *_, player, _, _ = [file.terminated("the names") for _ in range(4 + 2 * converted)]
    file.counted(2, "the names")
    return program, player, str(start)


def _board(file: Cursor, width: int, height: int, count: int) -> Board:
    packed = np.frombuffer(file.take((width * height + 7) // 8, "the mines"), np.uint8)
    board = Board(np.unpackbits(packed, count=width * height).reshape(height, width))
    if board.spec.mines != count:
        raise FormatError(f"it is damaged: it says {count} mines, but holds {board.spec.mines}")
    return board


def _events(file: Cursor) -> Events:
    data, start = file.data, file.at
    codes = np.frombuffer(data, np.uint8)[start::8].astype(np.int64)
    others = np.flatnonzero((codes < Event.MOVE.value) | (codes > Event.MIDDLE_CHANGES.value))
    if not len(others):
        raise file.ends_in("the events")
    count = int(others[0])
    file.at = start + 8 * count
    if codes[count] not in (_END, _END_WITHOUT_CHECKSUM):
        raise unknown_event(codes[count], file.at)
    _finish(file, 1 + 32 * (data[file.at] == _END))
    offsets = start + 8 * np.arange(count)
    fields = (gathered(data, offsets + place, size) for place, size in ((1, 3), (4, 2), (6, 2)))
    return Events(codes[:count], *fields)


def _events_as_steps(file: Cursor) -> Events:
    """Version 4, where each time and place is the difference from the one before."""
    for _ in range(file.number(2, "the statistics")):
        file.terminated("the statistics")
    data, offsets = file.data, _EVENTS.offsets(file)
    if file.at == file.end or data[file.at] != _END:
        raise _EVENTS.fault(file)
    file.at += 1
    _finish(file, file.number(2, "the checksum"))

    codes = gathered(data, offsets, 1)
    waits = np.where(
        codes == _PAUSE, gathered(data, offsets + 1, 2), gathered(data, offsets + 1, 1)
    )
    of_mouse = codes <= Event.MIDDLE_CHANGES.value
    x, y = (np.cumsum(gathered(data, offsets[of_mouse] + place, 2, True)) for place in (2, 4))
    return Events(codes[of_mouse], np.cumsum(waits)[of_mouse], x, y)


def _finish(file: Cursor, checksum: int) -> None:
    """A damaged event can look like the last one, and then more than a checksum is left."""
    file.take(checksum, "the checksum")
    if file.end - file.at > 8:
        raise FormatError(f"it is damaged: it goes on after its end at byte {file.at:,}")
