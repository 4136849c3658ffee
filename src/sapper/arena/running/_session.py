"""Plays a run to its end or to Ctrl-C, and keeps its files in step with its totals."""

import time
import zlib
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

from sapper._base import VERSION, brief, number_of_jobs, watched, watcher, whole_file
from sapper.arena._arguments import Options
from sapper.arena.reports import OutdatedCheckpoint, save_plot
from sapper.arena.running import _records
from sapper.arena.running._checkpoint import Checkpoint, Mark
from sapper.arena.running._chunks import Played
from sapper.arena.running._files import Files
from sapper.arena.running._run import Run
from sapper.arena.running._versions import COUNTS
from sapper.errors import InvalidSpec

_SECONDS_BETWEEN_SAVES = 1.0


class Callbacks:
    """The caller's functions that follow a run. Any of them may raise, to cancel it."""

    def __init__(self, options: Options) -> None:
        self._progress = options.get("progress")
        self._on_results = options.get("on_results")
        self._watcher = watcher()

    def played(self, run: Run) -> None:
        self.results(run)
        self.still_playing(run)
        if self._progress:
            self._progress(run.played)

    def results(self, run: Run) -> None:
        if self._on_results:
            self._on_results(run.results())

    def still_playing(self, run: Run) -> None:
        if self._watcher:
            self._watcher(run.played / run.games)


def play_and_record(
    run: Run, jobs: int | None, executor: Executor | None, files: Files, callbacks: Callbacks
) -> None:
    """After Ctrl-C, which is raised again, the run and its files all hold the same games."""
    if jobs is not None:
        jobs = number_of_jobs(jobs)
    if executor is not None and not isinstance(executor, Executor):
        raise InvalidSpec(
            f"expected a concurrent.futures executor, not {type(executor).__name__}: "
            "from a Dask client, take client.get_executor()"
        )
    session = _Session(run, jobs, executor, files, callbacks)
    interrupt = None
    if files.checkpoint:
        session.resume(files.checkpoint)
    if run.version == VERSION:  # Otherwise an older Sapper finished the run, and its files stay.
        # The core knows only its share of one game.
        with watched(lambda _: callbacks.still_playing(run)), session.opened():
            try:
                session.play()
            except KeyboardInterrupt as error:
                if not session.has_games:
                    raise
                interrupt = error  # Held back, since an error would have the CSV thrown away.
    if files.plot:
        save_plot(run.results(), files.plot)
    if interrupt:
        callbacks.results(run)
        raise interrupt


class _Session:
    """`_mark` moves in one step, once a chunk is in the totals and in every file."""

    def __init__(
        self,
        run: Run,
        jobs: int | None,
        executor: Executor | None,
        files: Files,
        callbacks: Callbacks,
    ) -> None:
        self._run = run
        self._jobs, self._executor = jobs, executor
        self._files = files
        self._callbacks = callbacks
        self._csv: IO[bytes] | None = None
        written = {"csv": files.csv is not None, "saving of losses": files.losses is not None}
        self._settings = run.settings() | written
        self._mark = Mark(list(run.totals), csv_has_logic=True)
        self._series_labels = _records.labels([series.name for series in run.series])
        self._player_labels = _records.labels([entrant.name for entrant in run.entrants])

    @property
    def has_games(self) -> bool:
        return self._mark.totals[0][0].games > 0

    def resume(self, checkpoint: Checkpoint) -> None:
        """Takes up the checkpoint's totals, or refuses them. No file is written."""
        run, csv = self._run, self._files.csv
        if (mark := checkpoint.mark(self._settings)) is None:
            return
        run.totals = list(mark.totals)
        changed, finished = checkpoint.changed(run.parts()), run.played == run.planned
        if changed and not (finished and checkpoint.version != run.version):
            run.version = checkpoint.version
            raise OutdatedCheckpoint(
                f"the checkpoint {brief(checkpoint.path.name)} cannot go on: "
                f"{' and '.join(changed)} changed since Sapper {checkpoint.version} wrote it. "
                "It is left as it is: finish it with that Sapper, or name another file. "
                + checkpoint.summary(),
                run.results(),
            )
        if isinstance(csv, Path) and not _begins_as_marked(csv, mark):
            raise InvalidSpec(
                f"{brief(csv.name)} is not the CSV that the checkpoint's run wrote. "
                + checkpoint.summary()
            )
        audited = any(entrant.audited for entrant in run.entrants)
        recounted = checkpoint.changed(COUNTS) if audited else []
        if finished and (changed or recounted):  # The result is that release's, and says so.
            run.version = checkpoint.version
        else:
            mark = mark.without(recounted)
        self._mark, run.totals = mark, list(mark.totals)

    @contextmanager
    def opened(self) -> Iterator[None]:
        files = self._files
        with ExitStack() as stack:
            if files.losses:
                files.losses.mkdir(parents=True, exist_ok=True)
            self._save()  # A place that cannot be written to is found before any play.
            if not isinstance(files.csv, Path):
                self._csv = files.csv
            elif files.checkpoint:
                length = self._mark.csv_length
                self._csv = stack.enter_context(files.csv.open("r+b" if length else "wb"))
                self._csv.truncate(length)  # A killed run may have written rows after its save.
                self._csv.seek(length)
            else:
                self._csv = stack.enter_context(whole_file(files.csv))
            try:
                yield
            finally:
                self._run.totals = list(self._mark.totals)
                self._save()
            if self._csv and isinstance(files.csv, Path) and "a" not in self._csv.mode:
                self._csv.truncate(self._mark.csv_length)

    def play(self) -> None:
        run, keep_losses = self._run, self._files.losses is not None
        self._callbacks.results(run)
        saved_at = time.monotonic()
        for index, stop in ((i, stop) for i in range(len(run.series)) for stop in run.stops()):
            chunks = run.play_series(index, self._jobs, self._executor, keep_losses, stop)
            with closing(chunks):
                for played in chunks:
                    self._record(index, played)
                    if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                        self._save()
                        saved_at = time.monotonic()
                    self._callbacks.played(run)

    def _record(self, index: int, played: Played) -> None:
        run, rows = self._run, b""
        if self._csv:
            wishes, own = map(_records.wish_columns, [run.series, [run.series[index]]])
            columns = [*_records.COLUMNS, _records.LOGIC_COLUMN, *wishes]
            heading = [] if self._mark.csv_length else [columns]
            games = _records.csv_rows(
                run.series[index], run.entrants, played, self._mark.csv_has_logic
            )
            ending = [own.get(name) for name in wishes]
            rows = _records.csv_bytes([*heading, *([*game, *ending] for game in games)])
            self._csv.write(rows)
            self._csv.flush()
        if losses := self._files.losses:
            _records.save_losses(losses, self._series_labels[index], self._player_labels, played)
        self._mark = self._mark.after(index, run.totals[index], rows)

    def _save(self) -> None:
        if self._files.checkpoint:
            self._files.checkpoint.save(self._settings, self._mark)


def _begins_as_marked(csv: Path, mark: Mark) -> bool:
    if not csv.is_file():
        return False
    with csv.open("rb") as file:
        checksum, left = 0, mark.csv_length
        while left and (block := file.read(min(left, 1 << 20))):
            checksum, left = zlib.crc32(block, checksum), left - len(block)
    return not left and checksum == mark.csv_checksum
