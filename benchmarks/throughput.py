"""Games a second, on one core and on two."""

import time

import sapper
from benchmarks._measure import timed
from benchmarks._report import Line, rate, targets

RUN = {"spec": "expert", "player": "safest", "start": (0, 0), "games": 200_000, "seed": 1}


def main() -> None:
    began = time.process_time()
    one, one_seconds = timed(sapper.bench, **RUN, jobs=1)
    speed = one.games / (time.process_time() - began)
    two, two_seconds = timed(sapper.bench, **RUN, jobs=2)
    gain = one_seconds / two_seconds
    work = f"`safest`, {one.games:,} classic expert games from a corner"
    targets(
        [
            Line(work, "38.3% won", rate(one), one.win_rate >= 0.383),
            Line("Games a CPU-second", "12,000", f"{speed:,.0f}", speed >= 12_000),
            Line("Two workers", "1.7 times one", f"{gain:.2f} times", gain >= 1.7),
            Line("Their results", "identical", "identical" if one == two else "differ", one == two),
        ]
    )
