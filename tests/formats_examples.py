"""One board, 5 wide and 4 high, and a position on it, in every format that Sapper reads."""

import json

import numpy as np

from sapper import Board, Position

BOARD = Board.parse("5x4/3 start 0,0\n...*.\n.....\n....*\n*....")
LAYOUT = Board(BOARD.mines)
POSITION = Position.parse("5x4/3\n001F?\n0012?\n1101?\n?101?")
NO_TOTAL = Position(POSITION.clues, None, POSITION.flags)
NO_FLAG = Position(POSITION.clues)

JS_LINK = "https://example.org/index.html?board=5x4x3&analysis=afaeaaadd2SdlSdlSOclS"
MINESWEEPR_LINK = "https://example.org/analyzer/?w=5&h=4&mines=3&board=..1!x:..12x:11.1x:x1.1x"
FIELDS = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\nrows: 4\ncolumns: 5\nmines: 3\n"
REAL = "[real]\n001*1\n00122\n1101*\n*1011\n"
VIEW = "[view]\n001FU\n0012U\n1101U\nU101U\n"
DISCORD = (
    ":zero::zero::one:||:boom:||||:one:||\n"
    ":zero::zero::one::two:||:two:||\n"
    ":one::one::zero::one:||:boom:||\n"
    "||:boom:||:one::zero::one:||:one:||"
)


def keycaps(text):
    return "".join(f"{c}\ufe0f\u20e3" if c.isdigit() else c for c in text)


def spaced(text, separator=" "):
    return "\n".join(map(separator.join, text.split("\n")))


# Name: (text, the format that it is found to be in, what it holds).
EXAMPLES = {
    "text board": (str(BOARD), "text", BOARD),
    "text position": (str(POSITION), "text", POSITION),
    "bare board": ("...*.\n.....\n....*\n*....", "text", LAYOUT),
    "bare position": ("001F?\n0012?\n1101?\n?101?", "text", NO_TOTAL),
    "json board": (
        '{"width": 5, "height": 4, "start": [0, 0],\n'
        ' "mines": [[0,0,0,1,0], [0,0,0,0,0], [0,0,0,0,1], [1,0,0,0,0]]}',
        "json",
        BOARD,
    ),
    "json rows": ('{"rows": ["001F?", "0012?", "1101?", "?101?"], "mines": 3}', "json", POSITION),
    "json array": ("[[0,0,1,-1,1],[0,0,1,2,2],[1,1,0,1,-1],[-1,1,0,1,1]]", "json", LAYOUT),
    "json view": ("[[0,0,1,11,10],[0,0,1,2,10],[1,1,0,1,10],[10,1,0,1,10]]", "json", NO_TOTAL),
    "leetcode": (
        json.dumps(list(map(list, ["BB1XE", "BB12E", "11B1M", "M1B1E"]))),
        "json",
        POSITION,
    ),
    "minegauler": (
        '{"x_size": 5, "y_size": 4, "per_cell": 1, "mine_coords": [[3,0],[4,2],[0,3]]}',
        "json",
        LAYOUT,
    ),
    "page link": (
        "http://127.0.0.1:8000/#sapper=1.eJwzrTDRN-YyMDB0sweRRvZchoYGhvZc9iASAFaRBZY",
        "link",
        POSITION,
    ),
    "hex": ("05 04 00 03 03 00 04 02 00 03", "mbf-hex", LAYOUT),
    "packed hex": ("05040003030004020003", "mbf-hex", LAYOUT),
    "wrapped hex": ("05 04 00 03\n03 00 04 02\n00 03", "mbf-hex", LAYOUT),
    "mine": ("5x4x3\n001FH\n0012H\n1101H\nH101H", "mine", POSITION),
    "mine with a message": ("5x4x3\n001FH\n0012H\n1101H\nH101H\nMSG: saved", "mine", POSITION),
    "mine with a date": ("5x4x3\n001FH\n0012H\n1101H\nH101H\n\n2024-01-05", "mine", POSITION),
    "mine explorer": ("5x4x3\n001Mh\n0012h\n1101h\nh101h\nMade by Explorer", "mine", POSITION),
    "mine java game": ("5x4x3\n001Mh\n0012h\n1101m\nm101h", "mine", POSITION),
    "mine play mode": ("5x4x3\n001FH\n0012H\n1101?\nM101H", "mine", POSITION),
    "mine layout": ("5x4x3\nHHH?H\nHHHHH\nHHHH?\n?HHHH", "mine", LAYOUT),
    "jsminesweeper": (JS_LINK, "jsminesweeper", POSITION),
    "minesweepr link": (MINESWEEPR_LINK, "minesweepr", POSITION),
    "minesweepr stray colons": (
        "?w=5&h=4&mines=3&board=..1!:x..1:(2)x11:.1xx%3A1.1x",
        "minesweepr",
        POSITION,
    ),
    "minesweepr text": ("..1*x\n..12x\n11.1x\nx1.1x", "minesweepr", NO_TOTAL),
    "uci": ("4 5\n1 4\n0 0 0 1 0 \n0 0 0 0 0 \n0 0 0 0 1 \n1 0 0 0 0 ", "uci", BOARD),
    "uci console": (
        "4 | 0 0 1 ? .\n3 | 0 0 1 2 .\n2 | 1 1 0 1 .\n1 | . 1 0 1 .\n    - - - - -\n    1 2 3 4 5",
        "uci",
        NO_TOTAL,
    ),
    "tatham masked": ("5x4:0,0,m1a724", "tatham", BOARD),
    "tatham plain": ("5x4:0,0,u10030", "tatham", BOARD),
    "tatham unmarked": ("5x4n3:0,0,10030", "tatham", BOARD),
    "tatham no click": ("5x4:m1a724", "tatham", LAYOUT),
    "tatham link": ("https://example.org/js/mines.html#5x4%3A0%2C0%2Cm1a724", "tatham", BOARD),
    "tatham saved game": (
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :5:Mines\n"
        "PARAMS  :5:5x4n3\nCPARAMS :5:5x4n3\nDESC    :10:0,0,m1a724\nPRIVDESC:6:m1a724\n"
        "NSTATES :1:2\nSTATEPOS:1:2\nMOVE    :4:O0,0",
        "tatham",
        BOARD,
    ),
    "tatham text": ("--1*?\n--12?\n11-1?\n?1-1?", "tatham", NO_TOTAL),
    "pttacg": ("?b=54&m=201g", "pttacg", LAYOUT),
    "llamasweeper": ("https://example.org/#/game/editor?b=54&m=201g&c=abc", "pttacg", LAYOUT),
    "metasweeper real": (FIELDS + REAL, "metasweeper", LAYOUT),
    "metasweeper view": (FIELDS + VIEW, "metasweeper", POSITION),
    "metasweeper both": (FIELDS + REAL + VIEW, "metasweeper", POSITION),
    "metasweeper emoji": (
        FIELDS + keycaps(VIEW).replace("U", "⬜").replace("F", "🚩"),
        "metasweeper",
        POSITION,
    ),
    "codewars": (spaced("001x?\n0012?\n1101?\n?101?"), "codewars", NO_TOTAL),
    "codegolf": ("3\n" + spaced("001!x\n0012x\n1101x\nx101x"), "codegolf", POSITION),
    "reddit": ("  1??\n  12?\n11 1?\n?1 1?", "reddit", NO_FLAG),
    "codingame": (spaced("..1??\n..12?\n11.1?\n?1.1?"), "codingame", NO_FLAG),
    "minesolver": (spaced("..1*#\n..12#\n11.1#\n#1.1#"), "minesolver", NO_TOTAL),
    "exercism": ("   * \n     \n    *\n*    ", "exercism", LAYOUT),
    "exercism framed": ("+-----+\n|   * |\n|     |\n|    *|\n|*    |\n+-----+", "exercism", LAYOUT),
    "exercism answer": ("  1*1\n  122\n11 1*\n*1 11", "layout", LAYOUT),
    "numbers": ("001*1\n00122\n1101*\n*1011", "layout", LAYOUT),
    "dots": ("001F.\n0012.\n1101.\n.101.", "dots", NO_TOTAL),
    "dashes": ("..1F-\n..12-\n11.1-\n-1.1-", "dashes", NO_TOTAL),
    "stars": ("001F*\n0012*\n1101*\n*101*", "stars", NO_TOTAL),
    "brackets": (
        "\n".join(f"[{row}]" for row in spaced("001F?\n0012?\n1101?\n?101?", "][").split()),
        "text",
        NO_TOTAL,
    ),
    "uva": ("4 5\n...*.\n.....\n....*\n*....\n0 0", "text", LAYOUT),
    "forum": ("  1F#\n  12#\n11 1#\n#1 1#", "forum", NO_TOTAL),
    "commas": (spaced("001F?\n0012?\n1101?\n?101?", ","), "text", NO_TOTAL),
    "semicolons": (spaced("001F?\n0012?\n1101?\n?101?", ";"), "text", NO_TOTAL),
    "tabs": (spaced("001F?\n0012?\n1101?\n?101?", "\t"), "text", NO_TOTAL),
    "empty zeros": (",,1,?,?\n,,1,2,?\n1,1,,1,?\n?,1,,1,?", "reddit", NO_FLAG),
    "empty covered": ("0,0,1,F,\n0,0,1,2,\n1,1,0,1,\n,1,0,1,", "spreadsheet", NO_TOTAL),
    "ones for mines": (spaced("00010\n00000\n00001\n10000", ","), "layout", LAYOUT),
    "discord": (DISCORD, "discord", BOARD),
    "discord spaced": (
        DISCORD.replace("||:", " || :").replace(":||", ": ||").replace("boom", "bomb"),
        "discord",
        BOARD,
    ),
    "discord keycaps": (
        keycaps("001||💣||||1||\n0012||2||\n1101||💣||\n||💣||101||1||"),
        "discord",
        BOARD,
    ),
    "rawvf": (
        "Width: 5\nHeight: 4\nMines: 3\nBoard:\n000*0\n00000\n0000*\n*0000\nEvents:\n"
        "0.000 lc 1 1 (8 8)\n0.050 lr 1 1 (8 8)",
        "rawvf",
        BOARD,
    ),
}


def random_board(rng, most=14):
    height, width = rng.integers(1, most + 1, 2)
    mines = rng.random((height, width)) < rng.choice([0.05, 0.2, 0.6])
    start = (int(rng.integers(height)), int(rng.integers(width)))
    mines[start] = False
    return Board(mines, start)


def numbers_of(board):
    """Counted cell by cell, to be independent of the readers."""
    return np.array(
        [
            [
                board.mines[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2].sum()
                for c in range(board.width)
            ]
            for r in range(board.height)
        ]
    )
