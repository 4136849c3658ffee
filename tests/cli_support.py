"""Runs the command line in this process, as if in a pipe or on a terminal."""

import io
import os
from typing import NamedTuple
from unittest import mock

from sapper.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


def _stream(data=b"", terminal=False):
    stream = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", write_through=True)
    stream.isatty = lambda: terminal
    return stream


def run(*arguments, stdin="", columns=None, colour=False):
    """With `columns`, standard output is a terminal so wide."""
    out, err = _stream(terminal=columns is not None), _stream()
    terminal = {"COLUMNS": str(columns or 80), "LINES": "50", "TERM": "xterm-256color"}
    with (
        mock.patch.multiple("sys", stdin=_stream(stdin.encode()), stdout=out, stderr=err),
        mock.patch.dict(os.environ, terminal),
        mock.patch("rich.console.Console.is_terminal", colour),
    ):
        os.environ.pop("NO_COLOR", None)
        status = main([str(argument) for argument in arguments])
    return Result(status, *(s.buffer.getvalue().decode(errors="replace") for s in (out, err)))


def refusal(*arguments, status=2, **options):
    """The one line with which a command fails."""
    result = run(*arguments, **options)
    assert (result.status, result.out) == (status, "")
    (line,) = result.err.splitlines()
    assert line.startswith("sapper: error: ")
    return line
