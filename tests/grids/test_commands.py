"""`--topology`, `--wrap` and `--holes`, the terminal's drawings, and the example's tilings."""

import json
import runpy
import sys
from collections import Counter
from pathlib import Path

import pytest
from cli_support import refusal, run
from topologies import is_fair
from topology_support import KINDS, neighbours_by_definition, small

import sapper
from sapper import FormatError, Spec, Topology, formats

EXAMPLE = Path(__file__).parents[2] / "examples" / "tilings.py"
HEX = "4x2/1 hex\n01??\n011?"


@pytest.fixture(scope="module")
def tilings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tilings")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", [str(EXAMPLE), str(folder)])
        runpy.run_path(str(EXAMPLE), run_name="__main__")
    return folder


def dealt(*arguments):
    result = run("generate", *arguments, "--seed", 1)
    assert result.status == 0, result.err
    return sapper.loads(result.out)


@pytest.mark.parametrize(("name", "most"), [("cairo", 7), ("penrose", 11), ("cube", 8)])
def test_the_examples_tilings_get_fair_boards(tilings, name, most):
    board = dealt(15, "--topology", tilings / f"{name}.json", "-g", "no-guess")
    assert board.topology == formats.load_topology(tilings / f"{name}.json")
    assert (board.spec.mines, board.topology.most_neighbours) == (15, most)
    assert is_fair(board)


def test_only_the_cells_at_a_cubes_corners_have_seven_neighbours(tilings):
    cube = formats.load_topology(tilings / "cube.json")
    assert Counter(len(cube.neighbours(cell)) for cell in cube.cells) == {7: 24, 8: 126}


@pytest.mark.parametrize(
    ("arguments", "spec"),
    [
        (["8x6/5", "--topology", "hex", "--wrap"], "8x6/5 hex wrap"),
        (["8x6/5 hex", "--wrap", "--holes", "0,0 1,2-4"], "8x6/5 hex wrap holes 0,0 1,2-4"),
        (
            ["8x6/5 wrap holes 1,1", "--topology", "Cross", "--holes", "2,2"],
            "8x6/5 cross wrap holes 1,1 2,2",
        ),
        (["8x6/50%", "--holes", "0,0-7"], "8x6/20 holes 0,0-7"),
        (["beginner", "--topology", "triangle", "--wrap"], "10x10/8 triangle wrap"),
        (["expert", "--topology", "square"], "30x16/99"),
    ],
)
def test_the_options_add_to_the_size(arguments, spec):
    assert dealt(*arguments).spec == Spec.parse(spec)


def test_a_mask_gives_the_size(tmp_path):
    (mask := tmp_path / "mask.txt").write_text(".###\n####\n###.\n")
    for size in "2", "4x3/2", "20%", "expert":
        spec = dealt(size, "--holes", mask, "--topology", "hex").spec
        assert spec == Spec.parse("4x3/2 hex holes 0,0 2,3")
    assert "is for 4x3" in refusal("generate", "9x9/2", "--holes", mask)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate", "9x9/5", "--topology", "hex", "--wrap"], "height must be even"),
        (["generate", "9x9/5 knight", "--topology", "hex"], "options say 'hex'"),
        (["generate", "9x9/5", "--topology", "hexes"], "a file or one of square, hex"),
        (["generate", "9x9/5 hex", "-f", "tatham", "--seed", 1], "only plain squares"),
        (["analyze", "-", "--topology", "knight"], "own topology is hex"),
        (["analyze", "-", "--cut-off", "top"], "plain squares"),
        (["convert", "-", "-f", "minesweepr"], "only plain squares"),
        (["bench", "course", "--wrap"], "its own boards"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause):
    assert cause in refusal(*arguments, stdin=HEX)


def test_a_grid_that_names_no_topology_takes_the_options():
    named = run("analyze", "-", "--json", stdin=HEX).out
    rows = "0 1 ? ?\n 0 1 1 ?"
    assert run("analyze", "-", "--json", "--topology", "hex", "--mines", 1, stdin=rows).out == named
    assert json.loads(named)["mines"] == [[0, 2]]
    assert sapper.loads(named) == sapper.loads(HEX)


def test_a_pack_may_mix_topologies():
    specs = "6x4/3 hex", "6x4/3", "6x4/3 triangle wrap holes 1,1", "6x4/3 hex"
    boards = [sapper.generate(spec, seed=1) for spec in specs]
    pack = "\n\n".join(map(str, boards))
    lines = run("convert", "-", "-f", "json", stdin=pack).out.splitlines()
    assert list(map(sapper.loads, lines)) == boards
    graded = map(json.loads, run("grade", "-", "--json", stdin=pack).out.splitlines())
    assert tuple(each["spec"] for each in graded) == specs


def test_details_have_each_cells_neighbours_and_outline():
    out = run("generate", "5x4/3 hex wrap holes 1,1", "--details", "--seed", 1).out
    record, topology = json.loads(out), Topology("hex", 5, 4, True, [(1, 1)])
    for (row, column), near in neighbours_by_definition("hex", 5, 4, True, [(1, 1)]).items():
        assert record["neighbours"][row][column] == list(map(list, near))
        assert record["outlines"][row][column] == list(map(list, topology.polygon((row, column))))
    assert record["neighbours"][1][1] == record["outlines"][1][1] == []
    assert sapper.loads(out).topology == topology


def test_the_terminal_shifts_hexagons_and_copies_the_edges_that_wrap():
    shown = run("analyze", "-", stdin="3x4/1 hex wrap\n1F1\n110\n000\n110", columns=80).out
    assert [line.rstrip() for line in shown.splitlines()[2:10]] == [
        "3     .   :   1   1   .   :   1",
        "  " + "-" * 30,
        "0   1   :   1   F   1   :   1",
        "1     .   :   1   1   .   :   1",
        "2   .   :   .   .   .   :   .",
        "3     .   :   1   1   .   :   1",
        "  " + "-" * 30,
        "0   1   :   1   F   1   :   1",
    ]


@pytest.mark.parametrize("kind", KINDS[1:])
def test_a_copy_of_any_report_is_never_read_as_squares(kind):
    topology = small(kind, 0)[0]
    spec = str(Spec(topology.width, topology.height, 5, topology))
    board = str(sapper.generate(spec, seed=2))
    for command in ["generate", spec, "--seed", 2], ["solve", "-"], ["analyze", "-"]:
        for columns in None, 40, 100:
            result = run(*command, stdin=board, columns=columns)
            assert result.status == 0, result.err
            try:
                assert sapper.loads(result.out).topology == topology
            except FormatError:
                assert columns or command[0] != "generate"


def test_bots_in_files_and_programs_are_shown_the_topology(tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "import sys, sapper\n"
        "def move(position):\n"
        "    return sapper.best_move(position, 'safest').cell\n"
        "if __name__ == '__main__':\n"
        "    for header in sys.stdin:\n"
        "        rows = [next(sys.stdin) for _ in range(6)]\n"
        "        print(*move(sapper.Position.parse(header + ''.join(rows))), sep=',', flush=True)\n"
    )
    players = "safest", f"{bot}:move", f"exec:{sys.executable} {bot}"
    spec = "8x6/7 triangle wrap holes 0,0 3,3"
    assert len({sapper.bench(spec, each, games=20, seed=1, jobs=1).wins for each in players}) == 1


def test_a_checkpoint_and_a_lost_game_keep_the_topology(tmp_path):
    def bench(holes):
        options = "--checkpoint", tmp_path / "run.json", "--save-losses", tmp_path / "lost"
        return run("bench", f"6x5/9 hex holes {holes}", "-n", 5, "--seed", 1, "-j", 1, *options)

    assert bench("1,1").status == 0
    lost = {sapper.load(file).topology for file in (tmp_path / "lost").rglob("*.*")}
    assert lost == {Topology("hex", 6, 5, holes=[(1, 1)])}
    assert bench("2,2").status == 2


def test_a_course_agent_is_refused(tmp_path):
    (agent := tmp_path / "MyAI.py").write_text("class MyAI:\n    def getAction(self, n): ...\n")
    assert "plain squares" in refusal("bench", "8x8/10 hex", "-p", agent, "-n", 1, "-j", 1)


def test_bench_says_that_a_stored_board_takes_no_topology(tmp_path):
    file = tmp_path / "Board.txt"
    file.write_text(str(sapper.generate("beginner", seed=1)))
    assert "A stored board names its own" in refusal("bench", file, "--topology", "hex")


def test_the_table_of_risks_tells_a_hole_from_an_open_cell(tmp_path):
    file = tmp_path / "position.txt"
    file.write_text("3x1/1 holes\n~1?")
    lines = run("analyze", file).out.splitlines()
    assert ["0", "~", ".", "mine"] in map(str.split, lines)


@pytest.mark.parametrize("name", sapper.TOPOLOGIES)
def test_a_record_with_its_geometry_loads_as_its_board(name):
    dealt = run("generate", "6x4/3", "--topology", name, "--details", "-f", "json", "--seed", 1)
    assert "outlines" in dealt.out
    assert sapper.loads(dealt.out) == sapper.generate(f"6x4/3 {name}", seed=1)
