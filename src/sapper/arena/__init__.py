"""Measures players on the same boards under one rule: see docs/arena.md."""

from sapper.arena._arguments import COURSE, DEFAULT_TIMEOUT
from sapper.arena._bench import bench, bench_many, compare
from sapper.arena._cluster import cluster_at
from sapper.arena.reports import Comparison, OutdatedCheckpoint, Report, Results, Start

__all__ = [
    "COURSE",
    "DEFAULT_TIMEOUT",
    "Comparison",
    "OutdatedCheckpoint",
    "Report",
    "Results",
    "Start",
    "bench",
    "bench_many",
    "cluster_at",
    "compare",
]
