import json
from dataclasses import replace

import pytest
from cli_support import refusal, run

import sapper
from sapper.cli._answers import _following

CORNER = "4x4/4\n1???\n????\n????\n????"
EARLY = "9x9/14\n1????????\n" + "?????????\n" * 8


def test_an_endgame_is_ranked_exactly_and_at_once():
    lines = run("analyze", "-", "--think", 1000, stdin=CORNER).out.split("Ranking:")[1]
    assert "With perfect play" in lines
    assert "0,2     25% risk, wins 57%" in lines.replace(".0%", "%").replace(".4%", "%")
    assert "points worse" in lines


def test_the_shortest_thought_still_gives_a_ranking():
    found = json.loads(run("analyze", "-", "--think", 1e-6, "--json", stdin=EARLY).out)
    first = next(sapper.think(sapper.loads(EARLY)))
    assert [tuple(move["cell"]) for move in found["ranking"]] == [move.cell for move in first]
    assert found["ranking"][0]["win_chance"]["estimate"] == first[0].win_chance.estimate


@pytest.mark.parametrize("rounds", [0, 1])
def test_ctrl_c_prints_the_ranking_so_far(monkeypatch, rounds):
    first = next(sapper.think(sapper.loads(EARLY)))

    def interrupted(*_, **__):
        yield from [first] * rounds
        raise KeyboardInterrupt

    monkeypatch.setattr(sapper, "think", interrupted)
    result = run("analyze", "-", "--think", 1000, stdin=EARLY)
    assert (result.status, result.err) == (130, "sapper: interrupted\n")
    assert (f"wins {first[0].win_chance}" in result.out) == bool(rounds)


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        (["--think", "0"], CORNER, "above 0"),
        (["--think", "nan"], CORNER, "above 0"),
        (["--think", "1", "--hint"], CORNER, "cannot go with"),
        (["--think", "1"], "1??\n???", "--mines N"),
    ],
)
def test_refusals(arguments, text, message):
    assert message in refusal("analyze", "-", *arguments, stdin=text)


def test_a_better_move_that_is_flagged_says_to_take_the_flag_off():
    position = sapper.Position.parse("F1\n?1", mines=1)
    [move] = sapper.rank_moves(position, [(0, 0)])
    advice = _following(position, sapper.best_move(position), (replace(move, recommended=True),))
    assert (advice.cell, advice.flagged) == ((0, 0), True)
    assert advice.reason.startswith("Take the flag off (0, 0)")
