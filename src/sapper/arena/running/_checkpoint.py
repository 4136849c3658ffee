"""The file from which a run goes on: its settings, its totals so far, and a checksum of both.

Sapper 0.1.0 wrote the same, without "code" and "milestones".
"""

import hashlib
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sapper._base import VERSION, brief, escaped, whole_file
from sapper.arena.reports import Totals
from sapper.errors import FormatError, InvalidSpec

_KIND = "sapper bench checkpoint"
_MOST_BYTES = 20_000_000
_PACKAGE = Path(__file__).parents[2]
_FRONT_ENDS = ("cli", "web", "_service")


class Milestone(NamedTuple):
    """How each player's first so many games of a series went."""

    series: int
    games: int
    checksum: int

    @classmethod
    def of(cls, series: int, row: Sequence[Totals]) -> "Milestone":
        # On boards that need no guess, only the cells that each method decided tell games apart.
        moves = [(totals.fingerprint, totals.decided) for totals in row]
        return cls(series, row[0].games, _checksum(moves))


class Mark(NamedTuple):
    """How far a run has got: its totals, and the length and checksum of its CSV.

    The `milestones` let a later version find a difference without playing every game again.
    """

    totals: list[list[Totals]]
    csv_length: int = 0
    csv_checksum: int = 0
    milestones: tuple[Milestone, ...] = ()

    def after(self, series: int, row: list[Totals], csv_rows: bytes) -> "Mark":
        """With new totals for a series. Each doubling of its games is a milestone."""
        milestones = self.milestones
        if all(old.series != series or 2 * old.games <= row[0].games for old in milestones):
            milestones += (Milestone.of(series, row),)
        totals = [*self.totals[:series], row, *self.totals[series + 1 :]]
        checksum = zlib.crc32(csv_rows, self.csv_checksum)
        return Mark(totals, self.csv_length + len(csv_rows), checksum, milestones)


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

    @property
    def from_other_code(self) -> bool:
        return bool(self._saved.get("code") != code_checksum())

    def mark(self, settings: dict[str, Any]) -> Mark | None:
        """Where the run with these settings had got to, unless it is new."""
        if self._saved is None or not self._saved["tallies"][0][0]["games"]:
            return None
        for name, now in json.loads(json.dumps(settings)).items():
            then = self._saved["settings"].get(name)
            # A setting that came with a later version was unset then.
            if then != now and not (then is None and now == [None] * len(self._saved["tallies"])):
                raise InvalidSpec(
                    f"the checkpoint {brief(self.path.name)} is from other settings "
                    f"({name}: {_shown(then)} then, {_shown(now)} now): "
                    f"repeat those, or name another file. {self.summary()}"
                )
        totals = [[Totals(**each) for each in row] for row in self._saved["tallies"]]
        milestones = tuple(Milestone(*each) for each in self._saved.get("milestones", ()))
        length, checksum = self._saved["csv"]
        return Mark(totals, length, checksum, milestones)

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
            "code": code_checksum(),
            "tallies": [[asdict(totals) for totals in row] for row in mark.totals],
            "milestones": mark.milestones,
            "csv": [mark.csv_length, mark.csv_checksum],
        }
        with whole_file(self.path) as file:
            record = {"kind": _KIND, "checksum": _checksum(run), "run": run}
            file.write(json.dumps(record, indent=1).encode() + b"\n")


@cache
def code_checksum() -> str:
    """Of all the source and weights that can decide a game. They change within a version too."""
    digest = hashlib.blake2s(digest_size=16)
    for path in sorted(_PACKAGE.rglob("*")):
        is_code = path.suffix not in ("", ".pyc", ".c", ".so", ".pyd") and path.is_file()
        if is_code and path.relative_to(_PACKAGE).parts[0] not in _FRONT_ENDS:
            digest.update(path.read_bytes())
    return digest.hexdigest()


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
