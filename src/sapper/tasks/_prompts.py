"""The words of a prompt: the rules, the board and the question."""

from collections.abc import Iterable
from functools import lru_cache

from sapper._base import COVERED, NUMBERLESS, Cell, Cells, cells_of
from sapper.position import Position
from sapper.topology import Topology

# The forms of answer have no numbers in them, so that a prompt which is echoed scores nothing.
_QUESTIONS = {
    "certain": (
        "Find every covered cell that is certainly safe, and every one that is certainly a mine. "
        "You score the share of them that you find, but nothing if you name any other cell.",
        "safe: (row, column), (row, column); mines: (row, column), (row, column)",
    ),
    "move": (
        "Choose one covered cell to open. It must be certainly safe. "
        "If no cell is, choose the one that is least likely to hold a mine.",
        "(row, column)",
    ),
    "puzzle": (
        "Exactly one arrangement of mines fits the numbers. Find all of its mines.",
        "mines: (row, column), (row, column)",
    ),
}
KINDS = tuple(_QUESTIONS)
FORMS = ("grid", "list")

_SYMBOLS = {COVERED: "?", NUMBERLESS: "~"}


def prompt_for(kind: str, position: Position, form: str) -> str:
    question, answer = _QUESTIONS[kind]
    total = "The total number of mines is not given."
    if position.mines is not None:
        total = f"The total number of mines is {position.mines}."
    board = _grid(position) if form == "grid" else _list(position)
    return (
        f"{_rules(position.topology)}\n{total}\n\n{board}\n\n{question}\n"
        f"End your reply with your answer, in this form:\n<answer>{answer}</answer>"
    )


def listed(cells: Iterable[Cell]) -> str:
    return ", ".join(map(str, cells)) or "none"


@lru_cache(maxsize=8)
def _rules(topology: Topology) -> str:
    last_row, last_column = topology.height - 1, topology.width - 1
    lines = [
        "This is Minesweeper. Each covered cell is either safe or a mine. An open cell is safe, "
        "and its number says how many of its neighbours are mines.",
        f"A cell is written (row, column). Rows run from 0 at the top to {last_row}, "
        f"and columns from 0 at the left to {last_column}.",
        *_neighbours(topology),
    ]
    if topology.wrap:
        lines.append(
            f"The board wraps around: row 0 follows row {last_row}, "
            f"and column 0 follows column {last_column}."
        )
    if topology.has_holes:
        lines.append(f"These are holes, with no cell and no mine: {listed(topology.holes)}.")
    return "\n".join(lines)


def _neighbours(topology: Topology) -> list[str]:
    if topology.steps is None:
        links = (f"{cell}: {listed(topology.neighbours(cell))}" for cell in topology.cells)
        return ["The neighbours of each cell are:", *links]
    if topology.name == "square":
        return ["A cell's neighbours are the cells that touch it by a side or a corner."]
    (even, odd_column), (odd_row, _) = topology.steps
    edges = "" if topology.wrap else ", where those are on the board"
    if even == odd_row:
        return [f"The neighbours of (r, c) are {_steps(even)}{edges}."]
    deciding = "r" if even == odd_column else "r+c"
    return [
        f"If {deciding} is {parity}, the neighbours of (r, c) are {_steps(steps)}{edges}."
        for parity, steps in (("even", even), ("odd", odd_row))
    ]


def _steps(steps: Cells) -> str:
    cells = ", ".join(f"(r{down:+}, c{right:+})" for down, right in steps)
    return cells.replace("+0", "")


def _grid(position: Position) -> str:
    key, top, labels, symbols = _grid_parts(position.topology)
    rows = zip(labels, position.clues.tolist(), strict=True)
    lines = [label + "".join(map(symbols.__getitem__, row)) for label, row in rows]
    return "\n".join([key, top, *lines])


@lru_cache(maxsize=8)
def _grid_parts(topology: Topology) -> tuple[str, str, list[str], dict[int, str]]:
    """The key, the line of columns, the start of each row, and the text of each clue."""
    key = f"In the grid, ? is a covered cell{' and ~ is a hole' * topology.has_holes}."
    room = 1 + len(str(max(topology.width - 1, topology.most_neighbours)))
    top = "column:" + "".join(f"{column:>{room}}" for column in range(topology.width))
    labels = [f"row {row:>2}:" for row in range(topology.height)]
    clues = range(NUMBERLESS, topology.most_neighbours + 1)
    return key, top, labels, {clue: f"{_SYMBOLS.get(clue, clue):>{room}}" for clue in clues}


def _list(position: Position) -> str:
    clues = position.clues
    numbers = [f"{cell}: {clues.item(cell)}" for cell in cells_of(clues >= 0)]
    covered = f"The covered cells: {listed(cells_of(position.covered))}"
    return "\n".join(["The open cells, each with its number:", *numbers, covered])
