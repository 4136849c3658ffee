"""RMV 1 and 2, of Viennasweeper: the sizes of the sections, and then the sections."""

import re

import numpy as np

from sapper._base import Mask
from sapper.errors import FormatError
from sapper.formats.replays._binary import Cursor, EventSizes, board_of, gathered
from sapper.formats.replays._dates import date_in
from sapper.formats.replays._evf import mode_numbered
from sapper.formats.replays._readers import reader
from sapper.formats.replays._recording import Column, Event, Events, Recording
from sapper.replay import USUAL_CELL_SIZE, Result, name_in

_SIGNATURE = b"*rmv"
_SECTIONS = {
    1: ("result", "program", "player", "board", "early flags", "properties"),
    2: ("program", "player", "board", "early flags", "properties", "extensions"),
}
_SHORT_MOVE = 28
_RESULT_BY_CODE: dict[int, Result | None] = {15: "lost", 16: "won", 17: None}
# The bytes of each event: a change of the clock, the mouse, a cell's new look, a short move.
_EVENTS = EventSizes(
    {0: 5}
    | dict.fromkeys(range(1, 8), 9)
    | dict.fromkeys([*range(9, 15), *range(18, 28), _SHORT_MOVE], 3)
)
_BOARD_IN_WINDOW = (12, 56)  # Version 1 measures from the corner of the window.


def recognises(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


@reader("rmv")
def read(data: bytes) -> Recording:
    file = Cursor(data)
    if file.take(4, "the header") != _SIGNATURE:
        raise FormatError("it does not begin with *rmv")
    version = file.number(2, "the header")
    if version not in _SECTIONS:
        raise FormatError(f"its version is {version}, and Sapper reads 1 and 2")
    file.take(4 if version == 1 else 6, "the header")
    sizes = {name: file.number(2, "the header") for name in _SECTIONS[version]}
    sizes |= {"events": file.number(4, "the header"), "checksum": file.number(2, "the header")}
    sections = {name: file.section(size, f"the {name}") for name, size in sizes.items()}

    date = date_in(str(sections["board"].number(4, "the date")))
    board = board_of(*sections["board"].board())
    properties = sections["properties"].take(4 if version == 1 else 7, "the properties")
    mode = mode_numbered(properties[2])
    cell_size = USUAL_CELL_SIZE if version == 1 else properties[6]
    events, result = _events(sections["events"], version)
    program = sections["program"].take(sizes["program"], "the program")
    return Recording(
        board,
        _with_unrecorded(events, sections["early flags"], cell_size),
        cell_size,
        question_marks=bool(properties[0]),
        player=_player(sections["player"]),
        program=name_in(re.split(rb"\.? Copyright", program)[0]),
        mode=mode,
        date=date,
        bbbv=None if version == 1 else int.from_bytes(properties[4:6], "little"),
        result=result,
    )


def _player(section: Cursor) -> str | None:
    """The name or the nickname. A secret token follows, so every length must be right."""
    fields = [section.counted(1, "the player") for _ in range(section.number(2, "the player"))]
    if section.at != section.end:
        raise FormatError("it is damaged: the fields of the player do not fill their section")
    return next(filter(None, map(name_in, fields[:2])), None)


def _events(section: Cursor, version: int) -> tuple[Events, Result | None]:
    data, offsets = section.data, _EVENTS.offsets(section)
    if section.at == section.end or (last := data[section.at]) not in _RESULT_BY_CODE:
        raise _EVENTS.fault(section)

    codes = gathered(data, offsets, 1)
    of_mouse = (codes >= Event.MOVE.value) & (codes <= Event.MIDDLE_UP.value)
    of_mouse |= codes == _SHORT_MOVE
    offsets, codes = offsets[of_mouse], codes[of_mouse]
    short = codes == _SHORT_MOVE
    full = offsets[~short]
    left, top = _BOARD_IN_WINDOW if version == 1 else (0, 0)
    nibbles = gathered(data, offsets + 2, 1)
    events = Events(
        np.where(short, Event.MOVE.value, codes),
        _running(gathered(data, full + 1, 3), gathered(data, offsets + 1, 1), short),
        _running(gathered(data, full + 5, 2, True) - left, (nibbles >> 4 ^ 8) - 8, short),
        _running(gathered(data, full + 7, 2, True) - top, (nibbles & 15 ^ 8) - 8, short),
    )
    return events, _RESULT_BY_CODE[last]


def _running(values: Column, steps: Column, short: Mask) -> Column:
    """Each full event has one of the `values`, and each short one takes a step from the last."""
    walked = np.cumsum(steps * short)
    bases = np.concatenate([[0], values - walked[~short]])
    running: Column = walked + bases[np.cumsum(~short)]
    return running


def _with_unrecorded(events: Events, flags: Cursor, cell_size: int) -> Events:
    """Puts in front what came before the recording: early flags, and the first press."""
    count = flags.number(2, "the early flags") if flags.at < flags.end else 0
    pairs = (flags.table(count, 2, "the early flags") * cell_size).tolist()
    rows = [(Event.EARLY_FLAG.value, 0, x, y) for x, y in pairs]
    if len(events.codes) and events.codes[0] == Event.LEFT_UP.value:
        rows.append((Event.LEFT_DOWN.value, 0, events.x[0], events.y[0]))
    return Events(*map(np.concatenate, zip(Events.of_rows(rows), events, strict=True)))
