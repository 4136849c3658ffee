"""`sapper bench`: its tables, JSON, CSV, plots and refusals."""

import csv
import json
import sys

import pytest
from cli_support import refusal, run

import sapper
from sapper.arena.reports import _plot

SPEC = "10x6/11"
BENCH = ["bench", SPEC, "-p", "safest", "--games", 200, "--seed", 1]


def expected(player="safest", **options):
    return sapper.bench(SPEC, player, games=200, seed=1, **options)


@pytest.mark.parametrize("columns", [None, 80])
def test_the_table_has_the_result_and_the_rule(columns):
    result = run(*BENCH, "-g", "modified", "--start", "2,7", columns=columns)
    report = expected(generator="opening", start=(2, 7))
    low, high = report.interval
    row = f"{SPEC} safest 200 {report.wins} {report.win_rate:.2%} {low:.2%} to {high:.2%}"
    assert " ".join(result.out.splitlines()[1].split()[:-1]) == row
    assert f"generator opening, start 2,7, seed 1, Sapper {sapper.__version__}" in result.out


def test_json_holds_what_repeats_the_run():
    found = json.loads(run("bench", SPEC, "-p", "tank", "--difficulty", "medium", "--json").out)
    names = ["spec", "player", "generator", "start", "games", "seed", "method", "difficulty"]
    report = sapper.bench(**{name: found[name] for name in names})
    assert (found["fingerprint"], found["decided"]) == (report.fingerprint, report.decided)
    assert (found["wins"], found["win_rate"], found["interval"][1]) == (1000, 1, 1)


def test_later_players_are_compared_with_the_first():
    arguments = [*BENCH, "-p", "simple", "-p", "safest"]
    weaker, same = json.loads(run(*arguments, "--json").out)["comparisons"]
    comparison = sapper.compare(SPEC, "safest", "simple", games=200, seed=1)
    assert weaker["difference"] == comparison.difference < 0 == same["difference"]
    assert weaker["interval"] == list(comparison.interval)
    out = run(*arguments).out
    assert f"Difference {100 * comparison.difference:+.2f} points" in out
    assert "safest is stronger" in out and "Too close to call" in out


def test_csv_has_a_row_for_each_game(tmp_path):
    printed = run(*BENCH, "--start", "random", "--csv").out
    assert "Win rate" in run(*BENCH, "--start", "random", "--csv", tmp_path / "games.csv").out
    assert printed == (tmp_path / "games.csv").read_text()
    rows = list(csv.DictReader(printed.splitlines()))
    assert [int(row["game"]) for row in rows] == list(range(200))
    assert sum(row["outcome"] == "win" for row in rows) == expected(start="random").wins
    start = int(rows[0]["start_row"]), int(rows[0]["start_column"])
    first = sapper.solve(sapper.generate(SPEC, start=start, seed=1), "safest")
    assert (rows[0]["outcome"] == "win", int(rows[0]["guesses"])) == (first.won, first.guesses)


@pytest.fixture
def folder(tmp_path):
    boards = [sapper.generate(SPEC, "opening", seed=seed) for seed in range(5)]
    (tmp_path / "world_10.txt").write_text(sapper.dumps(boards[1], "uci"))
    (tmp_path / "world_9.txt").write_text(str(boards[0]))
    (tmp_path / "z.txt").write_text("\n\n".join(map(str, boards[2:])))
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "README.md").write_text("My boards")
    return tmp_path, boards


def test_a_folder_is_played_in_natural_order(folder):
    path, boards = folder
    found = json.loads(run("bench", path, "-p", "safest", "--json").out)
    assert (found["games"], found["spec"], found["start"]) == (5, SPEC, None)
    assert found["fingerprint"] == sapper.bench(boards, "safest").fingerprint
    rows = csv.DictReader(run("bench", path, "-p", "safest", "-n", 3, "--csv").out.splitlines())
    assert [row["file"] for row in rows] == ["world_9.txt", "world_10.txt", "z.txt"]


def test_a_pack_can_be_piped_in(folder):
    pack = (folder[0] / "z.txt").read_text()
    assert json.loads(run("bench", "-", "-p", "safest", "--json", stdin=pack).out)["games"] == 3


@pytest.mark.parametrize("text", ["3x1/1\n1??", "3x2/1\n.*.\n..", "", "2x1/2\n**"])
def test_a_bad_file_in_a_folder_is_named(folder, text):
    (folder[0] / "zz.txt").write_text(text)
    assert "zz.txt" in refusal("bench", folder[0])


def test_names_stay_text(tmp_path):
    (tmp_path / "=cmd()\x1b[2J.txt").write_text(str(sapper.generate(SPEC, seed=1)))
    (row,) = csv.DictReader(run("bench", tmp_path, "-p", "safest", "--csv").out.splitlines())
    assert row["file"] == r"'=cmd()\x1b[2J.txt"
    (tmp_path / ".bot.py").write_text(r"def choose(_): raise OSError('\x1b[2J[red]')")
    out = run("bench", SPEC, "-p", f"{tmp_path}/.bot.py:choose", "-n", 1, columns=80).out
    assert r"OSError: \x1b[2J[red]" in out


def test_plots_show_each_rate_with_its_interval(tmp_path):
    specs, players = ["10x6/12", "10x6/6"], ["simple", "safest"]
    rows = [[sapper.bench(spec, each, games=50, seed=1) for each in players] for spec in specs]
    (axes,) = _plot.figure(rows, "").axes
    assert [text.get_text() for text in axes.figure.legends[0].get_texts()] == [
        f"10x6, {name}" for name in players
    ]
    line, _, (bars,) = axes.containers[1]
    assert list(line.get_xdata()) == [10, 20]
    assert list(line.get_ydata()) == [100 * row[1].win_rate for row in reversed(rows)]
    assert bars.get_segments()[1][:, 1] / 100 == pytest.approx(rows[0][1].interval)
    assert run(*BENCH, "--plot", tmp_path / "rates.png").status == 0
    assert (tmp_path / "rates.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("module", "option", "extra"),
    [("matplotlib", "--plot=a.png", "plot"), ("distributed", "--scheduler=127.0.0.1:0", "cluster")],
)
def test_a_missing_extra_is_named(monkeypatch, module, option, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert f"pip install '.[{extra}]'" in refusal(*BENCH, option, status=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["expret"], "not a folder, a file, or a size"),
        (["3x3/10"], "too many mines"),
        (["empty"], "no board"),
        (["course", "expert"], "its own boards"),
        (["course", "--start", "0,0"], "its own boards"),
        (["board.txt", "-g", "opening"], "as they are"),
        ([SPEC, "-p", "nobody"], "unknown player"),
        ([SPEC, "-p", "missing.py:choose"], "no file"),
        ([SPEC, "--start", "-1,0"], "off the board"),
        ([SPEC, "--timeout", "nan"], "timeout"),
        ([SPEC, "--csv", "--json"], "need a file"),
        ([SPEC, "--csv", "nowhere/a.csv"], "nowhere"),
        ([SPEC, "--plot", "a.doc"], "png, svg, pdf"),
        ([SPEC, "--plot", "nowhere/a.png"], "folder that exists"),
        ([SPEC, "--checkpoint", "nowhere/a"], "nowhere"),
        ([SPEC, "--checkpoint", "board.txt"], "not a checkpoint"),
        ([SPEC, "--save-losses", "board.txt"], "not a folder"),
    ],
)
def test_refusals(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "board.txt").write_text(str(sapper.generate(SPEC, seed=1)))
    assert cause in refusal("bench", *arguments)


def test_a_file_with_a_view_and_its_layout_is_played(tmp_path):
    (tmp_path / "saved.mine").write_text("5x4x3\n001Mh\n0012h\n1101m\nm101h\n")
    report = json.loads(run("bench", tmp_path, "-p", "safest", "--json").out)
    assert (report["spec"], report["games"]) == ("5x4/3", 1)


def test_the_wrong_source_of_boards_says_what_is_wanted(tmp_path):
    (tmp_path / "expert").mkdir()
    assert "there is no board" in refusal("bench", tmp_path)
    with pytest.raises(sapper.InvalidSpec, match="once for each size"):
        sapper.bench(["beginner", "expert"])
