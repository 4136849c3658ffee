"""Cutting the lines of a grid into cells, in every way that they allow.

A space may be a separator, indentation or a cell, and `-----` a row or a rule. Each way of taking
them is a shape. Which shape is right is settled later, together with the dialect.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sapper._base import Header, brief
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted._labels import is_ruler, ways_to_unlabel
from sapper.formats.posted._prose import ink, is_rule, outline

# Stand-ins for two spreadsheet cells: -1, and an empty one where that means covered.
MINUS_ONE = "\N{MINUS SIGN}"
EMPTY = "\N{OPEN BOX}"
# Ranks add up. Of the candidates that the logic allows, those of the lowest are taken. The last
# resort is no candidate while there is any other.
PLAIN, SECOND, UNLIKELY, LAST_RESORT = 0, 1, 3, 10

_DELIMITERS = ",;\t|"
_DECIMAL = re.compile(r"(-1|[0-8])[.,]0+")
_NUMBERS = re.compile(r'[\s"]*[0-9]{1,9}(?:[\s,;"]+[0-9]{1,9}){0,2}[\s,;"]*')
# Filling out short rows must not let a few bytes ask for a vast board.
_MAX_FILLED_CELLS = 1_000_000
_CODE_INDENT = 4
# So many mines do not keep to every second column by chance.
_MINES_TO_SHOW_SPACING = 8
ADVICE = ": a covered cell can be written as ?, a flag as F and a zero as 0"


class Shape(NamedTuple):
    """Rows of one length, with one character a cell."""

    rows: list[Line]
    spaced: bool = False
    rank: int = PLAIN
    # What was taken for granted, for the note. Such a shape must be a possible position.
    assumed: str = ""

    @property
    def symbols(self) -> set[str]:
        return set("".join(row.text for row in self.rows))

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0].text), len(self.rows)


def numbers_in(text: str) -> list[int]:
    """The one, two or three bare numbers that a line is."""
    return list(map(int, re.findall("[0-9]+", text))) if _NUMBERS.fullmatch(text) else []


def shapes(lines: list[Line], header: Header | None) -> list[Shape]:
    """The shapes that agree with the header, or an error that says why there is none."""
    found: list[Shape] = []
    faults: list[FormatError] = []
    for kept, rank, assumed in _ways_to_unrule(lines):
        for way in ways_to_unlabel(kept):
            try:
                cut = _of_size(list(_cut(way.lines, header, way.columns)), header, way.columns)
            except FormatError as fault:
                faults += [fault] if way.is_sure else []
                continue
            if faults and not way.is_sure and header is None:
                continue
            least = rank if way.is_sure else LAST_RESORT
            found += [
                s._replace(rank=max(s.rank, least), assumed=s.assumed or assumed) for s in cut
            ]
            if way.is_sure:
                break
    if not found:
        raise faults[0]
    return found


def _ways_to_unrule(lines: list[Line]) -> Iterator[tuple[list[Line], int, str]]:
    """A line of dashes is a row if it is written as the rows are, and else a rule."""
    lines = [line for line in lines if not is_rule(line.text)]
    dashes = {line for line in lines if re.fullmatch("--+", ink(line.text))}
    others = [text for _, text in set(lines) - dashes if ink(text) and not is_ruler(text)]
    if not (dashes and others):
        yield lines, PLAIN, ""
        return
    outlines, end = set(map(outline, others)), max(map(len, others))
    is_packed = any("cc" in each for each in outlines)
    has_dashes = any("-" in (text if is_packed else text.replace("-1", "")) for text in others)
    rules = {
        line
        for line in dashes
        if outline(line.text) not in outlines
        and (len(line.text) != end or ("--" in line.text) != is_packed)
        and not (has_dashes and line is lines[-1] and len(line.text) < end)  # Cut off?
    }
    yield [line for line in lines if line not in rules], PLAIN, ""
    # Among rows with labels, or with no dashes, one that is written like them may still be a rule.
    if dashes != rules and (not has_dashes or any(is_ruler(line.text) for line in lines)):
        rank = LAST_RESORT if has_dashes else SECOND
        yield [line for line in lines if line not in dashes], rank, "lines of dashes as rules"


def _of_size(found: list[Shape], header: Header | None, columns: int | None) -> list[Shape]:
    rows = found[0].rows
    if columns and not (found := [shape for shape in found if shape.size[0] == columns]):
        raise FormatError(
            f"line {rows[0].number} has {len(rows[0].text)} cells, but {columns} are labelled"
        )
    if header is None or (found := [shape for shape in found if shape.size == header[:2]]):
        return found
    if len(rows) != header.height:
        raise FormatError(
            f"{'the text is cut off: ' if len(rows) < header.height else ''}the header says "
            f"{header.height} rows, but {len(rows)} follow, ending at line {rows[-1].number}"
        )
    raise FormatError(
        f"line {rows[0].number} has {len(rows[0].text)} cells, but the header says {header.width}"
    )


def _cut(lines: list[Line], header: Header | None, labelled: int | None) -> Iterator[Shape]:
    lines = _unframed(lines)
    if table := _table(lines):
        yield from _with_margins(table, header, indent=0)
        rows = [row for row in table if row.text]
        if _are_even(rows) and (rows := _trimmed(rows, lambda edge: "0" not in edge)):
            yield Shape([Line(number, text.replace(" ", EMPTY)) for number, text in rows], True)
        return
    # A spreadsheet that holds a whole row in one cell pads it with delimiters.
    lines = [Line(n, text.strip("\t").rstrip(",;").replace('"', "")) for n, text in lines]
    tokens = [_cells(line.text.split()) for line in lines]
    is_spaced = all(len(token) == 1 for row in tokens for token in set(row))
    if not is_spaced and any("0 0" in line.text for line in lines):
        _check_cells(lines, tokens)  # These spaces are no zeros.
    # If some cells are blank, the others still keep to every second column, and not every fourth.
    rows = []
    for offset in (0, 1):
        if not any(line.text[1 - offset :: 2].strip() for line in lines):
            columns = [Line(number, text[offset::2]) for number, text in lines]
            rows = columns if any("cc" in outline(row.text) for row in columns) else rows
    if rows and _is_exercism(lines) and sum(map(len, tokens)) >= _MINES_TO_SHOW_SPACING:
        # It may be packed or spaced, and a header tells which.
        if header and header.width > max(len(row.text) for row in rows):
            rows = lines
        elif not header:
            yield from _with_margins(lines, header, _CODE_INDENT)
    elif _is_exercism(lines) or not is_spaced or max(map(len, tokens), default=0) < 2:
        yield from _with_margins(lines, header, _CODE_INDENT)
        return
    elif not rows:
        # A cell of two characters narrows the gap beside it.
        gaps = [set(re.findall(" +", text.strip())) for _, text in lines if "-1" not in text]
        if len(gaps) > 1 and min(map(len, gaps)) > 1 and not (header or labelled):
            raise side_by_side(lines[0])
        rows = [Line(line.number, "".join(row)) for line, row in zip(lines, tokens, strict=True)]
    yield from _with_margins(rows, header, _CODE_INDENT // 2)


def side_by_side(first: Line) -> FormatError:
    return FormatError(
        f"a gap runs down the grid from line {first.number}: put boards that stand side by side "
        "one below the other, or write the size above a single grid"
    )


def _unframed(lines: list[Line]) -> list[Line]:
    # Only where every cell has brackets is an empty pair an empty cell.
    box = next((number for number, text in lines if re.search(r"\[ ?\]", text)), None)
    if box and any(ink(re.sub(r"\[[^[\]]*\]", "", text)) for _, text in lines):
        raise FormatError(f"unexpected symbol '[]' at line {box}{ADVICE}")
    lines = [Line(n, re.sub(r"\] *\[|\],?|\[", "|", text)) for n, text in lines]
    texts = [line.text for line in lines if line.text.strip()]
    # Among cells that are parted by bars, two spaces outside the outermost are a blank cell.
    if texts and all(re.match(r"(?!  \| .*\| )\s*\|", text) for text in texts):
        lines = [Line(number, text.lstrip()[1:]) for number, text in lines]
    if texts and all(re.match(r"(?!  \| .*\| )\s*\|", text[::-1]) for text in texts):
        lines = [Line(number, text.rstrip()[:-1]) for number, text in lines]
    return lines


def _table(lines: list[Line]) -> list[Line] | None:
    """The rows of a spreadsheet or a Markdown table, with a space for an empty cell."""
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line.text for line in lines))
    rows = [_cells(line.text.split(delimiter)) for line in lines]
    if all(len(row) == 1 or (len(row) == 2 and row[0] == " ") for row in rows):
        return None
    if any(max(map(len, row)) > 1 and len(row) - row.count(" ") == 1 for row in rows):
        return None  # The delimiter is only padding or indentation.
    _check_cells(lines, rows)
    return [
        Line(line.number, "".join(row) if line.text.strip(" ") else "")
        for line, row in zip(lines, rows, strict=True)
    ]


def _check_cells(lines: list[Line], rows: list[list[str]]) -> None:
    for line, row in zip(lines, rows, strict=True):
        if max(map(len, row), default=1) > 1:
            place, cell = next(pair for pair in enumerate(row, start=1) if len(pair[1]) > 1)
            raise FormatError(
                f"unexpected {brief(cell)} at line {line.number}, column {place} of the grid"
            )


def _cells(tokens: list[str]) -> list[str]:
    """A row has few different tokens however long it is, so each is tidied once."""
    tidy = {}
    for token in set(tokens):
        cell = token.strip().strip("\"'").strip() or " "
        cell = number[1] if (number := _DECIMAL.fullmatch(cell)) else cell
        tidy[token] = MINUS_ONE if cell == "-1" else cell
    return list(map(tidy.__getitem__, tokens))


def _with_margins(lines: list[Line], header: Header | None, indent: int) -> list[Shape]:
    """The shapes of rows in which a space is a cell or a margin. Markdown adds `indent` cells."""
    spaced = indent != _CODE_INDENT
    # Above and below a grid, only a line of just its width can be a row of blanks.
    width = max((len(text) for _, text in [r for r in lines if r.text.strip()] or lines), default=0)
    kept = [at for at, (_, text) in enumerate(lines) if text.strip() or len(text) == width]
    if not width:
        raise FormatError("the grid has no cells")
    rows = lines[kept[0] : kept[-1] + 1]
    found = list(_with_blanks(rows, header, indent))
    inked = [at for at, row in enumerate(rows) if row.text.strip()] or [0]
    bare = [Line(number, text.strip()) for number, text in rows[inked[0] : inked[-1] + 1]]
    if _are_even(bare) and not _has_blanks(bare) and (not _is_exercism(rows) or not found):
        # Indentation is the same on every line, and adds no line of just the grid's width.
        indents = {len(text) - len(text.lstrip()) for shape in found for _, text in shape.rows}
        found.insert(0, Shape(bare, spaced, LAST_RESORT if len(indents) > 1 else PLAIN))
    if found:
        return found
    rows = rows if _has_blanks(bare) or _is_exercism(rows) else bare
    lengths = [len(row.text) for row in rows]
    width = header.width if header else max(dict.fromkeys(lengths), key=lengths.count)
    odd = next((row for row in rows if len(row.text) != width), rows[0])
    source = "the header says" if header else f"line {rows[lengths.index(width)].number} has"
    fault = "the text is cut off" if odd is rows[-1] and len(odd.text) < width else "ragged rows"
    raise FormatError(f"{fault}: line {odd.number} has {len(odd.text)} cells, but {source} {width}")


def _with_blanks(rows: list[Line], header: Header | None, usual: int) -> Iterator[Shape]:
    """The shapes in which blanks are zeros or, in Exercism's layouts, any safe cell.

    A zero opens its neighbours, so a margin that touches a covered cell is no part of the grid.
    """
    is_layout = _is_exercism(rows)
    width = max(len(row.text) for row in rows)
    missing = (max(width, header.width if header else 0)) * len(rows) - sum(
        len(r.text) for r in rows
    )
    if not _has_blanks(rows) or missing > min(_MAX_FILLED_CELLS, 10 * width * len(rows)):
        return
    if is_layout and missing and not (header and header.mines is not None):
        return  # Only a count of the mines can vouch for its short rows.
    full = [Line(number, text.ljust(width, "\0")) for number, text in rows]
    full = _trimmed(full, lambda edge: is_layout or not edge.strip("12345678 \0"))
    margin = min((len(text) - len(text.lstrip()) for _, text in full if text.strip()), default=0)
    width = len(full[0].text) if full else 0
    indents = [max(width - header.width, 0)] if header else sorted({0, usual})
    for indent in (indent for indent in indents if indent <= margin):
        cut = [
            Line(n, text[indent:].ljust(header.width if header else 0, "\0")) for n, text in full
        ]
        if is_layout or _has_blanks(cut):
            short = next((row.number for row in cut if "\0" in row.text), None)
            cut = [Line(number, text.replace("\0", " ")) for number, text in cut]
            assumed = f"short rows filled out from line {short}" if short else ""
            yield Shape(cut, usual != _CODE_INDENT, assumed=assumed)


def _trimmed(rows: list[Line], may_touch: Callable[[str], bool]) -> list[Line]:
    """Rows of one length, less each blank margin that may not touch the cells beside it."""
    inked = [at for at, row in enumerate(rows) if row.text.strip(" \0")]
    if not inked:
        return rows * _is_exercism(rows)
    texts = [rows[at].text for at in inked]
    first = min(len(text) - len(text.lstrip(" \0")) for text in texts)
    last = max(len(text.rstrip(" \0")) for text in texts) - 1
    top = 0 if may_touch(texts[0]) else inked[0]
    bottom = None if may_touch(texts[-1]) else inked[-1] + 1
    left = 0 if may_touch("".join(text[first] for text in texts)) else first
    right = None if may_touch("".join(text[last] for text in texts)) else last + 1
    return [Line(number, text[left:right]) for number, text in rows[top:bottom]]


def _is_exercism(lines: list[Line]) -> bool:
    return not any(line.text.strip("* ") for line in lines)


def _are_even(rows: list[Line]) -> bool:
    return len({len(row.text) for row in rows}) == 1


def _has_blanks(rows: list[Line]) -> bool:
    return any(" " in row.text for row in rows)
