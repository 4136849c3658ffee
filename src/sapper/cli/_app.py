"""Puts the commands together in Typer, and runs the one that is asked for."""

from importlib import import_module
from textwrap import indent
from typing import Annotated

import typer

import sapper
from sapper.cli._failures import Failure

EXAMPLES = """
sapper solve expert --generator no-guess  # deal a fair board, and solve it
sapper generate 16x16/40 -o board.txt     # save a board
sapper analyze position.txt               # what is safe, and what to open
sapper solve --help                       # each command has more examples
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
        print(context.get_help())


def _epilog(examples: str) -> str:
    return f"\b\nExamples:\n{indent(examples.strip(), '  ')}"  # \b keeps the lines as they are.


def run(commands: list[str], arguments: list[str]) -> None:
    app = typer.Typer(
        epilog=_epilog(EXAMPLES),
        callback=_sapper,
        invoke_without_command=True,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    # Only the command that runs is imported: some bring a web server or the arena with them.
    for name in [name for name in arguments[:1] if name in commands] or commands:
        module = import_module(f"sapper.cli.commands.{name}")
        app.command(name, epilog=_epilog(module.EXAMPLES))(getattr(module, name))
        if arguments[:1] == [name] and hasattr(module, "rewritten"):
            arguments = module.rewritten(arguments)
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
