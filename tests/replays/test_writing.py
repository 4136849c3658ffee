"""Writing a replay as RAWVF and as Sapper's JSON."""

import io
import json
import pickle
import random
import warnings
from pathlib import Path

import pytest
import replay_files as files

import sapper
from sapper import Action, Replay
from sapper.formats import LossWarning
from sapper.replay import Track

VERSION_1 = Path(__file__).with_name("version-1.json")


def written_and_read(replay, format):
    return sapper.load_replay(sapper.dumps(replay, format).encode())


def random_game(seed):
    chance, game = random.Random(seed), sapper.Game("9x6/5", seed=seed)
    while game.status == "playing" and (len(game.history) < 40 or game.board is None):
        kind = chance.choice(["flag", "flag", "chord", "chord", "open"])
        game.play(Action(kind, (chance.randrange(6), chance.randrange(9)), len(game.history) / 4))
    return game


def test_a_game_of_ours_ends_the_same_by_the_rules_of_rawvf():
    lifted = 0
    for seed in range(60):
        game = random_game(seed)
        assert written_and_read(game.replay, "json") == game.replay
        with warnings.catch_warnings(record=True) as losses:
            warnings.simplefilter("always")
            again = written_and_read(game.replay, "rawvf")
        assert (again.board, again.result) == (game.board, game.replay.result)
        assert again.statistics.time == game.replay.statistics.time
        assert again.result == "lost" or again.position_after(len(again.actions)) == game.position
        assert (len(again.actions) > len(game.history)) == bool(losses)
        lifted += bool(losses)
    assert 5 < lifted < 55


@pytest.mark.parametrize("format", ["json", "rawvf"])
def test_a_recorded_game_keeps_its_pointer_and_its_stray_clicks(format):
    early = [("rc", 0, 0, 48), ("rr", 0, 0, 48), ("lc", 0, 900, 0), ("lr", 0, 900, 0)]
    replay = sapper.load_replay(files.avf(early + files.EVENTS))
    again = written_and_read(replay, format)
    assert (again.actions, again.statistics) == (replay.actions, replay.statistics)
    assert (again.player, again.stray_clicks) == (files.PLAYER, (1, 0, 0))


def test_rawvf_is_written_as_viewers_expect_it():
    replay = Replay(
        files.BOARD, [Action("open", (0, 1), 5), Action("flag", (2, 4), 6.5)], player="A\nB"
    )
    assert sapper.dumps(replay, "rawvf") == (
        "RawVF_Version: Rev6\nProgram: Sapper\nPlayer: A\\nB\nLevel: Custom\nWidth: 5\nHeight: 4\n"
        "Mines: 3\nSquareSize: 16\nMarks: Off\nTime: 1.500\nBBBV: 4\n"
        "Board:\n000*0\n00000\n0000*\n*0000\nEvents:\n"
        "0.000 lc 2 1 (24 8)\n0.000 lr 2 1 (24 8)\n1.500 rc 5 3 (72 40)\n1.500 rr 5 3 (72 40)\n"
    )


@pytest.mark.parametrize("size", [5, 8, 24, 54])
def test_rawvf_has_cells_of_16_pixels_whatever_the_replay_had(size):
    # Each click is on the last pixel of its cell, which rounding up would carry into the next.
    events = [
        (name, time, *((n // 16 + 1) * size - 1 for n in place))
        for name, time, *place in files.EVENTS
    ]
    replay = sapper.load_replay(files.rawvf(events, f"SquareSize: {size}"))
    with warnings.catch_warnings(record=True) as losses:
        warnings.simplefilter("always")
        text = sapper.dumps(replay, "rawvf")
    again = sapper.load_replay(files.as_a_viewer_reads(text))
    assert (again.actions, again.result) == (replay.actions, "won")
    assert again.statistics.path == pytest.approx(replay.statistics.path)
    assert len(losses) == (size != 8)


def saved(replay, format):
    sapper.formats.dump_all([replay], file := io.BytesIO(), format)
    return file.getvalue()


def test_a_file_ends_with_one_newline():
    replay = sapper.load_replay(files.avf())
    assert saved(replay, "rawvf") == sapper.dumps(replay, "rawvf").encode()
    assert saved(replay, "rawvf").endswith(b")\n")


@pytest.mark.parametrize(
    "kind", ["avf 0.52", "rmv 1", "evf 3", "mvf 5", "mvf early 125", "rawvf 6"]
)
@pytest.mark.parametrize("name", ["扫雷高手 甲".encode("gbk"), "Jürgen Böhm".encode("cp1252")])
def test_a_conversion_keeps_the_bytes_of_a_name(kind, name):
    replay = sapper.load_replay(files.FILES[kind]().replace(files.PLAYER.encode(), name.ljust(11)))
    assert replay.player == name.decode(errors="replace")
    for format in "json", "rawvf", "rawvf", "json":
        replay = pickle.loads(pickle.dumps(sapper.load_replay(saved(replay, format))))
    assert b"\nPlayer: " + name + b"\n" in saved(replay, "rawvf")
    with pytest.warns(LossWarning, match="not UTF-8"):
        assert f"Player: {replay.player}\n" in sapper.dumps(replay, "rawvf")


def test_a_name_in_bytes_stays_on_its_line_and_can_be_corrected():
    replay = sapper.load_replay(files.evf(3).replace(b"Ana", b"\xff\n\x1b"))
    assert b"Player: \xff\\n\\x1b N" in saved(replay, "rawvf")
    corrected = json.loads(saved(replay, "json")) | {"player": "Ana"}
    assert b"Player: Ana\n" in saved(sapper.load_replay(json.dumps(corrected)), "rawvf")


def test_what_a_format_loses_is_said():
    replay = Replay(files.BOARD, sapper.fewest_clicks(files.BOARD))
    with pytest.warns(LossWarning, match="half a second apart"):
        assert written_and_read(replay, "rawvf").statistics.time == 1.5
    with pytest.warns(LossWarning, match="holds no moves"):
        assert sapper.dumps(replay, "text") == str(replay.board)


def test_a_game_that_began_in_a_position_goes_into_json_alone():
    game = sapper.Game.from_position(sapper.Position.parse("5x1/2\nF1???"), seed=1)
    game.open((0, 4))
    assert written_and_read(game.replay, "json") == game.replay
    with pytest.raises(sapper.FormatError, match="began in a position"):
        sapper.dumps(game.replay, "rawvf")


def test_version_1_opens():
    assert sapper.load_replay(VERSION_1) == sapper.load_replay(files.avf())
    assert sapper.load(VERSION_1) == files.BOARD


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "stored in version 3"),
        ({"actions": None}, 'list of "actions"'),
        ({"actions": ["x"]}, "not a move"),
        ({"actions": ["o0,3", "o0,0"]}, "over before o0,0"),
        ({"stray_clicks": [1]}, "three counts"),
        ({"mode": None}, "must be text"),
        ({"player_bytes": "f"}, "hexadecimal"),
        ({"player": 5}, "must be text"),
        ({"track": {"cell_size": 16, "samples": [[1, 2]]}}, "three whole numbers"),
        ({"first_position": "8????\n?????\n?????\n?????"}, "does not fit"),
    ],
)
def test_bad_json(change, cause):
    with pytest.raises(sapper.FormatError, match=cause):
        sapper.load_replay(json.dumps(json.loads(VERSION_1.read_text()) | change).encode())


@pytest.mark.parametrize("format", ["rawvf", "json"])
def test_the_text_that_is_written_loads_as_it_is(format):
    replay = sapper.load_replay(files.avf())
    assert sapper.load_replay(sapper.dumps(replay, format)).statistics == replay.statistics


def test_a_resting_pointer_does_not_change_the_path():
    samples = [(time, time * time % 97, time * 7 % 61) for time in range(300)]
    assert Track(samples).length == Track(sorted(samples + samples[::3])).length
