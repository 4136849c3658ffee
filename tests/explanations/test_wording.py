"""Each kind of argument, word for word, and the examples of the manual."""

import pytest

import sapper
from sapper._base.wording import percent

ARGUMENTS = [
    ("1?1?", None, (0, 3), ["All-safe. The 1 already has its mine, at A, so B is safe."]),
    ("1??", 1, (0, 2), ["The mine count. Every mine on the board has been found, so A is safe."]),
    (
        "2?? ??1",
        None,
        (0, 2),
        [
            "A 1-2. The 2 needs two mines in A and B. B has room for only one, so A holds at least "
            "one. That satisfies the 1, so C is safe."
        ],
    ),
    (
        "1?21 ????",
        None,
        (1, 0),
        [
            "A 1>2<1. The 1 allows at most one mine in A. The 2 needs two mines in A and B, so B "
            "holds at least one.",
            "As shown, B holds at least one mine. That satisfies the 1, so C is safe.",
        ],
    ),
    (
        "?????? ?0?2?2 001??2 ??1?2?",
        4,
        (0, 3),
        [
            "The mine count. Suppose that A is a mine.",
            "The left 2 allows at most one more mine in B. The right 2 needs two mines, which "
            "leaves one for C, so C is a mine.",
            "The 1 needs one mine in D. The 2 needs two mines in E. That makes at least three.",
            "So far, F holds at least three mines. But the board has only two mines left "
            "to find. That is impossible.",
            "So A cannot be a mine: it is safe. The same goes for G, since these numbers cannot "
            "tell the cells apart.",
        ],
    ),
]


@pytest.mark.parametrize(("rows", "mines", "cell", "captions"), ARGUMENTS)
def test_argument(rows, mines, cell, captions):
    position = sapper.Position.parse(rows.replace(" ", "\n"), mines)
    assert [frame.caption for frame in sapper.explain(position, cell)[-1].pictures()] == captions


def test_the_text_needs_no_picture():
    assert str(sapper.explain(sapper.Position.parse("2??\n??1"), (1, 0))[-1]) == (
        "A 1-2. The 1 at (1, 2) allows at most one mine in A. The 2 at (0, 0) needs two mines, "
        "which leaves one for B, so B is a mine. Here A is (0, 1) and (1, 1); B is (1, 0)."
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
