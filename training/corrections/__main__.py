"""Values many guesses by a deep search, and fits the look-ahead's corrections to them."""

import argparse
from contextlib import closing
from pathlib import Path

from sapper._base import cores_at_hand, map_in_order
from sapper._bridge import write_corrections
from training.corrections.labels import label_batch
from training.running import run_command
from training.trial import positive


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="run.py train-corrections",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("output", type=Path, help="the file to write, for a player file to name")
    parser.add_argument("--batches", type=positive, default=22, help="how many to learn from")
    parser.add_argument("--batch-games", type=positive, default=1000, help="of classic expert")
    parser.add_argument("--epochs", type=positive, default=12, help="how often each is seen")
    parser.add_argument("--jobs", type=positive, default=cores_at_hand(), help="how many threads")
    options = parser.parse_args(arguments)
    if not options.output.parent.is_dir():
        parser.error(f"there is no folder {options.output.parent}")

    import torch  # Help and refusals come before PyTorch is needed.

    from training.corrections.fit import LOSSES, Step, fit, steps_of

    torch.set_num_threads(1)
    steps: dict[str, list[Step]] = {kind: [] for kind in LOSSES}
    batches = map_in_order(
        lambda batch, _: label_batch(batch, options.batch_games),
        range(options.batches),
        options.jobs,
    )
    with closing(batches):
        for batch, examples in batches:
            for kind, so_far in steps.items():
                so_far += steps_of(examples, kind)
            print(
                f"batch {batch + 1} of {options.batches}: {len(examples):,} positions", flush=True
            )
    fitted = {kind: fit(kind, steps[kind], options.epochs).weights() for kind in steps}
    write_corrections(options.output, fitted)
    print(f"wrote {options.output}")
    return 0


if __name__ == "__main__":
    run_command(main)
