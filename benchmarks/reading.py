"""Reading posted grids.

Positions and layouts from 20,000 seeded games, at every stage, are each written in one of 46
dialects with what people put around a grid: titles, remarks, tags, labels, frames and quotes. The
tests use other seeds. A text has two readings if it is refused with the right one among those
offered. The share refused is of the texts that have one.
"""

import sys
from collections import Counter
from pathlib import Path

from benchmarks._report import table

sys.path.append(str(Path(__file__).parents[1] / "tests"))

SEEDS = range(9_900_000, 9_920_000)


def main(seeds: range = SEEDS) -> None:
    from formats_postings import outcome, posting

    outcomes = {seed: outcome(posting(seed)) for seed in seeds}
    count = Counter(outcomes.values())
    refused = count["refused"] / (len(seeds) - count["offered"])
    columns = ["read", "offered", "refused", "misread"]
    table(
        ["Texts", "Read rightly", "Two readings", "Refused", "Misread", "Share refused"],
        [[f"{len(seeds):,}", *(f"{count[each]:,}" for each in columns), f"{refused:.2%}"]],
    )
    if count["misread"]:
        print("Seeds misread:", *(seed for seed in seeds if outcomes[seed] == "misread"))
