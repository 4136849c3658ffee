"""The built folder is installed with npm, and imported by its name in Node and under Vite."""

import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from site_support import SITE, hosting

import sapper
from static_site.steps import cached, run

VITE = "vite@8"
PAGE = '<!doctype html><p>Loading</p><script type="module" src="./main.mjs"></script>'
MAIN = """
import { generate, InvalidSpec } from "sapper";
const board = await generate("beginner", { generator: "no-guess", seed: 7 });
const refused = await generate("5x4/20").catch((error) => error instanceof InvalidSpec);
const words = `${board.mines.flat().join("")} ${refused}`;
if (globalThis.document) document.querySelector("p").textContent = words;
else console.log(words);
"""
MINES = sapper.generate("beginner", generator="no-guess", seed=7).mines
EXPECTED = f"{''.join(str(int(mine)) for mine in MINES.flat)} true"


def npm_install(folder, *arguments):
    run("npm", "install", "--prefix", folder, "--no-audit", "--no-fund", *arguments)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "index.html").write_text(PAGE)
    (tmp_path / "main.mjs").write_text(MAIN)
    return tmp_path


@pytest.fixture(scope="module")
def vite():
    folder = cached("vite", VITE, lambda to: npm_install(to, VITE))
    return folder / "node_modules/vite/bin/vite.js"


@contextmanager
def dev_server(vite, project):
    command = ["node", vite, "dev", project, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as dev:
        try:
            plain = (re.sub(r"\x1b\[\d+m", "", line) for line in dev.stdout)
            yield next(found[0] for line in plain if (found := re.search(r"http://\S+", line)))
        finally:
            dev.terminate()


# Vite serves a linked package as it is, and bundles a copied one first.
@pytest.mark.parametrize("options", [[], ["--install-links"]], ids=["linked", "copied"])
def test_it_is_imported_by_name_in_node_and_under_vite_dev(project, options, vite, visit, capfd):
    npm_install(project, *options, SITE)
    assert run("node", project / "main.mjs").strip() == EXPECTED
    assert (project / "node_modules/sapper/licences/pyodide.txt").exists()

    with dev_server(vite, project) as url:
        page = visit(url=url, settle=False).page
        expect(page.locator("p")).to_have_text(EXPECTED)
        page.close()
    assert "warning" not in capfd.readouterr().err


def test_a_build_by_vite_runs_at_any_path(project, vite, visit):
    npm_install(project, SITE)
    command = ["node", vite, "build", project, "--base", "./", "--logLevel", "warn"]
    warnings = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    assert not re.search("COMMONJS|doesn't exist", warnings)
    with hosting(project / "dist") as host:
        expect(visit(url=host.url, settle=False).page.locator("p")).to_have_text(EXPECTED)
