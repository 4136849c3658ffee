"""`sapper review`, and replays in the other commands."""

import csv
import json
import re
from unittest import mock

import pytest
import replay_files as files
from cli_support import refusal, run
from rich.cells import cell_len

import sapper

# After the opening, the player guesses with a safe cell in sight, and hits a mine.
LOST = [("lc", 0, 8, 8), ("lr", 0, 8, 8), ("lc", 3000, 72, 40), ("lr", 3500, 72, 40)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games" / "old").mkdir(parents=True)
    (tmp_path / "games" / "won.AVF").write_bytes(files.avf())
    (tmp_path / "games" / "old" / "lost.rmv").write_bytes(files.rmv(2, LOST, end=15))
    return tmp_path / "games"


def test_one_game_is_told_in_order():
    result = run("review", "games/old/lost.rmv")
    assert (result.status, result.err) == (0, "")
    lines = [" ".join(line.split()) for line in result.out.splitlines()]
    assert lines[:6] == [
        "Result: lost after 3.500 s, by Ana Núñez",
        "Board: 5x4/3, start 0,0: it could be won without a guess",
        "Guesses: 1 proven mine",
        "At 3.50 s: (2, 4) was a proven mine. (1, 4) was safe.",
        "3BV: 1 solved of 4 (1 opening, 2 islands)",
        "Clicks: 2 (2 left, 0 right, 0 double); the board can be won in 4",
    ]
    labels = ["3BV/s", "Efficiency", "Throughput", "Correctness", "RQP", "Path", "Pauses"]
    labels += ["Cells", "To see the board at any time", "Patterns", "Practise"]
    assert [line.partition(":")[0] for line in lines[6:]] == labels
    assert "3.50 s from 0.00 s: The nearest safe cell was (1, 4). " in lines[-5]


def test_one_game_as_json_from_standard_input():
    found = json.loads(run("review", "-", "--json", stdin=files.rawvf(LOST).decode()).out)
    assert (found["won"], found["lost_by"], found["needs_guess"]) == (False, "mine", False)
    assert found["statistics"]["time"] == found["guesses"][0]["time"] == 3.5
    assert (len(found["moves"]), found["pauses"][0]["safe_cell"]) == (2, [1, 4])


def test_a_folder_gives_rows_and_a_summary_and_goes_on_past_a_bad_file(folder):
    (folder / "cut.evf").write_bytes(files.evf(4)[:70])
    (folder / "notes.txt").write_text("not a replay")
    (folder / "._won.AVF").write_bytes(b"\0\5")
    result = run("review", "games", "--csv", "rows.csv")
    assert result.status == 2 and "passed over 1 file" in result.err
    assert "cut.evf: the EVF replay cannot be read: it is cut off" in result.err
    lines = [line.split() for line in result.out.splitlines()]
    assert lines[1][:6] == ["games/old/lost.rmv", "5x4/3", "lost", "no", "3.500", "1/4"]
    assert lines[5] == ["5x4/3", "2", "1", "2", "2.070", "1.93", "67%"]
    assert ["Lost", "to:", "1", "proven", "mine"] in lines
    lost, won = csv.DictReader((folder.parent / "rows.csv").read_text().splitlines())
    assert (lost["lost_by"], lost["mine"], won["time"], won["stnb"]) == ("mine", "1", "2.07", "")
    found = json.loads(run("review", "games", "--json").out)
    assert [game["won"] for game in found["games"]] == [False, True]
    assert found["summary"] == found["sizes"]["5x4/3"] and len(found["failures"]) == 1


def test_names_stay_text(folder):
    name = "=cmd()\x1b[2J[red]"
    replay = sapper.Replay(files.BOARD, [sapper.Action("open", (0, 0))], player=name)
    (folder.parent / "@\x1b.json").write_text(sapper.dumps(replay, "json"))
    assert "by =cmd()\\x1b[2J[red]" in run("review", "@\x1b.json", columns=100).out
    assert "\x1b" not in run("review", "@\x1b.json", "games").out
    row = run("review", "@\x1b.json", "--csv", "-").out.splitlines()[1]
    assert row.startswith("'@\\x1b.json,'=cmd()\\x1b")


def test_refusals(folder):
    (folder.parent / "empty").mkdir()
    (folder / "game.dat").write_bytes(files.avf())
    assert "holds no replay" in refusal("review", "empty")
    assert "cannot read none.avf" in refusal("review", "none.avf")
    assert "unknown player" in refusal("review", "games", "-p", "nobody")
    assert "would write over" in refusal("review", "--csv", "games/won.AVF", "games/old")
    assert "would write over" in refusal("review", "games/game.dat", "--csv", "games/game.dat")
    assert "would both print" in refusal("review", "games/old", "--csv", "-", "--json")
    assert (folder / "won.AVF").read_bytes() == (folder / "game.dat").read_bytes() == files.avf()


def test_other_commands_take_the_board_with_the_real_first_click(folder):
    (folder / "late.evf").write_bytes(files.evf(3, [("lc", 0, 40, 56), ("lr", 0, 40, 56)], 0))
    assert json.loads(run("solve", "games/late.evf", "--json").out)["start"] == [3, 2]
    assert run("convert", "games/late.evf", "-f", "text").out.startswith("5x4/3 start 3,2\n")
    for name in "again.rawvf", "again.json":
        assert run("convert", "games/won.AVF", "-o", name).status == 0
        assert " ".join(map(str, sapper.load_replay(name).actions)) == files.ACTIONS


@pytest.mark.parametrize("columns", [70, 80, 100, 120, 200])
def test_the_table_fits_the_terminal_and_names_what_it_leaves_out(folder, columns):
    for name in "Ana_Exp_49.25_3BV=127_3BVs=2.58_2024-05-01.avf", "扫雷" * 12 + ".avf":
        (folder / name).write_bytes(files.avf())
    lines = run("review", "games", columns=columns).out.splitlines()
    assert max(map(cell_len, lines)) <= columns
    assert len(set(map(cell_len, lines[:5]))) == 1
    assert "Ana_Exp_49" in lines[1] and "-05-01.avf" in lines[1] and "Needs a guess" in lines[0]
    left_out = "".join(lines).partition("No room")[2]
    for title in run("review", "games").out.splitlines()[0].split()[-7:]:
        assert (title in lines[0].split()) != (title in re.split("[ ,:]", left_out))
    assert ("games/Ana" in lines[1]) == (columns == 200)


def test_sizes_are_in_the_order_of_their_numbers(folder):
    for mines in 10, 9:
        board = sapper.generate(f"5x5/{mines}", seed=1)
        replay = sapper.Replay(board, [sapper.Action("open", board.start)])
        (folder / f"{mines}.json").write_text(sapper.dumps(replay, "json"))
    sizes = json.loads(run("review", "games", "--json").out)["sizes"]
    assert list(sizes) == ["5x4/3", "5x5/9", "5x5/10"]


def test_ctrl_c_shows_the_games_so_far_and_keeps_the_old_csv(folder):
    (folder.parent / "rows.csv").write_text("old")
    first = sapper.review(sapper.load_replay("games/old/lost.rmv"))
    with mock.patch("sapper.coach.review_replay", side_effect=[first, KeyboardInterrupt]):
        result = run("review", "games", "--csv", "rows.csv")
    assert result.status == 130 and "Stopped after 1 of 2 files" in result.err
    assert "lost.rmv" in result.out and (folder.parent / "rows.csv").read_text() == "old"


@pytest.mark.parametrize(("at", "count"), [(0, 0), (1, 1), (1.52, 1), (1.518, 1), (2, 2), (99, 3)])
def test_analyze_at_the_time_of_a_move_shows_the_position_before_it(folder, at, count):
    board = sapper.Board.parse("*...*.\n......")
    replay = sapper.Replay(board, map(sapper.Action.parse, ["o0,2@0", "o1,0@1.518", "o0,5@4"]))
    result = run("analyze", "-", "--at", at, "--json", stdin=sapper.dumps(replay, "json"))
    assert sapper.loads(result.out) == replay.position_after(count)


def test_analyze_at_needs_times():
    untimed = sapper.Replay(files.BOARD, [sapper.Action("open", (0, 0))])
    for each in untimed, files.BOARD:
        result = run("analyze", "-", "--at", 1, stdin=sapper.dumps(each, "json"))
        assert result.status == 2 and "--at needs a replay with the times" in result.err
    assert "number of seconds" in run("analyze", "games/won.AVF", "--at", "nan").err


def test_convert_says_when_the_moves_are_lost():
    for options in ["-f", "text"], ["-f", "json", "--start", "0,1"]:
        assert "moves are lost" in run("convert", "games/won.AVF", *options).err
    assert run("convert", "games/won.AVF", "-f", "rawvf").err == "read as a replay in AVF (won)\n"
    assert "write .rawvf or .json" in refusal("convert", "games/won.AVF", "-o", "copy.EVF")
