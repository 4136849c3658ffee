"""`sapper analyze`: what is certain in a position, the risk elsewhere, and what to open."""

import math
from itertools import takewhile
from typing import Annotated

from typer import Argument, Option

import sapper
from sapper import Advice, Analysis, Candidate, Hint, Position, Replay
from sapper._base import Cell, percent
from sapper.cli import _input, _options, _screenshot, _thinking
from sapper.cli._failures import Failure
from sapper.cli._output import note, on_terminal, print_json
from sapper.cli._progress import working
from sapper.cli._report import Facts, has_room, listed, position_line, print_facts, under
from sapper.cli._screenshot import Caveats
from sapper.formats import Reading, proof_svg
from sapper.solver import DEFAULT_PLAYER, player_name, safe_start

EXAMPLES = r"""
sapper analyze position.txt
sapper analyze screenshot.png
sapper analyze position.txt --explain 1,4         # why that cell is certain
sapper analyze position.txt --think 5             # which guess wins most
sapper analyze game.avf --at 12.05                # a moment of a replay
sapper analyze posted.txt --mines 99              # a grid with no total
printf '4x2/2\n12??\n????\n' | sapper analyze -   # ? is covered, F a flag
sapper generate expert | sapper analyze - --json  # a board's first click
"""


def analyze(
    source: Annotated[
        str,
        Argument(metavar="FILE|LINK|-", help="A position or its screenshot, or a board to open."),
    ],
    mines: _options.Mines = None,
    explain: Annotated[
        str | None, Option(metavar="R,C", help="Prove this cell safe or a mine, step by step.")
    ] = None,
    hint: Annotated[
        bool, Option("--hint", help="Prove the safe cell that is easiest to see.")
    ] = False,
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
    """Find a position's safe cells, risks and best move."""
    player = player_name(player)
    cell = _options.parse_cell(explain, "--explain")
    if hint and (cell or trust_flags):
        raise Failure("--hint finds its own cell and trusts no flag: give it alone")
    if svg and as_json:
        raise Failure("give --svg or --json, not both")
    if think is not None:
        _thinking.check_seconds(think)
        if hint or cell or svg or generator:
            raise Failure("--think cannot go with --hint, --explain, --svg or --generator")
    reading = _input.read(source, input_format, mines, symbols)
    position = _position_in(reading) if at is None else _position_at(reading.replay, at)
    if think and position.mines is None:
        raise Failure("--think needs the total of mines: give it with --mines N")
    proof = _proof_of(position, cell, trust_flags) if cell or hint else None
    if proof and proof.cell and _screenshot.rest_on_total(reading, [proof.cell], trust_flags):
        note("This proof rests on the assumed total: give the true one with --mines N.")
    if proof and proof.steps and svg:
        print(proof_svg(position, proof.steps))
        return
    if proof and proof.cell and proof.steps and not as_json:
        from sapper.cli.drawing import _proof

        _proof.show(position, proof.cell, proof.steps, proof.text)
        return
    printer = _print_json if as_json else _print_svg if svg else _print

    def present(analysis: Analysis, advice: Advice | None, complete: bool) -> None:
        caveats = _screenshot.caveats(reading, analysis, trust_flags)
        interrupted = False
        if think and advice:
            ranking, interrupted = _thinking.ranking_after(think, position, trust_flags, jobs)
            facts = _thinking.facts(ranking) + caveats.facts
            caveats = caveats._replace(facts=facts, fields={**caveats.fields, "ranking": ranking})
        printer(analysis, advice, proof, complete, caveats)
        if interrupted:
            raise KeyboardInterrupt

    try:
        with working("Analysing"):
            analysis = sapper.analyze(position, trust_flags=trust_flags, generator=generator)
            advice = _advice(position, player, trust_flags, generator)
    except sapper.BudgetExceeded as error:
        wrong_flags = tuple(sorted(set(position.flags) & set(error.safe)))
        present(Analysis(position, error.safe, error.mines, wrong_flags, None), None, False)
        raise
    present(analysis, advice, True)


def _proof_of(position: Position, cell: Cell | None, trust_flags: bool) -> Hint | None:
    """The proof of the cell given, or else of the easiest one."""
    with working("Finding the proof"):
        if cell:
            return Hint(cell, sapper.explain(position, cell, trust_flags=trust_flags), (), "")
        try:
            return sapper.hint(position, skip_flagged=True)
        except sapper.IllegalMove:
            return None


def _position_in(reading: Reading) -> Position:
    if reading.position is not None:
        return reading.position
    assert reading.board is not None
    start = safe_start(reading.board)
    where = "its start" if reading.board.start else "a safe cell, since it names no start"
    note(f"This is a board: analysing it after opening {listed([start])}, {where}.")
    game = sapper.Game.from_board(reading.board)
    game.open(start)
    return game.position


def _position_at(replay: Replay | None, seconds: float) -> Position:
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


def _advice(
    position: Position, player: str, trust_flags: bool, generator: str | None
) -> Advice | None:
    try:
        advice = sapper.best_move(position, player, trust_flags=trust_flags, generator=generator)
    except sapper.IllegalMove:
        return None
    # With no total, a guess would come with a risk that means nothing.
    return None if position.mines is None and advice.method in ("guess", "estimate") else advice


def _print_json(
    analysis: Analysis, advice: Advice | None, proof: Hint | None, complete: bool, caveats: Caveats
) -> None:
    names = ("position", "safe", "mines", "wrong_flags", "mine_probability")
    fields = {name: getattr(analysis, name) for name in names}
    if proof:
        fields |= {"cell": proof.cell, "steps": proof.steps}
    print_json({"complete": complete, **fields, "advice": advice, **caveats.fields})


def _print_svg(
    analysis: Analysis, _: Advice | None, proof: Hint | None, __: bool, ___: Caveats
) -> None:
    if proof:
        note(proof.text)
    print(sapper.dumps(analysis, "svg"))


def _print(
    analysis: Analysis, advice: Advice | None, proof: Hint | None, complete: bool, caveats: Caveats
) -> None:
    position = analysis.position
    facts = _certainties(analysis, complete)
    if not has_room(position):
        facts.insert(1, ("", "Too large to show: --json has every cell."))
    elif on_terminal():
        from sapper.cli.drawing import _heat

        _heat.show(analysis, advice)
    else:
        print(position, end="\n\n")
        _print_table(analysis)
    if position.mines is None and not caveats.cut_off:
        facts.append(("Risks", "Probabilities need the total of mines: give it with --mines N."))
    if proof:
        facts.append(("Hint", proof.text))
    if advice:
        facts += _recommendation(advice)
    elif len(analysis.mines) == position.covered.sum():
        facts.append(("Best move", "None is left: every safe cell is open."))
    elif complete and not caveats.cut_off:
        facts.append(("Best move", "Choosing a guess needs the total too."))
    print_facts(facts + caveats.facts)


def _print_table(analysis: Analysis) -> None:
    chances = analysis.mine_probability
    if chances is None:
        return
    certain = {0.0: "safe", 1.0: "mine"}
    print("Chance of a mine:")
    print("   " + "".join(f"{column:>7}" for column in range(chances.shape[1])))
    for number, row in enumerate(chances.tolist()):
        cells = ["." if math.isnan(p) else certain.get(p) or percent(p, short=True) for p in row]
        print(f"{number:>3}" + "".join(f"{cell:>7}" for cell in cells))
    print()


def _certainties(analysis: Analysis, complete: bool) -> Facts:
    so_far = "" if complete else " so far"
    facts = [
        ("Position", position_line(analysis.position)),
        (f"Safe{so_far}", listed(analysis.safe)),
        (f"Mines{so_far}", listed(analysis.mines)),
    ]
    if analysis.wrong_flags:
        facts.append(("Wrong flags", listed(analysis.wrong_flags)))
    return facts


def _runner_up(other: Candidate) -> str:
    wins = (
        ""
        if other.win_probability is None
        else f", wins {percent(other.win_probability, short=True)}"
    )
    return f"{listed([other.cell]):7} {percent(other.mine_probability, short=True)} risk{wins}"


def _recommendation(advice: Advice) -> Facts:
    facts = [("Best move", advice.reason)]
    if advice.win_probability is not None:
        facts.append(
            ("Chance to win", f"{percent(advice.win_probability, short=True)} with perfect play")
        )
    facts += under("Runners-up", map(_runner_up, advice.runners_up))
    groups = (f"{listed(group)} (no clue can tell them apart)" for group in advice.fifty_fifties)
    facts += under("50/50", groups)
    if advice.dead:
        facts.append(("Dead", f"{listed(advice.dead)} (each can show only one number)"))
    return facts
