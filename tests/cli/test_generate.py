import io
import json

import pytest
from cli_support import refusal, run

import sapper


@pytest.mark.parametrize("generator", ["classic", "opening", "no-guess", "no-50-50"])
def test_a_pipe_gets_the_board_and_nothing_else(generator):
    board = sapper.generate("12x7/11", generator, (1, 9), seed=0)
    result = run("generate", "12x7/11", "-g", generator, "--start", "1,9", "--seed", 0)
    assert result == (0, f"{board}\n", "")


def test_a_drawn_seed_is_printed_and_deals_the_board_again():
    first = run("generate", "expert")
    assert run("generate", "expert", "--seed", first.err.split()[-1]).out == first.out


def test_a_pack_is_the_same_for_any_number_of_workers():
    packs = [run("generate", "9x5/6", "-n", 60, "--seed", 1, "-j", jobs).out for jobs in (1, 3)]
    assert packs[0] == packs[1]
    boards = list(sapper.load_all(io.StringIO(packs[0])))
    assert len(set(boards)) == 60
    assert boards[0] == sapper.generate("9x5/6", seed=1)


@pytest.mark.parametrize(
    "command",
    [
        "generate 9x5/6 -g no-guess",
        "puzzle 9x5/12 --rating 1-4 --rising",
        "tasks move 9x5/6 --proofs",
    ],
)
def test_a_cluster_deals_the_same_pack(command):
    distributed = pytest.importorskip("distributed")
    arguments = (*command.split(), "-n", 30, "--seed", 1)
    on_loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, processes=False, **on_loopback) as cluster:
        result = run(*arguments, "--scheduler", cluster.scheduler_address)
        assert cluster.workers[0].state.executed_count > 1
    assert result[:2] == run(*arguments)[:2]


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_difficulty_implies_no_guess(difficulty):
    board = sapper.loads(run("generate", "beginner", "--difficulty", difficulty, "--seed", 2).out)
    assert sapper.grade(board).difficulty == difficulty


def test_the_suffix_names_the_format(tmp_path):
    board = sapper.generate("9x5/6", seed=1)
    result = run("generate", "9x5/6", "--seed", 1, "-o", tmp_path / "b.mbf")
    assert (result.status, result.out) == (0, "")
    assert "sapper: warning: mbf has no start" in result.err
    assert (sapper.load(tmp_path / "b.mbf", "mbf").mines == board.mines).all()
    assert json.loads(run("generate", "9x5/6", "--seed", 1, "--json").out)["start"] == [0, 0]


def test_a_failed_deal_leaves_the_old_file(tmp_path, monkeypatch):
    def one_then_none(*_, **__):
        yield sapper.generate("beginner", seed=1)
        raise sapper.BudgetExceeded("no board was found")

    monkeypatch.setattr(sapper, "generate_many", one_then_none)
    path = tmp_path / "pack.txt"
    path.write_text("precious")
    assert "no board" in refusal("generate", "beginner", "-n", 2, "--seed", 1, "-o", path, status=1)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


def test_a_terminal_gets_a_labelled_board_with_its_seed():
    board = sapper.generate("12x3/5", "opening", seed=4)
    lines = run("generate", "12x3/5", "-g", "opening", "--seed", 4, columns=80).out.splitlines()
    assert lines[0].split() == [str(column) for column in range(12)]
    rows = [line.split() for line in lines[1:4]]
    assert [row[0] for row in rows] == ["0", "1", "2"]
    assert [[cell == "*" for cell in row[1:]] for row in rows] == board.mines.tolist()
    assert rows[1][1 + 6] == "S"
    assert "Board  12x3/5, start 1,6, opening, seed 4" in lines


def test_a_huge_board_is_summarised_on_a_terminal_and_written_to_a_pipe():
    shown = run("generate", "400x300/9000", "--seed", 1, columns=100).out
    assert "Too large to show" in shown
    assert len(shown) < 200
    assert sapper.loads(run("generate", "400x300/9000").out).spec == sapper.Spec(400, 300, 9000)


def test_binary_is_kept_off_a_terminal():
    assert "binary" in refusal("generate", "expert", "--format", "mbf", columns=80)
