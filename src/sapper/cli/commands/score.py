"""`sapper score`: scores a model's replies to tasks."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from itertools import islice
from math import isnan
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, Option

from sapper._base import brief, counted, percent
from sapper.cli import _options
from sapper.cli._failures import Failure
from sapper.cli._input import reading_from
from sapper.cli._output import destination, note, print_json
from sapper.cli._progress import followed, progress
from sapper.cli.drawing._tables import print_table
from sapper.errors import FormatError, SapperError
from sapper.tasks import Average, Judgement, Scoreboard, Task

EXAMPLES = """
sapper score tasks.jsonl replies.jsonl
sapper score tasks.jsonl replies.jsonl --json --details scores.jsonl
"""

_NO_REPLY = Judgement(0.0, "there is no reply", parsed=False)
_BATCH = 200
_Record = dict[str, Any]
_In = TypeVar("_In")
_Out = TypeVar("_Out")


def score(
    tasks: Annotated[str, Argument(metavar="TASKS", help="What `sapper tasks` wrote.")],
    replies: Annotated[
        str, Argument(metavar="REPLIES", help='A line for each task: {"id": ..., "reply": ...}')
    ],
    details: Annotated[
        str | None, Option(metavar="FILE.jsonl", help="Write each task's score and its reason.")
    ] = None,
    as_json: _options.Json = False,
) -> None:
    """A task with no reply scores 0. An id that is repeated or unknown is refused."""
    if details and Path(details).resolve() in (Path(tasks).resolve(), Path(replies).resolve()):
        raise Failure(f"--details would overwrite {details}: name another file")
    board, count, missing = Scoreboard(), 0, []
    with ExitStack() as stack:
        file = stack.enter_context(destination(details)) if details else None
        with reading_from(replies):
            unused = {name: _reply(line, record) for line, name, record in _records(replies)}
        update = stack.enter_context(progress("Scoring", len(unused)))
        with reading_from(tasks):
            for task in followed(_tasks(tasks), update):
                reply = unused.pop(task.id, None)
                judgement = _NO_REPLY if reply is None else task.judge(reply)
                board.add(task, judgement)
                count += 1
                if reply is None:
                    missing.append(task.id)
                if file:
                    file.write(json.dumps({"id": task.id} | judgement._asdict()).encode() + b"\n")
        if unused:
            raise Failure(
                f"{replies} has {counted(len(unused), 'reply', 'replies')} to no task in {tasks}, "
                f"such as {brief(next(iter(unused)))}: are these files of the same run?"
            )
    if missing:
        note(
            f"There is no reply to {len(missing):,} of {counted(count, 'task')}, "
            f"such as {brief(missing[0])}. Each scores 0."
        )
    if as_json:
        averages = list(map(asdict, board.averages()))
        print_json({"tasks": count, "missing": len(missing), "averages": averages})
    else:
        header = ["Kind", "Of", "Tasks", "Score", "95% interval", "No answer"]
        print_table(header, list(map(_row, board.averages())), labels=2)


def _records(path: str) -> Iterator[tuple[int, str, _Record]]:
    """Each line's number, its id and all that it holds."""
    lines_by_id: dict[str, int] = {}
    for number, line in enumerate(_lines(path), start=1):
        if line.isspace():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise FormatError(
                f"line {number} is not a whole JSON object: save the file as JSON Lines, "
                "in pandas with to_json(orient='records', lines=True)"
            )
        if not isinstance(name := record.get("id"), str):
            raise FormatError(_lacks(number, "id", record))
        if (first := lines_by_id.setdefault(name, number)) != number:
            raise FormatError(f"lines {first} and {number} both have the id {brief(name)}")
        yield number, name, record
    if not lines_by_id:
        raise FormatError("it is empty")


def _lines(path: str) -> Iterator[str]:
    with ExitStack() as stack:
        data = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
        buffered = io.BufferedReader(data)  # type: ignore[type-var]
        encoding = json.detect_encoding(buffered.peek(4)[:4])
        yield from io.TextIOWrapper(buffered, encoding, errors="replace")


def _reply(line: int, record: _Record) -> str | None:
    match record.get("reply", False):
        case (
            str(text)
            | {"role": "assistant", "content": str(text)}
            | [*_, {"role": "assistant", "content": str(text)}]
        ):
            return text
        case None:
            return None
        case float(number) if isnan(number):  # A table has this for a missing value.
            return None
    raise FormatError(_lacks(line, "reply", record))


def _lacks(line: int, key: str, record: _Record) -> str:
    found = f"it is {brief(record[key])}" if key in record else f"it has {brief(list(record))}"
    if key == "reply" and "reply" not in record and "position" in record:
        found = "it is a task, and the tasks come before the replies"
    return f'line {line} has no "{key}" that is text: {found}'


def _tasks(path: str) -> Iterator[Task]:
    """They come analysed. Doing one step for many lines keeps the processor's cache warm."""
    records = _records(path)
    while batch := list(islice(records, _BATCH)):
        lines = [line for line, _, _ in batch]
        tasks = _each(Task.from_record, [record for _, _, record in batch], lines)
        _each(attrgetter("analysis"), tasks, lines)
        yield from tasks


def _each(step: Callable[[_In], _Out], items: list[_In], lines: list[int]) -> list[_Out]:
    results = []
    for item, line in zip(items, lines, strict=True):
        try:
            results.append(step(item))
        except SapperError as error:
            raise FormatError(f"line {line}: {error}") from None
    return results


def _row(average: Average) -> list[str]:
    of = {"kind": "all", "rating": f"rating {average.value or 'none'}"}.get(average.by)
    interval = " to ".join(map(percent, average.interval))
    figures = f"{average.tasks:,}", percent(average.score), interval, f"{average.unparsed:,}"
    return [average.kind, of or f"pattern {average.value}", *figures]
