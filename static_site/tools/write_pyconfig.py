"""Run in Pyodide: writes the pyconfig.h that it was built with, which its package lacks."""

import sysconfig
from pathlib import Path

macros = {name: value for name, value in sysconfig.get_config_vars().items() if type(value) is int}
lines = [f"#define {name} {value}\n" for name, value in sorted(macros.items()) if value]
Path("pyconfig.h").write_text("".join(["#pragma once\n", *lines]))
