import sys
from pathlib import Path

import pytest
from hypothesis import is_hypothesis_test, settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

EXAMPLES_UNDER_PYODIDE = 25
SITE_TESTS = Path(__file__).parent / "web/site"
# A test that calls one of these stops the server or holds up its requests.
SERVER_ONLY = {"serving", "route", "hold"}


def pytest_addoption(parser):
    parser.addoption(
        "--site", action="store_true", help="run the site's tests, and the page's on dist/site"
    )


def pytest_ignore_collect(collection_path, config):
    return True if collection_path == SITE_TESTS and not config.getoption("site") else None


def draw_fewer_examples(tests):
    """Pyodide is slow, and what differs there, the size of a `long`, shows early."""
    for test in filter(is_hypothesis_test, tests):
        given = test._hypothesis_internal_use_settings  # No profile can override these.
        fewer = min(given.max_examples, EXAMPLES_UNDER_PYODIDE)
        test._hypothesis_internal_use_settings = settings(given, max_examples=fewer)


def pytest_collection_modifyitems(config, items):
    def suits_the_site(item):
        if SITE_TESTS in item.path.parents:
            return True
        return "visit" in item.fixturenames and not SERVER_ONLY & {*item.function.__code__.co_names}

    if sys.platform == "emscripten":
        draw_fewer_examples({item.function for item in items})
    if config.getoption("site"):
        config.hook.pytest_deselected(items=[item for item in items if not suits_the_site(item)])
        items[:] = filter(suits_the_site, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except RuntimeError as error:
        if sys.platform == "emscripten" and "can't start new thread" in str(error):
            pytest.skip("Pyodide has no threads")
        raise
