"""AVF, of Minesweeper Arbiter: the mines, a bracketed header, 8-byte events, then lines of text."""

import re

import numpy as np

from sapper.errors import FormatError
from sapper.formats.replays._binary import Cursor, board_of, unknown_event
from sapper.formats.replays._dates import date_in
from sapper.formats.replays._readers import reader
from sapper.formats.replays._recording import Event, Events, Recording
from sapper.replay import name_in

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_HEADER = re.compile(rb"\[[0-3]\|[^\]]{0,200}\]")
_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
_QUESTION_MARKS_ON = 17
_LAST_WITH_SECOND_RELEASE = 44
_CODES = {
    Event.MOVE: [1],
    Event.LEFT_DOWN: [3],
    Event.LEFT_UP: [5, 21],
    Event.RIGHT_DOWN: [9],
    Event.RIGHT_UP: [17, 145],
    Event.MIDDLE_DOWN: [33],
    Event.MIDDLE_UP: [65, 193],
    Event.SHIFT_LEFT_DOWN: [11],
}
_EVENT_BY_CODE = np.zeros(256, np.int64)
for _event, _codes in _CODES.items():
    _EVENT_BY_CODE[_codes] = _event


def recognises(data: bytes) -> bool:
    return len(data) > 5 and data[5] in (*_LEVELS, _CUSTOM) and bool(_HEADER.search(data))


@reader("avf")
def read(data: bytes) -> Recording:
    file = Cursor(data)
    version, *_, level = file.take(6, "the level")
    if level == _CUSTOM:
        width, height, pairs = file.board()
        width, height = width + 1, height + 1
    elif level in _LEVELS:
        width, height, count = _LEVELS[level]
        pairs = file.table(count, 2, "the mines")
    else:
        raise FormatError(f"it is damaged: its level is {level}, where 3 to 6 is expected")
    board = board_of(width, height, pairs[:, ::-1] - 1)

    header = _HEADER.search(data, file.at)
    first = header and _FIRST_EVENT.search(data, header.end())
    if not header or not first:
        raise FormatError("it is damaged or cut off: no header and events follow the mines")
    bbbv = re.search(rb"B([0-9]{1,9})T", header[0])
    file.at = first.start()
    events = _events(file)
    player, program = _names(file)
    return Recording(
        board,
        events,
        question_marks=data[header.start() - 2] == _QUESTION_MARKS_ON,
        player=player,
        program=program,
        date=date_in(header[0].decode("latin-1")),
        bbbv=int(bbbv[1]) if bbbv else None,
        second_release_opens=version <= _LAST_WITH_SECOND_RELEASE,
    )


def _events(file: Cursor) -> Events:
    start = file.at
    records = file.table((file.end - start) // 8, 8, "the events")
    ends = np.flatnonzero(records[:, 6] | records[:, 2] == 0)
    if not len(ends):
        raise file.ends_in("the events")
    code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low = records[: ends[0]].T
    codes = _EVENT_BY_CODE[code]
    if not codes.all():
        raise unknown_event(code[codes.argmin()], start + 8 * int(codes.argmin()))
    file.at = start + 8 * len(codes)
    milliseconds = 1000 * ((seconds_high << 8 | seconds_low) - 1) + 10 * hundredths
    return Events(codes, milliseconds, x_high << 8 | x_low, y_high << 8 | y_low)


def _names(file: Cursor) -> tuple[str | None, str | None]:
    """The player and the program, which are the last two lines."""
    checksum = file.data.find(b"cs=", file.at)
    if checksum < 0:
        raise file.ends_in("the checksum")
    file.at = checksum
    file.take(3 + 16, "the checksum")
    lines = file.data[file.at :].split(b"\r")[1:]
    while lines and lines[0].startswith((b"RealTime:", b"Skin:")):
        del lines[0]
    if len(lines) < 2:
        raise file.ends_in("the names of the player and the program")
    return name_in(lines[0]), name_in(lines[1].partition(b". Copyright")[0])
