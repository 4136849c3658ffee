"""Every way to write a board keeps its topology, or refuses."""

import io
import json
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from topology_support import KINDS, small

import sapper
from sapper import Board, FormatError, Position, Topology, formats
from sapper._browser import library

OTHER_KINDS = KINDS[1:]
TILING = Topology.from_polygons(map(Topology("hex", 3, 3).polygon, np.ndindex(3, 3)))
BARE_TOP = Topology("square", 3, 4, holes=np.ndindex(2, 3))


def values_on(topology):
    first, second, *mined = random.Random(1).sample(topology.cells, 5)
    mines = np.zeros(topology.exists.shape, bool)
    mines[tuple(zip(*mined, strict=True))] = True
    board = Board(mines, first, topology)
    clues = np.full(mines.shape, -1)
    clues[first] = board.numbers[first]
    return (
        board,
        Position(clues, 3, mined[:1], topology=topology),
        Position(clues, unseen=[second], topology=topology),
    )


@pytest.mark.parametrize(
    "topology", [*(small(kind, 0)[0] for kind in OTHER_KINDS), TILING, BARE_TOP], ids=repr
)
def test_sappers_own_formats_keep_it(topology, tmp_path):
    for value in values_on(topology):
        link = formats.encode_link(value)
        assert link.startswith("2.")
        for data in str(value), sapper.dumps(value, "json"), f"http://localhost/#sapper={link}":
            assert sapper.loads(data) == value
        assert pickle.loads(pickle.dumps(value)) == value
        shapes = [
            each.tag.split("}")[1] for each in ElementTree.XML(sapper.dumps(value, "svg")).iter()
        ]
        assert shapes.count("rect") + shapes.count("polygon") == 1 + topology.size
    formats.save_topology(topology, tmp_path / "grid.json")
    assert formats.load_topology(tmp_path / "grid.json") == topology
    assert formats.load_topology(io.StringIO(str(value))) == topology


@pytest.mark.parametrize("format", sorted(set(formats.WRITABLE) - {"text", "json", "svg"}))
def test_other_programs_formats_refuse_by_name(format):
    for value in values_on(Topology("hex", 5, 4)):
        with pytest.raises(FormatError, match=f"{format}.*plain squares.*hex"):
            sapper.dumps(value, format)


def test_a_title_is_taken_for_a_topology_only_if_it_can_mean_nothing_else():
    rows = "01??\n011?\n001?"
    assert sapper.loads(f"Triangle\n{rows}") == sapper.loads(rows)
    for title in "Hexagons:", "Size: 4x3, 1 mine, on a torus", "Topology: triangle":
        with pytest.raises(FormatError, match="not plain squares"):
            sapper.loads(f"{title}\n{rows}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"width": 4, "height": 4, "wrap": true}', "needs a"),
        ('{"neighbours": [[1], [0]],}', "broken"),
        ('{"neighbors": [[1], [0]]}', "the key 'neighbors'"),
        ("[[1, 3], [0, 2], [1, 3], [0, 2]]", "a bare list"),
    ],
)
def test_a_faulty_file_of_a_topology_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        formats.load_topology(io.StringIO(text))


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_a_topology_that_is_asked_for_is_given_to_rows_and_checked_on_the_rest(kind):
    topology = small(kind, 0)[0]
    for value in values_on(topology):
        link = f"#sapper={formats.encode_link(value)}"
        for text in str(value), sapper.dumps(value, "json"), link:
            assert (
                list(sapper.load_all(io.StringIO(f"{text}\n\n{text}"), topology=topology))
                == [value] * 2
            )
            with pytest.raises(FormatError, match="the one asked for is square"):
                sapper.loads(text, topology="square")


@pytest.mark.filterwarnings("ignore::sapper.formats.LossWarning")
@pytest.mark.parametrize("format", ["json", "mbf", "tatham", "pttacg", "metasweeper", "discord"])
def test_a_square_board_in_another_format_takes_no_topology(format):
    board = sapper.generate("beginner", seed=1)
    data = sapper.dumps(board, format)
    assert (sapper.loads(data, topology="square").mines == board.mines).all()
    with pytest.raises(FormatError, match="this is for plain squares"):
        sapper.loads(data, topology="hex")


def test_words_do_for_a_topology_wherever_one_is_taken():
    words, topology = "triangle wrap", Topology("triangle", 6, 4, wrap=True)
    clues = np.full((4, 6), -1)
    clues[0, 0] = 12
    position = Position(clues, 12, topology=topology)
    assert Position(clues, 12, topology=words) == position
    assert (
        sapper.Spec(6, 4, 3, words).topology == Board(clues > 0, None, words).topology == topology
    )
    for positions in [clues], [position]:
        assert np.nansum(sapper.probabilities(positions, 12, topology=words) == 1) == 12


def test_the_functions_of_sapper_js_keep_it():
    def result(name, subject, **options):
        return json.loads(library.call(name, json.dumps([subject, options])))["result"]

    path = {"neighbours": [[1], [0, 2], [1]]}
    board = result("generate", {"mines": 1, "topology": path}, seed=1)
    assert board["neighbours"] == [[[[0, 1]], [[0, 0], [0, 2]], [[0, 1]]]]
    position = result("read", "01??\n011?", topology="hex")["position"]
    assert result("analyze", position)["mines"] == [[0, 2]]
    board = result("generate", "8x6/9 knight", generator="no-guess", seed=1)
    assert result("grade", board)["rating"]


def test_numbers_go_up_to_sixteen():
    star = Topology.from_neighbours([range(1, 17), *[[0]] * 16])
    for number in range(17):
        position = Position([[number, *[-1] * 16]], number, [(0, 1)], topology=star)
        assert sapper.loads(str(position)) == position
        assert sapper.loads(sapper.dumps(position, "json")) == position


UNTIDY = {
    "spaced": lambda head, rows: [head, *map(" ".join, rows)],
    "staggered": lambda head, rows: [
        head,
        *(" " * (i % 2) + " ".join(r) for i, r in enumerate(rows)),
    ],
    "commas": lambda head, rows: [head + ",,,", *map(",".join, rows)],
    "fenced": lambda head, rows: ["```text", head, *rows, "```"],
    "quoted": lambda head, rows: [f"> {line}\r" for line in (head.upper(), "", *rows)],
}
DAMAGED = {
    "talk": lambda head, rows: ["I am stuck here:", head, *rows, "Thanks!"],
    "in a sentence": lambda head, rows: [f"My board is {head}", *rows],
    "broken header": lambda head, rows: [*head.split(" ", 1), *rows],
    "brackets": lambda head, rows: ["{} ({})".format(*head.split(" ", 1)), *rows],
    "header last": lambda head, rows: [*rows, head],
    "other symbols": lambda head, rows: [head, *(row.replace("?", "#") for row in rows)],
    "lists": lambda head, rows: [head, repr([list(row) for row in rows]).replace("'", '"')],
    "cut short": lambda head, rows: [head, *rows[:-1]],
}


@pytest.mark.parametrize("change", [*UNTIDY, *DAMAGED])
def test_an_untidy_copy_keeps_it_or_is_refused(change):
    for kind in OTHER_KINDS:
        for value in values_on(small(kind, 0)[0]):
            head, *rows = str(value).splitlines()
            text = "\n".join((UNTIDY | DAMAGED)[change](head, rows))
            try:
                assert sapper.loads(text) == value
            except FormatError:
                assert change in DAMAGED, text


@pytest.mark.parametrize(
    "text",
    [".##\n##.\n", " ##\r\n##\r\n", "\ufeff0 1 1\n1 1 0", "```\n~XX\nXX~\n```", "0,1,1\n1,1,0"],
)
def test_a_mask_of_holes_comes_from_text(text):
    assert np.argwhere(formats.load_holes(io.StringIO(text))).tolist() == [[0, 0], [1, 2]]


@pytest.mark.parametrize("text", ["", "#z#", "#.#\n#.", "#x\nx#"])
def test_a_doubtful_mask_is_refused(text):
    with pytest.raises(FormatError, match="mask"):
        formats.load_holes(io.StringIO(text))


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_a_mask_of_holes_comes_from_transparent_pixels(mode, tmp_path):
    image = Image.new("RGBA", (3, 2), "red")
    image.save(tmp_path / "opaque.png")
    image.putpixel((2, 1), (0, 0, 0, 0))
    image.convert(mode).save(tmp_path / "mask.png")
    assert np.argwhere(formats.load_holes(tmp_path / "mask.png")).tolist() == [[1, 2]]
    with pytest.raises(FormatError, match="no transparent pixel"):
        formats.load_holes(tmp_path / "opaque.png")
