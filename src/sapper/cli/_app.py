"""Puts the commands together in Typer, and runs the one that is asked for."""

import inspect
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


def run(commands: dict[str, str], arguments: list[str]) -> None:
    app = typer.Typer(
        epilog=_epilog(EXAMPLES),
        callback=_sapper,
        invoke_without_command=True,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    # No option of `sapper` itself takes a value, so the first other argument is the command.
    asked = next((argument for argument in arguments if not argument.startswith("-")), None)
    if asked in commands and arguments[0] == asked:
        commands = {asked: commands[asked]}  # Nothing will list the others.
    for name, summary in commands.items():
        if name != asked:
            app.command(name, help=summary)(lambda: None)  # It is only listed, so not imported.
            continue
        module = import_module(f"sapper.cli.commands.{name}")
        function = getattr(module, name)
        about = f"{summary}\n\n{inspect.getdoc(function) or ''}"
        app.command(name, help=about, epilog=_epilog(module.EXAMPLES))(function)
        if arguments[0] == name and hasattr(module, "rewritten"):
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
