"""TypeScript holds sapper.d.ts against real results, typical uses and the manual's examples."""

import json
import re
import shutil
from inspect import signature
from pathlib import Path

import pytest
from site_support import ROOT, SITE, node

import sapper
from static_site import downloads
from static_site.steps import run

# It is plain JavaScript, so one checksum serves every system.
TYPESCRIPT = "5.9.3", "10e108c9cf7d5f2879053dff18515fb405abf2ccef63eaaf017d9c571687a1d3"
# Among them, these give a null wherever there can be one.
RESULTS = """
import * as sapper from "./sapper.js";
const { generate, geometry, analyze, hint, drill, grade, read } = sapper;
const fair = await generate("beginner", { generator: "no-guess", seed: 1 });
const [solvable, coinToss] = ["5x4/3\\n001F?\\n0012F\\n1101?\\n?101?", "?1?"];
console.log(JSON.stringify([Object.keys(sapper), {
  Board: [fair, await generate("beginner"), await generate("beginner hex")],
  Geometry: [await geometry("2x2/0 holes 0,0"), await geometry({ topology: { neighbours: [[]] } })],
  Grade: [await grade(fair), await grade({ mines: [[1, 0, 0, 1, 0]], start: [0, 1] })],
  Puzzle: [await sapper.puzzle("5x4/5"), ...(await sapper.puzzleMany("5x4/5 hex", 1))],
  PuzzleGrade: [await grade(solvable), await grade(coinToss)],
  Analysis: [await analyze(solvable), await analyze(coinToss)],
  Hint: [await hint(solvable), await hint(coinToss), await hint("3x2 cut-off top\\n0??\\n???")],
  Drill: [await drill("1-2-1", { seed: 1 }), await drill("mine count")],
  Reading: [await read(solvable), await read("3x1/1\\n..*"), await read("?1?", { cutOff: "top" })],
}]));
"""


@pytest.fixture
def check(tmp_path):
    """Has `tsc` check these texts, by their file names, beside the declarations."""
    compiler = downloads.npm_package("typescript", *TYPESCRIPT) / "tsc.js"
    for name in "sapper.d.ts", "package.json":
        shutil.copy(SITE / name, tmp_path)

    def tsc(files, *options):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        usual = ["--noEmit", "--skipDefaultLibCheck", "--target", "es2022", "--module", "nodenext"]
        run("node", compiler, *usual, *options, *(tmp_path / name for name in files))

    return tsc


def with_just_the_keys(kind, keys):
    return f"({json.dumps(dict.fromkeys(keys, 0))}) satisfies Record<keyof {kind}, 0>;"


def test_they_fit_the_exports_the_options_the_results_and_typical_uses(check):
    exports, results = json.loads(node(RESULTS))
    lines = ['import * as sapper from "./sapper.js";', with_just_the_keys("typeof sapper", exports)]
    for name in "generate", "analyze", "hint", "drill", "grade", "puzzle":
        options = list(signature(getattr(sapper, name)).parameters)[1:]
        lines += [with_just_the_keys(f"NonNullable<Parameters<typeof sapper.{name}>[1]>", options)]
    lines += [
        f"({json.dumps(found)}) satisfies sapper.{kind}[];" for kind, found in results.items()
    ]
    uses = Path(__file__).with_name("typical_uses.ts").read_text(encoding="utf-8")
    strictest = "--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess"
    check({"real.ts": "\n".join(lines), "uses.ts": uses}, *strictest)


def test_they_fit_the_manuals_examples(check):
    manual = (ROOT / "docs/javascript.md").read_text(encoding="utf-8")
    [game] = re.findall(r'(?s)<script type="module">(.*?)</script>', manual)
    [script] = re.findall(r"(?s)```js\n(.*?)```", manual)
    # Plain JavaScript does not say what a variable will hold, nor which elements its page has.
    annotated = '/** @type {Promise<import("./sapper.js").Board>} */ let dealing'
    assert "let dealing" in game
    plain = "--checkJs", "--strict", "--noImplicitAny", "false", "--strictNullChecks", "false"
    check({"game.js": game.replace("let dealing", annotated), "script.js": script}, *plain)
