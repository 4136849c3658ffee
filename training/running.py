"""What the two commands share: their files, and how they end."""

import json
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from sapper._base import whole_file
from sapper.errors import InvalidSpec, SapperError


def write_json(path: Path, content: Mapping[str, Any]) -> None:
    with whole_file(path) as file:
        file.write(f"{json.dumps(content)}\n".encode())


def require_same(saved: Mapping[str, Any], plan: Mapping[str, Any], path: Path) -> None:
    """Refuses to go on from files that a different run left."""
    if differing := [name for name in plan if saved.get(name) != plan[name]]:
        raise InvalidSpec(
            f"{path} is from a run that differs in its {' and '.join(differing)}: "
            "delete it or name another"
        )


def run_command(main: Callable[[], int]) -> None:
    try:
        sys.exit(main())
    except (SapperError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
