"""Each kind of argument, word for word, and the examples of the manual."""

import doctest
from pathlib import Path

import pytest

import sapper
from sapper._base.wording import percent

ARGUMENTS = [
    ("1?1?", None, (0, 3), "The 1 at (0, 2) already has its mine, at (0, 1), so (0, 3) is safe."),
    ("1??", 1, (0, 2), "Every mine on the board has been found, so (0, 2) is safe."),
    (
        "2?? ??1",
        None,
        (1, 0),
        "The 2 at (0, 0) needs two mines, among (0, 1), (1, 0) and (1, 1). "
        "The 1 at (1, 2) allows only one in (0, 1) and (1, 1). "
        "That leaves one mine for the one other cell, so (1, 0) is a mine.",
    ),
    (
        "2?? ??1",
        None,
        (0, 2),
        "The 2 at (0, 0) needs two mines, among (0, 1), (1, 0) and (1, 1). "
        "(1, 0) can hold only one of them, so at least one is in (0, 1) or (1, 1). "
        "That mine satisfies the 1 at (1, 2), so (0, 2) is safe.",
    ),
    (
        "?22? ??2?",
        3,
        (1, 1),
        "The board has three mines. "
        "The 2 at (0, 1) needs two mines, among (0, 0), (1, 0) and (1, 1). "
        "The 2 at (0, 2) needs two mines, among (0, 3), (1, 1) and (1, 3). "
        "Separate mines would make four. "
        "To get down to three, the clues must use the one cell that they share, "
        "so (1, 1) is a mine.",
    ),
    (
        "????? 235?? ?1???",
        None,
        (0, 1),
        "The 2 at (1, 0) and the 5 at (1, 2) need seven mines between them, "
        "counting a mine in (0, 1) twice. The 3 at (1, 1) allows only three. "
        "Only (0, 1), (0, 3), (1, 3) and (2, 3) count more for the first group. "
        "It takes a mine in each of them to make up the difference of four, so (0, 1) is a mine.",
    ),
    (
        "?????? ?0?2?2 001??2 ??1?2?",
        4,
        (0, 3),
        "Suppose that (0, 3) is a mine. Case 1: (3, 5) is a mine. That would take five mines: "
        "two in (0, 3) and (3, 5), two more for the 2 at (1, 5) and one more for the 1 at (2, 2). "
        "But the board has only four left to find. Case 2: (3, 5) is safe. "
        "The 2 at (2, 5) would need mines in (1, 4) and (2, 4). "
        "But then the 2 at (1, 3) would touch too many mines. So (0, 3) is safe.",
    ),
    (
        "????2 2?5?4 ??4?? ?????",
        7,
        (0, 2),
        "Suppose that (0, 2) is a mine. Count each mine once for every clue that it touches. "
        "One group of clues still needs four mines: two for the 2 at (1, 0) and two for the 4 at "
        "(2, 2). Another allows only three mines: one for the 5 at (1, 2) and two for the board "
        "as a whole. Yet no cell counts more for the first group than for the second. "
        "So (0, 2) is safe.",
    ),
]


@pytest.mark.parametrize(("rows", "mines", "cell", "text"), ARGUMENTS)
def test_argument(rows, mines, cell, text):
    position = sapper.Position.parse(rows.replace(" ", "\n"), mines)
    assert str(sapper.explain(position, cell)[-1]) == text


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
