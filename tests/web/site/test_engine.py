"""The engine as the site ships it, under Node. There `long` and pointers have 32 bits."""

import ast
import json
import re
import sys

import numpy as np
import pytest
from pictures_support import picture_of, with_frame
from PIL import Image
from site_support import ROOT, node
from support import stuck_positions
from web_support import BOARD, stored

import sapper
from sapper._service import answer
from static_site import downloads
from static_site.steps import cached, files_in, run

IN_PYODIDE = """
import { download } from "./engine/download.js";
import { start } from "./engine/start.js";
const [source, folders] = JSON.parse(process.argv[2]);
const pyodide = await start(await download());
for (const [name, folder] of Object.entries(folders)) pyodide.mountNodeFS(`/${name}`, folder);
try { pyodide.runPython(source); } catch (error) { console.error(error.message); process.exit(1); }
"""
SAMPLES = ROOT.parent / "shared/samples/screenshots"
NEED_A_PROCESS = "__main__.py", "arena/bots/", "arena/uci.py", "cli/", "gym/", "web/"
# Each is imported late, on a path that a browser never takes.
NOT_IN_A_BROWSER = {
    "PIL",
    "cython",
    "distributed",
    "gymnasium",
    "matplotlib",
    "psutil",
    "stable_baselines3",
    "threadpoolctl",
}


def in_pyodide(source, **folders):
    return node(IN_PYODIDE, json.dumps([source, folders], default=str))


def needs_of(source):
    """A line of Python for each import in the source, late ones too, and each name of NumPy's."""
    for part in ast.walk(ast.parse(source)):
        if isinstance(part, ast.Import | ast.ImportFrom):
            line = ast.unparse(part)
            if re.split(r"[ .]", line)[1] not in NOT_IN_A_BROWSER:
                yield line
        elif isinstance(part, ast.Attribute) and ast.unparse(part.value) == "np":
            yield ast.unparse(part)


def test_nothing_that_the_source_names_is_left_out():
    lines = {"import numpy as np": "numpy"}
    for name, path in files_in(ROOT / "src/sapper").items():
        if name.startswith(NEED_A_PROCESS) or path.suffix in (".pyc", ".so", ".pyd", ".pxd"):
            continue
        if path.suffix == ".py":
            module = f"sapper/{name}".removesuffix(".py").removesuffix("/__init__")
            lines |= dict.fromkeys(needs_of(path.read_bytes()), name)
            lines[f"import {module.replace('/', '.')}"] = name
        else:
            lines[f"open('/lib/python/sapper/{name}').close()"] = name
    assert len(lines) > 500
    script = f"""
for line in {list(lines)!r}:
    try:
        exec(line)
    except Exception as error:
        print(line, error, sep=": ")
"""
    assert in_pyodide(script) == ""


def test_the_routes_of_records_screenshots_and_topologies_answer_as_they_do_here():
    hexagons = sapper.generate("9x9/12 hex", "no-guess", seed=1)
    requests = [
        ("count", {"game": stored(BOARD, "o2,4")}),
        ("assume", {"position": "4x1\n?1??", "likely": "4x1/1\n?1??"}),
        ("play", {"game": stored(hexagons)}),
        ("hint", {"position": str(sapper.formats.after_start(hexagons))}),
        ("shape", {"spec": "6x6/5 hex wrap"}),
        ("grids", {"spec": "6x6/5"}),
    ]
    script = f"""
import json
from sapper._service import answer
print(json.dumps([answer(route, json.dumps(body).encode()) for route, body in {requests!r}]))
"""
    here = [answer(route, json.dumps(body).encode()) for route, body in requests]
    assert {reply.status for reply in here} == {200}
    assert json.loads(in_pyodide(script)) == json.loads(json.dumps(here))


def read_under_pyodide(images, folder):
    """The sure and the likely position of each picture by its name, or else its refusal."""
    for name, image in images.items():
        (folder / name).write_bytes(image.convert("RGBA").tobytes())
    shapes = {name: (image.height, image.width, 4) for name, image in images.items()}
    script = f"""
import json, numpy, sapper
found = {{}}
for name, shape in {shapes!r}.items():
    with open("/pictures/" + name, "rb") as file:
        pixels = numpy.frombuffer(file.read(), numpy.uint8).reshape(shape)
    try:
        reading = sapper.formats.read_pixels(pixels)
        found[name] = [str(reading.position), str(reading.likely)]
    except sapper.FormatError as error:
        found[name] = str(error)
print(json.dumps(found))
"""
    return json.loads(in_pyodide(script, pictures=folder))


def read_here(image):
    try:
        reading = sapper.formats.read_pixels(np.asarray(image.convert("RGBA")))
    except sapper.FormatError as error:
        return str(error)
    return [str(reading.position), str(reading.likely)]


def test_an_expert_board_is_read_with_a_margin_and_on_a_whole_desktop(tmp_path):
    [position] = stuck_positions("expert", 1)
    window = with_frame(picture_of(position, side=32))
    desktop = Image.new("RGB", (2560, 1440), "#2a5d84")
    desktop.paste(window, (700, 400))
    images = {"window": window, "desktop": desktop}
    found = read_under_pyodide(images, tmp_path)
    assert found == {name: read_here(image) for name, image in images.items()}
    assert [likely for _, likely in found.values()] == [str(position)] * 2


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample screenshots are not in ../shared")
def test_every_sample_screenshot_is_read_as_it_is_here(tmp_path):
    index = (SAMPLES / "index.jsonl").read_text(encoding="utf-8").splitlines()
    names = [json.loads(line)["file"] for line in index]
    images = {name: Image.open(SAMPLES / name) for name in names}
    assert len(images) > 30
    found = read_under_pyodide(images, tmp_path)
    assert found == {name: read_here(image) for name, image in images.items()}


def test_the_fingerprints_and_the_comparisons_with_brute_force():
    def install(folder):
        # An old pip holds a wheel's Python against its own, and not against Pyodide's.
        options = [*downloads.FOR_PYODIDE, "--ignore-requires-python", "-t", folder]
        run(sys.executable, "-m", "pip", "install", *tools, *options)

    tools = ["pytest>=8,<10", "hypothesis>=6.100,<7", f"numpy=={downloads.NUMPY}"]
    compared = [
        f"tests/engine/{name}"
        for name, path in files_in(ROOT / "tests/engine").items()
        if name.endswith(".py")
        and re.search(rb"(?m)^(from|import) (brute|exact)\b", path.read_bytes())
    ]
    assert len(compared) > 5
    # The tests need more of the standard library and of NumPy than Sapper does.
    script = f"""
import os, sys, numpy, sapper
assert sys.maxsize < 2**32 and sapper.__file__.startswith("/lib/")
sys.path += ["/tools", "/runtime/python_stdlib.zip"]
numpy.__path__.append("/tools/numpy")
sys.dont_write_bytecode = True
os.chdir("/checkout")
import pytest
options = ["-q", "--capture=sys", "--tb=short", "-pno:cacheprovider", "-pno:faulthandler"]
assert pytest.main([*options, "tests/engine/test_fingerprints.py", *{compared!r}]) == 0
"""
    folder = cached("test-tools", downloads.PYODIDE, install)
    print(in_pyodide(script, checkout=ROOT, tools=folder, runtime=downloads.pyodide()))
