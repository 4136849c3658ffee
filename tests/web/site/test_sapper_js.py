"""sapper.js gives what the library gives, under Node and in the game of docs/javascript.md."""

import base64
import json
import re
import shutil
from dataclasses import asdict

import numpy as np
import pytest
from pictures_support import SMALL, picture_of
from playwright.sync_api import expect
from site_support import ROOT, SITE, hosting, node
from support import lattice, stuck_positions

import sapper

MANUAL = (ROOT / "docs/javascript.md").read_text(encoding="utf-8")
DEALS = [
    ("expert", {"seed": 1, "difficulty": None, "rating": None}),
    ("expert", {"generator": "opening", "start": [2, 27], "seed": 2**53 - 1}),
    *(("expert", {"generator": "no-guess", "seed": seed}) for seed in range(20)),
    *(("30x16/160", {"method": "repair", "seed": seed}) for seed in range(5)),
    ("intermediate", {"difficulty": "hard", "seed": 3}),
    ("intermediate", {"rating": [6, 8], "seed": 4}),
]
POSITIONS = [
    sapper.Position.parse("5x4/3\n001F?\n0012F\n1101?\n?101?"),
    sapper.Position.parse("5x4/4 partial\n001FN\n0012?\n11S1?\n?101?"),
    *stuck_positions("expert", 5),
]


def plain(value):
    return json.loads(json.dumps(value))


def as_object(position):
    others = {key: getattr(position, key) for key in ("mines", "flags", "cut_off", "unseen")}
    return {"clues": position.clues.tolist(), **others}


def js(expressions):
    """What each promise gives. An error is told by its classes and its attributes."""
    script = f"""
import * as sapper from "./sapper.js";
const {{ generate, geometry, analyze, hint, grade, read }} = sapper;
const told = (error) => ({{
  ...error, message: error.message,
  ours: error instanceof sapper[error.name] && error instanceof sapper.SapperError,
}});
console.log(JSON.stringify(await Promise.all([{",".join(expressions)}].map((p) => p.catch(told)))));
"""
    return json.loads(node(script))


def written(name, *arguments):
    return f"{name}(...{json.dumps(arguments)})"


def test_a_seed_deals_the_same_board_and_it_gets_the_same_grade():
    dealing = [written("generate", *deal) for deal in DEALS]
    dealing.append("generate({ width: 7, height: 5, mines: 6 }, { seed: 2n ** 64n - 1n })")
    boards = [sapper.generate(spec, **options) for spec, options in DEALS]
    boards.append(sapper.generate("7x5/6", seed=2**64 - 1))
    results = js([f"{deal}.then(async (board) => [board, await grade(board)])" for deal in dealing])
    for board, (dealt, grade) in zip(boards, results, strict=True):
        assert sapper.loads(json.dumps(dealt)) == board
        assert dealt["numbers"] == board.numbers.tolist()
        assert grade == plain(asdict(sapper.grade(board)))


def test_analyses_and_hints_are_the_librarys():
    calls = [written("analyze", as_object(position)) for position in POSITIONS]
    calls += [written("hint", str(position)) for position in POSITIONS]
    own_forms = "{ clues: [Int8Array.of(1, -1)], flags: new Set([[0, 1]]), mines: undefined }"
    *results, typed = js([*calls, f"analyze({own_forms}, {{ budget: undefined }})"])
    for position, found, hint in zip(POSITIONS, results, results[len(POSITIONS) :], strict=False):
        expected = sapper.analyze(position)
        chances = np.array(found.pop("mine_probability"), float)
        np.testing.assert_allclose(chances, expected.mine_probability, rtol=1e-12)
        assert found == plain(
            {key: getattr(expected, key) for key in ("safe", "mines", "wrong_flags")}
        )
        assert hint == plain(asdict(sapper.hint(position)))
    assert typed == {"safe": [], "mines": [[0, 1]], "wrong_flags": [], "mine_probability": None}


def test_a_part_has_the_librarys_risks_under_either_name_of_its_sides():
    part = sapper.Position.parse("4x3 cut-off bottom\n01??\n02??\n02??")
    given = [{"clues": part.clues.tolist(), key: ["bottom"]} for key in ("cut_off", "cutOff")]
    expected = sapper.analyze(part, density=0.3)
    assert expected.safe != sapper.analyze(sapper.Position(part.clues)).safe
    for found in js([written("analyze", each, {"density": 0.3}) for each in given]):
        assert found["safe"] == plain(expected.safe)
        chances = np.array(found["mine_probability"], float)
        np.testing.assert_allclose(chances, expected.mine_probability, rtol=1e-12)


def test_a_grid_and_a_screenshot_are_read_as_the_library_reads_them():
    grid, options = "0 1 @\n0 1 @", {"symbols": {"@": "?"}, "cut_off": ["top"]}
    image = picture_of(SMALL).convert("RGBA")
    pixels = f'Buffer.from("{base64.b64encode(image.tobytes()).decode()}", "base64")'
    calls = [
        written("read", grid, options),
        f"read(new TextEncoder().encode({json.dumps(grid)}), {json.dumps(options)})",
        f"read({{ width: {image.width}, height: {image.height}, data: {pixels} }})",
    ]
    typed = sapper.formats.read(grid, **options)
    shot = sapper.formats.read_pixels(np.asarray(image))
    assert shot.position != shot.likely
    for found, expected in zip(js(calls), [typed, typed, shot], strict=True):
        assert found["position"] == plain(as_object(expected.position))
        assert found["likely"] == plain(as_object(expected.likely))
        assert found["assumptions"] == [each._asdict() for each in expected.assumptions]


def test_failures_are_the_librarys_errors():
    failures = {
        "generate('5x4/20')": ("InvalidSpec", "mines"),
        "generate('expert', { sead: 1 })": ("InvalidSpec", "unknown option 'sead'"),
        "generate('expert', { seed: NaN })": ("InvalidSpec", "NaN"),
        "generate('expert', 'no-guess')": ("InvalidSpec", "must be an object"),
        "generate('30000x30000/5')": ("InvalidSpec", "memory"),
        "generate()": ("InvalidSpec", "null is not"),
        "generate('expert', { generator: false })": ("InvalidSpec", "generator false:"),
        "generate('expert', { difficulty: 'None' })": ("InvalidSpec", "'None'"),
        "generate('expert', { start: 5 })": ("InvalidSpec", "[row, column]"),
        "read('0 1 @\\n0 1 %\\n# ~ 1')": ("FormatError", 'with { symbols: "%=?" }'),
        "grade({ mines: [[0, 1], [0]] })": ("InvalidSpec", "mines"),
        "grade(generate('beginner'))": ("FormatError", "await it"),
        "analyze({ clues: [[1, '?']] })": ("InvalidSpec", "from -2 to 8, not '?'"),
        "read(3)": ("FormatError", "expected text"),
        "read(Uint8Array.of(137, 80, 78, 71))": ("FormatError", "ImageData"),
        "read({ width: 9, height: 9, data: new Uint8Array(4) })": ("FormatError", "times 4"),
        "analyze([[1, -1]])": ("FormatError", "clues"),
        "hint({ clues: [[1, -1]] })": ("IllegalMove", "no move"),
        written("analyze", str(lattice(30, 16, 3)), {"budget": 1000}): ("BudgetExceeded", "budget"),
        "analyze({ clues: [[2, -1]] })": ("ImpossiblePosition", "(0, 0)"),
    }
    errors = js(failures)
    for (name, words), error in zip(failures.values(), errors, strict=True):
        assert (error["name"], error["ours"]) == (name, True), error
        assert words in error["message"]
        assert not re.search(r"Python|--\w", error["message"])
    assert errors[-2]["safe"] == []
    assert (errors[-1]["clues"], errors[-1]["uses_total"]) == ([[0, 0]], False)


def test_likely_slips_are_warned_of_once_and_a_late_load_gets_progress():
    script = """
import { analyze, generate, grade, load } from "./sapper.js";
console.warn = console.log;
const size = { width: 9, height: 9, mines: 10 };
const dealing = generate({ ...size, name: "small", seed: 1 }, { seed: 2n ** 60n });
let share = 0;
await load((come, total) => (share = come / total));
await grade(await dealing);
await analyze({ clues: [[1, -1]], mines: 1, score: 0 });
console.log(share);
for (const _ of [1, 2]) await generate({ ...size, generator: "no-guess" });
await generate(size, { seed: 2 ** 60 });
await analyze({ clues: [[1, -1]], mineCount: 1 });
"""
    expected = ["1", '"generator" is ignored', "BigInt", "mineCount"]
    for words, line in zip(expected, node(script).splitlines(), strict=True):
        assert words in line


def test_a_damaged_archive_is_named(game_folder):
    [archive] = game_folder.glob("engine/sapper-*.bin")
    archive.write_text("<!doctype html>")  # As from a host that answers every address with a page.
    shutil.copy(SITE / "package.json", game_folder)
    script = f"""
import {{ load }} from "{(game_folder / "sapper.js").as_uri()}";
await load().catch((error) => console.log(error.message));
"""
    assert f"{archive.name} was cut short, or is not the file" in node(script)


def test_the_manuals_example_for_node():
    [script] = re.findall(r"(?s)```js\n(.*?)```", MANUAL)
    assert node(script).strip() == script.rpartition("// ")[2].strip()


@pytest.fixture
def game_folder(tmp_path):
    """The manual's game, beside just those files that it says to copy."""
    [game] = re.findall(r"(?s)```html\n(.*?)```", MANUAL)
    assert len(game.splitlines()) < 60
    (tmp_path / "index.html").write_text(game, encoding="utf-8")
    shutil.copy(SITE / "sapper.js", tmp_path)
    shutil.copytree(SITE / "engine", tmp_path / "engine")
    return tmp_path


def test_the_manuals_game_is_won_by_following_its_hints(visit, game_folder):
    with hosting(game_folder) as host:
        page = visit(url=host.url, settle=False).page
        words = page.locator("p")
        expect(words).to_have_text("Click any cell.")
    cell = 4, 4
    for _ in range(9 * 9):
        page.locator("tr").nth(cell[0]).locator("button").nth(cell[1]).click()
        expect(words).to_have_text(re.compile("Go on|Cleared"))
        if "Cleared" in words.inner_text():
            break
        page.locator("#hint").click()
        expect(words).to_contain_text("Open")
        cell = tuple(map(int, re.findall(r"\d", words.inner_text())[:2]))
    expect(words).to_have_text(re.compile("Cleared! The board was (easy|medium|hard)"))
    assert page.locator("td button:enabled").count() == 10


@pytest.mark.parametrize("allowed", ["blob:", "'wasm-unsafe-eval'"])
def test_loading_fails_and_says_why_if_a_policy_forbids_the_engine(browser, game_folder, allowed):
    policy = (
        f"""<meta http-equiv="Content-Security-Policy" content="default-src 'self' {allowed}">"""
    )
    (game_folder / "index.html").write_text(policy, encoding="utf-8")
    with hosting(game_folder) as host, browser.new_page() as page:
        page.goto(host.url)
        page.evaluate("""() => {
          const loading = import("./sapper.js").then(({ load }) => load());
          loading.catch((error) => (document.title = error.message));
        }""")
        expect(page).to_have_title(re.compile("content security policy must allow"))


def test_every_function_takes_a_topology():
    board = sapper.generate("8x6/7 hex wrap holes 0,0", "no-guess", seed=1)
    position = sapper.formats.after_start(board)
    state = {"clues": position.clues.tolist(), "mines": 7, "topology": "hex wrap holes 0,0"}
    calls = [
        written("generate", str(board.spec), {"generator": "no-guess", "seed": 1}),
        written("geometry", {"width": 8, "height": 6, "topology": state["topology"]}),
        written("read", str(position)) + ".then(({ position }) => position)",
        written("read", str(position)) + ".then(({ position }) => analyze(position))",
        written("hint", state),
    ]
    dealt, cells, seen, found, hint, grade = js([*calls, f"{calls[0]}.then(grade)"])
    assert sapper.loads(json.dumps(dealt)) == board
    for each in dealt, cells, seen:
        assert each["neighbours"][5][7] == plain(board.topology.neighbours((5, 7)))
        assert each["outlines"][5][7] == plain(board.topology.polygon((5, 7)))
    assert found["safe"] == plain(sapper.analyze(position).safe)
    assert hint == plain(asdict(sapper.hint(position)))
    assert grade == plain(asdict(sapper.grade(board)))


def test_a_drill_is_the_librarys_and_its_seed_repeats_it():
    repeated = """sapper.drill("1-1").then(async (d) => [d, await sapper.drill("1-1", {
      seed: d.seed })])"""
    found, (drawn, again) = js(['sapper.drill("1-2-1", { seed: 1 })', repeated])
    expected = sapper.drill("1-2-1", seed=1)
    assert found == plain(asdict(expected) | {"position": as_object(expected.position)})
    assert drawn == again


def test_puzzles_their_grades_and_rising_packs_are_the_librarys():
    rising = {"rating": [1, 6], "rising": True, "seed": 2}
    puzzles, boards, one, as_text, several, no_count, workers = js(
        [
            written("sapper.puzzleMany", "9x7/16 hex", 4, rising),
            written("sapper.generateMany", "beginner", 4, rising),
            "sapper.puzzle('9x9/22', { seed: 3 }).then(async (p) => [p, await grade(p.position)])",
            written("grade", "2x1\n1?"),
            "grade({ clues: [[-1, 1, -1]] })",
            "sapper.puzzleMany('5x5/5')",
            "sapper.generateMany('beginner', 2, { jobs: 2 })",
        ]
    )
    expected = [*sapper.puzzle_many("9x7/16 hex", 4, **rising), sapper.puzzle("9x9/22", seed=3)]
    for got, made in zip([*puzzles, one[0]], expected, strict=True):
        assert got["position"]["clues"] == made.position.clues.tolist()
        assert got["board"]["mines"] == made.board.mines.tolist()
        assert got["grade"]["rating"] == made.grade.rating
    assert one[1] == one[0]["grade"]
    dealt = sapper.generate_many("beginner", 4, **rising)
    assert [board["mines"] for board in boards] == [board.mines.tolist() for board in dealt]
    assert (as_text["rating"], several["rating"], several["differ"]) == (1, None, [[0, 0], [0, 2]])
    assert no_count["name"] == workers["name"] == "InvalidSpec"
