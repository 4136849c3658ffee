"""What the service worker keeps, through updates, uploads and the end of the site."""

import os
import shutil

import pytest
from playwright.sync_api import expect
from site_support import SITE, hosting, wait_until, wait_until_kept
from web_support import BOARD

from static_site.assembly import integrity

[ARCHIVE] = (f"engine/{path.name}" for path in SITE.glob("engine/sapper-*.bin"))
# Resolves to how the installing of the host's service worker ended.
INSTALL = """async () => {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    const worker = registration.installing ?? (await registration.update()).installing;
    while (worker.state === "installing") await new Promise((go) => (worker.onstatechange = go));
    return worker.state;
}"""


@pytest.fixture
def host():
    with hosting() as running:
        yield running


@pytest.fixture
def old(tmp_path):
    """An earlier build, whose page has another title."""
    folder = shutil.copytree(SITE, tmp_path / "old")
    page, worker = folder / "index.html", folder / "service-worker.js"
    was = integrity(page)
    page.write_bytes(page.read_bytes().replace(b"<title>", b"<title>Old "))
    script = worker.read_text("utf-8").replace('BUILD = "', 'BUILD = "old')
    worker.write_text(script.replace(was, integrity(page)), "utf-8")
    for path in page, worker:
        os.utime(path, (0, 0))
    return folder


def go_offline(host, tab):
    host.intercept = lambda request: True  # It hangs up without an answer.
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.close()


def test_it_works_offline_after_one_visit_and_after_one_more_if_the_cache_is_lost(visit, host):
    tab = visit(BOARD, url=host.url)
    wait_until_kept(tab)
    go_offline(host, tab)
    tab = visit(BOARD, url=f"{host.url}index.html?from=home")
    tab.click((2, 4))
    tab.shows((2, 4), "1")

    count = "(await (await caches.open((await caches.keys())[0])).keys()).length"
    whole = tab.page.evaluate(f"async () => {count}")
    tab.page.evaluate("async () => caches.delete((await caches.keys())[0])")
    host.intercept = lambda request: None
    tab.page.reload()
    wait_until(tab, f"(await caches.keys()).length && {count} === {whole}")
    go_offline(host, tab)
    tab = visit(url=host.url)
    tab.shows((2, 4), "1")
    tab.press("Practise", "tab")
    tab.press("Start the drills")
    tab.press("Show me")
    tab.says("practise-text", "It comes back in 10 minutes")
    tab.press("Progress", "tab")
    tab.says("trends-report", "0 of 1 drill right")


def test_a_new_build_replaces_the_old_one_once_it_is_all_uploaded(visit, host, old):
    host.folder = old
    tab = visit(BOARD, url=host.url)
    tab.click((2, 4))
    wait_until_kept(tab)
    shutil.copy(SITE / "service-worker.js", old)  # It comes first, and the page is still the old.
    assert tab.page.evaluate(INSTALL) == "redundant"

    host.folder, host.log = SITE, []
    tab.page.reload()
    assert tab.settle().page.title().startswith("Old")
    wait_until(tab, "!(await caches.keys()).some((name) => name.includes(' old'))")
    tab.page.close()
    tab = visit(url=host.url)
    assert not tab.page.title().startswith("Old")
    tab.shows((2, 4), "1")
    assert not [path for path, _ in host.log if path.endswith(".bin")]


def test_half_a_file_is_never_kept_and_a_retry_reaches_the_host(visit, host):
    def send_half(request):
        request.send_response(200)
        request.send_header("Cache-Control", "max-age=600")
        request.end_headers()
        return request.wfile.write((SITE / ARCHIVE).read_bytes()[:100_000])

    host.intercept = lambda request: request.file == ARCHIVE and send_half(request)
    tab = visit(url=host.url, settle=False)
    tab.says("engine", "could not be downloaded")
    assert tab.page.evaluate(INSTALL) == "redundant"

    # Now the half is in the browser's own cache, and in that of an earlier build.
    spoil = f"""async (name) => (await caches.open(name ?? (await caches.keys()).at(-1)))
        .put("{ARCHIVE}", new Response("half"))"""
    tab.page.evaluate(spoil, f"sapper {host.url} earlier")
    host.intercept = lambda request: None
    assert tab.page.evaluate(INSTALL) != "redundant"
    wait_until_kept(tab)
    size = f"async () => (await (await fetch('{ARCHIVE}')).arrayBuffer()).byteLength"
    assert tab.page.evaluate(size) == (SITE / ARCHIVE).stat().st_size

    tab.page.evaluate(spoil)
    tab.page.reload()
    tab.says("engine", "could not be downloaded")
    tab.press("Try again")
    assert tab.page.evaluate(size) == (SITE / ARCHIVE).stat().st_size


def test_it_outlasts_a_failing_host_but_gives_way_to_another_page(visit, host, tmp_path):
    tab = visit(BOARD, url=host.url)
    wait_until_kept(tab)
    host.intercept = lambda request: not request.send_error(503)
    tab.page.reload()
    tab.click((2, 4))
    tab.shows((2, 4), "1")

    (tmp_path / "index.html").write_text("<h1>My own game</h1>")
    host.folder, host.intercept = tmp_path, lambda request: None
    page = visit(BOARD, url=host.url, settle=False).page
    expect(page.get_by_role("heading", name="My own game")).to_be_visible()
    left = "Promise.all([navigator.serviceWorker.getRegistrations(), caches.keys()])"
    assert page.evaluate(left) == [[], []]
    assert page.evaluate("localStorage.length")
