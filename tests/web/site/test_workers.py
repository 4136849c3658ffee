"""Hard positions and pictures, through the page's own `call`."""

import base64
import json

import pytest
from pictures_support import FLAT, WIDE, picture_of, saved
from PIL import Image
from playwright.sync_api import expect
from support import lattice
from web_support import BOARD, Tab, stored

from sapper._service import answer

# It runs until the engine's budget is spent, which takes a second or more.
HARD = {"position": str(lattice(30, 16, number=3))}
EASY = {"position": "4x1/1\n?1??"}
SET_UP = """async ([hard, easy, game]) => {
    const { call } = await import("./js/api.js");
    const ended = [];
    const ask = (name, route, body, signal) =>
        call(route, body, signal)
            .then(() => name, (error) => `${name}: ${error.kind ?? error.name}`)
            .then((words) => ended.push(words));
    Object.assign(window, { hard, easy, game, ended, ask, call });
    window.pause = (ms) => new Promise((go) => setTimeout(go, ms));
}"""
# A fast machine ends even the hard search before Cancel can be pressed. So an analysis reaches
# its worker only once the page has stopped it, and lasts until then on any machine.
HOLD_ANALYSES = """() => {
    const post = Worker.prototype.postMessage;
    const revoke = URL.revokeObjectURL;
    const held = new Map();
    Worker.prototype.postMessage = function (message) {
        const send = () => post.call(this, message);
        if (message.route === "analyze" && message.maySearch) held.set(message.ticket, send);
        else send();
    };
    URL.revokeObjectURL = (ticket) => {
        revoke(ticket);
        held.get(ticket)?.();
        held.delete(ticket);
    };
}"""


@pytest.fixture
def page(visit):
    page = visit().page
    page.evaluate(SET_UP, [HARD, EASY, stored(BOARD)])
    return page


def test_moves_and_easy_questions_pass_a_hard_position_which_is_still_answered(page):
    ended = page.evaluate("""async () => {
        const slow = ask("hard", "analyze", hard);
        for (let round = 0; round < 3; round++) {
            await pause(100);
            await ask("move", "play", { game, moves: ["o2,4"] });
            await ask("easy", "analyze", easy);
        }
        await slow;
        return ended;
    }""")
    assert ended == [*["move", "easy"] * 3, "hard: BudgetExceeded"]


def test_cancelling_stops_the_work(page):
    replies = page.evaluate("""async () => {
        const replies = [];
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {
            const note = ({ data }) => data.text && replies.push(JSON.parse(data.text).status);
            if (message.route) this.addEventListener("message", note, { once: true });
            post.call(this, message);
        };
        await ask("hard", "analyze", hard, AbortSignal.timeout(200));
        while (!replies.length) await pause(20);
        await ask("easy", "analyze", easy);
        await pause(0);
        return [ended, replies];
    }""")
    assert replies == [["hard: TimeoutError", "easy"], [503, 200]]


def test_slow_work_has_a_button_that_cancels_it_and_can_be_tried_again(page):
    page.evaluate(HOLD_ANALYSES)
    Tab(page).paste(HARD["position"])
    expect(page.locator("#findings")).to_contain_text("Counting")
    page.evaluate("() => { ask('other', 'analyze', hard); return pause(1050) }")  # Both are slow.
    cancel = page.get_by_role("button", name="Cancel", exact=True)
    expect(cancel).not_to_have_css(
        "color", cancel.evaluate("button => getComputedStyle(button).backgroundColor")
    )
    cancel.click()
    expect(page.locator("#engine")).to_be_hidden()
    assert page.evaluate("ended") == ["other: Cancelled"]
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#findings")).to_contain_text("Counting")


def test_the_offer_to_cancel_covers_no_button_and_can_be_pressed_in_a_dialog(page):
    page.evaluate(HOLD_ANALYSES)
    page.evaluate("() => { ask('slow', 'analyze', hard); return pause(1050) }")
    expect(page.locator("#notices #engine")).to_have_css("position", "static")
    page.get_by_role("button", name="Import", exact=True).click()
    page.locator("#import").get_by_role("button", name="Cancel", exact=True).click()
    expect(page.locator("#engine")).to_be_hidden()
    assert page.evaluate("ended") == ["slow: Cancelled"]


def test_a_worker_that_crashes_is_replaced(page):
    [worker] = page.workers
    worker.evaluate("() => { onmessage = () => { throw new Error('crash') } }")
    page.evaluate("ask('first', 'analyze', easy).then(() => ask('second', 'analyze', easy))")
    assert page.evaluate("ended") == ["first: ServerError", "second"]


def test_the_browser_decodes_a_picture_as_the_server_does(page):
    def read(data):
        script = """(text) => call("read", Uint8Array.fromBase64(text).buffer)
            .catch((error) => error.details)"""
        return page.evaluate(script, base64.b64encode(data).decode())

    image = picture_of(WIDE, FLAT)
    sideways = Image.Exif()
    sideways[0x0112] = 6
    files = [saved(image, kind) for kind in ("PNG", "WEBP", "BMP", "GIF")]
    files.append(saved(image.rotate(90, expand=True), "JPEG", exif=sideways))
    for data in files:
        found, expected = read(data), json.loads(json.dumps(answer("read", data).body))
        assert (found["position"], found["note"]) == (expected["position"], expected["note"])
        assert found["picture"]["size"] == list(image.size)
        assert "damaged" in read(data[: len(data) * 3 // 4])["message"]
