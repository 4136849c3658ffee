"""Draws win rates with their intervals: by player, or as curves by density."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sapper._base import one_of, percent, whole_file
from sapper.arena.reports._report import Report
from sapper.arena.reports._results import Results
from sapper.errors import InvalidSpec, SapperError

_FORMATS = ("png", "svg", "pdf")
_MARKERS = "osD^vP"
_LINES = ("-", "--", "-.")
_LEGEND_COLUMNS = 3
_LONGEST_NAME_IN_COLUMNS = 24


def check_plot(path: Path) -> None:
    """Refuses, before a long run, a plot that could not be written after it."""
    one_of(path.suffix.lower()[1:], _FORMATS, "kind of picture")
    if path.is_dir() or not path.parent.is_dir():
        raise InvalidSpec(f"the plot needs a file in a folder that exists, not {str(path)!r}")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise SapperError(
            "a plot needs Matplotlib: in Sapper's folder, pip install '.[plot]'"
        ) from None


def save_plot(results: Results, path: Path) -> None:
    import matplotlib

    # Names stay text, though they may hold a dollar sign.
    with matplotlib.rc_context({"text.parse_math": False}), whole_file(path) as file:
        drawing = figure(results.by_boards, "\n".join(results.rules()))
        drawing.savefig(file, format=path.suffix.lower()[1:], dpi=150)


def figure(rows: Sequence[Sequence[Report]], title: str) -> Any:
    """`rows` has, for each series of boards, the report of each player."""
    from matplotlib.figure import Figure

    by_density = len(rows) > 1 and all(row[0].spec for row in rows)
    height = 4.8 if by_density else min(40, 1.6 + 0.4 * sum(map(len, rows)))
    drawing = Figure((7.5, height), layout="constrained")
    axes = drawing.add_subplot()
    (_by_density if by_density else _by_player)(axes, rows)
    axes.set_title(title, fontsize="medium", wrap=True)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    return drawing


def _rates(reports: Sequence[Report]) -> tuple[list[float], list[list[float]]]:
    """In percent: the rates, and how far below and above them their intervals reach."""
    reach = [[100 * abs(each.interval[end] - each.win_rate) for each in reports] for end in (0, 1)]
    return [100 * each.win_rate for each in reports], reach


def _by_player(axes: Any, rows: Sequence[Sequence[Report]]) -> None:
    names: list[str] = []
    for row in rows:
        for number, report in enumerate(row):
            (rate,), reach = _rates([report])
            axes.errorbar(rate, len(names), xerr=reach, fmt="o", color=f"C{number}", capsize=4)
            _label(axes, percent(report.win_rate, short=True), rate, len(names))
            names.append(f"{report.player}\n{report.boards}")
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.7)
    axes.set_xlabel("Games won (%), with the 95% interval")


def _by_density(axes: Any, rows: Sequence[Sequence[Report]]) -> None:
    """Colour is by size, or with one size by player. Players also differ in line and marker."""
    by_size: dict[str, list[Sequence[Report]]] = {}
    for row in rows:
        by_size.setdefault(_size(row[0]), []).append(row)
    lines, names = [], []
    for place, (size, of_size) in enumerate(by_size.items()):
        of_size.sort(key=lambda row: _density(row[0]))
        densities = [_density(row[0]) for row in of_size]
        for number, reports in enumerate(zip(*of_size, strict=True)):
            colour = f"C{place if len(by_size) > 1 else number}"
            style = _MARKERS[number % len(_MARKERS)] + _LINES[number % len(_LINES)]
            rates = _rates(reports)
            lines.append(axes.errorbar(densities, *rates, fmt=style, c=colour, ms=3.5, lw=1.2))
            _band(axes, densities, [report.interval for report in reports], colour)
            names.append(f"{size}, {reports[0].player}")
        intervals = [each for row in of_size if (each := row[0].logic_interval)]
        if len(intervals) == len(of_size):
            colour = f"C{place}" if len(by_size) > 1 else "grey"
            shares = [100 * (row[0].logic_rate or 0) for row in of_size]
            lines += axes.plot(densities, shares, "x:", c=colour, ms=3.5, lw=1.2)
            _band(axes, densities, intervals, colour)
            names.append(f"{size}, logic alone")
    columns = 1 if max(map(len, names)) > _LONGEST_NAME_IN_COLUMNS else _LEGEND_COLUMNS
    axes.figure.legend(lines, names, loc="outside lower center", ncols=columns, handlelength=3)
    axes.figure.set_figheight(min(40, 4.8 + 0.22 * len(lines) / columns))
    axes.set_xlabel("Cells that are mines (%)")
    axes.set_ylabel("Games won (%), with the 95% interval")


def _band(
    axes: Any, densities: list[float], intervals: list[tuple[float, float]], colour: str
) -> None:
    low, high = ([100 * each[end] for each in intervals] for end in (0, 1))
    axes.fill_between(densities, low, high, color=colour, alpha=0.15, linewidth=0)


def _size(report: Report) -> str:
    """Without its mines."""
    return re.sub("/[0-9]+", "", report.spec.label if report.spec else "", count=1)


def _density(report: Report) -> float:
    assert report.spec is not None
    return 100 * report.spec.mines / report.spec.cells


def _label(axes: Any, text: str, x: float, y: float) -> None:
    axes.annotate(text, (x, y), (0, 6), textcoords="offset points", ha="center", fontsize="small")
