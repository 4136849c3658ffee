"""Reading replay files: every version, the mouse's rules, and damage."""

import io
import json
import random

import pytest
import replay_files as files
from replay_files import FILES

import sapper


def moves(replay):
    return " ".join(map(str, replay.actions))


def scripted(script):
    """Events a second apart, from words such as `lc0,3`, or `rr-` for off the board."""
    for second, word in enumerate(script.split()):
        name, cell = word.rstrip("0123456789,-"), word.lstrip("abcdefghijklmnopqrstuvwxyz")
        row, column = (4, 5) if cell == "-" else map(int, cell.split(","))
        yield name, 1000 * second, 16 * column + 8, 16 * row + 8


def untimed(replay):
    return " ".join(str(action).partition("@")[0] for action in replay.actions)


@pytest.mark.parametrize("name", FILES)
def test_every_version_is_told_by_its_content_and_gives_the_same_game(name):
    reading = sapper.formats.read(FILES[name]())
    replay = reading.replay
    assert (reading.format, reading.value) == (name.split()[0], files.BOARD)
    assert (replay.board, moves(replay), replay.won) == (files.BOARD, files.ACTIONS, True)
    assert replay.player == (None if name.endswith("early 13") else files.PLAYER)
    assert (replay.statistics.time, replay.statistics.path) == (2.07, files.PATH)
    assert files.SECRET.decode() not in sapper.dumps(replay, "json") + reading.note


def test_a_replay_loads_from_any_source(tmp_path):
    (path := tmp_path / "misnamed.avf").write_bytes(data := files.rmv(2))
    sources = [path, str(path), data, bytearray(data), io.BytesIO(data)]
    assert len(set(map(sapper.load_replay, sources))) == 1
    assert sapper.load(path) == sapper.loads(data, "rmv") == files.BOARD


@pytest.mark.parametrize(
    ("script", "header", "expected", "strays"),
    [
        ("lc0,4 lr0,0", "", "o0,0", (0, 0, 0)),  # The release counts, not the press.
        ("lr0,0", "", "", (0, 0, 0)),
        ("lc0,0 lr- rc- rr- mc- mr-", "", "", (1, 1, 1)),
        ("lc0,0 rc0,0 rr0,1 lr0,2", "", "c0,1", (0, 0, 0)),
        ("sc0,0 lr0,0 lc0,0 lr0,0", "", "c0,0 o0,0", (0, 0, 0)),
        ("lc0,0 lr0,0 rc0,1 rr0,4", "", "o0,0 f0,1", (0, 0, 0)),  # A wasted right click,
        ("lc0,0 lr0,0 rc0,1 lc0,1 lr0,2 rr0,2", "", "o0,0 c0,2", (0, 0, 0)),  # unless it chords.
        ("rc0,3 rr0,3 " * 3, "", "f0,3 f0,3 f0,3", (0, 0, 0)),
        ("rc0,3 rr0,3 " * 4, "Marks: On", "f0,3 f0,3 f0,3", (0, 1, 0)),
        ("mt- " + "rc0,3 rr0,3 " * 3, "", "f0,3 f0,3", (0, 1, 0)),
        ("lc0,3 lr0,3 lc0,0 lr0,0", "", "o0,3", (0, 0, 0)),  # Nothing counts after the end.
    ],
)
def test_the_rules_of_the_mouse(script, header, expected, strays):
    events = [*scripted(script), ("mc", 99_000, 0, 48), ("mr", 99_000, 0, 48)]
    replay = sapper.load_replay(files.rawvf(events, header))
    assert (untimed(replay).removesuffix("c3,0").strip(), replay.stray_clicks) == (expected, strays)


def test_what_only_some_programs_record():
    changes = scripted("pf0,3 l0,0 l0,0 r2,4 r2,4 cc1,3 l1,3 r1,3 m1,3 m1,3 lc1,3 cc1,3 rr1,3")
    assert untimed(sapper.load_replay(files.evf(3, changes, 0))) == "f0,3 o0,0 f2,4" + " c1,3" * 3
    assert untimed(sapper.load_replay(files.rmv(1, flags=(0, 3)))).startswith("f3,0 o0,0 ")
    late_release = list(scripted("lc0,0 lr0,0 lc0,2 rc0,2 rr0,2 lr0,4"))
    assert untimed(sapper.load_replay(files.avf(late_release))) == "o0,0 c0,2"
    assert untimed(sapper.load_replay(files.avf(late_release, 44))) == "o0,0 c0,2 o0,4"


def test_a_zero_stops_at_a_flag():
    replay = sapper.load_replay(files.rawvf(scripted("rc1,0 rr1,0 lc0,0 lr0,0")))
    assert str(replay.position_after(2)).splitlines()[1:3] == ["001??", "F012?"]


def test_rawvf_as_other_programs_spell_it():
    text = files.rawvf(header="squaresize: 32\nQUESTIONMARKS: off").decode().partition("Events:")[0]
    text += "-0,5 start\n-0,1 LC 1 1 (20 20) (l)\n1,0 lr (20 20)\nnumber0 1 1\n1.5 sx 40\n"
    replay = sapper.load_replay(f"{text}2 lc (100 9)\n2.25 lr (100 9)\n2.25 boom".encode("utf-16"))
    assert (moves(replay), replay.result) == ("o0,0@0.0 o0,3@1.25", "lost")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"5x1/1\n..*..", "board with no moves"),
        (files.rawvf([]), "board with no moves"),
        (b"\x07\x00\x99" * 9, "not text nor a known kind of replay"),
        (files.rawvf(header="Level: Marathon"), "several boards"),
        (files.rawvf() + b"\n" + files.rawvf(), "several boards"),
        (files.rawvf(header="Mode: cheat"), "cheat mode"),
        (files.evf(3, mode=12), "mode 12"),
        (files.rawvf(header="Mines: 4"), "says 4 mines"),
        (files.rawvf(header="SquareSize: 0"), "no size"),
        (files.rawvf()[:-3], "line 24 is cut off"),
        (files.rawvf().replace(b"0.900 rc", b"0.900 rx"), "line 17 is cut off or damaged"),
        (files.rawvf().replace(b"0.900", b"9.900"), "clock runs back by 8.95 s"),
        (files.rmv(1, end=15), "says that the game was lost"),
        (files.rmv(2).replace(b"\0\2", b"\0\3", 1), "version is 3"),
        (files.rmv(2).replace(b"\x0bAna", b"\x1cAna"), "no room for the player"),
        (files.evf(4, files.EVENTS[:-1]), "says that the game was won"),
        (files.avf().replace(b"B4T", b"B5T"), "3BV of 5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(sapper.FormatError, match=cause):
        sapper.load_replay(data)


def test_the_suffix_names_the_format_of_a_file_too_short_to_show_it(tmp_path):
    (path := tmp_path / "game.AVF").write_bytes(files.avf()[:12])
    with pytest.raises(
        sapper.FormatError, match=r"AVF replay .* cut off after 12 bytes, in the mines"
    ):
        sapper.load_replay(path)


def test_a_huge_file_is_refused():
    with pytest.raises(sapper.FormatError, match="limit of 32 MiB"):
        sapper.load_replay(files.rmv(1) + bytes(32 << 20))


@pytest.mark.parametrize("name", FILES)
def test_a_cut_off_file_is_refused_unless_the_whole_game_is_there(name):
    data, refused = FILES[name](), 0
    for length in range(len(data) - 1, 0, -2):
        try:
            assert moves(sapper.load_replay(data[:length], name.split()[0])) == files.ACTIONS
        except sapper.FormatError:
            refused += 1
    assert refused > 0.4 * len(data)


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 5])):
        at = chance.randrange(len(data))
        new = chance.choice(
            [chance.randbytes(1), b"\0", b"\xff", b"9" * chance.choice([1, 30]), b""]
        )
        data[at : at + chance.choice([0, 1, 1, 1])] = new
    return bytes(data)


@pytest.mark.parametrize("name", [*FILES, "json 1"])
def test_a_damaged_file_gives_a_replay_or_a_format_error_and_never_the_secret(name):
    sound = FILES.get(name, files.avf)()
    if name == "json 1":
        sound = sapper.dumps(sapper.load_replay(sound), "json").encode()
    chance, refused = random.Random(name), 0
    for attempt in range(120):
        try:
            replay = sapper.load_replay(
                mutated(sound, chance), (attempt % 2 and name.split()[0]) or None
            )
            shown = json.dumps(
                [replay.player, replay.program, vars(replay.statistics)], allow_nan=False
            )
        except sapper.FormatError as error:
            shown, refused = str(error), refused + 1
        assert "t0ken" not in shown
    assert 0 < refused < 120


def test_a_binary_file_opened_as_text_names_the_cause(tmp_path):
    path = tmp_path / "game.avf"
    path.write_bytes(files.avf() + b"\xff")
    with path.open(encoding="utf-8") as file, pytest.raises(sapper.FormatError, match='"rb"'):
        sapper.load_replay(file)
