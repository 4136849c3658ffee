"""A server on a thread, and a page that is driven as a player would drive it."""

import math
import threading
from contextlib import contextmanager, suppress
from functools import cached_property
from urllib.parse import urljoin

from playwright.sync_api import expect

import sapper
from sapper.formats import decode_link, encode_link
from sapper.web.server import Server

# After the start, (3, 3), (4, 2) and (2, 4) are safe, (2, 3) is a mine and (0, 4) is a toss-up.
BOARD = sapper.Board.parse("""9x7/11 start 0,0
....*...*
......*..
...*.....
.......*.
.*.......
.....*..*
*..*...*.""")
# After the start, one of the last two cells is the mine.
COIN_TOSS = sapper.Board.parse("4x2/1 start 0,0\n...*\n....")
RULER = 22
# On a busy machine, the site's engine takes long to start.
PATIENCE_MS = 90_000


def stored(board, moves=""):
    """A game in which the board's start is opened before these moves."""
    first = "o{},{} ".format(*board.start) if board.start else ""
    game = {"version": 2, "spec": str(board.spec), "board": encode_link(board)}
    return game | {"moves": first + moves}


@contextmanager
def serving(port=0):
    server = Server("127.0.0.1", port)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    try:
        yield server
    finally:
        server.should_exit = True
        thread.join()


def screen(width, height, touch=True):
    return {"viewport": {"width": width, "height": height}, "is_mobile": touch, "has_touch": touch}


PHONE = screen(390, 720)

_TRANSFER = """([name, bytes, text]) => {
    const transfer = new DataTransfer();
    if (name) transfer.items.add(new File([new Uint8Array(bytes)], name));
    else transfer.setData("text/plain", text);
    return transfer;
}"""

_CLEAR = """async () => {
    localStorage.clear();
    sessionStorage.clear();
    for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
}"""
_FILL = "all => Object.entries(all).forEach(([name, held]) => Object.assign(window[name], held))"

# Playwright's own waits and measures each take several trips to the browser. These take one.
_SETTLED = """patience => new Promise((resolve, reject) => {
    const check = () => {
        if (!document.querySelector("#table[aria-busy=false]:not([data-opening])")) return;
        observer.disconnect();
        resolve();
    };
    const observer = new MutationObserver(check);
    observer.observe(document, { subtree: true, attributeFilter: ["aria-busy", "data-opening"] });
    // Unlike a timer, this runs while a test holds the clock.
    AbortSignal.timeout(patience).onabort = () => reject(new Error("the table stayed busy"));
    check();
})"""
_AREA = """() => {
    const area = [...document.querySelectorAll(".cells")].find((each) => each.offsetWidth);
    return area && [area.getBoundingClientRect().toJSON(), { ...area.dataset }];
}"""


class Window:
    """A browser's window with storage of its own. `faults` has what the page did wrong in it."""

    def __init__(self, browser, url, options):
        self.context = browser.new_context(reduced_motion="reduce", **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.faults = []
        self._folder = urljoin(url, ".")
        self.context.on("weberror", lambda thrown: self.faults.append(thrown.error))
        self.context.on("request", self._check_address)
        self.page = self.context.new_page()
        self._size = self.page.viewport_size

    def _check_address(self, request):
        if not request.url.startswith((self._folder, "blob:")):
            self.faults.append(request)

    def is_reusable(self):
        """Playwright cannot take its clock out of a window again."""
        if self.page.is_closed() or self.page.viewport_size != self._size:
            return False
        return not self.page.evaluate("'__pwClock' in globalThis")

    def empty(self):
        """Leaves one tab, with nothing stored but the cache of the page's files."""
        for other in self.context.pages[1:]:
            other.close()
        self.page.goto(f"{self._folder}icon.svg")
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.mouse.move(0, 0)
        self.page.evaluate(_CLEAR)


class Tab:
    def __init__(self, page):
        self.page = page

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def settle(self):
        self.page.evaluate(_SETTLED, PATIENCE_MS)
        return self

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()

    def says(self, name, text):
        expect(self[name]).to_contain_text(text)

    def places(self, *cells):
        while not (area := self.page.evaluate(_AREA)):
            self.page.locator(".cells:visible").wait_for()
        box, data = area
        if data.get("turned") == "true":
            size = box["height"] / int(data["width"])
            cells = [cell[::-1] for cell in cells]
        else:
            size = box["width"] / int(data["width"])
        return [(box["x"] + (c + 0.5) * size, box["y"] + (r + 0.5) * size) for r, c in cells]

    @property
    def cell_size(self):
        return math.dist(*self.places((0, 0), (0, 1)))

    def in_view(self, *cells):
        """Whether the cells are wholly on the screen, clear of the rulers."""
        view = self.page.locator(".board:visible canvas").bounding_box()
        half = self.cell_size / 2 - 1.5
        return all(
            view[axis] + RULER <= middle - half and middle + half <= view[axis] + view[length]
            for place in self.places(*cells)
            for middle, axis, length in zip(place, "xy", ("width", "height"), strict=True)
        )

    def click(self, cell, **options):
        self.page.mouse.click(*self.places(cell)[0], **options)
        self.settle()

    def win(self):
        """Opens each cell that is safe and still covered, without waiting for the replies."""
        record = self.stored("current")
        safe = ~decode_link(record["game"]["board"]).mines
        left = safe & sapper.Position.parse(record["position"]).covered
        for place in self.places(*zip(*left.nonzero(), strict=True)):
            self.page.mouse.click(*place)
        self.settle()

    def touch(self, kind, *places):
        """Sends a "Start", a "Move" or an "End", with the places of the fingers that are down."""
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        event = {"type": f"touch{kind}", "touchPoints": points}
        self._touchscreen.send("Input.dispatchTouchEvent", event)

    @cached_property
    def _touchscreen(self):
        return self.page.context.new_cdp_session(self.page)

    def shows(self, cell, words):
        """Checks a cell by what a screen reader is told when it is pointed at."""
        spoken = self.page.locator(".mode:visible .frame > p")
        for _ in range(30):  # A new board may yet replace the one that is pointed at.
            self.page.mouse.move(*self.places(cell)[0])
            with suppress(AssertionError):
                return expect(spoken).to_have_text(f"{cell}: {words}", timeout=1000)
        return expect(spoken).to_have_text(f"{cell}: {words}")

    def set_up(self, **fields):
        """Starts a game from the form. A field is named by its id, less any "custom-"."""
        self["open-setup"].click()
        expect(self["custom"]).to_be_visible()
        for name, value in fields.items():
            if name in ("generator", "difficulty", "guessing"):
                self[name].select_option(value)
            else:
                self[name.replace("_", "-") if "_" in name else f"custom-{name}"].fill(str(value))
        self.press("Start the game")

    def paste(self, text, into="body"):
        transfer = self.page.evaluate_handle(_TRANSFER, [None, None, text])
        self.page.locator(into).evaluate(
            """(target, clipboardData) => target.dispatchEvent(
                new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }))""",
            transfer,
        )

    def drop(self, name, data):
        transfer = self.page.evaluate_handle(_TRANSFER, [name, list(data), None])
        self.page.dispatch_event("body", "drop", {"dataTransfer": transfer})

    def hold(self, route):
        """Keeps the requests to a route from the server, until the function returned is called."""
        self.page.route(f"**/v1/{route}", lambda _: None)
        return lambda: self.page.unroute(f"**/v1/{route}")

    def restore(self, url, storage):
        """Opens the page again with this `localStorage` and `sessionStorage`."""
        self.page.goto(f"{url}icon.svg")  # The page would write over its storage as it closed.
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.evaluate(_FILL, storage)
        self.page.goto(url)
        return self.settle()

    def stored(self, name):
        return self.page.evaluate(
            "name => JSON.parse(sessionStorage[`sapper.${name}`]).value", name
        )

    @property
    def game(self):
        return self.stored("current")["game"]

    @property
    def moves(self):
        """The game's moves after its first, without their times."""
        return " ".join(move.partition("@")[0] for move in self.game["moves"].split()[1:])

    @property
    def position(self):
        """What is in Analyse."""
        return self.stored("analysis")["position"]
