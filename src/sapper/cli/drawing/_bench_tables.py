"""What `sapper bench` prints."""

from collections.abc import Iterable, Sequence

from sapper._base import counted, escaped, percent
from sapper.arena import Comparison, Report, Results
from sapper.cli.drawing._tables import print_file_table, print_table

_LEAST_PATH_WIDTH = 12
_FORFEITS = {"illegal": "Illegal", "crash": "Crash", "timeout": "Time-out", "resigned": "Resigned"}


def as_json(results: Results, totalled: bool, lone: bool) -> dict[str, object]:
    """The report of a `lone` player on one set of boards is the whole result."""
    if lone:
        return _report_json(results.reports[0])
    result: dict[str, object] = {
        "reports": [_report_json(report) for report in results.reports],
        "comparisons": [_comparison_json(comparison) for comparison in results.comparisons],
    }
    if totalled:
        result["totals"] = [
            {"player": reports[0].player, **_totals(reports)} for reports in _by_player(results)
        ]
    return result


def _report_json(report: Report) -> dict[str, object]:
    derived = ("wins", "win_rate", "interval", "logic_rate", "logic_interval", "games_per_second")
    spec = report.spec and str(report.spec)
    return vars(report) | {"spec": spec} | {name: getattr(report, name) for name in derived}


def _comparison_json(comparison: Comparison) -> dict[str, object]:
    figures = ("games", "difference", "interval", "only_baseline", "only_challenger")
    return {
        "boards": comparison.baseline.boards,
        "baseline": comparison.baseline.player,
        "challenger": comparison.challenger.player,
        **{name: getattr(comparison, name) for name in figures},
        **(
            {"bounds": comparison.bounds, "verdict": comparison.verdict}
            if comparison.bounds
            else {}
        ),
    }


def _by_player(results: Results) -> Iterable[Sequence[Report]]:
    return zip(*results.by_boards, strict=True)


def _totals(reports: Sequence[Report]) -> dict[str, int]:
    return {
        name: sum(getattr(report, name) for report in reports)
        for name in ("games", "score", "wins")
    }


def show(results: Results, totalled: bool) -> None:
    if totalled:
        for reports in _by_player(results):
            _course_table(reports)
    else:
        _win_table(results.reports)
    _logic_table([row[0] for row in results.by_boards])
    for comparison in results.comparisons:
        print(_verdict(comparison), end="\n\n")
    if audited := [report for report in results.reports if _is_audited(report)]:
        _loss_table(audited)
    print("\n".join(results.rules()))


def _table(
    reports: Sequence[Report], header: list[str], rows: list[list[str]], labels: int
) -> None:
    """A folder's path can be long, and is then shortened to fit the terminal."""
    if all(report.generator is None for report in reports):
        print_file_table(header, rows, labels, spare=[], least=_LEAST_PATH_WIDTH)
    else:
        print_table(header, rows, labels)


def _win_table(reports: Sequence[Report]) -> None:
    header = ["Boards", "Player", "Games", "Wins", "Win rate", "95% interval", "Games/s"]
    rows = [
        [
            report.boards,
            report.player,
            f"{report.games:,}",
            f"{report.wins:,}",
            _rate(report.win_rate),
            _interval(report),
            _speed(report.games_per_second),
        ]
        for report in reports
    ]
    if any(report.generator is None and report.score != report.wins for report in reports):
        header.append("Score")
        for row, report in zip(rows, reports, strict=True):
            row.append(f"{report.score:,}")
    _table(reports, header, rows, labels=2)


def _logic_table(reports: Sequence[Report]) -> None:
    """It is a fact about the boards, so one player's reports say it all."""
    rows = [
        [each.boards, _rate(each.logic_rate or 0), " to ".join(map(_rate, each.logic_interval))]
        for each in reports
        if each.logic_interval
    ]
    if len(reports) == len(rows) == 1:
        print("Logic alone clears {1} of these boards (95% interval {2}).\n".format(*rows[0]))
    elif rows:
        _table(reports, ["Boards", "By logic alone", "95% interval"], rows, labels=1)


def _rate(share: float) -> str:
    return percent(share, 2, short=True)


def _interval(report: Report) -> str:
    return " to ".join(map(_rate, report.interval))


def _speed(games_per_second: float) -> str:
    return f"{games_per_second:,.0f}" if games_per_second >= 10 else f"{games_per_second:.2g}"


def _course_table(reports: Sequence[Report]) -> None:
    def row(size: str, games: int, score: int, wins: int) -> list[str]:
        return [size, f"{games:,}", f"{score:,}", f"{wins:,}", _rate(wins / games)]

    print(escaped(reports[0].player))
    rows = [
        [*row(each.boards, each.games, each.score, each.wins), _interval(each)] for each in reports
    ]
    rows.append([*row("Total", **_totals(reports)), ""])
    first = "Size" if reports[0].generator else "Boards"
    header = [first, "Games", "Score", "Worlds completed", "Percentage", "95% interval"]
    _table(reports, header, rows, labels=1)


def _verdict(comparison: Comparison) -> str:
    old, new = escaped(comparison.baseline.player), escaped(comparison.challenger.player)
    low, high = (100 * end for end in comparison.interval)
    verdict = "Too close to call" if low <= 0 <= high else f"{new if low > 0 else old} is stronger"
    if comparison.bounds:
        least, most = (f"{100 * bound:+g}" for bound in comparison.bounds)
        verdict = f"{str(comparison.verdict).capitalize()}, with the bounds {least} and {most}"
    return (
        f"{new} against {old} on {escaped(comparison.baseline.boards)}\n"
        f"  Difference {100 * comparison.difference:+.2f} points, "
        f"paired 95% interval {low:+.2f} to {high:+.2f}\n"
        f"  {verdict}: {new} alone won {counted(comparison.only_challenger, 'game')}, "
        f"and {old} alone {comparison.only_baseline:,}"
    )


def _loss_table(reports: Sequence[Report]) -> None:
    forfeits = [name for name in _FORFEITS if any(each.outcomes[name] for each in reports)]
    header = ["Boards", "Player", "Mine", "Avoidable", "Proven mine", "Excess risk"]
    rows = [
        [
            report.boards,
            report.player,
            f"{report.outcomes['mine']:,}",
            _count(report.avoidable_losses),
            _count(report.proven_mines),
            "?" if report.excess_risk is None else f"{100 * report.excess_risk:.2f} points",
            *(f"{report.outcomes[name]:,}" for name in forfeits),
        ]
        for report in reports
    ]
    _table(reports, header + [_FORFEITS[name] for name in forfeits], rows, labels=2)
    print("Avoidable: lost to a guess made while a safe cell existed, other than a 50/50.")
    print("Proven mine: lost by opening a cell that the clues proved to be a mine.")
    print("Excess risk: how much riskier a guess was than the safest cell, on average.")
    for report in reports:
        if missed := report.missed_patterns:
            counts = ", ".join(f"{name}: {count:,}" for name, count in missed.items())
            print(escaped(f"Missed by {report.player} on {report.boards}: {counts}."))
    if any(report.missed_patterns for report in reports):
        print("Missed: the easiest pattern at each avoidable loss. `sapper drill` describes them.")
    for report in reports:
        for outcome, problem in report.problems.items():
            line = f"{_FORFEITS[outcome]}: {report.player} on {report.boards}, first in {problem}"
            print(escaped(line))
    print()


def _count(count: int | None) -> str:
    """A run that went on from an older Sapper's checkpoint may not know it."""
    return "?" if count is None else f"{count:,}"


def _is_audited(report: Report) -> bool:
    return (report.avoidable_losses, report.proven_mines, report.excess_risk) != (None,) * 3
