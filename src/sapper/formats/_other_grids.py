"""Untidy text of a board that is not plain squares.

The reader of posted grids reasons by squares, so it must never see such a text. Here the rows
may be spaced out or indented, but they have to be in Sapper's own symbols.
"""

import re
from difflib import get_close_matches

from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, Header, brief
from sapper._text import read_header
from sapper.board import Board
from sapper.errors import FormatError, InvalidSpec, SapperError
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, noted
from sapper.formats._registry import FORMATS
from sapper.position import Position
from sapper.topology import GRAPH, TOPOLOGIES, Topology, fitted, words_of

_WORD = "|".join(name for name in (*TOPOLOGIES, GRAPH, "wrap", "holes?") if name != "square")
_AFTER_A_SIZE = re.compile(
    rf"{SIZE_PATTERN}(?:{TOTAL_PATTERN})?(?: start \S+)?\W+(?:square\W+(?:[0-9,]+ )?)?"
    rf"(?:{_WORD}|hexes|hexagon\w*|triang\w*|wrap\w*|torus)\b",
    re.IGNORECASE,
)
# Words such as "triangle" and "hole" are not among these, since they also name patterns.
_SURE_WORD = r"\b(?:hex|hexagon\w*|knight|wrap|torus)\b"
_AS_A_TITLE = re.compile(
    rf"\W*(?:{_SURE_WORD}\W*)++|(?=.*{SIZE_PATTERN}).*{_SURE_WORD}.*|\W*topology\W+(?:{_WORD})\b.*",
    re.IGNORECASE,
)
_ONE_WORD_AFTER_A_SIZE = re.compile(
    rf"\W*{SIZE_PATTERN}(?:{TOTAL_PATTERN})?(?: start \S+)?\W+(?P<word>[a-z]+)\W*", re.IGNORECASE
)
_START_OF_LINE = 200
_LETTERS = re.compile("[A-Za-z]{3}")
# It has a word in small letters, and no figure.
_SENTENCE = re.compile(r"(?=.*[a-z]{3})\D+")
_JSON_KEY = re.compile(r'"\w+"\s*:')
_BETWEEN_CELLS = re.compile(r"[\s,;|]")


def mention_in(lines: list[Line]) -> Line | None:
    """The first line that speaks of another topology than plain squares."""
    above = ""  # A header may have been broken in two.
    for line in lines:
        text = line.text[:_START_OF_LINE]
        has_words = _LETTERS.search(text) and not _JSON_KEY.search(text)
        if has_words and (
            _AFTER_A_SIZE.search(f"{above} {text}")
            or _AS_A_TITLE.fullmatch(text)
            or _is_mistyped_header(text)
        ):
            return line
        above = text
    return None


def _is_mistyped_header(text: str) -> bool:
    """As `9x9/10 warp`: a size, and one word that is nearly a topology's."""
    if not (header := _ONE_WORD_AFTER_A_SIZE.fullmatch(text)):
        return False
    word, names = header["word"].lower(), [*sorted(set(TOPOLOGIES) - {"square"}), "wrap"]
    is_shuffled = sorted(word) in map(sorted, names)
    return is_shuffled or bool(get_close_matches(word, names, cutoff=0.75))


def read(lines: list[Line], topology: Topology | str | None = None) -> Reading:
    """The board or the position. `topology` is for a text that names none."""
    lines = [line for line in lines if line.text.strip(" \t,;") and "```" not in line.text]
    if not lines:
        raise FormatError("the text is empty")
    lines, skipped = _without_sentences(lines)
    header = _header_in(lines[0])
    mention = mention_in(lines)
    if mention and not (header and header.topology):
        raise FormatError(
            f"line {mention.number} speaks of a board that is not plain squares. Such a board is "
            "read only as Sapper's text: a header such as 9x9/10 hex wrap, then the rows alone"
        )
    rows = [_BETWEEN_CELLS.sub("", line.text) for line in lines[bool(header) :]]
    header = header or Header(len(rows[0]), len(rows))
    if topology is not None and not header.topology:
        header = header._replace(topology=words_of(fitted(topology, header.width, header.height)))
    cells = "".join(rows)
    if "1" in cells and not cells.strip("01~"):
        raise FormatError(
            f"write the mines of a {header.topology[:20]} board as * and the rest as ."
        )
    kind = Board if not set(cells).isdisjoint(".*") and "?" not in cells else Position
    try:
        reading = Reading(kind.parse("\n".join([str(header), *rows])), "text")
    except SapperError as error:
        raise FormatError(
            f"in the text from line {lines[0].number}, {error}. A board that is not plain squares "
            "is read only in Sapper's own symbols, right under its header"
        ) from None
    return noted(reading, "skipped {}", skipped)


def _header_in(line: Line) -> Header | None:
    return read_header(line.text.strip(' \t,;"'))


def _without_sentences(lines: list[Line]) -> tuple[list[Line], list[int]]:
    """A header with as many rows as it states, and the numbers of the sentences around them."""
    for at, line in enumerate(lines):
        if header := _header_in(line):
            end = at + 1 + header.height
            around = lines[:at] + lines[end:]
            are_sentences = all(map(_is_sentence, around)) and not mention_in(around)
            return (
                (lines[at:end], [number for number, _ in around]) if are_sentences else (lines, [])
            )
        if not _is_sentence(line):
            break
    return lines, []


def _is_sentence(line: Line) -> bool:
    """Only words count, since a figure may be a total and `cut-off` would be lost."""
    return bool(_SENTENCE.fullmatch(line.text)) and "cut" not in line.text.lower()


def is_plain(topology: Topology | str | None) -> bool:
    if topology is None or isinstance(topology, str):
        return (topology or "").strip().lower() in ("", "square")
    if not isinstance(topology, Topology):
        raise InvalidSpec(f"the topology must be a Topology or its words, not {brief(topology)}")
    return topology.is_plain


def require_topology(reading: Reading, topology: Topology | str) -> None:
    """Refuses what was read, unless it has the topology that the caller names."""
    found = reading.value.topology
    wanted = fitted(topology, found.width, found.height)
    if found == wanted:
        return
    if found.is_plain:
        raise only_squares(reading.format)
    other = "another" if found.label == wanted.label else wanted.label
    raise FormatError(
        f"the input's own topology is {found.label}, but the one asked for is {other}: "
        "give no topology to read it as it is"
    )


def only_squares(format: str) -> FormatError:
    return FormatError(
        f"{FORMATS[format].description}: this is for plain squares. Only Sapper's text can be "
        "given a topology that it does not name"
    )
