"""Average scores, by kind, rating and pattern."""

from collections import defaultdict
from dataclasses import dataclass
from math import fsum

from sapper._base import wilson_interval
from sapper.coach import PATTERNS
from sapper.tasks._task import Judgement, Task

_EASIEST_FIRST = {name: place for place, name in enumerate(PATTERNS)}


@dataclass(frozen=True)
class Average:
    """The mean `score` of some `tasks` of one kind, with its 95% `interval`.

    They are all of that kind, or else those of one "rating" or "pattern", as `by` says.
    """

    kind: str
    by: str
    value: int | str | None
    tasks: int
    score: float
    interval: tuple[float, float]
    unparsed: int


class Scoreboard:
    """Gathers judgements. Kinds are never mixed, since their scores mean different things."""

    def __init__(self) -> None:
        self._groups: dict[tuple[str, str, int | str | None], list[Judgement]] = defaultdict(list)

    def add(self, task: Task, judgement: Judgement) -> None:
        for by, value in ("kind", task.kind), ("rating", task.rating), ("pattern", task.pattern):
            self._groups[task.kind, by, value].append(judgement)

    def averages(self) -> list[Average]:
        return [_average(*key, self._groups[key]) for key in sorted(self._groups, key=_order)]


def _order(key: tuple[str, str, int | str | None]) -> tuple[str, int, float]:
    kind, by, value = key
    place = value if isinstance(value, int) else _EASIEST_FIRST.get(value or "", float("inf"))
    return kind, ("kind", "rating", "pattern").index(by), place


def _average(kind: str, by: str, value: int | str | None, judged: list[Judgement]) -> Average:
    total, count = fsum(each.score for each in judged), len(judged)
    unparsed = sum(not each.parsed for each in judged)
    # Scores between 0 and 1 vary less than wins and losses do, so this errs on the wide side.
    return Average(kind, by, value, count, total / count, wilson_interval(total, count), unparsed)
