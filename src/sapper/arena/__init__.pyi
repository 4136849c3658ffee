from ._arguments import COURSE, DEFAULT_TIMEOUT
from ._bench import bench, bench_many, compare, solve
from ._cluster import cluster_at
from ._ranges import is_range
from .reports import (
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
