import json
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
import support
from cli_support import refusal, run

import sapper
from sapper import Advice, Candidate

SMALL = "5x4/3\n001F?\n0012?\n1101?\n?101?"
CORNER = "4x2/2\n1???\n????"


def analysed(position, *arguments, **options):
    return run("analyze", "-", "--player", "safest", *arguments, stdin=str(position), **options)


def as_json(position, *arguments):
    def reject(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(analysed(position, "--json", *arguments).out, parse_constant=reject)


def facts(out):
    pairs = (line.split(":", 1) for line in out.splitlines() if ":" in line)
    return {label: text.strip() for label, text in pairs}


@pytest.fixture(scope="module")
def expert():
    return min(support.stuck_positions("expert", 12), key=lambda p: abs(p.covered.sum() - 250))


def test_json_has_the_whole_analysis(expert):
    analysis, report = sapper.analyze(expert), as_json(expert)
    assert report["complete"] is True
    assert report["mines"] == [list(cell) for cell in analysis.mines]
    chances = np.array(report["mine_probability"], float)
    np.testing.assert_array_equal(chances, analysis.mine_probability)
    assert tuple(report["advice"]["cell"]) == sapper.best_move(expert, "safest").cell


def test_what_a_pipe_gets_can_be_pasted_back(expert):
    for position in expert, *map(sapper.loads, [SMALL, CORNER, "1x1/0\n?"]):
        for arguments in (), ("--json",):
            assert sapper.loads(analysed(position, *arguments).out) == position


def test_a_pipe_gets_every_probability():
    table = [line.split() for line in analysed(CORNER).out.splitlines()[6:8]]
    assert table == [["0", ".", "33.3%", "25.0%", "25.0%"], ["1", *["33.3%"] * 2, *["25.0%"] * 2]]


def test_flags_are_notes_unless_trusted():
    assert facts(analysed("3x1/1\n1?F").out)["Wrong flags"] == "0,2"
    assert "flag" in refusal("analyze", "-", "--trust-flags", stdin="3x1/1\n1?F")
    flagged = "4x2/2\n1F??\n????"
    assert as_json(flagged)["safe"] == []
    assert as_json(flagged, "--trust-flags")["safe"] == [[1, 0], [1, 1]]


def test_probabilities_need_a_total():
    found = facts(analysed("1??").out)
    assert found["Mines"] == "0,1"
    assert "need the total of mines" in found["Risks"]
    assert as_json("1??")["mine_probability"] is as_json("1??")["advice"] is None
    assert as_json("1??", "--mines", 1)["mine_probability"] == [[None, 1.0, 0.0]]


def test_a_board_is_opened_at_its_start():
    result = analysed("4x2/1 start 0,0\n...*\n....")
    assert result.out.startswith("4x2/1\n001?\n001?\n")
    assert "after opening 0,0" in result.err


def test_the_generator_makes_the_first_click_safe():
    assert as_json("3x2/1\n???\n???")["safe"] == []
    assert len(as_json("3x2/1\n???\n???", "--generator", "classic")["safe"]) == 6


def test_a_finished_game_has_no_move():
    assert facts(analysed("2x1/1\n1?", "--hint").out)["Best move"].startswith("None is left")
    assert as_json("2x1/1\n1?")["advice"] is None


def test_past_the_budget_the_cells_proven_so_far_are_shown(monkeypatch, expert):
    monkeypatch.setattr(sapper, "analyze", partial(sapper.analyze, budget=1))
    with pytest.raises(sapper.BudgetExceeded) as caught:
        sapper.analyze(expert)
    result = analysed(expert)
    assert result.status == 1
    assert result.err == f"sapper: error: {caught.value}\n"
    assert len(facts(result.out)["Mines so far"].split()) == len(caught.value.mines) > 0
    assert as_json(expert)["complete"] is False
    assert "*" in analysed(expert, columns=100).out


def test_the_heat_map_of_an_expert_board_reads_without_colour_in_100_columns(expert):
    chances = sapper.analyze(expert).mine_probability
    lines = analysed(expert, columns=100).out.splitlines()
    risks = 0
    for (row, column), clue in np.ndenumerate(expert.clues):
        symbol = lines[1 + row][3 + 3 * column :][:2].strip()
        if clue >= 0:
            assert symbol == str(clue or ".")
        elif len(symbol) == 2:
            assert int(symbol) == pytest.approx(100 * chances[row, column], abs=1)
            risks += 1
        else:
            assert symbol == ("*" if chances[row, column] == 1 else "?")
    assert risks > 10


@pytest.mark.parametrize("columns", [100, 93, 80, 63, 50, 40])
def test_no_line_is_wider_than_the_terminal(expert, columns):
    lines = analysed(expert, columns=columns).out.splitlines()
    assert max(map(len, lines)) <= columns
    assert sum("<" in line for line in lines[:18]) == 1  # The best move.


def test_colour_is_for_a_terminal_only():
    assert "\x1b[" in analysed(CORNER, columns=80, colour=True).out
    assert "\x1b" not in analysed(CORNER, colour=True).out


def test_all_of_the_advice_is_shown(monkeypatch):
    runner_up = Candidate((1, 2), 0.25, 0.4)
    pair = ((0, 3), (1, 3))
    advice = Advice((0, 2), 0.25, "Open it.", "guess", 0.5, (runner_up,), ((1, 1),), (pair,))
    monkeypatch.setattr(sapper, "best_move", lambda *_, **__: advice)
    out = analysed(CORNER).out
    found = facts(out)
    assert found["Best move"] == "Open it."
    assert found["Chance to win"].startswith("50.0%")
    assert found["Runners-up"].split() == ["1,2", "25.0%", "risk,", "wins", "40.0%"]
    assert found["50/50"].startswith("0,3 1,3")
    assert found["Dead"].startswith("1,1")
    assert str(sapper.loads(out)) == CORNER
    drawn = analysed(CORNER, columns=80).out.splitlines()[1:3]
    assert drawn == ["0  1 33  ?< ?=", "1 33 33- ?  ?="]


@pytest.mark.parametrize("columns", [None, 120])
def test_a_proof_draws_the_clues_that_it_uses(columns):
    steps = sapper.explain(sapper.loads(SMALL), (1, 4))
    out = analysed(SMALL, "--explain", "1,4", columns=columns).out
    badges = {(r, c): out.splitlines()[1 + r][4 + 3 * c] for r in range(4) for c in range(5)}
    used = {clue: "!" for step in steps for clue in step.clues}
    assert {cell: badge for cell, badge in badges.items() if badge != " "} == {**used, (1, 4): "<"}
    assert all((step.caption if columns else step.text) in " ".join(out.split()) for step in steps)
    assert out.endswith("(1, 4) is safe.\n")
    report = as_json(SMALL, "--explain", "1,4")
    assert [step["text"] for step in report["steps"]] == [step.text for step in steps]


def test_the_terminal_and_the_svg_draw_the_same_groups():
    rows = "2??\n??1"
    lines = analysed(rows, "--explain", "0,2", columns=80).out.splitlines()
    assert "0  2! A  C" in map(str.rstrip, lines) and "1  B  A  1!" in map(str.rstrip, lines)
    picture = ElementTree.fromstring(analysed(rows, "--explain", "0,2", "--svg").out)
    texts = [text.text for text in picture.iterfind(".//{*}text")]
    assert [text for text in texts if text in ("A", "B", "C")] == ["A", "A", "B", "C"]
    assert texts[-1] == "A: 1 mine, B: 1 mine, C: no mine"
    assert "risk in %" in analysed(CORNER, "--hint", "--svg").out


def test_a_terminal_folds_the_routine_steps_and_a_pipe_lists_them():
    rows = "11x1/5\n1?2?2?2?2??"
    assert "Single numbers give 5 mines" in analysed(rows, "--hint", columns=80).out
    assert "Step 5:" in analysed(rows, "--hint").out


def test_a_cell_with_no_proof_is_refused_with_its_risk():
    assert "33.3%" in refusal("analyze", "-", "--explain", "0,1", stdin=CORNER)
    assert "off the board" in refusal("analyze", "-", "--explain", "-1,1", stdin=CORNER)


def test_a_hint_proves_a_cell_or_says_that_a_guess_is_forced():
    hint = sapper.hint(sapper.loads(SMALL), skip_flagged=True)
    assert facts(analysed(SMALL, "--hint").out)["Result"] == f"{hint.cell} is safe."
    assert "must guess" in facts(analysed(CORNER, "--hint").out)["Hint"]
    assert as_json(CORNER, "--hint")["cell"] is None
