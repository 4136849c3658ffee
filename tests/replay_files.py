"""One game, written out by hand in every version of every format of replay."""

import math
import re
import struct
from functools import partial

import numpy as np

import sapper

ROWS = ["...*.", ".....", "....*", "*...."]
MINES = [(x, y) for y, row in enumerate(ROWS) for x, cell in enumerate(row) if cell == "*"]
BBBV = 4
PLAYER = "Ana Núñez"
SECRET = b"s3cret-t0ken"
CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}
# The name, the milliseconds, x and y. It opens, flags twice, chords by both buttons, and opens.
EVENTS = [
    ("lc", 0, 8, 8),
    ("lr", 0, 8, 8),
    ("mv", 100, 11, 4),
    ("rc", 500, 56, 4),
    ("rr", 550, 56, 4),
    ("rc", 900, 72, 34),
    ("lc", 950, 72, 34),
    ("lr", 1200, 56, 22),
    ("rr", 1250, 56, 22),
    ("mc", 1300, 56, 22),
    ("mr", 1350, 56, 22),
    ("lc", 2000, 72, 52),
    ("lr", 2070, 72, 52),
]
ACTIONS = "o0,0@0.0 f0,3@0.5 f2,4@0.9 c1,3@1.2 c1,3@1.35 o3,4@2.07"
BOARD = sapper.Board.parse("5x4/3 start 0,0\n" + "\n".join(ROWS))
PATH = 5 + 45 + 34 + 20 + 34
TIME = EVENTS[-1][1]


def pairs(first=0):
    return bytes(first + part for mine in MINES for part in mine)


def counted(text):
    return bytes([len(text)]) + text


def avf(events=EVENTS, version=52):
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}
    data = bytes([version, 9, 9, 9, 9, 6, 4, 3, 0, 3, *(n + 1 for x, y in MINES for n in (y, x))])
    data += b"[x\x7f\x05[3|W5H4M3|1.1.2024.10:00:00:0|1.10:00:02:0|B%dT3,07]\x09\x08\x07" % BBBV
    for name, time, x, y in events:
        seconds, hundredths = time // 1000 + 1, time % 1000 // 10
        data += bytes([codes[name], x >> 8, seconds & 255, x & 255, hundredths, y >> 8, 0, y & 255])
    trailer = b"\rRealTime: 2.07\rSkin: 3.1\r%s\rArbiter. Copyright" % PLAYER.encode()
    return data + bytes(8) + b"cs=" + b"\r" * 16 + trailer


def rmv(version, events=EVENTS, flags=(), end=16, mode=0):
    body, last = b"\0\1\2\3\4", events[0]
    for name, time, x, y in events[1:]:
        if version == 2 and name == "mv":
            body += bytes([28, time - last[1], (x - last[2]) % 16 << 4 | (y - last[3]) % 16])
        else:
            place = (x + 12, y + 56) if version == 1 else (x, y)
            body += bytes([CODES[name]]) + time.to_bytes(3) + struct.pack(">Bhh", 0, *place)
        body += b"\x09\0\0"
        last = name, time, x, y
    body += bytes([end]) + TIME.to_bytes(3)
    sections = [
        b"Vienna",
        b"\0\4" + b"".join(map(counted, [PLAYER.encode(), b"ana", b"", SECRET])),
        bytes([0, 0, 0, 0, 5, 4, 0, 3]) + pairs(),
        bytes([0, len(flags) // 2, *flags]) if flags else b"",
        bytes([0, 0, mode, 3, 1] if version == 1 else [0, 0, mode, 3, BBBV, 0, 16]),
    ]
    sections = [b"\n3BV:4#\n", *sections] if version == 1 else [*sections, b"\0\0"]
    sizes = struct.pack(">6HIH", *map(len, sections), len(body), 4)
    return (
        b"*rmv\0"
        + bytes([version])
        + bytes(2 + 2 * version)
        + sizes
        + b"".join(sections)
        + body
        + b"sum!"
    )


def evf(version, events=EVENTS, summary=0x80, mode=0):
    codes = CODES | {"pf": 8, "cc": 9, "l": 10, "r": 11, "m": 12}
    data = bytes([version, summary, *[0] * (version >= 3)])
    data += struct.pack(">BBHBHH", 4, 5, 3, 16, mode, BBBV) + TIME.to_bytes(3 + (version == 4))
    names = [b"Meta", PLAYER.encode(), SECRET, b"ana"]
    mines = np.packbits(BOARD.mines).tobytes()
    if version < 4:
        names += [b"1", b"2", b"ES", *[SECRET] * (version >= 2)]
        data += b"\0".join(names) + b"\0" + mines
        for name, time, x, y in events:  # The clock started before the game's.
            data += bytes([codes[name]]) + (time + 80).to_bytes(3) + struct.pack(">HH", x, y)
        return data + (b"\0" + bytes(32) if version else b"\xff")
    names[1:1] = [b"converter", b"utf-8"] if summary & 8 else []
    data += b"ES" + bytes(16) + b"\0".join(names) + b"\0\0" + counted(SECRET) + mines + b"\0\1a\0"
    last = 0, 0, 0
    for name, time, x, y in events:
        wait = time - last[0]
        if wait > 255:  # Spent in a pause, a state, a cell's look and two statistics.
            data += b"\xff" + (wait - 4).to_bytes(2) + b"\x51\1" + b"\x64\1\0\0"
            data += b"\xc8\1\x27\x10" + bytes(8) + b"\xc9\1\x27\x10words\0"
            wait = 0
        data += struct.pack(">BBhh", codes[name], wait, x - last[1], y - last[2])
        last = time, x, y
    return data + b"\0\0\4sum!"


def samples():
    """The time, the place, and whether the left, middle and right buttons are held."""
    held = {"l": 0, "m": 0, "r": 0}
    for name, time, x, y in EVENTS:
        if name != "mv":
            held[name[0]] = int(name[1] == "c")
        yield time, x, y, *held.values()


def mvf(digit, key=4321, mode=1):
    a, b = key**0.5, (key + 1000) ** 0.5
    c, d = (a + 1000) ** 0.5, (b + 1000) ** 0.5
    values = [math.cos(c + 1000), math.sin(b**0.5), math.cos(c), math.sin(a**0.5 + 1000)]
    size = 6 if digit in "67" else 5
    digits = "".join(f"{abs(v):.8f}"[2:] for v in [*values, math.cos(d), math.sin(d)][:size])
    order = [j for wanted in "0123456789" for j in range(8 * size) if digits[j] == wanted]
    start = (b"\x11Minesweeper Clone\t2004-200" + digit.encode()).ljust(71 if size == 6 else 74)
    data = (start if digit != "0" else bytes(7)) + bytes([1, 2, 7, 215, 10, 0, 0, 4, mode])
    data += TIME.to_bytes(3) if size == 6 else struct.pack(">HB5H", 2, 7, BBBV, BBBV, 2, 2, 2)
    data += bytes([0, 5, 4, 0, 3]) + pairs(1) + counted(PLAYER.encode())
    data += key.to_bytes(2) + len(EVENTS).to_bytes(3)
    for time, x, y, left, middle, right in samples():
        word = right | middle << 1 | left << 2
        if size == 5:
            word |= y << 3 | x << 12 | time % 1000 // 10 << 21 | time // 1000 << 28
        else:
            word |= y + 32 << 3 | x + 32 << 14 | time << 25
        data += sum((word >> n & 1) << j for n, j in enumerate(order)).to_bytes(size, "little")
    return data + b"sum!"


def early_mvf(trailer):
    data = bytes([5, 4, 0, 3]) + pairs() + b"\0\0"
    for time, x, y, left, middle, right in list(samples())[:-1]:
        held = left | middle << 1 | right << 2
        data += struct.pack(">BBBHHB", time // 1000, time % 1000 // 10, held, x, y, 0)
    name = PLAYER.encode().ljust(100)
    return data + b"\0\2\7" + {125: name + b"#" * 22, 113: name + b"1" * 10, 13: b"1" * 10}[trailer]


def rawvf(events=EVENTS, header=""):
    lines = [f"{time / 1000:.3f} {name} ({x} {y})" for name, time, x, y in events]
    rows = [row.replace(".", "0") for row in ROWS]
    start = f"Player: {PLAYER}\nToken: {SECRET.decode()}\nWidth: 5\nHeight: 4\n{header}\nBoard:"
    return "\n".join([start, *rows, "Events:", *lines]).encode()


def as_a_viewer_reads(text):
    """RAWVF as the viewers take it: with no size of a cell, and without its last line break."""
    return re.sub("SquareSize:.*", "", text[:-1]).encode()


# By the format's name and then the version's.
FILES = {
    "avf 0.52": avf,
    **{f"rmv {version}": partial(rmv, version) for version in (1, 2)},
    **{f"evf {version}": partial(evf, version) for version in range(5)},
    "evf 4 converted": partial(evf, 4, summary=0x88),
    **{f"mvf {digit}": partial(mvf, digit) for digit in "56780"},
    **{f"mvf early {trailer}": partial(early_mvf, trailer) for trailer in (125, 113, 13)},
    "rawvf 6": partial(rawvf, header="Time: 2.07"),
}
