"""Measures players on the same boards under one rule: see docs/arena.md."""

from sapper.arena._arguments import COURSE, DEFAULT_TIMEOUT
from sapper.arena._bench import bench, bench_many, compare, solve
from sapper.arena._cluster import cluster_at
from sapper.arena._ranges import is_range
from sapper.arena.reports import (
    BotSolution,
    Comparison,
    OutdatedCheckpoint,
    Report,
    Results,
    Start,
    agent_cell,
)

__all__ = [
    "COURSE",
    "DEFAULT_TIMEOUT",
    "BotSolution",
    "Comparison",
    "OutdatedCheckpoint",
    "Report",
    "Results",
    "Start",
    "agent_cell",
    "bench",
    "bench_many",
    "cluster_at",
    "compare",
    "is_range",
    "solve",
]
