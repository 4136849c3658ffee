"""The first visit, and what can go wrong on the way."""

import gzip
import json
import re
import threading

import pytest
from playwright.sync_api import expect
from site_support import SITE, hosting, wait_until_kept
from web_support import BOARD, PHONE

from static_site import downloads
from static_site.steps import files_in


@pytest.fixture
def host():
    with hosting() as running:
        yield running


def test_the_board_is_drawn_at_once_and_a_click_made_while_loading_is_kept(visit, host):
    go_on = threading.Event()
    host.intercept = lambda request: request.file.startswith("engine/libr") and not go_on.wait(60)
    tab = visit(url=host.url, settle=False)
    expect(tab["engine"]).to_have_text(re.compile(r"Loading the engine: [1-9]\.\d of \d+\.\d MB"))
    tab.page.set_viewport_size(PHONE["viewport"])
    line, flag = (tab[name].bounding_box() for name in ("engine", "flag-mode"))
    assert line["y"] + line["height"] <= flag["y"]
    tab.shows((4, 4), "covered")
    tab.page.mouse.click(*tab.places((4, 4))[0])
    go_on.set()
    assert tab.settle().game["board"]
    tab.shows((4, 4), "0, start")
    expect(tab["engine"]).to_be_hidden()


def test_a_first_visit_is_under_ten_megabytes_and_fetches_each_archive_once(visit, host):
    wait_until_kept(visit(url=host.url))
    sent = [path or "index.html" for path, status in host.log if status == 200]
    archives = [path for path in sent if path.endswith(".bin")]
    assert len(archives) == len(set(archives)) == 3
    assert sum(len(gzip.compress((SITE / path).read_bytes(), 6)) for path in sent) < 10_000_000
    assert {status for _, status in host.log} <= {200, 304}


def test_it_can_be_installed(browser, launch_options, host, tmp_path):
    # A private window, as the other tests use, can install nothing.
    with browser.browser_type.launch_persistent_context(tmp_path, **launch_options) as context:
        page = context.new_page()
        page.goto(host.url)
        tools = context.new_cdp_session(page)
        assert json.loads(tools.send("Page.getAppManifest")["data"])["name"] == "Sapper"
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def not_found(request):
    request.send_error(404)


def cut_short(request):
    request.send_response(200)
    request.send_header("Cache-Control", "max-age=600")
    request.end_headers()
    request.wfile.write((SITE / request.file).read_bytes()[:100_000])


@pytest.mark.parametrize(
    ("file", "fault", "words"),
    [
        ("engine/sapper-", not_found, "could not be downloaded"),
        ("engine/interpreter-", cut_short, "could not be downloaded"),
        ("engine/pyodide.asm.js", not_found, "could not start"),
    ],
)
def test_a_failed_download_is_told_and_can_be_tried_again(visit, host, file, fault, words):
    host.intercept = lambda request: request.file.startswith(file) and not fault(request)
    tab = visit(BOARD, url=host.url, settle=False)
    tab.says("engine", words)
    host.intercept = lambda request: None
    tab.press("Try again")
    tab.click((2, 4))
    tab.shows((2, 4), "1")


def test_a_page_whose_scripts_do_not_load_says_why(visit, host, browser):
    host.intercept = lambda request: request.file == "js/dom.js" and not not_found(request)
    tab = visit(url=host.url, settle=False)
    tab.says("engine", "page could not be downloaded")
    host.intercept = lambda request: None
    tab.page.get_by_role("button", name="Try again").click()
    expect(tab["play"]).to_be_visible()
    with browser.new_page() as page:
        page.goto((SITE / "index.html").as_uri())
        expect(page.locator("#engine")).to_contain_text("cannot run Sapper from a file")


def test_a_browser_without_webassembly_is_told(visit, host):
    page = visit(url=f"{host.url}#", settle=False).page
    page.add_init_script("delete globalThis.WebAssembly")
    page.reload()
    expect(page.get_by_role("alert").filter(has_text="no WebAssembly")).to_be_visible()


def test_the_folder_has_the_licences():
    texts = {name: path.read_text("utf-8") for name, path in files_in(SITE / "licences").items()}
    for name, words in {
        "pyodide.txt": "Mozilla Public License",
        "python.txt": "PYTHON SOFTWARE FOUNDATION",
        "python-modules.txt": "Vinay Sajip. All Rights Reserved.\n#\n# Permission to use",
        "numpy/LICENSE.txt": "NumPy Developers",
        "musl.txt": "musl",
        "llvm.txt": "LLVM Exceptions",
        "lz4.txt": "Pierre Curto",
        "python-parts.txt": "Makoto Matsumoto",
        "emscripten.txt": "Emscripten authors",
        "expat.txt": "Expat maintainers",
        "libffi.txt": "Anthony Green",
        "mpdecimal.txt": "Stefan Krah",
        "hacl.txt": "HACL* Contributors",
        "mimalloc.txt": "Daan Leijen",
        "zstandard.txt": "For Zstandard software",
    }.items():
        assert words in texts[name]
    listed = re.findall(r"(?m)^[\w-]+\.txt", texts["README.txt"])
    assert {*listed, "README.txt", "index.html"} == {name for name in texts if "/" not in name}
    # The texts are in the checkout, so a newer Python in Pyodide needs its own.
    assert f"conda-forge's python {downloads.PYTHON}." in texts["README.txt"]


def test_the_help_links_to_every_licence(visit, host):
    page = visit(url=host.url, settle=False).page
    page.get_by_role("button", name="Help", exact=True).click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Licences").click()
    opened.value.wait_for_load_state()
    linked = {link.get_attribute("href") for link in opened.value.get_by_role("link").all()}
    assert linked == files_in(SITE / "licences").keys() - {"README.txt", "index.html"}
