"""Actions as text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sapper
from sapper import Action
from sapper.action import KINDS


@given(st.sampled_from(KINDS), st.integers(0, 10**9), st.none() | st.floats(-1e17, 1e17))
def test_an_action_is_read_back_from_its_text(kind, row, time):
    timed = Action(kind, (row, 4), time)
    assert Action.parse(str(timed)) == timed


@pytest.mark.parametrize("text", ["", "o3", "x3,4", "o3,4 ", "o-1,4", "o3,4@", "o3,4@nan", None])
def test_other_text_is_not_an_action(text):
    with pytest.raises(sapper.FormatError, match="not a move"):
        Action.parse(text)
