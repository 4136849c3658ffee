"""`sapper.probabilities` and `sapper dataset`."""

import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from cli_support import refusal, run

import sapper
from sapper.boards import Recipe
from sapper.datasets import write_dataset

SPEC = "12x7/13"
STRONG = "-p", "strong"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    file = tmp_path_factory.mktemp("data") / "train.npz"
    result = run("dataset", SPEC, "-n", 200, "-o", file, "--seed", 3, "--forced", 0.35, *STRONG)
    assert (result.status, result.out) == (0, "")
    return dict(np.load(file))


def test_each_position_is_from_real_play_and_rightly_labelled(data):
    assert (data["clues"].shape, data["forced"].sum()) == ((200, 7, 12), 70)
    assert (str(data["spec"]), int(data["seed"]), str(data["player"])) == (SPEC, 3, "strong")
    assert len({*zip(data["game"], data["move"], strict=True)}) == 200
    for index, clues in enumerate(data["clues"]):
        board = Recipe.checked(SPEC, None).deal((0, 0), 3, int(data["game"][index]))
        game = sapper.Game.from_board(board)
        for move in sapper.solve(board, "strong").moves[: data["move"][index]]:
            game.open(move.cell)
        analysis = sapper.analyze(game.position)
        assert np.array_equal(clues, game.position.clues)
        assert np.array_equal(data["mines"][index], board.mines)
        exact = np.nan_to_num(analysis.mine_probability).astype(np.float32)
        assert np.array_equal(data["mine_probability"][index], exact)
        assert data["forced"][index] == (not analysis.safe)
        assert tuple(data["best_move"][index]) == sapper.best_move(game.position, "strong").cell


def test_the_file_does_not_depend_on_the_workers(tmp_path):
    with ProcessPoolExecutor(2) as pool:
        for name, workers in {"a": {"jobs": 1}, "b": {"jobs": 3}, "c": {"executor": pool}}.items():
            options = {"start": "random", "seed": 1, "player": "safest", **workers}
            write_dataset(tmp_path / name, "4x4/3", 2000, **options)
    assert len({file.read_bytes() for file in tmp_path.iterdir()}) == 1


@pytest.mark.parametrize("share", [0, 0.001, 1])
def test_any_share_is_met(tmp_path, share):
    write_dataset(tmp_path / "a", SPEC, 1000, seed=1, forced=share, player="safest", jobs=1)
    assert np.load(tmp_path / "a")["forced"].mean() == share


def test_forced_guesses_are_spread_through_the_file(tmp_path):
    write_dataset(tmp_path / "a", "beginner", 1000, seed=1, forced=0.3, player="safest", jobs=1)
    shares = np.load(tmp_path / "a")["forced"].reshape(10, -1).mean(axis=1)
    assert shares.min() > 0.15 and shares.max() < 0.5


def test_boards_can_be_chosen_by_rating_and_3bv(tmp_path):
    file = tmp_path / "a.npz"
    assert run("dataset", "beginner", "-n", 9, "-o", file, "--rating", 3, "--bbbv", 20).status == 0
    for mines in np.load(file)["mines"]:
        assert sapper.measure(sapper.Board(mines)).bbbv == 20
    assert np.load(file)["generator"] == "no-guess"


def test_memory_does_not_grow_with_the_count(tmp_path):
    peaks = []
    for count in (700, 4200):
        tracemalloc.start()
        write_dataset(tmp_path / "a", "30x16/60", count, seed=1, player="safest", jobs=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 2_000_000  # The positions added take 10 MB.


def test_ctrl_c_leaves_the_old_file(tmp_path):
    def stop(_):
        raise KeyboardInterrupt

    (tmp_path / "a.npz").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_dataset(tmp_path / "a.npz", SPEC, 10**5, player="safest", progress=stop)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([SPEC, "--forced", 1.5], "from 0 to 1"),
        ([SPEC, "--forced", 0.5, "-g", "no-guess"], "no forced guess"),
        ([SPEC, "-p", "simple"], "choose from safest"),
        ([SPEC, "-n", 0], "at least 1"),
        ([SPEC, "-n", 10**15], "GB of disk"),
        ([SPEC, "-o", "a.csv"], ".npz"),
        ([SPEC, "-o", "nowhere/a.npz"], "nowhere"),
    ],
)
def test_refusals(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal("dataset", "-o", "a.npz", *arguments)
    assert not list(tmp_path.iterdir())


def test_boards_that_have_no_such_positions_are_given_up(tmp_path):
    with pytest.raises(sapper.BudgetExceeded, match="too few positions"):
        write_dataset(tmp_path / "a", "100x100/0", 5, player="safest", jobs=1)


@pytest.mark.parametrize("jobs", [1, 3])
def test_probabilities_are_those_of_analyze(data, monkeypatch, jobs):
    monkeypatch.setattr("sapper.solver._probabilities._TASK_CELLS", 1000)
    positions = [sapper.Position(clues, 13) for clues in data["clues"]]
    exact = np.array([sapper.analyze(each).mine_probability for each in positions])
    for arguments in [(data["clues"].tolist(), 13), (data["clues"], [13] * 200), (positions,)]:
        assert np.array_equal(sapper.probabilities(*arguments, jobs=jobs), exact, equal_nan=True)
    turned = sapper.probabilities(data["clues"].swapaxes(1, 2).astype(float), mines=13)
    assert np.allclose(turned, exact.swapaxes(1, 2), equal_nan=True)
    assert sapper.probabilities(data["clues"][:0], 13).shape == (0, 7, 12)


def test_a_position_with_no_answer_is_named_or_left_empty():
    clues = np.full((3, 9, 9), -1)
    clues[1, 0, 0] = 4
    clues[2, 1::2, 1::2] = 3
    with pytest.raises(sapper.ImpossiblePosition, match="position 1: ") as error:
        sapper.probabilities(clues, 27)
    assert error.value.clues == ((0, 0),)
    with pytest.raises(sapper.BudgetExceeded, match="position 1: "):
        sapper.probabilities(clues[::2], 27, budget=1)
    found = sapper.probabilities(clues, 27, budget=1, errors="nan")
    assert found[0] == pytest.approx(1 / 3) and np.isnan(found[1:]).all()


@pytest.mark.parametrize(
    ("clues", "mines", "cause"),
    [
        ([[-1, 1]], 1, "must be a stack"),
        ([[[[-1, 1]]]], 1, r"shape \(1, 1, 1, 2\): give no planes"),
        ([[[-1]], [[-1, 1]]], 1, "differ in size"),
        ([[[-1, 1]], [[255, 1]]], 1, r"position 1 .* \(0, 0\) holds 255"),
        ([[[-1, 0.5]]], 1, "whole numbers"),
        ([[[-1, 1]]], None, "need the total"),
        ([[[-1, 1]]], [1, 1], "one for each"),
        ([[[-1, 1]]], -1, "at least 0"),
        ([[[-1, 1]]], 2**32 + 1, "past the limit"),
    ],
)
def test_bad_stacks_are_refused(clues, mines, cause):
    with pytest.raises(sapper.InvalidSpec, match=cause):
        sapper.probabilities(clues, mines)
