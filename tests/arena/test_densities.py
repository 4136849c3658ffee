"""Sizes with a density, ranges of them, their curves, and the boards that logic alone clears."""

import csv
import json

import numpy as np
import pytest
from cli_support import refusal, run

import sapper
from sapper import Spec
from sapper.arena import bench_many
from sapper.arena.reports import _plot


@pytest.mark.parametrize(
    ("text", "spec"),
    [
        ("30x16/20%", "30x16/96"),
        (" 30 X 16 / 20.625 % ", "30x16/99"),
        ("9x9/12%", "9x9/10"),
        ("10x5/5%", "10x5/3"),
        ("25x20/2.3%", "25x20/12"),
        ("3x2/0%", "3x2/0"),
        ("3x2/100%", "3x2/6"),
    ],
)
def test_a_density_is_rounded_to_the_nearest_mine(text, spec):
    assert Spec.parse(text) == Spec.parse(spec)


@pytest.mark.parametrize(
    "text", ["9x9/100.1%", "9x9/-5%", "9x9/%", "9x9/5%%", "9x9/5%1", "9x9/1,5%"]
)
def test_a_bad_density_is_refused(text):
    with pytest.raises(sapper.InvalidSpec, match="%"):
        Spec.parse(text)


def test_a_density_in_a_title_is_not_read_as_the_total():
    assert sapper.loads("My game 5x3/2% here\n01???\n01???\n001??").mines is None


@pytest.mark.parametrize("command", ["generate", "solve"])
def test_the_commands_take_a_density(command):
    assert run(command, "8x5/12.5%", "--seed", 1) == run(command, "8x5/5", "--seed", 1)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("20x5/10-13%", [10, 11, 12, 13]),
        ("20x5/10%..15%:2", [10, 12, 14]),
        ("20x10/10-11%:0.5%", [20, 21, 22]),
        ("5x4/10-20%", [2, 3, 4]),
        ("5x4/10-11%", [2]),
    ],
)
def test_a_range_is_a_size_for_each_total(text, totals):
    found = json.loads(run("bench", text, "-n", 2, "-p", "simple", "--json").out)
    assert [Spec.parse(report["spec"]).mines for report in found["reports"]] == totals


@pytest.mark.parametrize("text", ["9x9/30-10%", "9x9/10-30%:0", "9x9/1-90%:0.00001", "9x9/9-101%"])
def test_a_bad_range_is_refused(text):
    assert "densit" in refusal("bench", text)


def test_bench_says_where_a_range_goes():
    with pytest.raises(sapper.InvalidSpec, match="bench_many"):
        sapper.bench("9x9/10-30%")


def test_the_plot_has_a_curve_and_a_band_for_each_size_and_player():
    players = ["simple", "safest"]
    results = bench_many(["10x5/10-30%:10", "5x4/10-30%:10"], players, games=40, seed=1)
    (axes,) = _plot.figure(results.by_boards, "").axes
    names = [text.get_text() for text in axes.figure.legends[0].get_texts()]
    sizes = ["10x5", "5x4"]
    assert names == [f"{size}, {name}" for size in sizes for name in [*players, "logic alone"]]
    curves = [container[0] for container in axes.containers]
    assert len({(curve.get_color(), curve.get_linestyle()) for curve in curves}) == 4
    last = [row[1] for row in results.by_boards[3:]]
    assert curves[3].get_xydata().tolist() == [
        [density, 100 * report.win_rate] for density, report in zip([10, 20, 30], last, strict=True)
    ]
    band = axes.collections[-2].get_paths()[0].vertices[:, 1]
    assert set(band) == {100 * end for report in last for end in report.interval}
    assert not axes.texts


def cleared_step_by_step(board):
    game = sapper.Game.from_board(board)
    game.open(board.start)
    while game.status == "playing" and (safe := sapper.analyze(game.position).safe):
        game.open(safe[0])
    return game.status == "won"


def first_covered(position):
    return tuple(np.argwhere(position.covered)[0])


@pytest.mark.parametrize(
    ("player", "options"),
    [("best", {}), ("safest", {}), ("tank", {}), ("simple", {"why": True}), (first_covered, {})],
)
def test_the_boards_that_logic_clears_are_the_same_for_every_player(player, options, tmp_path):
    boards = list(sapper.generate_many("7x5/6", 60, start=(0, 0), seed=4))
    cleared = [cleared_step_by_step(board) for board in boards]
    assert 0 < sum(cleared) < 60
    for source in "7x5/6", boards:
        rows = tmp_path / "games.csv"
        report = sapper.bench(source, player, games=60, seed=4, csv=rows, **options)
        assert (report.cleared_by_logic, report.logic_rate) == (sum(cleared), sum(cleared) / 60)
        column = [row["cleared_by_logic"] for row in csv.DictReader(rows.read_text().splitlines())]
        assert column == [str(int(each)) for each in cleared]


def test_the_share_is_shown_or_else_is_null():
    arguments = ["bench", "7x5/6", "-n", 60, "--seed", 4, "-p", "simple"]
    assert json.loads(run(*arguments, "--json").out)["logic_rate"] is None
    assert "Logic" not in run(*arguments).out
    report = json.loads(run(*arguments, "-p", "safest", "--json").out)["reports"][0]
    low, high = report["logic_interval"]
    assert low < report["logic_rate"] < high
    assert f"clears {report['logic_rate']:.2%} of" in run(*arguments, "--why").out
    assert f"{report['logic_rate']:.2%}  {low:.2%} to" in run(*arguments, "5x5/3", "--why").out
