"""The files that a run writes, and the check that it reads none of them."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from sapper._base import brief
from sapper.arena._arguments import Options
from sapper.arena.reports import check_plot
from sapper.arena.running._checkpoint import Checkpoint
from sapper.errors import InvalidSpec


@dataclass(frozen=True)
class Files:
    checkpoint: Checkpoint | None
    csv: Path | IO[bytes] | None
    losses: Path | None
    plot: Path | None

    @classmethod
    def named(cls, options: Options) -> "Files":
        checkpoint = _path(options.get("checkpoint"), "the checkpoint")
        losses = _path(options.get("save_losses"), "the folder of losses")
        if losses and losses.exists() and not losses.is_dir():
            raise InvalidSpec(f"{brief(losses.name)} is not a folder")
        if plot := _path(options.get("plot"), "the plot"):
            check_plot(plot)
        rows = options.get("csv")
        csv = cast(IO[bytes], rows) if hasattr(rows, "write") else _path(rows, "the CSV")
        return cls(Checkpoint(checkpoint) if checkpoint else None, csv, losses, plot)

    def check_apart_from(self, inputs: Iterable[str | Path], seed: int) -> None:
        """Refuses to write over an input, or twice to one file, by whatever names they go."""
        written: dict[object, tuple[str, Path]] = {}
        for role, path in self._paths(seed):
            identity = _identity(path) if path.exists() else os.path.realpath(path)
            if identity in written:
                raise InvalidSpec(f"{written[identity][0]} and {role} need a file each")
            if identity is not None:
                written[identity] = role, path
        for source in inputs if written else ():
            if clash := written.get(_identity(source)):
                raise InvalidSpec(
                    f"{clash[0]} would be written over {brief(clash[1].name)}, "
                    "which this run reads: write it somewhere else"
                )

    def _paths(self, seed: int) -> Iterator[tuple[str, Path]]:
        if self.checkpoint:
            yield "the checkpoint", self.checkpoint.path
        if isinstance(self.csv, Path):
            yield "the CSV", self.csv
        if self.plot:
            yield "the plot", self.plot
        if self.losses:
            for path in self.losses.glob(f"*_seed-{seed}_game-*"):
                yield "a lost game", path


def _path(name: object, role: str) -> Path | None:
    if name is None:
        return None
    if not isinstance(name, str | os.PathLike):
        raise InvalidSpec(f"{role} must be a path, not {brief(name)}")
    return Path(name)


def _identity(source: str | Path) -> tuple[int, int] | None:
    """The same for every name of a file. None for a device, a pipe or a web link."""
    with suppress(OSError, ValueError, AttributeError):  # Standard input may be closed.
        status = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None
