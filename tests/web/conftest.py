import os
import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from site_support import hosting
from web_support import PATIENCE_MS, Tab, Window, serving

from sapper.formats import encode_link
from sapper.web import guard

# These keep Chromium off the network.
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
FEWER_PROCESSES = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]


@pytest.fixture(scope="package")
def server(pytestconfig):
    with hosting() if pytestconfig.getoption("site") else serving() as running:
        yield running


@pytest.fixture(scope="package")
def api(server):
    with httpx.Client(base_url=f"{server.url}api/v1/", timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="package")
def launch_options():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("the page's tests need chromium on PATH")
    return {"executable_path": path, "args": FLAGS + FEWER_PROCESSES}


@pytest.fixture(scope="package")
def browser(launch_options):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # The headless shell takes about half the time, but cannot install a site.
        path = shutil.which("chromium-headless-shell") or launch_options["executable_path"]
        launched = playwright.chromium.launch(**launch_options | {"executable_path": path})
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def spare_windows(browser):
    """By their options. The page opens in a used window in a third of the time."""
    return {}


@pytest.fixture
def visit(browser, server, spare_windows, pytestconfig, monkeypatch):
    """Opens a tab, on a board or a position if one is given. A test's tabs share their storage.

    The test fails if the page throws, or asks any other server for anything.
    """
    window = kind = None

    def open_tab(subject=None, url=server.url, settle=True, **options):
        nonlocal window, kind
        if window:
            page = window.context.new_page()
        else:
            # The site's tests are about first visits too, and other servers do not last.
            if url.startswith(server.url) and not pytestconfig.getoption("site"):
                kind = repr(options)
                monkeypatch.setitem(guard._RESPONSE_HEADERS, "Cache-Control", "max-age=3600")
            window = spare_windows.pop(kind, None) or Window(browser, url, options)
            page = window.page
        page.goto(url if subject is None else f"{url}#sapper={encode_link(subject)}")
        return Tab(page).settle() if settle else Tab(page)

    yield open_tab
    if not window:
        return
    faults = [*window.faults]
    if kind and not faults and window.is_reusable():
        window.empty()
        spare_windows[kind] = window
    else:
        window.context.close()
    assert not faults
