"""What Sapper's JSON says of a board or a position."""

from sapper.board import Board
from sapper.formats.codecs._topology import topology_fields
from sapper.position import Position


def json_fields(value: Board | Position) -> dict[str, object]:
    """The grids are left as arrays, which are quicker to write than lists."""
    fields: dict[str, object] = {"width": value.width, "height": value.height}
    if not value.topology.is_plain:
        fields["topology"] = topology_fields(value.topology)
    if isinstance(value, Board):
        fields |= {"start": value.start, "mines": value.mines}
    else:
        fields |= {"mines": value.mines, "clues": value.clues, "flags": value.flags}
        if value.is_part:
            fields |= {"cut_off": value.cut_off, "unseen": value.unseen}
    return fields
