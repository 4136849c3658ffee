"""A part of a board stays a part, however its text is copied."""

import io
import json

import pytest
from cli_support import run

import sapper
from sapper import FormatError, Position, formats

PART = Position.parse("5x4/10 partial cut-off top,left\n01?N?\n0S2??\n001FN\nSSNNS")
HEADER, *ROWS = str(PART).split("\n")


def with_rows(change, header=HEADER):
    return "\n".join([header, *map(change, ROWS)])


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"    {line}" for line in [HEADER, *ROWS]),
        "\n".join(f"> {line}" for line in [HEADER, *ROWS]),
        with_rows(" ".join),
        with_rows(",".join, HEADER + ",,,"),
        with_rows(";".join, f'"{HEADER}";;;;'),
        with_rows("\t".join, HEADER.replace(",", "\t")),
        with_rows(str, f"**{HEADER}**"),
        with_rows(str, f"My game: {HEADER}"),
        with_rows(str, "5 x 4 / 10 partial, cut off top and left"),
        f"Stuck here\n```text\n{PART}\n```\nThanks".replace("\n", "\r\n"),
        str(PART).lower(),
        str(PART).upper(),
        repr(PART),
        json.dumps({"rows": [HEADER, *ROWS]}),
        json.dumps(str(PART)),
        sapper.dumps(PART, "json"),
        "#sapper=" + formats.encode_link(PART),
    ],
)
def test_an_untidy_copy_is_the_same_part(text):
    assert sapper.loads(text) == PART


@pytest.mark.parametrize(
    "text",
    [
        with_rows(str, "5x4/10 partial\ncut-off top,left"),
        with_rows(str, "5x4/10 partial cut-off top,\nleft"),
        with_rows(str, "5x4/10 partial cut-off top,lefty"),
        with_rows(str, "5x4/10 partial cut-off"),
        with_rows(str, "5x4/10 cut-off top,left"),
        "\n".join(ROWS),
        "SS1?\nS12?\n1???",
        "3x2 cut-off top\n[[0, 1, -1], [0, 1, -1]]",
    ],
)
def test_a_copy_that_would_lose_something_is_refused(text):
    with pytest.raises(FormatError, match=r"line \d"):
        sapper.loads(text)


def test_parts_in_a_pack():
    values = [PART, Position.parse("1?\n11"), Position.parse("2x2 cut-off right\n11\n00"), PART]
    for gap in ("\n\n", "\n\nAnd then:\n"):
        assert list(sapper.load_all(io.StringIO(gap.join(map(str, values))))) == values


def test_rows_in_json_with_the_sides_beside_them():
    text = '{"rows": ["01??", "02??"], "cut_off": ["top"], "unseen": [[0, 3]]}'
    assert sapper.loads(text) == Position.parse("4x2 partial cut-off top\n01?N\n02??")


def test_what_analyze_prints_can_be_read_back(tmp_path):
    (file := tmp_path / "part.txt").write_text(str(PART))
    assert sapper.loads(run("analyze", str(file)).out) == PART


def test_a_map_of_a_part_needs_its_report():
    drawing = "   0  1  2\n0  _  1  N\n1  1  2  ?\n\n   N  unseen   _  open, number unknown\n"
    report = "\nPosition  3x2, 9 mines, 1 covered cell; the board may go on at the\n          top"
    assert sapper.loads(drawing + report) == Position.parse("3x2/9 partial cut-off top\nS1N\n12?")
    with pytest.raises(FormatError, match="copy the report"):
        sapper.loads(drawing)


def test_only_a_link_of_a_part_needs_a_newer_page():
    assert formats.encode_link(PART).startswith("2.")
    assert formats.encode_link(Position.parse("1?\n11")).startswith("1.")


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("01??\n01??", {}, True),
        ("4x2\n01??\n01??", {}, False),
        ("Mines: 1\n01??\n01??", {}, False),
        ("01??\n01??", {"mines": 1}, False),
        ("01??\n01??", {"cut_off": "none"}, False),
        ("..*\n...", {}, False),
    ],
)
def test_edges_are_unstated_with_no_size_and_no_total(text, options, expected):
    assert formats.read(text, **options).edges_unstated == expected


def test_logic_judges_a_piece_as_a_part():
    piece = Position.parse("0013?\n0001?\n0001?")
    assert sapper.loads("..13x\n...1x\n...1x") == piece
    with pytest.raises(FormatError, match=r"fit as a part.*--cut-off"):
        sapper.loads("//13C\n///1C\n///1C")
    assert sapper.loads("//13C\n///1C\n///1C", cut_off="all") == Position(
        piece.clues, cut_off="all"
    )
