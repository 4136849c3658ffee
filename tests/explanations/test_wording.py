"""Each kind of argument, word for word, and the examples of the manual."""

import doctest
from pathlib import Path

import pytest

import sapper
from sapper._base.wording import percent

ARGUMENTS = [
    ("1?1?", None, (0, 3), "The 1 already has its mine, at A, so B is safe."),
    ("1??", 1, (0, 2), "Every mine on the board has been found, so A is safe."),
    (
        "2?? ??1",
        None,
        (1, 0),
        "The 2 needs two mines in A and B. The 1 allows at most one in A. That leaves one for B, "
        "so B is a mine.",
    ),
    (
        "2?? ??1",
        None,
        (0, 2),
        "The 2 needs two mines in A and B. B has room for only one, so A holds at least one. That"
        " satisfies the 1, so C is safe.",
    ),
    (
        "?22? ??2?",
        3,
        (1, 1),
        "The board has three mines. The left 2 needs two mines in A and B. The right 2 needs two "
        "mines in B and C. Separate mines would make four. To get down to three, they must share "
        "a mine in B, so B is a mine.",
    ),
    (
        "????? 235?? ?1???",
        None,
        (0, 1),
        "Between them, the 2 and the 5 need seven mines in A, B, C and D, counting a mine in B "
        "twice. The 3 allows only three in A, B and C. Only B and D count more for the first "
        "side. It takes a mine in every cell there to make up the difference of four, so B and D "
        "are mines.",
    ),
    (
        "?????? ?0?2?2 001??2 ??1?2?",
        4,
        (0, 3),
        "Suppose that A is a mine. Case 1: B is a mine. That would take five mines: two in A and "
        "B; two in C, D and E; one in F and G. But the board has only four left to find. Case 2: "
        "B is safe. The 2 at (2, 5) would need mines in E. But then the 2 at (1, 3) would touch "
        "too many mines. So A is safe.",
    ),
    (
        "????2 2?5?4 ??4?? ?????",
        7,
        (0, 2),
        "Suppose that A is a mine. Count each mine once for every clue that it touches. One side "
        "still needs four mines: two for the 2 and two for the 4. The other allows only three "
        "mines: one for the 5 and two for the board as a whole. Yet no cell counts more for the "
        "first side than for the second. So A is safe.",
    ),
]


@pytest.mark.parametrize(("rows", "mines", "cell", "text"), ARGUMENTS)
def test_argument(rows, mines, cell, text):
    position = sapper.Position.parse(rows.replace(" ", "\n"), mines)
    assert sapper.explain(position, cell)[-1].caption == text


def test_the_text_needs_no_picture():
    assert str(sapper.explain(sapper.Position.parse("2??\n??1"), (1, 0))[-1]) == (
        "The 2 at (0, 0) needs two mines in A and B. The 1 at (1, 2) allows at most one in A. "
        "That leaves one for B, so B is a mine. Here A is (0, 1) and (1, 1); B is (1, 0)."
    )
    assert str(sapper.explain(sapper.Position.parse("1?1?"), (0, 3))[-1]) == (
        "The 1 at (0, 2) already has its mine, at (0, 1), so (0, 3) is safe."
    )


def test_an_uncertain_risk_is_never_rounded_to_a_certain_one():
    assert [percent(risk) for risk in (1e-5, 0.25, 0.99999)] == [
        "under 0.1%",
        "25.0%",
        "over 99.9%",
    ]


def test_the_manual():
    page = Path(__file__).parents[2] / "docs" / "explanations.md"
    flags = doctest.NORMALIZE_WHITESPACE
    result = doctest.testfile(str(page), module_relative=False, optionflags=flags, encoding="utf-8")
    assert result.attempted and not result.failed
