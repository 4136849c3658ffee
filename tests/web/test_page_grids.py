"""The page on topologies other than plain squares."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from web_support import PHONE

import sapper
from sapper._service import answer, read_pixels
from sapper.formats import after_start, decode_link, topology_fields

RING = sapper.Topology.from_neighbours([[(at - 1) % 12, (at + 1) % 12] for at in range(12)])
# Squares, and then each of them cut into two triangles.
TILING = sapper.Topology.from_polygons(
    [[(x, 0), (x + 1, 0), (x + 1, 1), (x, 1)] for x in range(6)]
    + [[(x, 1), (x + 1, 1), (x, 2)] for x in range(6)]
    + [[(x + 1, 1), (x + 1, 2), (x, 2)] for x in range(6)]
)


def place_of(tab, topology, cell):
    """The middle of a cell on the screen, by the library's outlines."""
    area = tab.page.locator(".cells:visible")
    box = area.bounding_box()
    everywhere = np.ndindex(topology.height, topology.width)
    corners = np.concatenate([topology.polygon(each) for each in everywhere])
    shares = (np.mean(topology.polygon(cell), axis=0) - corners.min(0)) / np.ptp(corners, axis=0)
    x, y = shares[::-1] if area.get_attribute("data-turned") == "true" else shares
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def colours_at(tab, places):
    script = """(canvas, places) => {
        const { left, top } = canvas.getBoundingClientRect(), pen = canvas.getContext("2d");
        return new Promise(requestAnimationFrame).then(() =>
            places.map(([x, y]) => String(pen.getImageData(x - left, y - top, 1, 1).data)));
    }"""
    return tab.page.locator(".board:visible canvas").evaluate(script, places)


@pytest.mark.parametrize(
    ("spec", "device"),
    [
        ("6x4/4 hex wrap", {}),
        ("18x3/7 triangle holes 0,0-2", PHONE),
        (sapper.Spec(18, 1, 3, TILING), {}),
    ],
    ids=["hex", "turned triangles", "tiling"],
)
def test_a_game_is_hinted_won_reviewed_and_analysed(visit, spec, device):
    boards = (sapper.generate(spec, "no-guess", seed=seed) for seed in range(99))
    board = next(each for each in boards if after_start(each).covered.sum() > each.spec.mines + 1)
    topology, position = board.topology, after_start(board)
    tab = visit(board, **device)
    if device:
        tab.press("Coach")
    tab.press("Give me a hint")
    tab.press("Where do I look?")
    tab.press("Show the proof")
    expect(tab["hint"]).to_have_text(re.compile("Next step|Open"))
    tab.page.reload()
    tab.settle().press("Analyse", "tab")
    tab.press("Use my game")
    assert tab.position == str(position)
    tab.says("findings", str(sapper.analyze(position).safe[0]))
    tab.press("Play", "tab")
    tab.press("Fit the board")
    left = [cell for cell in topology.cells if position.covered[cell] and not board.mines[cell]]
    press = tab.page.touchscreen.tap if device else tab.page.mouse.click
    for place in [place_of(tab, topology, cell) for cell in left]:
        press(*place)
    tab.says("result", "Cleared!")
    assert tab.moves.split()[0] == "o{},{}".format(*left[0])
    tab.press("Review the game")
    tab.says("review-move", "First click")


def test_pointing_lights_just_the_neighbours(visit):
    topology = sapper.Topology("knight", 6, 5, wrap=True, holes=[(1, 2)])
    tab = visit(sapper.Position(np.where(topology.exists, -1, -2), topology=topology))
    tab.says("findings", "safe")
    expect(tab.page.locator(".cells:visible")).to_have_attribute("data-wrap", "true")
    others = topology.cells[1:]
    places = tab.places(*others)
    before = colours_at(tab, places)
    tab.shows((0, 0), "covered")
    changes = zip(others, before, colours_at(tab, places), strict=True)
    assert tuple(cell for cell, old, new in changes if old != new) == topology.neighbours((0, 0))
    assert not tab.page.locator(".side:visible").count()


def test_the_form_deals_a_level_of_a_grid_and_the_levels_follow_it(visit):
    tab = visit()
    tab["open-setup"].click()
    tab.press("Hex")
    tab["wrap"].check()
    tab.press("Start the game")
    assert tab.game["spec"] == str(sapper.Spec.parse("beginner hex wrap"))
    tab.says("game-name", "Beginner hex wrap")
    tab.press("Expert")
    tab.page.locator(".cells:visible[data-width='30']").wait_for()
    tab.keys("ArrowDown", "ArrowDown", "ArrowRight", " ")
    board = decode_link(tab.game["board"])
    assert (board.spec, board.start) == (sapper.Spec.parse("expert hex wrap"), (1, 1))
    tab["open-share"].click()
    expect(tab["share-link"]).to_have_value(re.compile(re.escape(tab.game["board"])))
    assert "rawvf" not in tab["share-format"].inner_html()


def test_a_dropped_graph_and_a_picked_mask_are_played(visit):
    tab = visit()
    tab.drop("ring.json", json.dumps(topology_fields(RING)).encode())
    tab.says("grid-file-text", "A graph of 12 cells")
    tab["generator"].select_option("classic")
    tab.press("Start the game")
    tab.page.locator(".cells:visible[data-width='12']").wait_for()
    tab.keys("]", "]", " ")
    board = decode_link(tab.game["board"])
    assert (board.topology, board.start) == (RING, (0, 2))

    tab["open-setup"].click()
    tab.press("Hex")
    mask = {"name": "mask.txt", "mimeType": "text/plain", "buffer": b".####\n##..#\n#####\n"}
    with tab.page.expect_file_chooser() as chooser:
        tab.press("holes")
    chooser.value.set_files(mask)
    tab.says("grid-file-text", "A shape of 12 cells")
    tab.press("Start the game")
    assert tab.game["spec"] == "5x3/2 hex holes 0,0 1,2-3"


def test_analyse_keeps_the_topology_through_edits_and_paints_large_numbers(visit):
    tab = visit(sapper.Position.parse("7x3 triangle holes\n~??????\n???????\n???????"))
    tab.press("Paint 11")
    tab.page.mouse.click(*place_of(tab, sapper.Topology("triangle", 7, 3), (1, 3)))
    assert tab.position == "7x3 triangle holes\n~??????\n???B???\n???????"
    expect(tab.page.locator("#analyse-board > p")).to_have_text("(1, 3): 11")
    tab.press("Clear")
    tab["shape-grid"].select_option("hex")
    assert tab.position == "7x3 hex holes\n~??????\n???????\n???????"
    expect(tab.page.get_by_role("button", name="Paint 7")).to_be_hidden()


@pytest.mark.parametrize(
    "spec", ["5x4/0", "6x4/0 triangle wrap holes 1,1", sapper.Spec(12, 1, 0, RING)]
)
def test_a_shape_has_the_librarys_neighbours(spec):
    topology = sapper.Spec.parse(spec).topology
    shape = answer("shape", json.dumps({"spec": str(spec)}).encode()).body
    for index, kind in enumerate(shape["steps_of"]):
        near = sorted(divmod(index + step, topology.width) for step in shape["steps"][kind])
        assert tuple(near) == topology.neighbours(divmod(index, topology.width))
    assert len(shape["steps_of"]) == topology.width * topology.height


def test_a_graph_past_the_limit_is_refused():
    reply = answer("shape", b'{"spec": "3001x1/0 graph links 0-1"}')
    assert "3,000 cells" in reply.body["message"]


def test_a_mask_that_the_browser_has_decoded_gives_its_holes():
    pixels = np.full((2, 3, 4), 255, np.uint8)
    pixels[1, 2, 3] = 0
    assert read_pixels(pixels, is_mask=True) == {"spec": "3x2/1 holes 1,2"}
