"""Writes `0.2.0/page.json`: what the page of Sapper 0.2.0 (commit 3df7dc7) leaves in Chromium.

Run it with a Python that has that release and with the release's `tests` on its path, and never to
make a failing test pass. The file has the browser's `storage`, the `links` that Share gave, the
release's `views` of the saved games, and the `analyses` that other inputs left in Analyse.
"""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pictures_support as pictures
from playwright.sync_api import expect, sync_playwright
from web_support import BOARD, COIN_TOSS, Tab, serving

import sapper
from sapper._service import answer
from sapper.formats import decode_link, encode_link

FOLDER = Path(__file__).with_name("0.2.0")
STORAGE = "() => ({ localStorage: { ...localStorage }, sessionStorage: { ...sessionStorage } })"


def finish(tab, win):
    """Opens every safe cell that is still covered, or every mine, until the game is over."""
    while (record := tab.stored("current"))["status"] == "playing":
        position = sapper.Position.parse(record["position"])
        mines = decode_link(record["game"]["board"]).mines
        tab.click(np.argwhere(position.covered & (mines != win))[0].tolist())


def shared(tab):
    tab.press("Share or download")
    expect(tab["share-link"]).not_to_have_value("")
    link = tab["share-link"].input_value()
    tab.keys("Escape")
    return "#" + link.partition("#")[2]


def bring_in(tab, name, data):
    before = tab.page.evaluate(STORAGE)
    tab.drop(name, data)
    while tab.page.evaluate(STORAGE) == before:
        tab.page.wait_for_timeout(100)
    tab.settle()


def play(tab, url):
    links, analyses = {}, {}
    for seed, win in (1, True), (2, False):
        tab.set_up(width=6, height=5, mines=4, generator="opening", seed=seed)
        tab.click((0, 0))
        finish(tab, win)
    tab.set_up(width=6, height=5, mines=4, seed=3)
    tab.click((0, 0))
    tab["hint"].click()
    tab.keys("Escape")
    finish(tab, True)

    for rule in "fair", "strict":
        tab.page.goto(f"{url}#sapper={encode_link(COIN_TOSS)}&guessing={rule}")
        tab.says("game-name", re.compile(rule, re.IGNORECASE))
        tab.settle().click((0, 3))
        links[rule] = shared(tab)
    bring_in(tab, "game.rawvf", (FOLDER / "replay-won.rawvf").read_bytes())

    whole = pictures.picture_of(pictures.SMALL)
    crop = whole.crop((0, 0, 40 + 24 * 6 + 9, whole.height))
    for name, picture in {"assumed total": whole, "crop": crop}.items():
        bring_in(tab, "picture.png", pictures.saved(picture))
        analyses[name] = tab.stored("analysis")
    bring_in(tab, "position.txt", b"5x4/4\n01F??\n02???\n01???\n01???")
    tab["trust-flags"].check()
    links["position"] = shared(tab)
    tab.press("Play from here")
    tab.click((1, 2))

    options = {"generator": "no-guess", "guessing": "strict", "rating_least": 1, "rating_most": 6}
    tab.set_up(width=BOARD.width, height=BOARD.height, mines=11, bbbv_least=8, seed=4, **options)
    tab.click((6, 8), button="right")
    tab.click((0, 0))
    tab.click((0, 0))
    tab["theme"].click()
    tab["odds"].click()
    tab.press("Analyse", "tab")
    return {"storage": tab.page.evaluate(STORAGE), "links": links, "analyses": analyses}


def views(storage):
    records = [json.loads(text) for key, text in storage.items() if key.startswith("sapper.game.")]
    return {
        record["id"]: answer("play", json.dumps({"game": record["game"]}).encode()).body
        for record in records
    }


if __name__ == "__main__":
    if sapper.__version__ != "0.2.0":
        raise SystemExit(f"this is Sapper {sapper.__version__}, and the fixtures are of 0.2.0")
    with serving() as server, sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(reduced_motion="reduce")
        page.goto(server.url)
        recorded = play(Tab(page).settle(), server.url)
    recorded["views"] = views(recorded["storage"]["localStorage"])
    lines = (f"{json.dumps(kind)}: {json.dumps(held)}" for kind, held in recorded.items())
    (FOLDER / "page.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
