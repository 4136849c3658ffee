"""The time for a move to show on the page.

From the release of a real mouse button in headless Chromium to the end of the first frame that
draws the server's reply. The server is `sapper play`, in a process of its own. A row is 40 clicks,
or 10 of Undo. Late in a game, the top three quarters of the board are done.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

import sapper
from benchmarks._report import Line, duration, figures
from sapper.formats import encode_link

CLICKS = 40
SPECS = "30x16/99", "200x200/6400"
# These keep Chromium off the network.
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]

_STOPWATCH = """async () => {
    const { session } = await import("./js/game/session.js");
    const { board } = await import("./js/game/table.js");
    const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    let released;
    addEventListener("mouseup", (event) => (released = event.timeStamp), true);
    window.arm = () => {
        window.lap = new Promise((done) => session.on("change", done, { once: true }))
            .then(nextFrame)
            .then(() => (performance.now() - released) / 1000);
    };
    window.aim = async (cell) => {
        board.viewport.bringIntoView(cell);
        await nextFrame();
        const { left, top, width } = board.viewport.cells.getBoundingClientRect();
        const size = width / board.grid.width;
        return [left + (cell[1] + 0.5) * size, top + (cell[0] + 0.5) * size];
    };
}"""


@contextmanager
def _server() -> Iterator[str]:
    command = [sys.executable, "-m", "sapper", "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split()[-1].decode()
        finally:
            process.terminate()


def _game(spec: str, share_played: float) -> tuple[dict[str, Any], list[tuple[int, int]]]:
    """A stored game in which the top rows are open and flagged, and the next cells to click."""
    board = sapper.generate(spec, "opening", (0, 0), seed=1)
    game = sapper.Game.from_board(board)
    game.open((0, 0))
    moves, clicks = ["o0,0"], []
    for row, column in np.ndindex(board.mines.shape):
        played = row < share_played * board.height
        if board.mines[row, column]:
            moves += [f"f{row},{column}"] * played
        elif game.position.clues[row, column] < 0 and len(clicks) < CLICKS:
            game.open((row, column))
            moves += [f"o{row},{column}"] * played
            clicks += [(row, column)] * (not played)
    stored = {"version": 2, "spec": spec, "board": encode_link(board), "moves": " ".join(moves)}
    return {"id": "benchmark", "game": stored, "pending": [], "seconds": 0}, clicks


def _time_game(browser: Any, url: str, spec: str, share_played: float) -> dict[str, list[float]]:
    record, clicks = _game(spec, share_played)
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    current = json.dumps({"version": 1, "value": record})
    page.add_init_script(f"sessionStorage['sapper.current'] = {json.dumps(current)}")
    page.goto(url)
    page.wait_for_selector("#table[aria-busy=false]")
    page.evaluate(_STOPWATCH)

    def lap(x: float, y: float) -> float:
        page.evaluate("arm()")
        page.mouse.click(x, y)
        return float(page.evaluate("lap"))

    opens = [lap(*page.evaluate("cell => aim(cell)", cell)) for cell in clicks]
    undo = page.locator("#undo").bounding_box()
    undos = [lap(undo["x"] + 10, undo["y"] + 10) for _ in opens[:10]]
    page.close()
    return {"Open": opens, "Undo": undos}


def main() -> None:
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    if chromium is None:
        print("Not measured: there is no `chromium` on PATH.")
        return
    lines = []
    with _server() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        for spec in SPECS:
            for stage, share_played in ("early", 0.0), ("late", 0.75):
                for move, laps in _time_game(browser, url, spec, share_played).items():
                    median, slow = np.percentile(laps, [50, 95])
                    measured = f"median {duration(median)}, 95% within {duration(slow)}"
                    lines.append(Line(f"{move}, {stage} in {spec}", measured))
        browser.close()
    figures(lines)
