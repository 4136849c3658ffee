"""From the rows of a text to its boards: which rows make one grid."""

from itertools import pairwise

from sapper._base import brief
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, about, noted
from sapper.formats.posted._choice import Wanted, choose
from sapper.formats.posted._drafts import Draft
from sapper.formats.posted._facts import is_fact, numbers_in, stated, with_numbers_on_top
from sapper.formats.posted._labels import columns_in
from sapper.formats.posted._lists import unlisted
from sapper.formats.posted._rows import Post
from sapper.formats.posted._words import ink


def read_all(lines: list[Line], wanted: Wanted, required: bool = True) -> list[Reading]:
    """The boards in a text. There is at least one, if that is `required`."""
    lines = unlisted(lines)
    post = Post(lines, required)
    if required and not post.runs:
        written = [line for line in lines if line.text.strip()]
        if not written:
            raise FormatError("the input is empty")
        if wanted.header or any(is_fact(line.text) for line in written):
            raise FormatError(f"the text is cut off: no rows follow line {written[-1].number}")
        number, text = written[0]
        raise FormatError(f"no board or position was found: line {number} is {brief(text.strip())}")
    for run in post.runs:
        if len(run) == 1 and len(post.runs) > 1 and run[0] not in post.facts:
            raise FormatError(f"line {run[0].number} might be cells, but stands alone")
        for number, text in run:
            if "\ufffd" in text and (number, text) not in post.doubtful:
                raise FormatError(f"a byte is not UTF-8 at line {number}: save the file as UTF-8")
    found = [board for run in post.runs for board in _boards(run, post, wanted)]
    readings = [noted(reading, "skipped {}", post.skipped) for _, reading in found[:1]]
    empty = {number for number, text in lines if not text}
    for (end, _), (_, reading) in pairwise(found):
        what = "empty" if end in empty else "not a row"
        readings.append(noted(reading, f"{{}} is {what}, and is taken to end a board", [end]))
    return readings


def read(lines: list[Line], wanted: Wanted) -> Reading:
    """The grid inside a file of another format."""
    first, *more = read_all(lines, wanted)
    if more:
        raise FormatError(f"{len(more) + 1} grids follow line {lines[0].number}, where one belongs")
    return first


def require_no_cells(lines: list[Line]) -> list[int]:
    """The numbers of the lines that another format has no use for, which must hold no grid."""
    post = Post(lines, required=False)
    if post.runs:
        raise FormatError(f"line {post.runs[0][0].number} might be cells of another board")
    return post.skipped


def _boards(run: list[Line], post: Post, wanted: Wanted) -> list[tuple[int, Reading]]:
    """Each board, and the line after it. A line with no symbol is a slip, blank cells or a gap."""
    written = [line for line in run if line.text]
    sure = [line for line in run if line not in post.doubtful] or run
    has_empty = len(written) < len(run)
    is_parted = has_empty or sure[-1].number - sure[0].number >= len(sure)  # Or by a rule.
    joined = written if is_parted else _without_gaps(written, sure)
    parts = _paragraphs(joined)
    is_double_spaced = len(sure) != 3 and not any(a.text and b.text for a, b in pairwise(sure))
    header = stated(run, post.facts).header
    is_one = bool(len(parts) < 2 or is_double_spaced or header)
    may_be_pack = len(parts) > 1 and min(map(len, parts)) > 1
    # An editor that empties a row of zeros strips every row, and leaves parts of any size.
    is_stripped = has_empty and not any(line.text.endswith(" ") for line in run)
    is_uneven = len({(len(part), len(part[-1].text)) for part in parts}) > 1
    # The grids of each account, and whether it applies. The first that can be read is taken.
    accounts = [
        ([written], is_one or not is_parted),
        ([run], is_stripped and (is_one or is_uneven)),
        ([[line for line in run if ink(line.text)] or run], header),
        (parts, may_be_pack),
        ([joined], may_be_pack or (not has_empty and len(parts) > 1)),
    ]
    faults = []
    for grids in (grids for grids, applies in accounts if applies):
        try:
            return [(rows[-1].number + 1, _board(rows, post, wanted, not is_one)) for rows in grids]
        except FormatError as fault:
            if fault.readings:
                raise
            faults.append(fault)
    if is_one or not has_empty:
        raise faults[0]
    cause = faults[-1] if may_be_pack else "for one grid, write its size above it"
    raise FormatError(f"line {parts[0][-1].number + 1} is empty, with rows on both sides: {cause}")


def _without_gaps(written: list[Line], sure: list[Line]) -> list[Line]:
    """A line of blanks is a row of them, unless the grids that it fits write their zeros out."""
    if not _has_zeros(sure[1:]):
        return written
    parts = _paragraphs([line for line in written if ink(line.text)])
    widths = {len(line.text) for part in parts if not _has_zeros(part) for line in part}
    return [line for line in written if ink(line.text) or len(line.text) in widths]


def _has_zeros(rows: list[Line]) -> bool:
    return any("0" in row.text or "." in row.text for row in rows)


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """The parts between empty lines or rules, and the fields of a file that gives their sizes."""
    parts = [lines[:1]]
    for above, line in pairwise(lines):
        size = numbers_in(parts[-1][0].text)
        is_full = len(size) > 1 and len(parts[-1]) - 1 in size
        is_size = is_full and any(numbers_in(line.text)[1:]) and len(line.text) != len(above.text)
        # A size or a ruler that stands alone is of the rows below it.
        is_heading = len(parts[-1]) == 1 and (size or columns_in(above.text))
        if (is_size or line.number > above.number + 1) and not is_heading:
            parts.append([])
        parts[-1].append(line)
    return parts


def _board(rows: list[Line], post: Post, wanted: Wanted, is_assumed: bool) -> Reading:
    """The one reading of some rows, with or without those at either end that may be none."""
    whole = stated(rows, post.facts)
    if size := wanted.header:
        total = whole.total if size.mines is None else size.mines
        header = size._replace(start=whole.header and whole.header.start)
        whole = whole._replace(header=header, total=total)
    doubtful = tuple(row for row in rows if row in post.doubtful)
    drafts: list[Draft] = []
    last = doubtful[-1:]
    ends = [doubtful[:top] + bottom for top in (2, 1, 0) for bottom in (last, ())]
    for dropped in dict.fromkeys(map(frozenset, [doubtful, *ends])):
        if not (kept := sorted(set(rows) - dropped)):
            continue
        remarks = [row.number for row in kept if row in post.remarks]
        draft = whole.but(
            kept,
            note=about("skipped the words on {}", remarks),
            skipped=whole.skipped + tuple(row.number for row in dropped),
            needs_proof=bool(is_assumed or remarks or set(doubtful) - post.remarks),
        )
        may_have_size = not draft.header and len(kept) > 1 and kept[0] not in doubtful
        drafts += with_numbers_on_top(draft) if may_have_size else [draft]
    return choose(drafts, wanted)
