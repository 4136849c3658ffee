"""`sapper grade`: rates a board or a puzzle, a pack or a folder."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Exit, Option

from sapper import boards, formats
from sapper._base import Cell, counted, escaped
from sapper.boards import Grade, PuzzleGrade
from sapper.cli import _input, _options, _topologies
from sapper.cli._failures import BAD_INPUT, Failure
from sapper.cli._output import note, print_json
from sapper.cli._progress import working
from sapper.cli._report import (
    board_line,
    grade_line,
    listed,
    position_line,
    print_facts,
    rating_line,
)
from sapper.errors import BudgetExceeded, FormatError, ImpossiblePosition, InvalidSpec
from sapper.position import Position
from sapper.spec import Spec

EXAMPLES = """
sapper grade board.txt           # how hard is it, from 1 to 10?
sapper grade puzzle.txt          # or where two of its solutions differ
sapper grade pack.txt            # a row for each board, and how many have each rating
sapper grade levels/ --json      # every file in a folder, as JSON Lines
"""

_ROW = "{:>6}  {:10}  {:>5}  {:12}  {:7}  {}\n"

_Reader = Callable[[str], Iterator[formats.Reading]]


class _Graded(NamedTuple):
    file: str
    place: int
    size: Spec | Position
    grade: Grade | PuzzleGrade


def grade(
    sources: Annotated[
        list[str],
        Argument(metavar="FILE|PACK|FOLDER...", help="Boards or puzzles: files, links, or -."),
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
    first = _options.parse_cell(start, "--start")
    files = [file for source in sources for file in _files_in(source)]
    grid = _topologies.Choice.of(topology, wrap, holes).for_reading
    read = partial(formats.read_all, format=input_format, symbols=symbols, topology=grid)
    failures: list[Exception] = []
    is_lone = len(files) == 1 and files == sources
    if is_lone:
        boards = _graded(files[0], first, read, as_json)
    else:
        boards = _graded_despite_failures(files, first, read, as_json, failures)
    if as_json:
        for board in boards:
            origin = {"file": board.file, "index": board.place, "spec": _spec_of(board.size)}
            print_json(origin | vars(board.grade))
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


def _graded(file: str, start: Cell | None, read: _Reader, as_json: bool) -> Iterator[_Graded]:
    start_was_chosen, with_steps = False, True
    for place, reading in enumerate(_readings(file, read)):
        where = f"{'standard input' if file == '-' else file}, board {place}" if place else file
        if reading.board and not (start or reading.board.start or start_was_chosen):
            start_was_chosen = True
            note(f"{where} names no start, and the grade depends on it: choose one with --start.")
        try:
            # A bar for each board of a pack would cost more than its grade.
            with nullcontext() if place else working("Grading"):
                size, found = _grade(reading, start, with_steps)
        except (InvalidSpec, ImpossiblePosition, BudgetExceeded) as error:
            raise type(error)(f"{where}: {error}") from None
        yield _Graded(file, place, size, found)
        # A table shows no steps. But counting them is the quickest way to find a guess.
        with_steps = as_json or found.rating is None


def _grade(
    reading: formats.Reading, start: Cell | None, with_steps: bool
) -> tuple[Spec | Position, Grade | PuzzleGrade]:
    if reading.board is not None:
        graded = boards.grade if with_steps else boards.grade_without_steps
        return reading.board.spec, graded(reading.board, start)
    assert reading.position is not None
    if start:
        raise InvalidSpec("this is a puzzle, in which nothing opens: leave out --start")
    return reading.position, boards.grade(reading.position)


def _spec_of(size: Spec | Position) -> str:
    return str(size if isinstance(size, Spec) else size._header())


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
    as_json: bool,
    failures: list[Exception],
) -> Iterator[_Graded]:
    for file in files:
        try:
            yield from _graded(file, start, read, as_json)
        except (Failure, FormatError, InvalidSpec, ImpossiblePosition, BudgetExceeded) as failure:
            failures.append(failure)
            note(f"sapper: {failure}")


def _show_one(board: _Graded) -> None:
    found = board.grade
    steps = ", ".join(f"{kind} {count:,}" for kind, count in found.steps.items())
    if isinstance(found, Grade):
        assert isinstance(board.size, Spec)
        facts = [("Board", board_line(board.size, found.start, None, None))]
        facts += [("Grade", grade_line(found)), ("Steps", steps)]
    else:
        assert isinstance(board.size, Position)
        facts = [("Puzzle", position_line(board.size))]
        if found.differ:
            facts += _two_solutions(found)
        else:
            facts.append(("Solutions", "one, given the total" if found.needs_total else "one"))
            facts += [("Grade", rating_line(found)), ("Steps", steps)]
    if found.most_clues and found.most_clues > 1:
        facts.append(("Hardest", f"a step of at least {found.most_clues} clues at once"))
    print_facts(facts)


def _two_solutions(found: PuzzleGrade) -> list[tuple[str, str]]:
    first, second = (
        listed([cell for cell in found.differ if board.mines[cell]]) for board in found.solutions
    )
    return [
        ("Solutions", f"several, so it has no rating. Two differ only at {listed(found.differ)}"),
        ("Mines there", f"{first} in one, and {second} in the other"),
    ]


def _show_all(boards: Iterator[_Graded]) -> None:
    """Prints as it goes, since a pack may be longer than memory."""
    ratings: Counter[int | None] = Counter()
    sys.stdout.write(_ROW.format("Rating", "Difficulty", "3BV", "Size", "Start", "Board"))
    unrated = "with a guess"
    for file, place, size, found in boards:
        ratings[found.rating] += 1
        label = size.label if isinstance(size, Spec) else f"{size.width}x{size.height}"
        if isinstance(found, Grade):
            level, bbbv, start = found.difficulty or "guess", str(found.bbbv), listed([found.start])
        else:
            level, bbbv, start = found.difficulty or "several", "-", "-"
            unrated = unrated if found.rating else "with a guess or several solutions"
        name = f"{escaped(file)} #{place}"
        sys.stdout.write(_ROW.format(found.rating or "-", level, bbbv, label, start, name))
    counts = [f"{ratings[rating]:,} rated {rating}" for rating in sorted(filter(None, ratings))]
    counts += [f"{ratings[None]:,} {unrated}"] if ratings[None] else []
    print(f"\n{counted(ratings.total(), 'board')}: {', '.join(counts)}")
