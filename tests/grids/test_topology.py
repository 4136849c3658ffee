"""Which cells are neighbours, and how values carry that."""

import dataclasses
import pickle
import random
from itertools import product

import numpy as np
import pytest
from topology_support import KINDS, neighbours_by_definition, random_graph, small

from sapper import TOPOLOGIES, Board, InvalidSpec, Position, Spec, Topology
from sapper.topology import Patch


@pytest.mark.parametrize("kind", KINDS)
def test_every_view_of_the_neighbours_agrees_with_their_definition(kind):
    for seed in range(3):
        topology, near = small(kind, seed)
        mask = np.random.default_rng(seed).random(topology.exists.shape) < 0.5
        counts, table = topology.around(mask), topology.neighbour_table()
        assert topology.cells == tuple(near)
        assert topology.size == len(near)
        assert table.dtype == np.int32
        for place, cell in enumerate(np.ndindex(mask.shape)):
            others = near.get(cell, ())
            assert topology.neighbours(cell) == others
            assert counts[cell] == sum(mask[other] for other in others)
            assert sorted(divmod(p, topology.width) for p in table[place] if p >= 0) == list(others)


@pytest.mark.parametrize(
    ("name", "widths", "heights"),
    [
        ("square", (3, 4, 5, 6), (3, 4, 5)),
        ("hex", (3, 4, 5, 6), (4,)),
        ("triangle", (6,), (4,)),
        ("knight", (5, 6), (5,)),
        ("cross", (3, 4, 5, 6), (3, 4, 5)),
    ],
)
def test_the_smallest_sizes_that_wrap_give_every_cell_all_its_neighbours(name, widths, heights):
    for width, height in product(range(1, 7), range(1, 6)):
        if width in widths and height in heights:
            topology = Topology(name, width, height, wrap=True)
            for cell, others in neighbours_by_definition(name, width, height, True, ()).items():
                assert topology.neighbours(cell) == others
                assert len(others) == topology.most_neighbours
        else:
            with pytest.raises(InvalidSpec, match="cannot wrap"):
                Topology(name, width, height, wrap=True)


@pytest.mark.parametrize("name", ["square", "hex", "triangle"])
def test_polygons_that_share_a_corner_are_neighbours_despite_rounding(name):
    named, rng = Topology(name, 5, 4), random.Random(1)
    polygons = [
        [(x * 1e-4 + rng.gauss(0, 1e-13), y * 1e-4) for x, y in named.polygon(cell)]
        for cell in named.cells
    ]
    graph = Topology.from_polygons(polygons)
    for index, cell in enumerate(named.cells):
        assert tuple(named.cells[i] for _, i in graph.neighbours((0, index))) == named.neighbours(
            cell
        )
        assert list(graph.polygon((0, index))) == polygons[index]


def test_a_graph_with_no_outlines_is_laid_out_with_no_overlap():
    graph = Topology.from_neighbours(random_graph(random.Random(1), 60, chance=0.05))
    centres = np.array([np.mean(graph.polygon(cell), axis=0) for cell in graph.cells])
    gaps = abs(centres[:, None] - centres).max(axis=2)
    assert gaps[~np.eye(60, dtype=bool)].min() > 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Topology.from_neighbours([[1], []]), "one-way link: cell 0"),
        (lambda: Topology.from_neighbours([range(1, 18), *[[0]] * 17]), "cell 0 has 17"),
        (lambda: Topology.from_neighbours([[0]]), "itself"),
        (lambda: Topology.from_neighbours([[5]]), "from 0 to 0"),
        (lambda: Topology.from_neighbours([]), "at least one"),
        (lambda: Topology.from_neighbours([1, 0]), "list of numbers"),
        (lambda: Topology.from_polygons([[(0, 0), (1, 1)]]), "3 different corners"),
        (lambda: Topology.from_polygons([[(0, 0), (1, 1), (0, np.nan)]]), "not a number"),
        (lambda: Topology("hex", 6, 5, wrap=True), "height must be even"),
        (lambda: Topology("knight", 4, 8, wrap=True), "width must be at least 5"),
        (lambda: Topology("penrose", 4, 4), "choose from square, hex"),
        (lambda: Topology("hex", 4, 4, holes=[(4, 0)]), "off the board"),
        (lambda: Topology("hex", 1, 1, holes=[(0, 0)]), "every cell"),
        (lambda: Spec(5, 5, 1, Topology("hex", 4, 4)), "topology is 4x4"),
        (lambda: Spec.parse("2x2/4 holes 0,0"), "too few"),
        (lambda: Spec.parse("9x9/4 hexes"), "not a topology"),
        (lambda: Spec.parse("900000000x1/4 graph links"), "past the limit"),
        (lambda: Board([[1, 0]], None, Topology("hex", 2, 1, holes=[(0, 0)])), "hole"),
        (lambda: Board([[0, 0]], (0, 0), Topology("hex", 2, 1, holes=[(0, 0)])), "hole"),
        (lambda: Position([[1, -1]], topology=Topology("hex", 2, 1, holes=[(0, 0)])), "hole"),
        (lambda: Position([[7, -1]], topology=Topology("hex", 2, 1)), "to 6"),
        (lambda: Position([[-1]], cut_off="top", topology=Topology("hex", 1, 1)), "plain squares"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(InvalidSpec, match=cause):
        make()


@pytest.mark.parametrize("kind", KINDS)
def test_a_spec_keeps_its_topology(kind):
    topology, _ = small(kind, 0)
    spec = Spec(topology.width, topology.height, 3, topology)
    for copy in Spec.parse(str(spec)), pickle.loads(pickle.dumps(spec)):
        assert (copy, hash(copy)) == (spec, hash(spec))
    assert dataclasses.replace(spec, mines=2).topology == topology
    assert (spec == Spec(spec.width, spec.height, 3)) == (kind == "square")
    assert len(spec.label) < 30


def test_a_named_topology_lists_no_cells_until_it_is_asked_to():
    spec = Spec.parse("30000x30000/5 HEX  wrap")
    assert str(spec) == "30000x30000/5 hex wrap"
    assert (29999, 29999) in spec.topology.neighbours((0, 0))
    assert dataclasses.replace(Spec(9, 9, 10), width=10) == Spec(10, 9, 10)


def test_a_hole_is_no_missing_number():
    topology = Topology("square", 3, 1, holes=[(0, 1)])
    position = Position([[0, -1, -1]], 1, topology=topology)
    assert position.clues.tolist() == [[0, -2, -1]]
    assert position.is_exact
    assert str(position) == "3x1/1 holes\n0~?"
    assert not Position([[-2, -2, -1]], 1, topology=topology).is_exact
    assert Board([[0, 0, 1]], None, topology).numbers.tolist() == [[0, -2, -1]]


def _large_boards():
    for name, wrap in product(TOPOLOGIES, (False, True)):
        yield Topology(name, 50, 40, wrap) if wrap else Topology(name, 51, 37)
    yield Topology.from_neighbours([[(i - 7) % 6000, (i + 7) % 6000] for i in range(6000)])


@pytest.mark.parametrize("board", list(_large_boards()), ids=repr)
def test_a_patch_has_the_same_neighbours_as_its_board_but_on_its_rim(board):
    rng, cells = random.Random(1), board.cells
    for first in cells[0], cells[-1], *rng.sample(cells, 2):
        wanted = [first, *board.neighbours(first)]
        patch = Patch.around(board, wanted, rng.choice([0, 21]))
        rim = patch.rim()
        assert patch.topology.size < board.size
        assert not any(rim[patch.place(cell)] for cell in wanted)
        numbers = np.arange(board.size).reshape(board.height, -1)
        for place in patch.topology.cells:
            cell = patch.cell(place)
            assert numbers[patch.index][place] == numbers[cell]
            inner = set(map(patch.cell, patch.topology.neighbours(place)))
            assert inner <= set(board.neighbours(cell))
            assert rim[place] or inner == set(board.neighbours(cell))
