"""`sapper solve`: a built-in player or a bot plays one game."""

import os
import re
from typing import Annotated

from typer import Argument, Option

import sapper
from sapper import Board, Move, Solution, arena
from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, Cell, brief, counted, escaped, percent
from sapper.boards import Recipe, seed_or_new
from sapper.cli import _bots, _dealing, _input, _options, _topologies
from sapper.cli._failures import Failure
from sapper.cli._output import note, on_terminal, print_json
from sapper.cli._progress import followed, progress, working
from sapper.cli._report import (
    Facts,
    board_line,
    grade_facts,
    grade_of,
    has_room,
    listed,
    print_facts,
    under,
)
from sapper.formats import is_link
from sapper.solver import DEFAULT_PLAYER
from sapper.spec import LEVELS
from sapper.topology import FIRST_WORD

EXAMPLES = """
sapper solve expert --generator no-guess  # deal a fair board, and solve it
sapper solve intermediate --watch         # see the game move by move
sapper solve beginner --explain           # read why each move is safe
sapper solve 30x16/99 --seed 7 --start 0,0 --player matrix
sapper solve board.txt --json
"""

_MEANINGS = {
    "start": "the first click",
    "spread": "opened by a zero",
    "single": "one clue",
    "subset": "two overlapping clues",
    "gauss": "clues as equations",
    "tank": "every layout listed",
    "count": "every layout counted",
    "guess": "a guess",
    "estimate": "a guess at an estimated risk",
}
_REMARKS = {
    "estimate": " (estimated)",
    "unavoidable-guess": " (unavoidable)",
    "needless-guess": " (needless)",
    "mine": " (a proven mine)",
}
_MOST_GUESSES_SHOWN = 10


def solve(
    what: Annotated[
        str, Argument(metavar="SPEC|FILE", help=f"{_options.SPEC_HELP} Or a file, a link or -.")
    ] = "expert",
    topology: _topologies.Name = None,
    wrap: _topologies.Wrap = False,
    holes: _topologies.Holes = None,
    generator: _options.Generator = None,
    start: Annotated[
        str | None,
        Option(metavar="R,C", help="The first click. Default: the file's, or in or near a corner."),
    ] = None,
    seed: _options.Seed = None,
    method: _dealing.Method = "auto",
    difficulty: _dealing.Difficulty = None,
    rating: _dealing.Rating = None,
    bbbv: _dealing.Bbbv = None,
    player: _bots.Player = DEFAULT_PLAYER,
    timeout: _bots.Timeout = None,
    game_timeout: _bots.GameTimeout = None,
    watch: Annotated[bool, Option("--watch", help="Animate the game on the terminal.")] = False,
    explain: Annotated[
        bool, Option("--explain", help="Tell the game, with the reason for every move.")
    ] = False,
    input_format: _options.InputFormat = None,
    symbols: _options.Symbols = None,
    as_json: _options.Json = False,
) -> None:
    """Says how many cells each kind of logic decided, and where it took a guess."""
    first = _options.parse_cell(start, "--start")
    if watch and as_json:
        raise Failure("--watch and --json cannot be used together")
    grid = _topologies.Choice.of(topology, wrap, holes)
    if (grid.topology and what.isdecimal()) or _is_spec(what):
        if input_format is not None:
            raise Failure("--from is for reading a file, and this is a size")
        if symbols is not None:
            raise Failure("--symbols is for reading a file, and this is a size")
        wishes = _options.parse_range(rating, "--rating"), _options.parse_range(bbbv, "--bbbv")
        recipe = Recipe.checked(grid.spec(what), generator, method, difficulty, *wishes)
        generator, seed = recipe.generator, seed_or_new(seed)
        with working("Dealing"):
            first = recipe.check_start(first or sapper.first_click(recipe.spec, generator))
            board = recipe.deal(first, seed)
    elif (generator, seed, method, difficulty) != (None, None, "auto", None):
        raise Failure("--generator, --seed, --method and --difficulty are for a size, not a file")
    elif (rating, bbbv) != (None, None):
        raise Failure("--rating and --bbbv are for a size, not a file")
    else:
        board = _board_in(what, input_format, symbols, grid)
    with working("Solving"):
        solution = arena.solve(
            board, player, first, seed=seed or 0, timeout=timeout, game_timeout=game_timeout
        )
    if first is None and board.start is None:
        note(f"The board names no start: took {listed([solution.start])}, which is safe.")
    if as_json:
        origin = {"spec": str(board.spec), "generator": generator, "seed": seed}
        print_json({**origin, **_fields(solution, explain)})
        return
    if explain:
        _narrate(solution)
    _print(solution, board_line(board.spec, solution.start, generator, seed), watch)


def _is_spec(what: str) -> bool:
    """Whether the argument is a size, or else something to read."""
    text = what.strip().lower()
    if re.fullmatch(
        rf"(?:{'|'.join(LEVELS)}|{SIZE_PATTERN}{TOTAL_PATTERN})(?:\s+{FIRST_WORD}.*)?", text
    ):
        return True
    if re.match(SIZE_PATTERN + r"\s*/.*%", text) and not os.path.lexists(what):
        return True
    if what == "-" or "." in what or os.path.lexists(what) or is_link(what):
        return False
    raise Failure(
        f"{brief(what)} is neither a file nor a board size: write WIDTHxHEIGHT/MINES, "
        f"such as 30x16/99, or one of {', '.join(LEVELS)}"
    )


def _board_in(
    source: str, input_format: str | None, symbols: str | None, grid: _topologies.Choice
) -> Board:
    board = _input.read(source, input_format, symbols=symbols, topology=grid.for_reading).board
    if board is None:
        raise Failure("this is a position, which hides its mines: give it to `sapper analyze`")
    return board


def _fields(solution: Solution, explain: bool) -> dict[str, object]:
    names = ("won", "guesses", "player", "start", "decided", "moves", "board", "position")
    fields = {name: getattr(solution, name) for name in names}
    if isinstance(solution, arena.BotSolution):
        fields |= {"outcome": solution.outcome, "problem": solution.problem}
    fields["grade"] = grade_of(solution.board, solution.start)
    if explain:
        with progress("Explaining", len(solution.moves)) as update:
            fields["turns"] = list(followed(sapper.narrate(solution), update))
    return fields


def _narrate(solution: Solution) -> None:
    margin = len(f"Move {len(solution.moves):,}: ")
    for number, turn in enumerate(sapper.narrate(solution), start=1):
        print_facts(under(f"Move {number:,}", str(turn).splitlines()), margin)
    print()


def _print(solution: Solution, origin: str, watch: bool) -> None:
    board = solution.board
    facts = [("Board", origin)]
    if watch and not on_terminal():
        note("--watch needs a terminal, so only the result is shown.")
    if has_room(board):
        _show(solution, watch)
        facts += grade_facts(board, solution.start)
    else:
        facts.append(("", "Too large to show: --json has every move."))
    print_facts(
        [*facts, ("Player", escaped(solution.player)), *_decided(solution), *_outcome(solution)]
    )


def _show(solution: Solution, watch: bool) -> None:
    if on_terminal():
        from sapper.cli.drawing import _replay

        if watch:
            _replay.animate(solution)
        _replay.show_end(solution)
    else:
        board = solution.board
        print(Board(board.mines, solution.start, board.topology), end="\n\n")


def _decided(solution: Solution) -> Facts:
    cells = solution.board.spec.cells
    digits = len(f"{cells:,}")
    lines = (
        f"{method:8} {count:{digits},} {percent(count / cells, short=True):>6}  "
        + _MEANINGS.get(method, "")
        for method, count in solution.decided.items()
    )
    return under("Cells decided", lines)


def _outcome(solution: Solution) -> Facts:
    guesses = solution.numbered_guesses()
    lines = [_guess_line(solution, number, move) for number, move in guesses.items()]
    if on_terminal() and len(lines) > _MOST_GUESSES_SHOWN:
        hidden = slice(_MOST_GUESSES_SHOWN - 2, -1)
        lines[hidden] = [f"and {len(lines[hidden]):,} more, then"]
    if isinstance(solution, arena.BotSolution) and solution.problem:
        result = f"Lost ({solution.outcome}): {escaped(solution.problem)}"
    elif not solution.won:
        cell = guesses[max(guesses)].cell
        result = f"Lost on guess {len(guesses):,}: {listed([cell])} is a mine"
        result += _for_an_agent(solution, cell)
    elif guesses:
        result = f"Won with {counted(len(guesses), 'guess', 'guesses')}"
    else:
        result = "Won with no guess"
    return [*under("Guesses", lines), ("Result", result)]


def _guess_line(solution: Solution, number: int, move: Move) -> str:
    risk = f"{percent(move.mine_probability, short=True)} risk{_REMARKS.get(move.method, '')}"
    return f"{listed([move.cell]):7} move {number:,}, {risk}{_for_an_agent(solution, move.cell)}"


def _for_an_agent(solution: Solution, cell: Cell) -> str:
    if isinstance(solution, arena.BotSolution) and solution.is_agent:
        return "; to the agent, x {}, y {}".format(*arena.agent_cell(cell, solution.board.height))
    return ""
