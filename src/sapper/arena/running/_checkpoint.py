"""The file from which a run goes on: its settings, its totals so far, and a checksum of both.

It also has the versions of the players and generators. Sapper 0.1.0 and 0.2.0 did not write those,
so theirs are looked up.
"""

import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from sapper._base import VERSION, brief, escaped, whole_file
from sapper.arena.reports import Totals
from sapper.arena.running._versions import COUNTS, RELEASED, VERSIONS
from sapper.errors import FormatError, InvalidSpec

_KIND = "sapper bench checkpoint"
_MOST_BYTES = 20_000_000


class Mark(NamedTuple):
    """How far a run has got: its totals, and the length and checksum of its CSV.

    A CSV that Sapper 0.1.0 or 0.2.0 began goes on without the column for logic.
    """

    totals: list[list[Totals]]
    csv_length: int = 0
    csv_checksum: int = 0
    csv_has_logic: bool = False

    def after(self, series: int, row: list[Totals], csv_rows: bytes) -> "Mark":
        """With new totals for a series."""
        totals = [*self.totals[:series], row, *self.totals[series + 1 :]]
        checksum = zlib.crc32(csv_rows, self.csv_checksum)
        return Mark(totals, self.csv_length + len(csv_rows), checksum, self.csv_has_logic)

    def without(self, counts: Iterable[str]) -> "Mark":
        """With these counts marked as unknown in every series that has been begun."""
        totals = [
            [each.without(counts) if each.games else each for each in row] for row in self.totals
        ]
        return self._replace(totals=totals)


class Checkpoint:
    """Reads the file if there is one. Any file but an empty one or a checkpoint is refused."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._saved: Any = _read(path) if path.exists() else None

    @property
    def seed(self) -> int | None:
        return self._saved["settings"]["seed"] if self._saved else None

    @property
    def version(self) -> str:
        return escaped(self._saved["settings"]["version"])

    def changed(self, parts: Iterable[str]) -> list[str]:
        """Those of the parts that had another version when the file was written."""
        return [part for part in parts if self._versions.get(part) != VERSIONS[part]]

    @property
    def _versions(self) -> dict[str, str]:
        return self._saved.get("versions") or RELEASED.get(self.version, {})

    def mark(self, settings: dict[str, Any]) -> Mark | None:
        """Where the run with these settings had got to, unless it is new."""
        if self._saved is None or not self._saved["tallies"][0][0]["games"]:
            return None
        for name, now in json.loads(json.dumps(settings)).items():
            then = self._saved["settings"].get(name)
            if name == "player" and "versions" not in self._saved:
                # Those releases wrote only the first of a player file's two checksums.
                now = [re.sub(r"^(settings \w{8})/\w{8}$", r"\1", player) for player in now]
            # A setting that came with a later version was unset then.
            if then != now and not (then is None and now == [None] * len(self._saved["tallies"])):
                raise InvalidSpec(
                    f"the checkpoint {brief(self.path.name)} is from other settings "
                    f"({name}: {_shown(then)} then, {_shown(now)} now): "
                    f"repeat those, or name another file. {self.summary()}"
                )
        totals = [[Totals(**each) for each in row] for row in self._saved["tallies"]]
        uncounted = [count for count in COUNTS if count not in self._versions]
        return Mark(totals, *self._saved["csv"]).without(uncounted)

    def summary(self) -> str:
        """The totals that the file holds, in a sentence."""
        players = self._saved["settings"]["player"]
        columns = zip(*self._saved["tallies"], strict=True)
        won = (
            f"{escaped(player)} won {sum(each['counts'].get('win', 0) for each in column):,} "
            f"of {sum(each['games'] for each in column):,}"
            for player, column in zip(players, columns, strict=True)
        )
        return f"In it, {' and '.join(won)}"

    def save(self, settings: dict[str, Any], mark: Mark) -> None:
        run = {
            "settings": {"version": VERSION, **settings},
            "versions": VERSIONS,
            "tallies": [[asdict(totals) for totals in row] for row in mark.totals],
            "csv": [mark.csv_length, mark.csv_checksum, mark.csv_has_logic],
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
