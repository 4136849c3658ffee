"""What to practise, as `sapper review` prints it."""

from collections.abc import Mapping

from sapper.cli._report import Facts, under
from sapper.cli.drawing._tables import figure, print_table
from sapper.coach import Period, Summary, account_in_words


def print_trend(summary: Summary, kinds: Mapping[tuple[str, str], str]) -> None:
    """`kinds` has a label for each size and mode. One period alone shows no trend."""
    rows = []
    for kind, label in kinds.items():
        periods = [period for period in summary.trend if (period.spec, period.mode) == kind]
        if len(periods) > 1:
            rows += [[label, *_period_row(period)] for period in periods]
    if rows:
        header = ["Board", "Date", "Games", "Won", "3BV/s", "Efficiency", "Missed"]
        print_table(header, rows, labels=2)


def _period_row(period: Period) -> list[str]:
    return [
        period.name,
        f"{period.games:,}",
        f"{period.won:,}",
        figure(period.bbbv_per_second, ".2f"),
        figure(period.efficiency, ".0%"),
        f"{sum(account.missed for account in period.patterns.values()):,}",
    ]


def print_patterns(summary: Summary) -> None:
    rows = [
        [
            name,
            f"{each.at_hand:,}",
            f"{each.missed:,}",
            f"{each.lost:,}",
            figure(each.hesitation, ".1f"),
        ]
        for name, each in summary.patterns.items()
        if each.at_hand
    ]
    if rows:
        print_table(["Pattern", "At hand", "Missed", "Lost", "Wait / your pace"], rows, labels=1)


def account_facts(summary: Summary, with_patterns: bool) -> Facts:
    """It ends with what to practise. Many games have a table of their patterns instead."""
    account = account_in_words(summary)
    if not with_patterns:
        del account["Patterns"]
    drills = [cost.name for cost in summary.costs if cost.kind == "pattern"]
    account["Practise"] += [f'Try: sapper drill "{name}"' for name in drills[:1]]
    return [fact for heading, lines in account.items() for fact in under(heading, lines)]
