"""A summary's account of what to practise, in the sentences that the command and the page show."""

from sapper._base import counted
from sapper.coach._habits import WASTES
from sapper.coach._practice import PatternAccount
from sapper.coach._summary import Summary


def account_in_words(summary: Summary) -> dict[str, list[str]]:
    """The lines under each heading. A heading may have none."""
    patterns = [f"{name}: {_met(each)}" for name, each in summary.patterns.items() if each.at_hand]
    wasted = [f"{WASTES[kind]}: {w.clicks:,}" for kind, w in summary.wasted.items() if w.clicks]
    guesses = counted(summary.first_second_guesses, "guess", "guesses")
    lost = counted(summary.lost_in_first_second, "game")
    opening = f"{guesses} in the first second, counted apart, lost {lost}"
    costs = [f"{place}. {cost.text}" for place, cost in enumerate(summary.costs, 1)]
    return {
        "Patterns": patterns,
        "Wasted": [line.capitalize() for line in wasted],
        "Opening": [opening] if summary.first_second_guesses else [],
        "Practise": costs or ["Nothing has come often enough to stand out."],
    }


def _met(account: PatternAccount) -> str:
    parts = [f"at hand {counted(account.at_hand, 'time')}"]
    if account.missed:
        parts.append(f"missed {counted(account.missed, 'time')}")
    if account.hesitation:
        parts.append(f"{account.hesitation:.1f} times your usual wait")
    return ", ".join(parts)
