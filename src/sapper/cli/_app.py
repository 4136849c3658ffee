"""Puts the commands together in Typer, and runs the one that is asked for."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import sapper
from sapper.cli._failures import Failure
from sapper.cli._output import on_terminal

EXAMPLES = """
sapper solve expert --generator no-guess   # deal a board that needs no guess, and solve it
sapper generate 16x16/40 -o board.txt      # save a board
sapper analyze position.txt                # what is safe, and what to open next
sapper solve --help                        # every command has its own examples
"""


def _sapper(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """A Minesweeper engine: fair boards, exact analysis, strong players and an arena for bots.

    A size is WIDTHxHEIGHT/MINES. A cell is ROW,COLUMN, from 0 at the top left.
    """
    if version:
        print(f"sapper {sapper.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        context.command.parse_args(context, ["--help"])


def _with_examples(base: type[Any], examples: str) -> type[Any]:
    """A kind of command whose help ends in examples. An epilog would be rewrapped."""

    def format_help(self: Any, context: Any, formatter: Any) -> None:
        base.format_help(self, context, formatter)
        lines = "".join(f"  {line}".rstrip() + "\n" for line in examples.strip().splitlines())
        formatter.write(f"{' ' if on_terminal() else chr(10)}Examples:\n{lines}")

    return type(base.__name__, (base,), {"format_help": format_help})


def run(commands: list[str], arguments: list[str]) -> None:
    app = typer.Typer(
        cls=_with_examples(TyperGroup, EXAMPLES),
        callback=_sapper,
        invoke_without_command=True,
        add_completion=False,
        rich_markup_mode="markdown" if on_terminal() else None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    # Only the command that runs is imported: some bring a web server or the arena with them.
    for name in [name for name in arguments[:1] if name in commands] or commands:
        module = import_module(f"sapper.cli.{name}")
        app.command(name, cls=_with_examples(TyperCommand, module.EXAMPLES))(getattr(module, name))
    group = typer.main.get_command(app)
    try:
        with group.make_context("sapper", arguments) as context:
            group.invoke(context)
    except typer.Exit as stop:
        raise SystemExit(stop.exit_code) from None
    except typer.TyperException as error:
        where = getattr(getattr(error, "ctx", None), "command_path", "sapper")
        message = " ".join(error.format_message().split()).rstrip(".")
        raise Failure(f"{message} (see `{where} --help`)", error.exit_code) from None
