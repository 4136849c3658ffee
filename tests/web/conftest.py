import os
import shutil
from urllib.parse import urljoin

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from site_support import hosting
from web_support import Tab, serving

from sapper.formats import encode_link

# These keep Chromium off the network.
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
# On a busy machine, the site's engine takes long to start.
PATIENCE_MS = 90_000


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
    return {"executable_path": path, "args": FLAGS}


@pytest.fixture(scope="package")
def browser(launch_options):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # The headless shell takes about half the time, but cannot install a site.
        path = shutil.which("chromium-headless-shell") or launch_options["executable_path"]
        launched = playwright.chromium.launch(**launch_options | {"executable_path": path})
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, server):
    """Opens a tab, on a board or a position if one is given. A test's tabs share their storage.

    The test fails if the page throws, or asks any other server for anything.
    """
    contexts, faults = [], []

    def open_tab(subject=None, url=server.url, settle=True, **options):
        if not contexts:
            contexts.append(browser.new_context(reduced_motion="reduce", **options))
            contexts[0].set_default_timeout(PATIENCE_MS)
            contexts[0].on("weberror", lambda thrown: faults.append(thrown.error))
            ours = urljoin(url, "."), "blob:"
            contexts[0].on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent))
        page = contexts[0].new_page()
        page.goto(url if subject is None else f"{url}#sapper={encode_link(subject)}")
        return Tab(page).settle() if settle else Tab(page)

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults
