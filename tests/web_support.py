"""A server on a thread, and a page that is driven as a player would drive it."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect

import sapper
from sapper.formats import encode_link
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


def stored(board, moves=""):
    return {"version": 1, "spec": str(board.spec), "board": encode_link(board), "moves": moves}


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


class Tab:
    def __init__(self, page):
        self.page = page

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def settle(self):
        self.page.wait_for_selector("#table[aria-busy=false]", state="attached")
        return self

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def says(self, name, text):
        expect(self[name]).to_contain_text(text)

    def places(self, *cells):
        area = self.page.locator(".cells:visible")
        box = area.bounding_box()
        size = box["width"] / int(area.get_attribute("data-width"))
        return [(box["x"] + (c + 0.5) * size, box["y"] + (r + 0.5) * size) for r, c in cells]

    def click(self, cell, **options):
        self.page.mouse.click(*self.places(cell)[0], **options)
        self.settle()

    def shows(self, cell, words):
        """Checks a cell by what a screen reader is told when it is pointed at."""
        self.page.mouse.move(*self.places(cell)[0])
        expect(self.page.locator(".mode:visible .frame > p")).to_have_text(f"{cell}: {words}")

    def custom(self, width, height, mines, seed=""):
        self.press("Custom")
        for name, value in {"width": width, "height": height, "mines": mines, "seed": seed}.items():
            self[f"custom-{name}"].fill(str(value))
        self.press("Start the game")

    @property
    def game(self):
        return self.page.evaluate("JSON.parse(sessionStorage['sapper.current']).value.game")
