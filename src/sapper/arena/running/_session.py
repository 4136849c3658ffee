"""Plays a run to its end or to Ctrl-C, and keeps its files in step with its totals."""

import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from sapper._base import brief
from sapper.arena._bench import File
from sapper.arena.running import _records
from sapper.arena.running._checkpoint import Checkpoint, Mark
from sapper.arena.running._run import Run
from sapper.errors import InvalidSpec
from sapper.formats import whole_file

_SECONDS_BETWEEN_SAVES = 1.0


@dataclass(frozen=True)
class Files:
    """What a run writes besides its reports."""

    checkpoint: Checkpoint | None
    csv: Path | IO[bytes] | None
    losses: Path | None

    @classmethod
    def named(cls, checkpoint: File | None, csv: File | None, losses: File | None) -> "Files":
        paths = [None if name is None else Path(name) for name in (checkpoint, csv, losses)]
        if paths[0] and paths[1] and paths[0].resolve() == paths[1].resolve():
            raise InvalidSpec("the checkpoint and the CSV need a file each")
        return cls(Checkpoint(paths[0]) if paths[0] else None, paths[1], paths[2])


def conduct(
    run: Run,
    jobs: int | None,
    executor: Executor | None,
    files: Files,
    progress: Callable[[int], object] | None,
) -> None:
    """After Ctrl-C, which is raised again, the run and its files all hold the same games."""
    session = _Session(run, files)
    interrupt = None
    with session.opened():
        try:
            session.play(jobs, executor, progress or (lambda _: None))
        except KeyboardInterrupt as error:
            if not run.played:
                raise
            interrupt = error  # Held back, since an error would have the CSV thrown away.
    if interrupt:
        raise interrupt


class _Session:
    """`_mark` moves in one step, once a hand is in the totals and in every file."""

    def __init__(self, run: Run, files: Files) -> None:
        self._run = run
        self._files = files
        self._csv: IO[bytes] | None = None
        written = {"csv": files.csv is not None, "saving of losses": files.losses is not None}
        self._settings = run.settings() | written
        saved = files.checkpoint and files.checkpoint.mark(self._settings)
        self._mark = saved or Mark(list(run.tallies))
        run.tallies = list(self._mark.tallies)

    @contextmanager
    def opened(self) -> Iterator[None]:
        files = self._files
        with ExitStack() as stack:
            if files.losses:
                if files.losses.exists() and not files.losses.is_dir():
                    raise InvalidSpec(f"{brief(files.losses.name)} is not a folder")
                files.losses.mkdir(parents=True, exist_ok=True)
            self._save()  # A place that cannot be written to is found before any play.
            if not isinstance(files.csv, Path):
                self._csv = files.csv
            elif files.checkpoint:
                self._csv = stack.enter_context(_resumed(files.csv, self._mark))
            else:
                self._csv = stack.enter_context(whole_file(files.csv))
            try:
                yield
            finally:
                self._run.tallies = list(self._mark.tallies)
                self._save()
            if self._csv and isinstance(files.csv, Path) and "a" not in self._csv.mode:
                self._csv.truncate(self._mark.csv_length)

    def play(
        self, jobs: int | None, executor: Executor | None, progress: Callable[[int], object]
    ) -> None:
        run, losses = self._run, self._files.losses
        series_labels = _records.labels([series.name for series in run.series])
        player_labels = _records.labels([entrant.name for entrant in run.entrants])
        saved_at = time.monotonic()
        with closing(run.play(jobs, executor, losses is not None)) as hands:
            for series, played in hands:
                rows = b""
                if self._csv:
                    rows = _records.csv_bytes([] if self._mark.csv_length else [_records.COLUMNS])
                    rows += _records.csv_bytes(_records.csv_rows(series, run.entrants, played))
                    self._csv.write(rows)
                    self._csv.flush()
                if losses:
                    label = series_labels[run.series.index(series)]
                    _records.save_losses(losses, label, player_labels, played)
                _, length, checksum = self._mark
                self._mark = Mark(list(run.tallies), length + len(rows), zlib.crc32(rows, checksum))
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    self._save()
                    saved_at = time.monotonic()
                progress(run.played)

    def _save(self) -> None:
        if self._files.checkpoint:
            self._files.checkpoint.save(self._settings, self._mark)


@contextmanager
def _resumed(path: Path, mark: Mark) -> Iterator[IO[bytes]]:
    """The CSV, cut back to the mark: a killed run may have written rows after its last save."""
    foreign = InvalidSpec(f"{brief(path.name)} is not the CSV that the checkpoint's run wrote")
    if mark.csv_length and not path.is_file():
        raise foreign
    with path.open("r+b" if mark.csv_length else "wb") as file:
        checksum, left = 0, mark.csv_length
        while left and (block := file.read(min(left, 1 << 20))):
            checksum, left = zlib.crc32(block, checksum), left - len(block)
        if left or checksum != mark.csv_checksum:
            raise foreign
        file.truncate(mark.csv_length)
        yield file
