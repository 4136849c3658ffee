"""The static site.

In headless Chromium, from a host on the same machine. The size is what a first visit fetches, with
text gzipped as hosts do. A start is the median of 5, each with empty caches, from the opening of
the page to the reply to a click made as soon as the board is drawn. Bare Pyodide is its npm package
in a worker, timed in turn with the site. A move is timed as the benchmark `page` does.
Dealing and playing run the same Python natively and in a worker, in turn. The least CPU time of 5
runs counts: by then the browser has optimised the code.
"""

import gzip
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import psutil

from benchmarks import page as page_benchmark
from benchmarks._report import Line, duration, figures
from static_site import downloads
from static_site.steps import ROOT, files_in

STARTS = 5
RUNS = 5
WORK = {
    "2,000 no-guess expert boards": (
        "[str(board) for board in sapper.generate_many('expert', 2000, 'no-guess', seed=1, jobs=1)]"
    ),
    "2,000 repaired boards of 30x16/170": (
        "[str(b) for b in sapper.generate_many('30x16/170', 2000, 'no-guess', seed=1, jobs=1)]"
    ),
    "300 expert games by `best`": (
        "sapper.bench('expert', 'best', games=300, seed=1, jobs=1).fingerprint"
    ),
}
_CHECKSUM = """
import zlib, sapper
def checksum(work):
    return zlib.crc32(repr(eval(work)).encode())
checksum
"""
_WORKERS = {
    "bare.js": """import { loadPyodide } from "./pyodide/pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
    "work.js": """import { download } from "./site/engine/download.js";
        import { start } from "./site/engine/start.js";
        const started = download().then(start);
        onmessage = async ({ data: [source, work] }) =>
            postMessage((await started).runPython(source)(work));""",
    "empty.html": "",
    "bare.html": """<script>window.ready = new Promise((done) => {
        new Worker("bare.js", { type: "module" }).onmessage = () => done(performance.now() / 1000);
    })</script>""",
}
_DEALT = """() => JSON.parse(sessionStorage["sapper.current"]).value.game.board
    && performance.now() / 1000"""
_IN_WORKER = """(message) => new Promise((done) => {
    window.worker ??= new Worker("work.js", { type: "module" });
    worker.onmessage = ({ data }) => done(data);
    worker.postMessage(message);
})"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def _host(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as host:
        host.socket.listen(100)
        threading.Thread(target=host.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


def _size(site: Path) -> Line:
    files = [path for name, path in files_in(site).items() if not name.startswith("licences/")]
    packed = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)
    plain = sum(path.stat().st_size for path in files)
    return Line("A first visit", f"{packed / 1e6:.1f} MB, or {plain / 1e6:.1f} MB with no gzip")


def _start(browser: Any, url: str) -> Line:
    bare, ours = [], []
    for _ in range(STARTS):
        with browser.new_page() as page:
            page.goto(f"{url}bare.html")
            bare.append(page.evaluate("ready"))
        with browser.new_page() as page:
            page.goto(f"{url}site/")
            box = page.wait_for_selector(".cells:visible").bounding_box()
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            ours.append(page.wait_for_function(_DEALT, timeout=120_000).json_value())
    ratio = f"{median(ours) / median(bare):.2f} times bare Pyodide's {duration(median(bare))}"
    return Line("To the first move answered", f"{duration(median(ours))}, {ratio}")


def _move(browser: Any, url: str) -> Line:
    laps = page_benchmark._time_game(browser, f"{url}site/", "30x16/99", 0.0)["Open"]
    middle, slow = np.percentile(laps, [50, 95])
    return Line("A move on expert", f"median {duration(middle)}, 95% within {duration(slow)}")


def _seconds_by_process() -> dict[int, float]:
    seconds = {}
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds[child.pid] = sum(child.cpu_times()[:2])
    return seconds


def _in_worker(page: Any, work: str) -> tuple[float, int]:
    """The CPU time of the browser's busiest process, which is the worker's, and the checksum."""
    before = _seconds_by_process()
    checksum = page.evaluate(_IN_WORKER, [_CHECKSUM, work])
    return max(now - before.get(pid, 0) for pid, now in _seconds_by_process().items()), checksum


def _natively(work: str) -> tuple[float, int]:
    names: dict[str, Any] = {}
    exec(_CHECKSUM, names)
    began = time.thread_time()
    checksum = names["checksum"](work)
    return time.thread_time() - began, checksum


def _speeds(browser: Any, url: str) -> Iterator[Line]:
    with browser.new_page() as page:
        page.goto(f"{url}empty.html")
        for title, work in WORK.items():
            runs = [(_natively(work), _in_worker(page, work)) for _ in range(RUNS)]
            (here, expected), (there, found) = map(min, zip(*runs, strict=True))
            results = "the same results" if found == expected else "**other results**"
            yield Line(title, f"{duration(there)}, {there / here:.2f} times native, with {results}")


def main() -> None:
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    if chromium is None:
        print("Not measured: there is no `chromium` on PATH.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build = [sys.executable, ROOT / "run.py", "site", folder / "site"]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        shutil.copytree(downloads.pyodide(), folder / "pyodide")
        for name, text in _WORKERS.items():
            (folder / name).write_text(text)
        with _host(folder) as url, sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=chromium, args=page_benchmark._FLAGS
            )
            lines = [_size(folder / "site"), _start(browser, url), _move(browser, url)]
            lines += _speeds(browser, url)
            browser.close()
    figures(lines)
