"""Measures players on the same boards under one rule: see docs/arena.md."""

from sapper.arena._bench import bench, compare
from sapper.arena.reports._report import Comparison, Report

__all__ = ["Comparison", "Report", "bench", "compare"]
