"""All the reports of a run with several players or several sets of boards."""

from dataclasses import dataclass
from itertools import groupby

from sapper._base import escaped
from sapper._bridge import range_text
from sapper.arena.reports._report import Comparison, Report
from sapper.errors import InvalidSpec


@dataclass(frozen=True)
class Results:
    """`by_boards` has each player's report, for each set of boards that has been begun.

    `comparisons` sets each later player against the first. `planned` counts the boards of the
    whole run, and `played` those that every player has played.
    """

    by_boards: tuple[tuple[Report, ...], ...]
    comparisons: tuple[Comparison, ...]
    planned: int

    @property
    def reports(self) -> tuple[Report, ...]:
        return tuple(report for row in self.by_boards for report in row)

    @property
    def played(self) -> int:
        return sum(row[0].games for row in self.by_boards)

    def rules(self) -> list[str]:
        """Lines that say what it takes to repeat the run."""
        if not self.by_boards:
            return []
        sizes_by_rule: dict[str, list[str]] = {}
        for report, *_ in self.by_boards:
            sizes_by_rule.setdefault(_rule(report), []).append(escaped(report.boards))
        first = self.by_boards[0][0]
        origin = f"seed {first.seed}, Sapper {escaped(first.version)}"
        if len(sizes_by_rule) == 1:
            return [f"Rule: {_rule(first)}, {origin}"]
        lines = [f"Rule for {_listed(sizes)}: {rule}" for rule, sizes in sizes_by_rule.items()]
        return [*lines, f"All with {origin}"]


class OutdatedCheckpoint(InvalidSpec):
    """A checkpoint's players or generator have changed. `results` has the totals that it holds."""

    def __init__(self, message: str, results: Results | None = None) -> None:
        super().__init__(message)
        self.results = results


def _listed(names: list[str]) -> str:
    """The densities of one size are cut to the first and the last, if they are many."""
    groups = (list(group) for _, group in groupby(names, lambda name: name.partition("/")[0]))
    return ", ".join(
        f"{each[0]} to {each[-1]}" if len(each) > 3 else ", ".join(each) for each in groups
    )


def _rule(report: Report) -> str:
    if report.start is None:
        return "stored boards"
    parts = [f"generator {report.generator}"]
    if report.method != "auto":
        parts.append(f"method {report.method}")
    if report.difficulty:
        parts.append(f"difficulty {report.difficulty}")
    for name, ends in {"rating": report.rating, "3BV": report.bbbv}.items():
        if ends:
            parts.append(f"{name} {range_text(ends)}")
    start = report.start if report.start == "random" else "{},{}".format(*report.start)
    return ", ".join([*parts, f"start {start}"])
