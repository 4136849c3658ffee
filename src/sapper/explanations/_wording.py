"""Puts a reason into words."""

from sapper.explanations._english import named, sentence, verdict
from sapper.explanations._reasons import Reason
from sapper.explanations._view import Facts, View


def argue(view: View, reason: Reason, facts: Facts, news: Facts) -> str:
    grounds = [named(view, clue) for clue in reason.clues] + ["the total"] * reason.uses_total
    return sentence(f"by {' and '.join(grounds)}, {verdict(news)}")
