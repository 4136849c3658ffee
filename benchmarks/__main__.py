"""Lists the benchmarks, or runs those that are named."""

import importlib
import pkgutil
import sys
from pathlib import Path

from benchmarks._measure import hardware

NAMES = [
    module.name
    for module in pkgutil.iter_modules([str(Path(__file__).parent)])
    if not module.name.startswith("_")
]


def title(name: str) -> str:
    docstring = importlib.import_module(f"benchmarks.{name}").__doc__ or name
    return docstring.splitlines()[0].removesuffix(".")


def main(names: list[str]) -> int:
    if not names or names[0] in ("-h", "--help"):
        print("python3 run.py benchmark NAME... | all\n")
        for name in NAMES:
            print(f"  {name:<12} {title(name)}")
        return 0
    for name in names:
        if name not in (*NAMES, "all"):
            print(f"unknown benchmark {name!r}: choose from {', '.join(NAMES)}", file=sys.stderr)
            return 2
    print(hardware())
    for name in NAMES if "all" in names else names:
        print(f"\n## {title(name)}\n\n`python3 run.py benchmark {name}`\n", flush=True)
        importlib.import_module(f"benchmarks.{name}").main()
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
