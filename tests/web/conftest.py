import os
import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from web_support import Tab, serving

from sapper.formats import encode_link

# These keep Chromium off the network.
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


@pytest.fixture(scope="package")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="package")
def api(server):
    with httpx.Client(base_url=f"{server.url}api/v1/", timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("the page's tests need chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, server):
    """Opens a tab, on a board or a position if one is given. A test's tabs share their storage.

    The test fails if the page throws, or asks any other server for anything.
    """
    contexts, faults = [], []

    def open_tab(subject=None, url=server.url, **options):
        if not contexts:
            contexts.append(browser.new_context(reduced_motion="reduce", **options))
            contexts[0].on("weberror", lambda thrown: faults.append(thrown.error))
            contexts[0].on(
                "request", lambda sent: url.partition("#")[0] in sent.url or faults.append(sent.url)
            )
        page = contexts[0].new_page()
        page.goto(url if subject is None else f"{url}#sapper={encode_link(subject)}")
        return Tab(page).settle()

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults
