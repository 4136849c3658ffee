"""What the training commands share: their files, and how they end."""

import json
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from sapper._base import whole_file
from sapper._bridge import read_json_object
from sapper.cli._failures import exit_status
from sapper.errors import InvalidSpec


def write_json(path: Path, content: Mapping[str, Any]) -> None:
    with whole_file(path) as file:
        file.write(f"{json.dumps(content)}\n".encode())


def saved_run(path: Path, plan: Mapping[str, Any], named: Path) -> dict[str, Any]:
    """Refuses to go on from a file that a different run left. The user gave the path `named`."""
    saved = read_json_object(path)
    if saved.keys().isdisjoint(plan):
        raise InvalidSpec(f"{named} was not left by this command: name another")
    if differing := [name for name in plan if saved.get(name) != plan[name]]:
        raise InvalidSpec(
            f"{named} is from a run that differs in its {' and '.join(differing)}: "
            "delete it or name another"
        )
    return saved


def run_command(main: Callable[[], int]) -> None:
    sys.exit(exit_status(lambda: sys.exit(main())))
