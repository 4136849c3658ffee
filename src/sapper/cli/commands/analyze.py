"""`sapper analyze`: what is certain in a position, the risk elsewhere, and what to open."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import sapper
from sapper import Position, formats, solver
from sapper._base import SIDES, Cells
from sapper.cli import _answer_text, _answers, _input, _options, _thinking, _topologies
from sapper.cli._answers import Answer, Question
from sapper.cli._failures import Failure
from sapper.cli._output import note, print_json
from sapper.cli._report import listed
from sapper.cli._screenshot import in_words
from sapper.formats import Reading
from sapper.solver import DEFAULT_PLAYER, has_own_total, player_name, require_exact

if TYPE_CHECKING:
    from sapper import Hint, Replay

EXAMPLES = r"""
sapper analyze position.txt
sapper analyze screenshot.png
sapper analyze position.txt --explain 1,4         # why that cell is certain
sapper analyze position.txt --hint --near 2,3     # an easy move close by
sapper analyze position.txt --think 5             # which guess wins most
sapper analyze game.avf --at 12.05                # a moment of a replay
sapper analyze posted.txt --mines 99              # a grid with no total
sapper analyze posted.txt --cut-off right,bottom  # part of a larger board
printf '4x2/2\n12??\n????\n' | sapper analyze -   # ? is covered, F a flag
sapper generate expert | sapper analyze - --json  # a board's first click
"""


def analyze(
    source: Annotated[
        str,
        Argument(metavar="FILE|LINK|-", help="A position or its screenshot, or a board to open."),
    ],
    mines: _options.Mines = None,
    topology: _topologies.Name = None,
    wrap: _topologies.Wrap = False,
    holes: _topologies.Holes = None,
    cut_off: _options.CutOff = None,
    confirm: _options.Confirm = False,
    density: Annotated[
        float | None,
        Option(
            metavar="SHARE",
            help="With no total, give the risks if this share of cells are mines, such as 0.2.",
        ),
    ] = None,
    explain: Annotated[
        str | None, Option(metavar="R,C", help="Prove this cell safe or a mine, step by step.")
    ] = None,
    hint: Annotated[
        bool, Option("--hint", help="Prove the safe cell that is easiest to see.")
    ] = False,
    near: Annotated[
        str | None, Option(metavar="R,C", help="Give a hint that is close to this cell.")
    ] = None,
    trust_flags: Annotated[
        bool, Option("--trust-flags", help="Take every flag for a mine, not for a mere note.")
    ] = False,
    player: _options.PlayerName = DEFAULT_PLAYER,
    generator: Annotated[
        str | None,
        Option("--generator", "-g", metavar="NAME", help="The rule, if nothing is open yet."),
    ] = None,
    input_format: _options.InputFormat = None,
    symbols: _options.Symbols = None,
    as_json: _options.Json = False,
    svg: Annotated[
        bool, Option("--svg", help="Print the proof, or else the risks, as an SVG picture.")
    ] = False,
    think: Annotated[
        float | None,
        Option(metavar="SECONDS", help="Rank the guesses by their chances of winning the game."),
    ] = None,
    jobs: _options.Jobs = None,
    at: Annotated[
        float | None,
        Option(metavar="SECONDS", help="Of a replay, what the player saw just before this time."),
    ] = None,
) -> None:
    player = player_name(player)
    cell = _options.parse_cell(explain, "--explain")
    close_to = _options.parse_cell(near, "--near")
    hint = hint or close_to is not None
    if hint and (cell or trust_flags):
        raise Failure("--hint finds its own cell and trusts no flag: give it alone")
    if svg and as_json:
        raise Failure("give --svg or --json, not both")
    if think is not None:
        _thinking.check_seconds(think)
        if hint or cell or svg or generator:
            raise Failure("--think cannot go with --hint, --explain, --svg or --generator")
    grid = _topologies.Choice.of(topology, wrap, holes).for_reading
    reading = _input.read(source, input_format, mines, symbols, cut_off, confirm, grid)
    position = _position_in(reading) if at is None else _position_at(reading.replay, at)
    likely = reading.likely if reading.assumptions else None
    if think:
        _require_total(likely or position)
    if density is not None and has_own_total(position):
        note("The total of mines gives exact risks, so --density is not used.")
    question = Question(player, trust_flags, generator, density, cell, hint, close_to)

    with _saying_how_to_cut():
        proof, likely_proof = _proofs(position, likely, question)
    if proof and reading.edges_unstated and not proof.cell:
        # A guess is not forced if the grid is a fragment.
        proof = _answers.proof_of(position._but(cut_off=SIDES), question)
    if not as_json:
        if proof and proof.steps:
            _show_proof(position, proof, svg, _on_edges(reading, _proven_by(proof), trust_flags))
            return
        if likely and likely_proof and likely_proof.steps and not svg:
            why_not = proof.text if proof else f"{cell} is not certain from the picture alone."
            _answer_text.show_assumptions(reading.assumptions, why_not)
            _show_proof(likely, likely_proof, False, ())
            return
    with _saying_how_to_cut():
        sure = _answers.answer(position, question, proof)
    assumed = _if_assumed(likely, question, likely_proof)
    if think and (assumed or not likely):
        _answers.add_ranking(assumed or sure, think, question, jobs)
    on_edges = _on_edges(reading, sure.analysis.safe + sure.analysis.mines, trust_flags)
    if as_json:
        print_json(_fields(sure) | _fields_of_reading(reading, assumed, on_edges))
    elif svg:
        _print_svg(sure, reading, on_edges)
    elif assumed:
        _answer_text.show_both(sure, assumed, reading.assumptions)
    else:
        _answer_text.show(sure, on_edges, reading.edges_unstated)
    for found in sure, assumed:
        if found and found.error:
            raise found.error


@contextmanager
def _saying_how_to_cut() -> Iterator[None]:
    try:
        yield
    except sapper.ImpossiblePosition as error:
        if not error.fits_cut_off:
            raise
        raise Failure(f"{error}. If the board goes on, {_answer_text.HOW_TO_CUT}") from None


def _require_total(position: Position) -> None:
    require_exact(position, "--think")
    if position.mines is None:
        raise Failure("--think needs the total of mines: give it with --mines N")


def _proofs(
    sure: Position, likely: Position | None, question: Question
) -> "tuple[Hint | None, Hint | None]":
    """The proof in the sure position, and only if that has none, the one in the likely position."""
    if likely is None:
        return _answers.proof_of(sure, question), None
    proof = None
    if question.cell not in sure.unseen:
        with suppress(sapper.UncertainCell):
            proof = _answers.proof_of(sure, question)
    if proof and proof.cell:
        return proof, None
    try:
        return proof, _answers.proof_of(likely, question)
    except sapper.ImpossiblePosition:
        return proof, None  # The analysis says so.
    except sapper.UncertainCell as error:
        condition = in_words(formats.assumptions(sure, likely))
        raise sapper.UncertainCell(f"{error}, if {condition}") from None


def _if_assumed(likely: Position | None, question: Question, proof: "Hint | None") -> Answer | None:
    try:
        return None if likely is None else _answers.answer(likely, question, proof)
    except sapper.ImpossiblePosition as error:
        note(f"The likely reading is left out, since {error}.")
        return None


def _proven_by(proof: "Hint") -> Cells:
    return (proof.cell,) if proof.cell else ()


def _on_edges(reading: Reading, certain: Cells, trust_flags: bool) -> Cells:
    """The certain cells that rest on the edges of a grid which may be only a fragment."""
    if reading.position is None or not reading.edges_unstated:
        return ()
    return formats.resting_on_edges(reading.position, certain, trust_flags)


def _show_proof(position: Position, proof: "Hint", svg: bool, on_edges: Cells) -> None:
    assert proof.cell is not None
    edges = _answer_text.edge_facts(on_edges, proof.steps[-1].safe)
    if svg:
        for _, line in edges:
            note(line)
        print(formats.proof_svg(position, proof.steps))
        return
    from sapper.cli.drawing import _proof

    _proof.show(position, proof.cell, proof.steps, proof.text, edges)


def _print_svg(found: Answer, reading: Reading, on_edges: Cells) -> None:
    if found.proof:
        note(found.proof.text)
    for _, line in _answer_text.edge_facts(on_edges, found.analysis.safe):
        note(line)
    _input.say_what_is_left_out(reading)
    print(sapper.dumps(found.analysis, "svg"))


def _fields(found: Answer) -> dict[str, object]:
    names = ("position", "safe", "mines", "wrong_flags", "mine_probability")
    fields = {"complete": found.complete} | {name: getattr(found.analysis, name) for name in names}
    if found.proof:
        fields |= {"cell": found.proof.cell, "steps": found.proof.steps}
    fields["advice"] = found.advice
    return fields | ({"ranking": found.ranking} if found.ranking else {})


def _fields_of_reading(
    reading: Reading, assumed: Answer | None, on_edges: Cells
) -> dict[str, object]:
    if reading.picture is None:
        return {"rest_on_edges": on_edges} if reading.edges_unstated else {}
    likely = assumed and {"assumptions": reading.assumptions, **_fields(assumed)}
    return {"doubtful": reading.doubtful, "picture": reading.picture, "likely": likely}


def _position_in(reading: Reading) -> Position:
    if reading.position is not None:
        return reading.position
    assert reading.board is not None
    start = solver.safe_start(reading.board)
    where = "its start" if reading.board.start else "a safe cell, since it names no start"
    note(f"This is a board: analysing it after opening {listed([start])}, {where}.")
    game = sapper.Game.from_board(reading.board)
    game.open(start)
    return game.position


def _position_at(replay: "Replay | None", seconds: float) -> Position:
    if replay is None or replay.statistics.time is None:
        raise Failure("--at needs a replay with the times of its moves")
    if not math.isfinite(seconds):
        raise Failure(f"--at takes a number of seconds, not {seconds}")
    # To the hundredth, as a review prints them.
    earlier = takewhile(
        lambda action: action.time is None or round(action.time, 2) < round(seconds, 2),
        replay.actions,
    )
    return replay.position_after(len(list(earlier)))
