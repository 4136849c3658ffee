"""The main journeys on the static site. `python3 run.py test-browsers` plays them."""

import json

import numpy as np
import pytest
from pictures_support import WIDE, add_display, picture_of, with_frame
from selenium.common import TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from site_support import hosting
from support import lattice
from web_support import BOARD

import sapper
from sapper.formats import decode_link, encode_link


class Player:
    def __init__(self, browser, host):
        self.browser, self.host = browser, host

    def __getitem__(self, name):
        return self.browser.find_element("id", name)

    def wait_until(self, condition):
        script = f"return (async () => Boolean({condition}))()"
        shown = "return document.body.innerText"
        try:
            WebDriverWait(self.browser, 120, 0.5).until(
                lambda _: self.browser.execute_script(script)
            )
        except TimeoutException:
            pytest.fail(
                f"{condition} never held. The page says:\n{self.browser.execute_script(shown)}"
            )

    def settle(self):
        self.wait_until("document.querySelector('#table[aria-busy=false]:not([data-opening])')")

    def visit(self, subject=None):
        self.browser.get("about:blank")
        self.browser.get(self.host.url + (f"#sapper={encode_link(subject)}" if subject else ""))
        self.settle()

    def sees(self, name, words):
        self.wait_until(
            f"document.getElementById('{name}')?.innerText.includes({json.dumps(words)})"
        )

    def press(self, *names):
        for name in names:
            self[name].click()
            self.settle()

    def click(self, cell, right=False):
        [area] = (e for e in self.browser.find_elements("class name", "cells") if e.is_displayed())
        box = area.rect
        size = box["width"] / int(area.get_attribute("data-width"))
        x, y = box["x"] + (cell[1] + 0.5) * size, box["y"] + (cell[0] + 0.5) * size
        actions = ActionChains(self.browser, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(int(x), int(y))
        (actions.context_click() if right else actions.click()).perform()
        self.settle()

    def stored(self, name):
        return json.loads(self.browser.execute_script(f"return sessionStorage['sapper.{name}']"))[
            "value"
        ]

    @property
    def position(self):
        return sapper.Position.parse(self.stored("current")["position"])


@pytest.fixture
def player(browser):
    with hosting() as host:
        yield Player(browser, host)


def test_deal_flag_reload_take_a_hint_and_win(player):
    player.visit()
    player.press("open-setup")
    for name, value in {"width": 7, "height": 6, "mines": 7, "seed": 3}.items():
        player[f"custom-{name}"].clear()
        player[f"custom-{name}"].send_keys(str(value))
    player["custom-seed"].send_keys(Keys.ENTER)
    player.wait_until("!document.querySelector('dialog[open]')")
    player.settle()
    player.click((2, 2))
    board = decode_link(player.stored("current")["game"]["board"])
    assert board == sapper.generate("7x6/7", "no-guess", (2, 2), 3)

    mine = tuple(np.argwhere(board.mines)[0])
    player.press("flag-mode")
    player.click(mine)
    player.press("flag-mode")
    player.browser.refresh()
    player.settle()
    assert set(player.position.flags) == {mine}
    player.press("hint")
    player.sees("hint-text", "A safe move exists")
    for cell in np.argwhere(~board.mines):
        if player.stored("current")["status"] == "playing" and player.position.covered[*cell]:
            player.click(cell)
    player.sees("result", "Cleared!")

    # This comes last, since WebKitGTK's driver never lets go of the right button.
    player.press("retry")
    player.click(mine, right=True)
    assert set(player.position.flags) == {mine}


def test_lose_review_and_analyse_a_text_and_a_screenshot(player, tmp_path):
    player.visit(BOARD)
    for cell in (4, 2), (1, 4), (2, 3):
        player.click(cell)
    player.sees("result", "A mine at (2, 3)")
    player.press("review-tab")
    player.sees("review-summary", "1 needless guess, 1 proven mine")

    player.press("open-import")
    player["import-text"].send_keys(Keys.ENTER.join(["5x4/3", "001F?", "0012?", "1101?", "?101?"]))
    player.press("import-read")
    player.sees("findings", "3 cells are safe")

    image = add_display(with_frame(picture_of(WIDE)), WIDE.mines - len(WIDE.flags), 40)
    add_display(image, 170, 300).save(tmp_path / "shot.png")
    player.press("open-import")
    player["import-file"].send_keys(str(tmp_path / "shot.png"))
    player.sees("findings", f"{len(sapper.analyze(WIDE).safe)} cells are safe")
    assert player.stored("analysis")["position"] == str(WIDE)


def test_a_question_passes_a_hard_position_which_is_still_answered(player):
    player.visit(BOARD)
    script = """return import(new URL("js/api.js", location).href).then(async ({ call }) => {
        const ended = [];
        const hard = call("analyze", { position: arguments[0] })
            .catch(({ kind }) => ended.push(kind));
        await new Promise((go) => setTimeout(go, 100));
        await call("analyze", { position: "?1??" }).then(() => ended.push("easy"));
        return hard.then(() => ended);
    })"""
    hard = str(lattice(30, 16, number=3))
    assert player.browser.execute_script(script, hard) == ["easy", "BudgetExceeded"]


def test_play_offline_and_then_find_another_page_at_the_address(player, tmp_path):
    player.visit(BOARD)
    player.wait_until("navigator.serviceWorker.controller")
    player.host.intercept = lambda request: True  # It hangs up without an answer.
    player.visit(BOARD)
    player.click((2, 4))
    assert player.position.clues[2, 4] == 1

    (tmp_path / "index.html").write_text("<h1 id=mine>My own game</h1>")
    player.host.folder, player.host.intercept = tmp_path, lambda request: None
    player.browser.refresh()
    player.sees("mine", "My own game")
