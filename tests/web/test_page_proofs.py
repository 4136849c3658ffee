"""Proofs as pictures, on a screen of any size."""

from functools import cache

import pytest
from playwright.sync_api import expect
from web_support import BOARD, screen

import sapper

# The places of the controls in sight, and whatever sticks out of the screen.
LAYOUT = """() => {
    const inSight = (kind) => [...document.querySelectorAll(kind)].filter((e) => e.offsetParent);
    const box = (e) => e.getBoundingClientRect();
    const controls = inSight(":is(.top, .tools, .counters, #helpers, .actions) button");
    const parts = inSight(":is(.top, .hud, .tools, .coach) :is(button, input, p, h2), .board");
    const below = (e) => !e.closest(".words") && box(e).bottom > innerHeight;
    const past = (e) => box(e.closest("#brushes") ?? e).right > innerWidth || below(e);
    return {
        places: controls.map((e) => [e.id, box(e).x, box(e).y, box(e).width]),
        outside: parts.filter(past).map((e) => e.outerHTML),
    };
}"""


@cache
def long_proof():
    """A position whose hint has many obvious steps, and two or more that are not."""
    for seed in range(100):
        board = sapper.generate("intermediate", "no-guess", (3, 3), seed, difficulty="hard")
        game = sapper.Game.from_board(board)
        game.open((3, 3))
        while game.status == "playing":
            hint = sapper.hint(game.position)
            routine = sum(step.routine for step in hint.steps)
            if routine >= 3 and len(hint.steps) - routine >= 2:
                return game.position, hint
            game.open(hint.cell)
    raise AssertionError("no hard board had a long proof")


def playing(visit, position, **options):
    tab = visit(position, **options)
    tab.press("Play from here")
    return tab


def lit_by(step):
    return [*step.clues, *(cell for group in step.groups for cell in group.cells)]


def described(tab, cell):
    tab.page.mouse.move(*tab.places(cell)[0])
    voice = tab.page.locator(".mode:visible .frame > p")
    expect(voice).to_contain_text(f"{cell}: ")
    return voice.text_content()


def test_a_proof_draws_its_groups_folds_the_obvious_and_follows_the_player(visit):
    position, hint = long_proof()
    first, second, *_ = shown = [step for step in hint.steps if not step.routine]
    tab = playing(visit, position)
    tab.press("Give me a hint")
    tab.press("Where do I look?")
    for clue in {clue for step in hint.steps for clue in step.clues}:
        assert described(tab, clue).endswith("clue") == (clue in hint.clues)
    tab.press("Show the proof")
    tab.says("hint-text", first.pictures()[0].caption)
    for group in first.pictures()[0].groups:
        assert f"group {group.label}" in described(tab, group.cells[0])

    obvious = f"{len(hint.steps) - len(shown)} obvious steps"
    tab.press(f"Show {obvious}")
    tab.says("hint-text", f"Step 1 of {len(hint.steps)}")
    tab.says("hint-text", hint.steps[0].pictures()[0].caption)
    tab.press(f"Fold {obvious}")
    tab.says("hint-text", f"Step 1 of {len(shown)}")

    for cell in first.mines:
        tab.click(cell, button="right")
    for cell in first.safe:
        tab.click(cell)
    tab.says("hint-text", f"Step 2 of {len(shown)}")
    tab.says("hint-text", second.pictures()[0].caption)


def test_too_many_flags_are_pointed_out_though_none_is_provably_wrong(visit):
    tab = playing(visit, sapper.Position.parse("4x2/1\n001F\n001F"))
    tab.press("Give me a hint")
    tab.says("hint-text", "Too many flags around the numbers at (0, 2), (1, 2)")
    tab.shows((0, 2), "1, clashes")


def test_a_wrong_flag_is_explained(visit):
    tab = visit(BOARD)
    tab.click((3, 3), button="right")
    tab.press("Give me a hint")
    tab.press("Why?")
    steps = sapper.explain(sapper.formats.after_start(BOARD), (3, 3))
    assert steps[0].routine
    tab.says("hint-text", steps[0].caption)
    for _ in range(sum(len(step.frames) for step in steps) - 1):
        tab.press("Next step")
    assert "wrong flag" in described(tab, (3, 3))


def test_a_safe_cell_whose_proof_is_too_long_is_no_guess(visit):
    tab = visit(BOARD)
    hint = {"cell": [3, 3], "steps": [], "wrong_flags": [], "clues": [], "overflagged": []}
    tab.page.route("**/v1/hint", lambda request: request.fulfill(json=hint))
    tab.press("Give me a hint")
    tab.says("hint-text", "A safe move exists")
    tab.press("Show the safe cell")
    tab.press("Open (3, 3)")
    assert tab.moves == "o3,3"


@pytest.mark.parametrize("size", [(1280, 800), (390, 720), (320, 568), (844, 340)], ids=str)
def test_the_words_and_every_lit_cell_are_in_view_and_no_control_moves(visit, size):
    position, hint = long_proof()
    shown = [step for step in hint.steps if not step.routine]
    tab = visit(position, **screen(*size, touch=size[0] < 1000))

    def check(words, lit, places=None):
        expect(tab[words].locator("p").first).to_be_in_viewport(ratio=0.5)
        assert tab.in_view(*lit)
        layout = tab.page.evaluate(LAYOUT)
        assert layout["outside"] == []
        assert places in (None, layout["places"])

    tab.says("findings", "safe")
    check("findings", sapper.analyze(position).safe[:1])
    tab.press("Fit the board")
    tab.click(hint.cell)
    why = next(step for step in sapper.explain(position, hint.cell) if not step.routine)
    tab.says("why", why.pictures()[0].caption)
    check("why", lit_by(why.pictures()[0]))
    tab.press("Close the proof")

    tab.press("Play from here")
    if size[0] < 1000:
        tab.press("Coach")
    places = tab.page.evaluate(LAYOUT)["places"]
    tab.press("Give me a hint")
    tab.press("Where do I look?")
    check("hint-text", hint.clues, places)
    for frame in (frame for step in shown for frame in step.pictures()):
        tab["hint"].click()
        tab.says("hint-text", frame.caption)
        check("hint-text", lit_by(frame), places)

    tab.press("Watch", "tab")
    tab.press("Step")
    expect(tab["watch-log"].locator("li")).to_have_count(1)
    check("watch-reason", [sapper.Action.parse(tab.game["moves"]).cell])
    mine = sapper.analyze(position).mines[0]
    tab.press("Fit the board")
    tab.click(mine)
    tab.press("Zoom in")
    tab.press("Review", "tab")
    tab.says("review-move", "Proven mine")
    tab.shows(mine, "covered, proven mine, the move played")
    check("review-move", [mine])


def test_a_pasted_position_opens_where_its_clues_are(visit):
    rows = ["?" * 60] * 58 + ["?" * 57 + "111", "?" * 57 + "100"]
    tab = visit(**screen(390, 720))
    tab.paste("\n".join(["60x60", *rows]))
    tab.says("findings", "safe")
    assert tab.in_view((58, 57), (59, 59))
