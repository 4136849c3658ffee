"""The results of a run, as records, scores and plots."""

from sapper.arena.reports._plot import check_plot, save_plot
from sapper.arena.reports._report import Comparison, Report, Start
from sapper.arena.reports._results import OutdatedCheckpoint, Results
from sapper.arena.reports._scores import (
    RISK_UNIT,
    Forfeit,
    Loss,
    Outcome,
    Scores,
    Totals,
    course_points,
)
from sapper.arena.reports._solution import BotSolution, agent_cell

__all__ = [
    "RISK_UNIT",
    "BotSolution",
    "Comparison",
    "Forfeit",
    "Loss",
    "Outcome",
    "OutdatedCheckpoint",
    "Report",
    "Results",
    "Scores",
    "Start",
    "Totals",
    "agent_cell",
    "check_plot",
    "course_points",
    "save_plot",
]
