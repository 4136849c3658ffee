"""A row of a table is a row, however few of its cells are filled."""

import pytest

import sapper

ROWS = ["1,1,,1,1", "-,1,,2,F", "1,1,,2,-", ",,,1,1"]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_sparse_row_at_the_edge_of_a_double_spaced_table(separator, order):
    text = "\n\n".join(ROWS[::order]).replace(",", separator)
    rows = ["11011", "?102F", "1102?", "00011"][::order]
    assert sapper.loads(text) == sapper.Position.parse("\n".join(rows))


@pytest.mark.parametrize("above", ["Stuck at 3,4?\n=====", "Game 12,\n=====", "Help"])
def test_an_empty_row_of_a_table_is_not_dropped_with_a_rule(above):
    text = f"{above}\n,,,,\n1,2,2,2,1\n0,0,0,0,0"
    assert sapper.loads(text) == sapper.Position.parse("?????\n12221\n00000")
