"""Games a second, on one core and on two.

`safest` plays classic expert games from a corner on seed 1, with one worker and then with two.
"""

import time

import sapper
from benchmarks._measure import timed
from benchmarks._report import Line, figures, rate

RUN = {"spec": "expert", "player": "safest", "start": (0, 0), "games": 200_000, "seed": 1}


def main() -> None:
    began = time.process_time()
    one, one_seconds = timed(sapper.bench, **RUN, jobs=1)
    speed = one.games / (time.process_time() - began)
    two, two_seconds = timed(sapper.bench, **RUN, jobs=2)
    gain = one_seconds / two_seconds
    results = "the same results" if one == two else "**other results**"
    figures(
        [
            Line(f"Games won, of {one.games:,}", rate(one)),
            Line("One worker", f"{speed:,.0f} games a CPU-second"),
            Line("Two workers", f"{gain:.2f} times as fast, with {results}"),
        ]
    )
