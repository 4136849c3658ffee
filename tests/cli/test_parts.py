"""`sapper analyze` on a typed grid that is, or may be, part of a larger board."""

import json

import pytest
from cli_support import refusal, run

FRAGMENT = "01??\n02??\n02??\n"


def analyze(*arguments, stdin=FRAGMENT, **options):
    return run("analyze", "-", *arguments, stdin=stdin, **options).out


@pytest.mark.parametrize("arguments", [(), ("--hint",), ("--explain", "0,2")])
def test_a_grid_with_no_size_says_what_rests_on_its_edges(arguments):
    assert "0,2 is safe" in analyze(*arguments).partition("Edges:")[2]
    assert [0, 2] in json.loads(analyze(*arguments, "--json"))["rest_on_edges"]


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [((), f"4x3\n{FRAGMENT}"), (("--cut-off", "none"), FRAGMENT), (("--confirm",), FRAGMENT)],
)
def test_edges_that_are_stated_need_no_word(arguments, stdin):
    out = analyze(*arguments, stdin=stdin)
    assert "0,2" in out and "Edges" not in out


@pytest.mark.parametrize("columns", [None, 80])
@pytest.mark.parametrize("arguments", [(), ("--hint",), ("--density", 0.2), ("--mines", 2)])
def test_a_part_with_no_safe_cell_never_says_to_guess(arguments, columns):
    out = " ".join(analyze("--cut-off", "all", *arguments, columns=columns).split())
    assert "none in the part shown" in out and "must guess" not in out


def test_a_density_gives_risks_and_a_guess():
    plain = json.loads(analyze("--cut-off", "all", "--json"))
    assert (plain["mine_probability"], plain["advice"]) == (None, None)
    reply = json.loads(analyze("--cut-off", "all", "--density", 0.3, "--json"))
    assert reply["mine_probability"][0][3] == 0.3
    row, column = reply["advice"]["cell"]
    assert reply["mine_probability"][row][column] == reply["advice"]["mine_probability"] <= 0.3


def test_a_link_and_a_picture_keep_the_doubt_about_a_typed_grids_edges():
    link = "http://127.0.0.1:8642/#sapper=1.eJwzqTDmMjC0t-cyMIISACNaA50&edges=unstated"
    assert "only if these are the edges" in run("analyze", link).out
    assert "only if these are the edges" in run("analyze", link, "--svg").err
    assert "only if these are the edges" not in run("analyze", link, "--mines", 3).out
    assert "add --confirm" in run("convert", link, "-f", "json").err


def test_a_grid_that_fits_only_as_a_part_says_so_and_is_then_analysed():
    grid = "4?\n??\n??\n"
    assert "cut off at the top" in refusal("analyze", "-", stdin=grid)
    assert "none in the part shown" in analyze("--cut-off", "top", stdin=grid)


def test_a_terminal_marks_unseen_cells_and_missing_numbers():
    out = analyze(stdin="4x2/1 partial\n1?NS\n????\n", columns=80)
    assert "unseen" in out and "open, number unknown" in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--cut-off", "up"), "not a side"),
        (("--density", 20), "such as 0.2"),
        (("--cut-off", "top", "--mines", 3, "--think", 1), "needs the whole board"),
    ],
)
def test_bad_options_are_named(arguments, words):
    assert words in refusal("analyze", "-", *arguments, stdin=FRAGMENT)


def test_a_grid_with_no_safe_cell_may_be_a_fragment_so_no_guess_is_called_forced():
    out = analyze("--hint", stdin="11\n??\n")
    assert "must guess" not in out and "the rest may have a safe cell" in out
    out = analyze("--hint", "--confirm", stdin="11\n??\n")
    assert "must guess" in out and "Edges" not in out


@pytest.mark.parametrize("arguments", [(), ("--hint",)])
def test_a_side_that_would_mend_a_clash_is_only_an_example(arguments):
    message = refusal("analyze", "-", "--mines", 99, *arguments, stdin=FRAGMENT)
    assert "such as one cut off at" in message and "--cut-off all" in message


def test_naming_a_side_closes_no_other():
    part = f"4x3 cut-off bottom\n{FRAGMENT}"
    reply = json.loads(analyze("--cut-off", "left", "--json", stdin=part))
    assert (reply["position"]["cut_off"], reply["safe"]) == (["bottom", "left"], [])
    assert json.loads(analyze("--cut-off", "none", "--json", stdin=part))["safe"] == [[0, 2]]


def test_a_whole_board_with_an_unseen_cell_is_not_called_a_part():
    assert "none while a cell is unseen" in analyze(stdin="3x2 partial\n1??\n?N?\n")


def test_convert_writes_no_certainty_that_rests_on_unstated_edges():
    assert "--confirm" in refusal("convert", "-", "-f", "text", stdin=FRAGMENT)
    assert "as a whole board" in run("convert", "-", "-f", "text", stdin="???\n?1?\n???\n").err
    for stated in ("--confirm",), ("--cut-off", "all"):
        assert "whole board" not in run("convert", "-", "-f", "text", *stated, stdin=FRAGMENT).err
