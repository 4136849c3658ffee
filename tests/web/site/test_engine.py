"""The engine as the site ships it, under Node. There `long` and pointers have 32 bits."""

import ast
import json
import re
import sys

from site_support import ROOT, node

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
NEED_A_PROCESS = "__main__.py", "arena/bots/", "arena/uci.py", "cli/", "gym/", "web/"
# Each is imported late, on a path that a browser never takes.
NOT_IN_A_BROWSER = {"PIL", "cython", "distributed", "gymnasium", "matplotlib", "psutil"}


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
