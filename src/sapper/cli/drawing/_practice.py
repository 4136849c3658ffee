"""What to practise, as `sapper review` prints it."""

from collections import Counter

from sapper.cli._output import counted
from sapper.cli._report import Facts, under
from sapper.cli.drawing._tables import figure, print_table
from sapper.coach import WASTES, PatternAccount, Summary


def print_tables(summary: Summary) -> None:
    periods = Counter(period.spec for period in summary.trend)
    if trend := [period for period in summary.trend if periods[period.spec] > 1]:
        header = ["Board", "Date", "Games", "Won", "3BV/s", "Efficiency", "Missed"]
        rows = [
            [
                period.spec,
                period.name,
                f"{period.games:,}",
                f"{period.won:,}",
                figure(period.bbbv_per_second, ".2f"),
                figure(period.efficiency, ".0%"),
                f"{sum(account.missed for account in period.patterns.values()):,}",
            ]
            for period in trend
        ]
        print_table(header, rows, labels=2)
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


def pattern_facts(summary: Summary) -> Facts:
    """The table of patterns as lines, for one game."""
    met = [(name, account) for name, account in summary.patterns.items() if account.at_hand]
    return under("Patterns", (f"{name}: {_in_words(account)}" for name, account in met))


def _in_words(account: PatternAccount) -> str:
    text = f"at hand {counted(account.at_hand, 'time')}"
    text += f", missed {counted(account.missed, 'time')}" if account.missed else ""
    return text + (
        f", {account.hesitation:.1f} times your usual wait" if account.hesitation else ""
    )


def advice_facts(summary: Summary) -> Facts:
    wasted = (f"{WASTES[kind]}: {w.clicks:,}" for kind, w in summary.wasted.items() if w.clicks)
    facts = under("Wasted", (line.capitalize() for line in wasted))
    if summary.first_second_guesses:
        guesses = counted(summary.first_second_guesses, "guess", "guesses")
        lost = counted(summary.lost_in_first_second, "game")
        facts.append(("Opening", f"{guesses} in the first second, counted apart, lost {lost}"))
    costs = [f"{place}. {cost.text}" for place, cost in enumerate(summary.costs, 1)]
    drills = [cost.name for cost in summary.costs if cost.kind == "pattern"]
    costs += [f'Try: sapper drill "{name}"' for name in drills[:1]]
    return facts + under("Practise", costs or ["Nothing has come often enough to stand out."])
