"""Leading a text through the stages, from its lines to its boards."""

from itertools import pairwise

import numpy as np

from sapper._base import Mask, brief
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, about, noted
from sapper.formats.posted._masks import is_mask_name, seen_through
from sapper.formats.posted.cells import Draft, cuts_of, unknown_symbols, with_numbers_on_top
from sapper.formats.posted.choice import choose
from sapper.formats.posted.lines import (
    ADVICE,
    Post,
    groupings,
    has_words,
    is_fact,
    stated,
    unlisted,
    with_keyed_words,
    words_for_cells,
)
from sapper.formats.posted.meanings import Wanted


def read_all(lines: list[Line], wanted: Wanted, required: bool = True) -> list[Reading]:
    """The boards in a text. There is at least one, if that is `required`."""
    lines = with_keyed_words(unlisted(lines), wanted.key)
    post = Post(lines, required)
    if required and not post.runs:
        raise _no_grid(lines, wanted)
    _require_sound_runs(post)
    found = [board for run in post.runs for board in _boards(run, post, wanted)]
    if masked := _layout_with_masks(found, lines):
        return [masked]
    readings = [noted(reading, "skipped {}", post.skipped) for _, reading in found[:1]]
    empty = {number for number, text in lines if not text}
    for (rows, _), (_, reading) in pairwise(found):
        end = rows[-1].number + 1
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
    if not any(line.text for line in lines):
        return []
    post = Post(lines, required=False)
    if post.runs:
        raise FormatError(f"line {post.runs[0][0].number} might be cells of another board")
    return post.skipped


def _no_grid(lines: list[Line], wanted: Wanted) -> FormatError:
    written = [line for line in lines if line.text.strip()]
    if not written:
        return FormatError("the input is empty")
    if wanted.header or any(is_fact(line.text) for line in written):
        return FormatError(f"the text is cut off: no rows follow line {written[-1].number}")
    if words := words_for_cells(written):
        cause = f"no grid was found, but {brief(words[0])} may be a cell of one"
        return unknown_symbols(cause, words)
    number, text = written[0]
    return FormatError(
        f"no board or position was found: line {number} is {brief(text.strip())}, "
        "and a grid has one row of cells on each line"
    )


def _require_sound_runs(post: Post) -> None:
    for run in post.runs:
        for number, text in run:
            if "\ufffd" in text:
                raise FormatError(f"a byte is not UTF-8 at line {number}: save the file as UTF-8")
        if len(run) == 1 and len(post.runs) > 1 and run[0] not in post.facts:
            raise FormatError(
                f"line {run[0].number} might be cells, but stands alone: "
                "delete it, or join it to its grid"
            )


def _boards(run: list[Line], post: Post, wanted: Wanted) -> list[tuple[list[Line], Reading]]:
    """The rows and the reading of each board of a run, by the first grouping that can be read."""
    grouping = groupings(run, post)
    faults = []
    for grids in grouping.ways:
        try:
            return [(rows, _board(rows, post, wanted, not grouping.is_one)) for rows in grids]
        except FormatError as fault:
            if fault.readings:
                raise
            faults.append(fault)
    if grouping.gap is not None:
        cause = faults[-1] if grouping.may_be_pack else "for one grid, write its size above it"
        message = f"line {grouping.gap} is empty, with rows on both sides: {cause}"
        raise FormatError(message, symbols=faults[-1].symbols if grouping.may_be_pack else ())
    raise FormatError(_with_advice(faults[0], run, post), symbols=faults[0].symbols)


def _with_advice(fault: FormatError, run: list[Line], post: Post) -> str:
    """An edge line that has words, or is far shorter than the others, is the likely cause."""
    edges = [run[0], run[-1]] if len(run) > 1 else []
    for number, text in edges:
        if number in post.worded_rows and has_words(text):
            return (
                f"line {number} may hold cells: if so, take the words out of it, and {ADVICE} "
                f"({fault})"
            )
    longest = max(len(row.text) for row in run)
    for number, text in edges:
        if number in post.worded_rows or 2 * len(text) < longest:
            return f"{fault} (line {number} was taken for a row: {ADVICE})"
    return str(fault)


def _board(rows: list[Line], post: Post, wanted: Wanted, is_assumed: bool) -> Reading:
    """The one reading of some rows, with or without the strokes that may be rules."""
    header, total, mines_left, overruled = stated(rows, post.facts)
    if size := wanted.header:
        total = total if size.mines is None else size.mines
        header = header._replace(width=size.width, height=size.height) if header else size
    doubtful = [row for row in rows if row in post.doubtful]
    drafts: list[Draft] = []
    for dropped in _rules_among(doubtful):
        if not (kept := [row for row in rows if row not in dropped]):
            continue
        remarks = [row.number for row in kept if row in post.remarks]
        draft = Draft(
            kept,
            header,
            total,
            mines_left,
            notes=(about("skipped the words on {}", remarks),),
            skipped=overruled + tuple(row.number for row in dropped),
            needs_proof=bool(is_assumed or remarks or doubtful),
        )
        may_have_size = not header and len(kept) > 1 and kept[0] not in doubtful
        drafts += with_numbers_on_top(draft) if may_have_size else [draft]
    return choose(cuts_of(drafts), wanted)


def _rules_among(doubtful: list[Line]) -> list[frozenset[Line]]:
    """Which strokes may be rules: all, or any of the first two and the last, or none."""
    ends = [doubtful[:top] + bottom for top in (2, 1, 0) for bottom in (doubtful[-1:], [])]
    return list(dict.fromkeys(map(frozenset, [doubtful, *ends])))


def _layout_with_masks(
    found: list[tuple[list[Line], Reading]], lines: list[Line]
) -> Reading | None:
    """The one position, if all grids but a layout are masks, with titles such as `revealed:`."""
    if len(found) < 2:
        return None
    texts = dict(lines)
    masks: dict[str, Mask] = {}
    others = []
    for rows, reading in found:
        title, value = texts.get(rows[0].number - 1, ""), reading.value
        cells = value.mines if isinstance(value, Board) else value.clues
        is_binary = not "".join(row.text for row in rows).strip("01 \t,;|[]TrueFalst")
        if is_mask_name(title) and is_binary:
            masks[title.strip(" :=")] = np.asarray(cells, np.bool_)
        else:
            others.append(reading)
    if len(others) != 1 or not isinstance(layout := others[0].value, Board):
        return None
    is_alike = all(mask.shape == layout.mines.shape for mask in masks.values())
    return seen_through(others[0], masks) if is_alike else None
