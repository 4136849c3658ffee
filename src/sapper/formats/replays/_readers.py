"""What the readers of every format of replay have in common."""

from collections.abc import Callable, Sized
from functools import wraps
from typing import TypeVar

from sapper.errors import FormatError, InvalidSpec
from sapper.formats._reading import Reading
from sapper.formats.replays._load import MOST_BYTES
from sapper.formats.replays._mouse import replay_of
from sapper.formats.replays._recording import Recording
from sapper.replay import STANDARD, mode_in_words

_Data = TypeVar("_Data", bound=Sized)


def reader(format: str) -> Callable[[Callable[[_Data], Recording]], Callable[[_Data], Reading]]:
    """Makes a function that parses a recording into one that plays it out, for the registry."""

    def decorate(parse: Callable[[_Data], Recording]) -> Callable[[_Data], Reading]:
        @wraps(parse)
        def read(data: _Data) -> Reading:
            try:
                if len(data) > MOST_BYTES:
                    raise FormatError(f"it is past the limit of {MOST_BYTES >> 20} MiB")
                replay = replay_of(parse(data))
            except (FormatError, InvalidSpec) as fault:
                raise FormatError(f"the {format.upper()} replay cannot be read: {fault}") from None
            if not replay.actions:
                return Reading(replay.board, format, f"read as {format.upper()}, with no moves")
            note = f"read as a replay in {format.upper()} ({replay.result})"
            if replay.mode != STANDARD:
                note += f", in the mode {mode_in_words(replay.mode)}"
            return Reading(replay.board, format, note, replay=replay)

        return read

    return decorate
