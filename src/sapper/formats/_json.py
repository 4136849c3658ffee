"""JSON: Sapper's own, whose keys are the attribute names."""

import json

import numpy as np

from sapper.board import Board
from sapper.formats._reading import Reading
from sapper.position import Position


def read(text: str) -> Reading:
    fields = json.loads(text)
    if "clues" in fields:
        return Reading(Position(fields["clues"], fields["mines"], fields["flags"]), "json")
    return Reading(Board(fields["mines"], fields["start"]), "json")


def write(value: Board | Position) -> str:
    fields: dict[str, object] = {"width": value.width, "height": value.height}
    if isinstance(value, Board):
        fields |= {"start": value.start, "mines": value.mines.view(np.uint8).tolist()}
    else:
        fields |= {"mines": value.mines, "clues": value.clues.tolist(), "flags": value.flags}
    return json.dumps(fields, separators=(",", ":"))
