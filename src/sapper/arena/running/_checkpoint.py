"""The file from which a run goes on: its settings, its totals so far, and a checksum of both."""

import json
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from sapper._base import brief
from sapper.arena.reports._scores import Tally
from sapper.errors import FormatError, InvalidSpec
from sapper.formats import whole_file

_KIND = "sapper bench checkpoint"
_MOST_BYTES = 20_000_000


class Mark(NamedTuple):
    """How far a run has got: its totals, and the length and checksum of its CSV."""

    tallies: list[list[Tally]]
    csv_length: int = 0
    csv_checksum: int = 0


class Checkpoint:
    """Reads the file if there is one. Any file but an empty one or a checkpoint is refused."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._saved = _read(path) if path.exists() else None

    @property
    def seed(self) -> int | None:
        return self._saved["settings"]["seed"] if self._saved else None

    def mark(self, settings: dict[str, Any]) -> Mark | None:
        """Where the run with these settings had got to, unless it is new."""
        if self._saved is None or not self._saved["tallies"][0][0]["games"]:
            return None
        for name, now in json.loads(json.dumps(settings)).items():
            if (then := self._saved["settings"].get(name)) != now:
                raise InvalidSpec(
                    f"the checkpoint {brief(self.path.name)} is from other settings "
                    f"({name}: {_shown(then)} then, {_shown(now)} now): "
                    "repeat those, or name another file"
                )
        tallies = [[Tally(**tally) for tally in row] for row in self._saved["tallies"]]
        return Mark(tallies, *self._saved["csv"])

    def save(self, settings: dict[str, Any], mark: Mark) -> None:
        run = {
            "settings": settings,
            "tallies": [[asdict(tally) for tally in row] for row in mark.tallies],
            "csv": [mark.csv_length, mark.csv_checksum],
        }
        with whole_file(self.path) as file:
            record = {"kind": _KIND, "checksum": _checksum(run), "run": run}
            file.write(json.dumps(record, indent=1).encode() + b"\n")


def _read(path: Path) -> Any:
    refusal = FormatError(f"{brief(path.name)} is not a checkpoint, or is damaged: name a new file")
    if not path.is_file() or path.stat().st_size > _MOST_BYTES:
        raise refusal
    if not (data := path.read_bytes()):
        return None
    try:
        record = json.loads(data)
        if record["kind"] == _KIND and record["checksum"] == _checksum(record["run"]):
            return record["run"]
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise refusal


def _checksum(run: object) -> int:
    return zlib.crc32(json.dumps(run, sort_keys=True).encode())


def _shown(setting: object) -> str:
    return brief(setting[0] if isinstance(setting, list) and len(setting) == 1 else setting)
