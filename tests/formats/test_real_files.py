"""Files that other programs wrote."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from formats_examples import numbers_of

import sapper

SHARED = Path(__file__).parents[3] / "shared"
SGT_MINES = shutil.which("sgt-mines", path=os.pathsep.join([os.getenv("PATH", ""), "/usr/games"]))
needs_samples = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


@pytest.mark.skipif(not SGT_MINES, reason="sgt-mines, from Debian's sgt-puzzles, is not installed")
@pytest.mark.parametrize("params", ["9x9n10", "9x9n35", "16x16n40", "30x16n99", "7x13n20"])
def test_tathams_boards_load_and_need_no_guess(params):
    command = [SGT_MINES, "--generate", "20", f"{params}#1"]
    ids = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert len(ids) == 20
    for game_id in ids:
        board = sapper.loads(game_id)
        assert board.spec == sapper.Spec.parse(params.replace("n", "/"))
        assert sapper.dumps(board, "tatham") == game_id
        assert sapper.grade(board).difficulty is not None


@pytest.mark.skipif(not SGT_MINES, reason="sgt-mines, from Debian's sgt-puzzles, is not installed")
@pytest.mark.filterwarnings("ignore::sapper.formats.LossWarning")
@pytest.mark.parametrize("size", ["1x1", "2x4", "8x1", "9x1", "3x3", "2x5", "32767x1", "1x32768"])
def test_a_tatham_id_is_warned_of_exactly_if_his_mines_will_not_open_it(size):
    width, height = map(int, size.split("x"))
    for mines in (0, width * height // 3, width * height - 1):
        layout = np.arange(width * height)[::-1].reshape(height, width) < mines
        board = sapper.Board(layout, (0, 0))
        command = [SGT_MINES, "--generate", "1", sapper.dumps(board, "tatham")]
        refused = subprocess.run(command, capture_output=True, check=False).returncode != 0
        assert bool(sapper.formats.losses(board, "tatham")) == refused


@needs_samples
def test_inputs_that_were_once_misread():
    results = [path for path in SHARED.glob("faults/*.expected") if path.read_text()[0].isdigit()]
    assert results
    for path in results:
        boards = sapper.load_all(path.with_suffix(""))
        assert "\n\n".join(map(str, boards)) == path.read_text().strip(), path.name


@needs_samples
def test_tathams_masked_and_plain_samples_agree():
    masked, plain = map(sapper.load, sorted(SHARED.glob("samples/tatham/*")))
    assert masked == plain
    assert (str(masked.spec), masked.start) == ("9x9/10", (4, 4))


@needs_samples
def test_uci_worlds_start_on_a_zero():
    specs = {"Beginner": "8x8/10", "Intermediate": "16x16/40", "Expert": "30x16/99"}
    paths = list(SHARED.glob("samples/uci/*"))
    assert paths
    for path in paths:
        board = sapper.load(path)
        assert str(board.spec) == specs[path.name.split("_")[0]]
        assert numbers_of(board)[board.start] == 0
        assert sapper.dumps(board, "uci").split() == path.read_text().split()


@needs_samples
def test_minesweeprs_samples():
    small, large = map(sapper.load, sorted(SHARED.glob("samples/minesweepr/*")))
    assert (small.width, small.flags) == (5, ((2, 2), (3, 2)))
    assert (large.width, int(large.covered.sum())) == (10, 85)
