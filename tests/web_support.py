"""A server on a thread, and a page that is driven as a player would drive it."""

import math
import threading
from contextlib import contextmanager, suppress
from functools import cached_property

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

_FILL = "all => Object.entries(all).forEach(([name, held]) => Object.assign(window[name], held))"


class Tab:
    def __init__(self, page):
        self.page = page

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def settle(self):
        self.page.wait_for_selector("#table[aria-busy=false]:not([data-opening])", state="attached")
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
        area = self.page.locator(".cells:visible")
        box = area.bounding_box()
        if area.get_attribute("data-turned") == "true":
            size = box["height"] / int(area.get_attribute("data-width"))
            cells = [cell[::-1] for cell in cells]
        else:
            size = box["width"] / int(area.get_attribute("data-width"))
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
