"""Writing RAWVF, so that a game plays out in other programs' viewers as it did here.

The viewers ignore `SquareSize` and take a cell to be 16 pixels. One drops the file's last byte, so
the text ends with a newline.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from sapper._base import COVERED, Cell, escaped
from sapper._bridge import Playfield
from sapper.action import KINDS, Action
from sapper.board import Board
from sapper.errors import FormatError
from sapper.replay import STANDARD, USUAL_CELL_SIZE, Replay, Track, UndecodedName
from sapper.spec import Spec

_LEVELS = {Spec(8, 8, 10): "Beginner", Spec(16, 16, 40): "Intermediate", Spec(30, 16, 99): "Expert"}
_MODES = {STANDARD: None, "upk": "UPK", "density": "Density"}
_CONTROL = re.compile(rb"[\0-\x1f\x7f]|\xc2[\x80-\x9f]")
_BUTTONS = {"open": "l", "flag": "r", "chord": "m"}
_UNTIMED_SECONDS_A_CLICK = 0.5


def write(value: Board | Replay) -> str:
    replay = value if isinstance(value, Replay) else _start_of(value)
    if replay.first_position is not None:
        raise FormatError("rawvf holds a game from its first click, and this began in a position")
    board, size = replay.board, USUAL_CELL_SIZE
    actions = list(_with_flags_lifted(replay, _timed(replay)))
    fields = {
        "RawVF_Version": "Rev6",
        "Program": replay.program or "Sapper",
        "Player": replay.player,
        "Timestamp": replay.date and replay.date.isoformat(timespec="seconds"),
        "Level": _LEVELS.get(board.spec, "Custom"),
        "Mode": _MODES.get(replay.mode, replay.mode),
        "Width": board.width,
        "Height": board.height,
        "Mines": board.spec.mines,
        "SquareSize": size,
        "Marks": "Off",
        "Time": f"{actions[-1].time:.3f}" if actions else None,
        "BBBV": replay.statistics.bbbv,
    }
    lines = [f"{key}: {_one_line(text)}" for key, text in fields.items() if text is not None]
    lines += ["Board:", *str(board).replace(".", "0").splitlines()[1:], "Events:"]
    for milliseconds, name, x, y in _events(replay, actions, size):
        lines.append(f"{milliseconds / 1000:.3f} {name} {x // size + 1} {y // size + 1} ({x} {y})")
    return "\n".join(lines) + "\n"


def _one_line(value: object) -> str:
    """The bytes of a name that is not UTF-8 stand as surrogates, until the text is saved."""
    if not isinstance(value, UndecodedName):
        return escaped(value)
    saved = _CONTROL.sub(lambda found: escaped(found[0].decode()).encode(), value.saved)
    return saved.decode(errors="surrogateescape")


def losses(replay: Replay) -> Iterator[str]:
    actions = _timed(replay)
    if any(action.time is None for action in replay.actions):
        yield "rawvf needs times, and this game lacks them, so its clicks are half a second apart"
    if replay.track and USUAL_CELL_SIZE % replay.track.cell_size:
        yield f"rawvf has cells of {USUAL_CELL_SIZE} pixels, so the pointer's path is rounded"
    if added := sum(1 for _ in _with_flags_lifted(replay, actions)) - len(actions):
        yield f"in rawvf a zero stops at a flag, so {added} clicks are added to open what it did"


def _start_of(board: Board) -> Replay:
    return Replay(board, [Action("open", board.start, 0)] if board.start else [])


def _timed(replay: Replay) -> list[Action]:
    """The actions up to the end of the game, on a clock that stands at 0 at the first open."""
    playfield, played, first = replay._at_start(), [], None
    for index, action in enumerate(replay.actions):
        if playfield.field.outcome():
            break
        if playfield.play(action) and action.kind == "open" and first is None:
            first = index
        played.append(action)
    times = [action.time for action in replay.actions if action.time is not None]
    if len(times) < len(replay.actions):
        times = [_UNTIMED_SECONDS_A_CLICK * index for index in range(len(played))]
    zero = times[first or 0] if played else 0
    return [replace(action, time=time - zero) for action, time in zip(played, times, strict=False)]


def _with_flags_lifted(replay: Replay, actions: list[Action]) -> Iterator[Action]:
    """Where our zero spread over flags, clicks follow that take them off and open their cells."""
    ours = replay._at_start()
    theirs = Playfield.of(replay.board, flags_stop_zeros=True)
    for action in actions:
        ours.play(action)
        theirs.play(action)
        yield action
        if len(theirs.flags.cells) == len(ours.flags.cells) or ours.exploded:
            continue
        lifted = sorted(theirs.flags.cells - ours.flags.cells)
        for kind, cell in ((kind, cell) for kind in ("flag", "open") for cell in lifted):
            if theirs.number(cell) == COVERED:
                theirs.play(extra := Action(kind, cell, action.time))
                yield extra


def _events(
    replay: Replay, actions: list[Action], size: int
) -> Iterator[tuple[int, str, int, int]]:
    """Each click is where the track had the pointer, or else in the middle of its cell."""
    times = [round(1000 * (action.time or 0)) for action in actions]
    for kind, count in zip(KINDS, replay.stray_clicks, strict=True):
        off_board = size * replay.board.width, size * replay.board.height
        for _ in range(count):
            yield from _click(times[0] if times else 0, kind, *off_board)

    samples = deque(_scaled(replay.track, size) if replay.track else ())
    x = y = -1

    def is_on(cell: Cell) -> bool:
        return (y // size, x // size) == cell

    for count, (action, time) in enumerate(zip(actions, times, strict=True), start=1):
        while samples and samples[0][0] <= time:
            if samples[0][0] == time and is_on(action.cell) and count < len(actions):
                break
            if samples[0][0] == time == 0 and not _starts_in(samples[0], action.cell, size, x):
                break
            when, *place = samples.popleft()
            if place != [x, y]:
                x, y = place
                yield when, "mv", x, y
        row, column = action.cell
        middle = size * column + size // 2, size * row + size // 2
        yield from _click(time, action.kind, *((x, y) if is_on(action.cell) else middle))


def _scaled(track: Track, size: int) -> list[list[int]]:
    """Rounding down keeps each sample in its cell."""
    samples: list[list[int]] = (
        track.samples * (1, size, size) // (1, track.cell_size, track.cell_size)
    ).tolist()
    return samples


def _starts_in(sample: list[int], cell: Cell, size: int, x: int) -> bool:
    """False for a click that came before the track's first sample, such as an early flag."""
    return x >= 0 or (sample[2] // size, sample[1] // size) == cell


def _click(time: int, kind: str, x: int, y: int) -> Iterator[tuple[int, str, int, int]]:
    yield time, f"{_BUTTONS[kind]}c", x, y
    yield time, f"{_BUTTONS[kind]}r", x, y
