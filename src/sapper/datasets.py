"""Positions from real play with exact labels, written to a `.npz` file."""

import itertools
import math
import os
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from numbers import Real
from pathlib import Path
from typing import IO, Literal

import numpy as np

from sapper._base import (
    VERSION,
    Cell,
    brief,
    cores_at_hand,
    map_in_order,
    number_of_jobs,
    one_of,
    require_memory,
    whole_file,
    whole_number,
)
from sapper._bridge import Examples, ExampleSource
from sapper.boards import Range, Recipe, seed_or_new
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.solver import DEFAULT_PLAYER, start_of_run
from sapper.spec import Spec

__all__ = ["write_dataset"]

# Those whose logic is complete, so that a guess of theirs is always forced.
PLAYERS = ("safest", "strong", "best")
# After so many tasks in a row that add nothing, the positions wanted are taken not to exist.
_MOST_BARREN_TASKS = 50


def write_dataset(
    path: str | os.PathLike[str],
    spec: Spec | str,
    count: int,
    generator: str | None = None,
    start: Cell | Literal["random"] | None = None,
    seed: int | None = None,
    *,
    forced: float | None = None,
    player: str = DEFAULT_PLAYER,
    method: str = "auto",
    difficulty: str | None = None,
    rating: int | Range | None = None,
    bbbv: int | Range | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> None:
    """Writes `count` positions from `player`'s games, whole or not at all: see docs/datasets.md.

    `forced` is the share of them, from 0 to 1, that have no safe cell; by default it is as in play.
    `jobs` and `executor` are as in `generate_many`, and do not change the file. `progress` is
    called now and then with the number of positions made.
    """
    recipe = Recipe.checked(spec, generator, method, difficulty, rating, bbbv)
    size, count = recipe.spec, whole_number(count, "the number of positions", 1)
    if forced is not None and not (isinstance(forced, Real) and 0 <= float(forced) <= 1):
        raise InvalidSpec(f"the share of forced guesses must be from 0 to 1, not {brief(forced)}")
    if forced and recipe.generator == "no-guess":
        raise InvalidSpec("a no-guess board has no forced guess: use another generator")
    if executor is not None and not hasattr(executor, "submit"):
        raise InvalidSpec(f"expected an Executor, not {type(executor).__name__}")
    jobs = cores_at_hand() if jobs is None else number_of_jobs(jobs)
    require_memory(size.width, size.height, 64 * jobs)
    first = start_of_run(recipe, start)
    player, seed = one_of(player, PLAYERS, "player for a dataset"), seed_or_new(seed)
    source = ExampleSource(recipe, player, first, seed, forced)
    facts = {"spec": str(size), "generator": recipe.generator, "player": player}
    with ExitStack() as stack:
        file = stack.enter_context(whole_file(path))
        # Beside the file, since the system's temporary folder is often kept in memory.
        archive = _Archive(source.none(), count, Path(path).parent, stack)
        tasks = map_in_order(source.examples, itertools.count(), jobs, executor)
        results = (examples for _, examples in stack.enter_context(closing(tasks)))
        for examples in _up_to(count, forced, results):
            archive.add(examples)
            if progress:
                progress(archive.rows)
        tasks.close()
        archive.write(file, facts | {"seed": np.uint64(seed), "version": VERSION})


def _up_to(count: int, share: float | None, results: Iterable[Examples]) -> Iterator[Examples]:
    """The first `count` examples, of which exactly that share are forced guesses."""
    most_forced = count if share is None else round(share * count)
    most_safe = count if share is None else count - most_forced
    barren = 0
    for examples in results:
        forced = examples["forced"]
        fits = np.where(forced, forced.cumsum() <= most_forced, (~forced).cumsum() <= most_safe)
        kept = np.flatnonzero(fits)[:count]
        guesses = int(forced[kept].sum())
        count -= len(kept)
        most_forced -= guesses
        most_safe -= len(kept) - guesses
        yield {name: rows[kept] for name, rows in examples.items()}
        if not count:
            return
        barren = 0 if len(kept) else barren + 1
        if barren == _MOST_BARREN_TASKS:
            lacking = "positions" if share is None else "positions for that share of forced guesses"
            raise BudgetExceeded(f"these games have too few {lacking}: use other boards")


class _Archive:
    """A `.npz` holds one array after another, so each waits in a temporary file of its own."""

    def __init__(self, empty: Examples, count: int, folder: Path, stack: ExitStack) -> None:
        needed = count * sum(math.prod(rows.shape[1:]) * rows.itemsize for rows in empty.values())
        if needed > (free := shutil.disk_usage(folder).free):
            raise InvalidSpec(
                f"{count:,} positions need {needed / 1e9:,.1f} GB of disk while they are written, "
                f"and {free / 1e9:,.1f} GB is free"
            )
        self.rows = 0
        self._drafts: dict[str, IO[bytes]] = {}
        for name, rows in empty.items():
            draft = stack.enter_context(tempfile.TemporaryFile(dir=folder))  # noqa: SIM115
            self._drafts[name] = draft
            header = np.lib.format.header_data_from_array_1_0(rows)
            np.lib.format.write_array_header_1_0(
                draft, header | {"shape": (count, *rows.shape[1:])}
            )

    def add(self, examples: Examples) -> None:
        for name, rows in examples.items():
            self._drafts[name].write(rows.tobytes())
        self.rows += len(examples["forced"])

    def write(self, file: IO[bytes], facts: Mapping[str, object]) -> None:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, draft in self._drafts.items():
                draft.seek(0)
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    shutil.copyfileobj(draft, member)
                draft.close()
            for name, fact in facts.items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.lib.format.write_array(member, np.asarray(fact))
