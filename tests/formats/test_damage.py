"""A first or last row that is damaged gives the same position or a refusal, never another."""

import random
import string

import pytest
from formats_postings import REMARKS, TITLES, played

import sapper
from sapper import FormatError, Position

DIALECTS = ["?0F", "?0F", "x.*", "#.*", "-0F", "H0F", "? ", "C/^", ".0F"]
# None of these means anything in any dialect, so a row that has one is not just another grid.
FOREIGN = "acdgjklqrtvwyzADGJKQRTVWYZ\\:$%&()<>{}'\"`§é"


def mistyped(rng, cells):
    for at in rng.sample(range(len(cells)), rng.choice([1, 1, 2, 3])):
        cells[at] = rng.choice(FOREIGN)


def lettered(rng, cells):
    # The whole alphabet from its start is a ruler, which another test has.
    first = rng.choice([1, 15, 20, 27])
    letters = iter(string.ascii_letters[first:] + string.ascii_letters)
    start = rng.randrange(len(cells) - 1)
    for at in range(*rng.choice([(len(cells),), (start, rng.randint(start + 2, len(cells)))])):
        cells[at] = next(letters)


def shortened(rng, cells):
    del cells[rng.randrange(len(cells))]


def cut_in_half(rng, cells):
    del cells[len(cells) // 2 + 1 :]


def lengthened(rng, cells):
    cells.insert(rng.randrange(len(cells) + 1), rng.choice([*FOREIGN, rng.choice(cells)]))


def with_a_word(rng, cells):
    cells[rng.randrange(len(cells))] = rng.choice(["oops", "TODO", "mine", "here?"])


def damaged(seed, damage):
    rng = random.Random(seed)
    position = played(rng, ["9x9/10", "8x8/10", "16x16/40", "12x5/8", "6x11/12", "5x4/3"])[1]
    dialect, separator = rng.choice(DIALECTS), rng.choice(["", "", " ", ",", " | "])
    if len(dialect) == 2:
        position = Position(position.clues)
    table = str.maketrans("?0F"[: len(dialect)], dialect)
    rows = [list(row.translate(table)) for row in str(position).split("\n")[1:]]
    at = rng.choice([0, -1])
    whole = rows[at].copy()
    damage(rng, rows[at])
    if not "".join(rows[at]).strip():  # A few blanks cannot be told from an empty line.
        rows[at] = whole
    lines = list(map(separator.join, rows))
    # After a colon, a few digits are a figure, as in "Time: 110".
    opener = "Look here: {}" if len(rows[at]) >= len(whole) - 1 else "{}"
    lines[at] = rng.choice(["{}", "{}" + rng.choice(REMARKS), opener]).format(lines[at])
    # Under a title, a short row of dashes is its underline.
    title = [rng.choice(TITLES)] if rng.random() < 0.3 and damage is not cut_in_half else []
    return "\n".join(title + lines), position


def is_misread(text, position):
    try:
        reading = sapper.formats.read(text)
    except FormatError:
        return False
    if reading.position is None:
        return (reading.board.mines.tolist()) != position.covered.tolist()
    return reading.position.clues.tolist() != position.clues.tolist()


@pytest.mark.parametrize(
    "damage", [mistyped, lettered, shortened, cut_in_half, lengthened, with_a_word]
)
def test_a_damaged_edge_row_is_never_dropped(damage):
    cases = (damaged(seed, damage) for seed in range(150))
    assert [text for text, position in cases if is_misread(text, position)] == []


def test_the_same_texts_are_read_if_nothing_is_damaged():
    cases = [damaged(seed, lambda *_: None) for seed in range(150)]
    assert not any(is_misread(*case) for case in cases)
    refused = 0
    for text, _ in cases:
        try:
            sapper.loads(text)
        except FormatError:
            refused += 1
    assert refused < 0.1 * len(cases)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("?????\n3?2??\nabcd?", 3),
        ("?????\n3?2??\nabcde", 3),
        ("ABCDE\n3?2??\n?????", 1),
        ("0001?2???\n000112???\n0000/1??? <- stuck here", 3),
        ("-----\n-212-\n--_--", 3),
    ],
)
def test_the_refusal_names_the_line_and_says_what_to_do(text, line):
    with pytest.raises(FormatError, match=rf"line {line}\b.*(delete it|--symbols)"):
        sapper.loads(text)


def test_an_empty_line_sets_a_title_apart_that_could_be_a_row():
    with pytest.raises(FormatError, match="put an empty line"):
        sapper.loads("board\n001??\n001??")
    assert sapper.loads("board\n\n001??\n001??") == Position.parse("001??\n001??")


@pytest.mark.parametrize(
    "text",
    [
        "### (last row)\n####*\n####1\n####1\n#####",
        "#########\n###212###\n### any ideas?",
        "Look here: ?>??:\n??1??\n?????",
        "Look here: 1 1 1 1\n? 2   1 ?\n? 2   1 1\n1 1      ",
        "- - : - - -\n- - - - -\n- 2 - - -",
        " ,W, , , ,  I am stuck\n , , , , \n1,1, , , \n?,1, , , ",
        " , ,oops, ,  (last row)\n , , , , \n1,1, , , \n?,1, , , ",
        "--oops00 any ideas?\nF2100\n-1000",
        "?l}F%  <- stuck here\n?2211\n?1000",
        " 1?1 \n 1121\n11 1?\npq 11",
        "Look here: xxuvw\nxxxx*\nxxxxx",
        "F11F (last row)\n11111\n00011\n0001F",
        "- - - 2 0 0\n- - - - - -\nLook here: - - - - : - -",
        "   11\n11 2?\n?1 2?\nLook here: ?Q ZJ",
        "????????????\n113?????????\n pqrstuvwxy? I am stuck",
        "?mine???\n11222\n00000",
        "  |   | 1 I am stuck\n  |   | 1 | 2 | ?\n1 | 1 |   | 1 | ?\n? | 1 |   | 1 | ?",
        "####  <- stuck here\n######\n######",
        "Look here: 2 ? here?    \n? ? 1 1 1\n? ? ? ? ?",
        "CCCCCC\nC212CC\nCCCYw:",
        "?1     2?2  \n  2??1 12?1 \n  1/21  111  (last row)",
        "Look here: # # # # 1\n# # # # # #\n# # # # # #",
        "- | - | - I am stuck\n1 | 1 | 1 | 2 | 2\n0 | 0 | 0 | 0 | 0",
        "1 | - | 1\n1 | 1 | 1\n0 | 0 | mine I am stuck",
        "11     mine \n?2       \n?2  111  \n11  1?1  ",
        "- | - I am stuck\n- | - | - | -\n- | - | - | -\n1 | F | - | -\n- | - | - | -",
        "?????\n22111\n     \n J    any ideas?",
        "Look here: 22 11\n??1 1?\n332121",
        "Stuck at 3,4?\n-,-,-,-\n1,1,-,-,-\n-,-,-,-,-",
        "FoopsF.. any ideas?\n1212F\n00011",
        "p q r        <- stuck here\n1 1 1 1 1 1\n      1 ? 1",
        "bcdexxxx I am stuck\n13xxx*xx\n.2*213xx",
        "CCC1C\nCCC22\nCCC1C\nCpqr1",
        "### any ideas?\n12221\n.....\n.....",
        "FF? I am stuck\n22111\n00000\n00000",
        "- | - | -\n1 | 2 | 3 | 2 | 1\n0 | 0 | 0 | 0 | 0",
        "?????\n11222\n     \nLook here:   mine  ",
        "1 2 ? 2 1\n? 2 1 2 ?\n1 1   1 1\n)        ",
        "1?111\n1111?\n11 11\nLook here: qJ   ",
        "....oops.\n......\n0113..\n0001.1",
        "CTODOCC1\n12221\n/////\n/////",
        "  1BCD (last row)\n233???\n??????",
        "    1\n1 1 1 1 1\n? 1   1 1\n1 1   1 ?",
        "    2 ?\n      3 ?\n      2 ?\n      1 1",
        ">,?,?,?\n?,?,2,?\n?,?,?,?",
        "123F23FF1\n1F22F2221\n00001-10 any ideas?",
        "0,0,0 (last row)\n0,0,1,F,?\n0,0,1,2,F",
        "HHHH (last row)\n22211\n00000",
        "?,?,`,?,`\n?,?,?,?,?\n?,?,1,?,?",
        "xxxx I am stuck\n12321\n.....",
        "TODOFHHF I am stuck\nF2111\n11000",
        "2,2,1,1,1\n?,1, , , \n1,1,  I am stuck",
        "01??\n01??\n12??\nguess: ab??",
        "2024\n0 1 ? ?\n0 1 ? ?",
        "0 | 1 | 1\n1 | 2 | H\noops | 2 | 1",
        "  1?2\n  13?\n   2?\n  (11 (last row)",
        "0IHH\n01HH\n12HH\nHHHH",
        "Look here: mine 1??\n111??\n?????",
        "Look here: ??1   here?     \n??2221   111\n?2???1  12??",
    ],
)
def test_a_damaged_row_does_not_pass_for_a_heading_or_a_sentence(text):
    with pytest.raises(FormatError, match=r"line \d"):
        sapper.loads(text)


# What people and programs write right above or below a grid.
SENTENCES = [
    "help pls",
    "What am I missing??",
    "I'm stuck, is this a 50/50?",
    "10 flags placed so far",
    "16x16 intermediate game",
    "Time: 45    Score: 10",
    "Enter row and column (e.g. 3 4):",
    "$ python main.py",
    ">>> print(board)",
    "Out[4]:",
    "// the board",
    "Case #1:",
    "Legend: ? = unknown, F = flag",
    "where ? is a covered cell and F a flag.",
    "posted by u/mine_fan_42",
    "Author: someone@example.org",
    "Should I click (3, 4)?",
    "\u00bfQu\u00e9 hago ahora?",
    "\u8fd9\u4e2a\u600e\u4e48\u89e3",
    "Stuck again \U0001f62d",
    "**My board**",
    "Player 1's turn",
]


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize("dialect", ["?0", "x.", "H0"])
def test_sentences_beside_a_grid_are_skipped(dialect, separator):
    position = Position.parse("0001?????\n0002?????\n0001??2??")
    table = str.maketrans("?0", dialect)
    grid = "\n".join(separator.join(row.translate(table)) for row in str(position).split("\n")[1:])
    for line in SENTENCES:
        assert sapper.loads(f"{line}\n{grid}") == sapper.loads(f"{grid}\n{line}") == position, line


@pytest.mark.parametrize(
    "line", ["My board is {}", "Help! {}", "Stuck here:{}", "here -> {}", "{}<-- here"]
)
@pytest.mark.parametrize("separator", ["", " "])
def test_a_whole_row_beside_words_is_kept(line, separator):
    rows = [separator.join(row) for row in ["xxxx", "12xx", "01xx", "01xx"]]
    position = Position.parse("????\n12??\n01??\n01??")
    assert sapper.loads("\n".join([line.format(rows[0]), *rows[1:]])) == position


def test_a_short_row_does_not_make_a_border_of_the_covered_cells():
    with pytest.raises(FormatError):
        sapper.loads("--1--\n-----\n-----\nLook here: ----")


def test_a_remark_after_a_short_row_of_a_table_is_skipped():
    assert sapper.loads("8x3/4\nF;1;;;;;;\n;;;;;;;\n;;;;;;; any ideas?").height == 3


def test_a_heading_above_rows_of_its_own_mark_is_skipped():
    assert sapper.loads("### Board\n#########\n###212###").height == 2
