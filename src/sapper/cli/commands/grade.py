"""`sapper grade`: rates a board, a pack or a folder."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import asdict
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Exit, Option

from sapper import boards, formats
from sapper._base import Cell, escaped
from sapper.cli import _input, _options, _topologies
from sapper.cli._failures import BAD_INPUT, Failure
from sapper.cli._output import counted, note, print_json
from sapper.cli._progress import working
from sapper.cli._report import board_line, grade_line, listed, print_facts
from sapper.errors import BudgetExceeded, FormatError, InvalidSpec
from sapper.spec import Spec

EXAMPLES = """
sapper grade board.txt           # how hard is it, from 1 to 10?
sapper grade pack.txt            # a row for each board, and how many have each rating
sapper grade levels/ --json      # every file in a folder, as JSON Lines
"""

_ROW = "{:>6}  {:10}  {:>5}  {:12}  {:7}  {}"

_Reader = Callable[[str], Iterator[formats.Reading]]


class _Graded(NamedTuple):
    file: str
    place: int
    spec: Spec
    grade: boards.Grade


def grade(
    sources: Annotated[
        list[str],
        Argument(metavar="FILE|PACK|FOLDER...", help="Boards in any format: files, links, or -."),
    ],
    start: Annotated[
        str | None,
        Option(metavar="R,C", help="The first click. Default: the board's, or a central zero."),
    ] = None,
    input_format: _options.InputFormat = None,
    symbols: _options.Symbols = None,
    topology: _topologies.Name = None,
    wrap: _topologies.Wrap = False,
    holes: _topologies.Holes = None,
    as_json: _options.Json = False,
) -> None:
    """Rate boards from 1 to 10, by the hardest steps that they need."""
    first = _options.parse_cell(start, "--start")
    files = [file for source in sources for file in _files_in(source)]
    grid = _topologies.Choice.of(topology, wrap, holes).for_reading
    read = partial(formats.read_all, format=input_format, symbols=symbols, topology=grid)
    failures: list[Exception] = []
    is_lone = len(files) == 1 and files == sources
    if is_lone:
        boards = _graded(files[0], first, read)
    else:
        boards = _graded_despite_failures(files, first, read, failures)
    if as_json:
        for board in boards:
            origin = {"file": board.file, "index": board.place, "spec": str(board.spec)}
            print_json(origin | asdict(board.grade))
    elif len(head := list(islice(boards, 2))) == 1 and is_lone:
        _show_one(head[0])
    elif head:
        _show_all(chain(head, boards))
    if failures:
        note(f"sapper: error: {counted(len(failures), 'file')} of {len(files):,} went ungraded")
        raise Exit(1 if all(isinstance(each, BudgetExceeded) for each in failures) else BAD_INPUT)


def _files_in(source: str) -> list[str]:
    if source in ("", "-") or formats.is_link(source) or not Path(source).is_dir():
        return [source]
    files = _input.files_within(Path(source))
    if not files:
        raise Failure(f"the folder {source} holds no file")
    return list(map(str, files))


def _graded(file: str, start: Cell | None, read: _Reader) -> Iterator[_Graded]:
    start_was_chosen = False
    for place, reading in enumerate(_readings(file, read)):
        where = f"{'standard input' if file == '-' else file}, board {place}" if place else file
        if reading.board is None:
            raise Failure(f"{where} is a position, which hides its mines: only a board has a grade")
        if not (start or reading.board.start or start_was_chosen):
            start_was_chosen = True
            note(f"{where} names no start, and the grade depends on it: choose one with --start.")
        try:
            # A bar for each board of a pack would cost more than its grade.
            with nullcontext() if place else working("Grading"):
                found = boards.grade(reading.board, start)
        except (InvalidSpec, BudgetExceeded) as error:
            raise type(error)(f"{where}: {error}") from None
        yield _Graded(file, place, reading.board.spec, found)


def _readings(file: str, read: _Reader) -> Iterator[formats.Reading]:
    said: set[str | None] = set()
    with _input.reading_from(file):
        for reading in read(file):
            if reading.note not in said:
                said.add(reading.note)
                _input.say_how(reading)
            yield reading


def _graded_despite_failures(
    files: list[str],
    start: Cell | None,
    read: _Reader,
    failures: list[Exception],
) -> Iterator[_Graded]:
    for file in files:
        try:
            yield from _graded(file, start, read)
        except (Failure, FormatError, InvalidSpec, BudgetExceeded) as failure:
            failures.append(failure)
            note(f"sapper: {failure}")


def _show_one(board: _Graded) -> None:
    found = board.grade
    steps = ", ".join(f"{kind} {count:,}" for kind, count in found.steps.items())
    facts = [("Board", board_line(board.spec, found.start, None, None))]
    facts += [("Grade", grade_line(found)), ("Steps", steps)]
    if found.most_clues and found.most_clues > 1:
        facts.append(("Hardest", f"a step of at least {found.most_clues} clues at once"))
    print_facts(facts)


def _show_all(boards: Iterator[_Graded]) -> None:
    """Prints as it goes, since a pack may be longer than memory."""
    ratings: Counter[int | None] = Counter()
    print(_ROW.format("Rating", "Difficulty", "3BV", "Size", "Start", "Board"))
    for file, place, spec, found in boards:
        ratings[found.rating] += 1
        level = found.rating or "-", found.difficulty or "guess"
        name = f"{escaped(file)} #{place}"
        print(_ROW.format(*level, found.bbbv, spec.label, listed([found.start]), name))
    counts = [f"{ratings[rating]:,} rated {rating}" for rating in sorted(filter(None, ratings))]
    counts += [f"{ratings[None]:,} with a guess"] if ratings[None] else []
    print(f"\n{counted(ratings.total(), 'board')}: {', '.join(counts)}")
