"""MVF, of Minesweeper Clone. It holds samples of the mouse's state, shuffled from 0.97 on."""

import math
import re
import struct

import numpy as np

from sapper.errors import FormatError
from sapper.formats.replays._binary import Cursor, board_of
from sapper.formats.replays._dates import date_of
from sapper.formats.replays._readers import reader
from sapper.formats.replays._recording import Column, Event, Events, Recording, other_rules
from sapper.replay import STANDARD, name_in

_SIGNATURE = b"\x11M"
_MODIFIED = b"\0\0"  # How one modified build of 0.97 begins.
_DATE_LEVEL_AND_MODE = re.compile(rb"(?s)[\1-\x0c][\0-\x1f]\x07.[\0-\x18][\0-\x3c]{2}[\1-\4]{2}")
_EARLY_SAMPLE = re.compile(rb"(?s)[\0\1].\0[\0-\x63][\0-\7]")  # After two bytes of settings.
_WIDEST_EARLY_BOARD = 100
_LONGEST_LAST_PRESS = 10_000  # In milliseconds.
_YEAR_DIGIT = 27
_CHEAT_MODE = 4
_MODES = {1: STANDARD, 2: "density", 3: "upk"}
_PROGRAM = "Minesweeper Clone"
_PRESSES = (Event.LEFT_DOWN, Event.RIGHT_DOWN, Event.MIDDLE_DOWN)
_RELEASES = (Event.LEFT_UP, Event.RIGHT_UP, Event.MIDDLE_UP)


def recognises(data: bytes) -> bool:
    if data.startswith(_MODIFIED):
        return bool(_DATE_LEVEL_AND_MODE.match(data, 7))
    return data.startswith(b"\x11Minesweeper Clone") or _is_early(data)


def _is_early(data: bytes) -> bool:
    """Up to 0.96 there is no signature: a board, then samples that start within a second."""
    count = int.from_bytes(data[2:4])
    board_end = 4 + 2 * count
    if len(data) < board_end + 18 or not 0 < count < data[0] * data[1]:
        return False
    if data[0] > _WIDEST_EARLY_BOARD:
        return False
    on_board = max(data[4:board_end:2]) < data[0] and max(data[5:board_end:2]) < data[1]
    return on_board and bool(_EARLY_SAMPLE.match(data, board_end))


@reader("mvf")
def read(data: bytes) -> Recording:
    if data.startswith(_MODIFIED):
        return _shuffled(Cursor(data, 7), "0.97")
    if not data.startswith(_SIGNATURE):
        return _early(data)
    header = Cursor(data).take(71, "the header")
    digit = chr(header[_YEAR_DIGIT])
    if digit not in "5678":
        raise FormatError("it is damaged, or from a version of Clone that Sapper does not know")
    if digit in "58":
        return _shuffled(Cursor(data, 74), "0.97")
    return _shuffled(Cursor(data, 71), f"200{digit}")


def _shuffled(file: Cursor, version: str) -> Recording:
    month, day, year, *time, _, mode = struct.unpack(">BBH5B", file.take(9, "the header"))
    if mode == _CHEAT_MODE:
        raise other_rules("cheat mode")
    is_097 = version == "0.97"
    scores = file.take(13 if is_097 else 3, "the header")
    question_marks = file.number(1, "the header")
    width, height, pairs = file.board()
    board = board_of(width, height, pairs - 1)
    player = file.counted(1, "the player")
    order = _bit_order(file.number(2, "the key"), 5 if is_097 else 6)
    size = len(order) // 8
    samples = file.take(size * file.number(3, "the count of samples"), "the samples")
    bits = np.unpackbits(np.frombuffer(samples, np.uint8), bitorder="little").reshape(-1, 8 * size)
    padded = np.zeros((len(bits), 8), np.uint8)
    padded[:, :size] = np.packbits(bits[:, order], axis=1, bitorder="little")
    words = padded.view("<i8")[:, 0]
    if is_097:
        y, x = words >> 3 & 511, words >> 12 & 511
        milliseconds = 10 * (words >> 21 & 127) + 1000 * (words >> 28 & 1023)
    else:
        y, x, milliseconds = (words >> 3 & 2047) - 32, (words >> 14 & 2047) - 32, words >> 25
        milliseconds &= 2**22 - 1
    return Recording(
        board,
        _changes([words >> 2 & 1, words & 1, words >> 1 & 1], milliseconds, x, y),
        question_marks=bool(question_marks),
        player=name_in(player),
        program=f"{_PROGRAM} {version}",
        mode=_MODES.get(mode, str(mode)),
        date=date_of(year, month, day or 1, *time),  # Clone may store the day as 0.
        bbbv=int.from_bytes(scores[3:5]) or None if is_097 else None,
    )


def _bit_order(key: int, size: int) -> list[int]:
    """Where each bit of a sample of `size` bytes is stored."""
    a, b = math.sqrt(key), math.sqrt(key + 1000)
    c, d = math.sqrt(a + 1000), math.sqrt(b + 1000)
    values = [math.cos(c + 1000), math.sin(math.sqrt(b)), math.cos(c)]
    values += [math.sin(math.sqrt(a) + 1000), math.cos(d), math.sin(d)]
    digits = "".join(f"{round(abs(value) * 10**8):08}"[:8] for value in values[:size])
    return sorted(range(8 * size), key=digits.__getitem__)


def _early(data: bytes) -> Recording:
    file = Cursor(data)
    board = board_of(*file.board())
    question_marks = file.take(2, "the settings")[0]
    has_digits = data[-1:].isdigit() or data[-22:-21].isdigit()
    trailer = 125 if not has_digits else 113 if data[-13:-10] == b"   " else 13
    if file.end - trailer < file.at + 8:
        raise file.ends_in("the samples")
    end = Cursor(data, file.end - trailer)
    game_time = 1000 * end.number(2, "the time") + 10 * end.number(1, "the time")
    samples = file.table((file.end - trailer - file.at) // 8, 8, "the samples")
    times = 1000 * samples[:, 0] + 10 * samples[:, 1]
    beyond = np.append((np.diff(times, prepend=0) < 0) | (times > game_time), True)
    count = int(beyond.argmax())
    if not count or game_time - times[count - 1] > _LONGEST_LAST_PRESS:
        raise FormatError("it is cut off or damaged: the time at its end does not fit its samples")
    # The last release is not stored, so the last sample is repeated with no button held.
    _, _, held, x_high, x_low, y_high, y_low, _ = samples[[*range(count), count - 1]].T
    held[-1] = 0
    times = np.append(times[:count], game_time)
    buttons = [held & 1, held >> 2 & 1, held >> 1 & 1]
    return Recording(
        board,
        _changes(buttons, times, x_high << 8 | x_low, y_high << 8 | y_low),
        question_marks=bool(question_marks),
        player=name_in(end.take(100, "the player")) if trailer > 100 else None,
        program=_PROGRAM,
        must_end=True,
    )


def _changes(held: list[Column], milliseconds: Column, x: Column, y: Column) -> Events:
    """The events between samples, from whether the left, right and middle buttons are `held`."""
    moved = (np.diff(x, prepend=-1) != 0) | (np.diff(y, prepend=-1) != 0)
    steps = [np.diff(button, prepend=0) for button in held]
    happened = np.stack([moved, *(step > 0 for step in steps), *(step < 0 for step in steps)], 1)
    sample, kind = happened.nonzero()
    codes = np.array([Event.MOVE, *_PRESSES, *_RELEASES], np.int64)[kind]
    return Events(codes, milliseconds[sample], x[sample], y[sample])
