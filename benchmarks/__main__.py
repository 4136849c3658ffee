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


def described(name: str) -> tuple[str, str]:
    """A benchmark's title and its method."""
    docstring = importlib.import_module(f"benchmarks.{name}").__doc__ or name
    title, _, method = docstring.partition("\n")
    return title.removesuffix("."), method.strip()


def main(names: list[str]) -> int:
    if not names or names[0] in ("-h", "--help"):
        print("python3 run.py benchmark NAME... | all\n")
        for name in NAMES:
            print(f"  {name:<12} {described(name)[0]}")
        return 0
    for name in names:
        if name not in (*NAMES, "all"):
            print(f"unknown benchmark {name!r}: choose from {', '.join(NAMES)}", file=sys.stderr)
            return 2
    print(hardware())
    for name in NAMES if "all" in names else names:
        title, method = described(name)
        print(f"\n## {title}\n\n`python3 run.py benchmark {name}`\n\n{method}\n", flush=True)
        importlib.import_module(f"benchmarks.{name}").main()
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
