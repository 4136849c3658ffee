"""The manual hangs together: its links lead somewhere, and it lists every page and public name."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
DOCS = sorted(ROOT.glob("docs/*.md"))
PUBLIC_MODULES = [
    "sapper",
    "sapper.formats",
    "sapper.arena",
    "sapper.arena.uci",
    "sapper.datasets",
    "sapper.tasks",
    "sapper.gym",
    "sapper.gym.sb3",
]
# These are listed once, under `sapper`.
ALSO_IN = {
    "sapper.formats": ["dumps", "load", "load_all", "load_replay", "loads"],
    "sapper.arena": ["Comparison", "Report", "bench", "compare"],
}


def prose_of(page):
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"))


def links_in(text):
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", text))


def anchors_of(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)$", prose_of(page))
    words = (re.sub(r"\]\(.*?\)|[^\w\- ]", "", heading.lower()) for heading in headings)
    return {heading.replace(" ", "-") for heading in words}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def exported_by(module):
    """`__all__`, read from the source, since some modules need an extra to be imported.

    A package that loads its parts late lists its names in `__init__.pyi`.
    """
    path = ROOT.joinpath("src", *module.split("."))
    source = max(path.glob("__init__.py*")) if path.is_dir() else path.with_suffix(".py")
    listed = re.search(r"(?ms)^__all__ = (\[.*?\])", source.read_text(encoding="utf-8"))
    return ast.literal_eval(listed[1])


def names_in_the_reference():
    _, *parts = re.split(r"(?m)^## `(.*)`$", prose_of(ROOT / "docs/reference.md"))
    return {
        module: re.findall(r"(?m)^\| `(\w+)` \| \S", section)
        for module, section in zip(parts[::2], parts[1::2], strict=True)
    }


@pytest.mark.parametrize("page", [README, ROOT / "CHANGELOG.md", *DOCS], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = [link for link in links_in(prose_of(page)) if "://" not in link]
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_readme_lists_every_page():
    table = prose_of(README).split("## The manual")[1]
    assert {f"docs/{page.name}" for page in DOCS} - set(links_in(table)) == set()


def test_the_reference_has_the_public_modules():
    assert sorted(names_in_the_reference()) == sorted(PUBLIC_MODULES)


@pytest.mark.parametrize("module", PUBLIC_MODULES)
def test_the_reference_has_a_line_for_each_public_name(module):
    listed = names_in_the_reference()[module] + ALSO_IN.get(module, [])
    assert sorted(listed) == sorted(exported_by(module))
