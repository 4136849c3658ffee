"""Run in Pyodide: replaces each source file by its bytecode."""

import py_compile
from pathlib import Path

for source in list(Path().rglob("*.py")):
    py_compile.compile(
        str(source),
        f"{source}c",
        doraise=True,
        optimize=0 if "sapper" in source.parts else 2,  # The others lose their docstrings.
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
