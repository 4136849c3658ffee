"""The quick reader of packs and the quick writer of JSON give what the plain ways do."""

import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import sapper
from sapper import formats
from sapper._base import compact_json, json_grids, json_in_pieces
from sapper.formats import _detect

BOARDS = list(sapper.generate_many("5x3/3", 3, seed=1))
TEXTS = [*map(str, BOARDS), "4x2/2\n12??\n?F??", "3x2\n11?\n1??", "3x2\n..*\n*..", "2x1/0\n.."]
SHAPES = array_shapes(min_dims=2, max_dims=2, max_side=6)


def outcome(text):
    found = []
    try:
        found.extend(formats.read_all(io.BytesIO(text.encode())))
    except sapper.FormatError as error:
        found.append(str(error))
    return found


def read_nothing(data, chunks, mines):
    yield from ()
    return data, 0


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    texts=st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3),
    end=st.sampled_from(["", "\n", "\n\n"]),
    at=st.integers(0, 100),
    cut=st.sampled_from([0, 0, 1, 100]),
    put=st.sampled_from(["", "*", ".", "?", "1", "\n", "\r", " ", "x", "\nHard one\n"]),
)
def test_a_pack_whole_or_damaged_reads_the_same_either_way(texts, end, at, cut, put):
    text = "\n\n".join(texts) + end
    text = text[:at] + put + text[at + cut :]
    quickly = outcome(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_detect, "read_untouched", read_nothing)
        assert quickly == outcome(text)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    boards=st.lists(st.sampled_from([*BOARDS, sapper.Board([[0], [1]])]), min_size=1, max_size=4),
    end=st.sampled_from(["", "\n", "\n", "\n\n"]),
    at=st.integers(0, 300),
    cut=st.sampled_from([0, 1, 1, 2, 300]),
    put=st.sampled_from(["", "0", "1", "2", ",", "],[", "[", "\n", "\r", " ", "\nHard one\n"]),
)
def test_a_pack_in_json_whole_or_damaged_reads_the_same_either_way(boards, end, at, cut, put):
    text = "\n".join(sapper.dumps(board, "json") for board in boards) + end
    text = text[:at] + put + text[at + cut :]
    quickly = outcome(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_detect, "read_untouched_json", read_nothing)
        assert quickly == outcome(text)


def test_a_pack_in_json_of_many_chunks_needs_no_other_reader(monkeypatch):
    monkeypatch.setattr(_detect, "_CHUNK_BYTES", 700)
    boards = list(sapper.generate_many("expert", 300, seed=1))
    text = "".join(sapper.dumps(board, "json") + "\n" for board in boards)
    assert outcome(text + '{"')[-1] == "the text is cut off at line 301"
    monkeypatch.delattr("sapper.formats._lines.lines_of")
    assert [reading.value for reading in outcome(text)] == boards


def test_a_pack_of_many_chunks_is_read_whole_and_its_lines_are_counted(monkeypatch):
    monkeypatch.setattr(_detect, "_CHUNK_BYTES", 7)
    boards = list(sapper.generate_many("expert", 300, seed=1))
    text = "\n\n".join(map(str, boards))
    assert [reading.value for reading in outcome(text)] == boards
    *read, error = outcome(text + "\n\n30x")
    assert [reading.value for reading in read] == boards
    assert error == f"the text is cut off at line {300 * 18 + 1}"


@settings(derandomize=True, deadline=None)
@given(
    numbers=arrays(np.int8, SHAPES, elements=st.integers(-2, 16)),
    risks=arrays(np.float64, SHAPES, elements=st.sampled_from([0.0, 1.0, 1 / 3, 1e-20, np.nan])),
    name=st.text(),
)
def test_grids_are_written_as_their_lists_would_be(numbers, risks, name):
    value = {"name": name, "grids": [numbers, numbers.T > 0]}
    listed = {"name": name, "grids": [numbers.tolist(), (numbers.T > 0).astype(int).tolist()]}
    assert compact_json(value) == json.dumps(listed, separators=(",", ":"))
    assert compact_json(value, value).split("\n") == [compact_json(value)] * 2
    listed["risks"] = [[None if np.isnan(risk) else risk for risk in row] for row in risks.tolist()]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_grids, "_CELLS_A_PIECE", 8)
        assert "".join(json_in_pieces(value | {"risks": risks})) == json.dumps(listed)


@pytest.mark.parametrize(
    "topology",
    [
        *(sapper.Topology(name, 8, 6, True, [(1, 0)]) for name in sapper.TOPOLOGIES),
        sapper.Topology("hex", 3, 2),
        sapper.Topology.from_neighbours([[1, 2], [0], [0], []]),
        sapper.Topology.from_neighbours([[]]),
    ],
    ids=repr,
)
def test_the_geometry_has_the_neighbours_of_each_cell(topology):
    assert formats.geometry_of(topology)["neighbours"] == [
        [topology.neighbours((row, column)) for column in range(topology.width)]
        for row in range(topology.height)
    ]
