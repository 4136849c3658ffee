"""Draws the examples, fits the network and writes its weights: 15 minutes of CPU."""

import argparse
from pathlib import Path

import numpy as np

from sapper.formats import whole_file
from sapper.formats.pictures._network import WEIGHTS
from training.pictures.examples import draw_examples
from training.pictures.lettering import installed_fonts

_UNSEEN_SKINS = 300


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py train-pictures", description=__doc__)
    parser.add_argument("--skins", type=int, default=20_000)
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    import torch  # Late, so that the help needs no PyTorch.

    from training.pictures.fit import fit

    torch.set_num_threads(1)  # So that the run repeats.
    torch.manual_seed(0)
    fonts = installed_fonts()
    print(f"drawing {options.skins:,} skins", flush=True)
    unseen = draw_examples(range(_UNSEEN_SKINS), fonts)
    examples = draw_examples(range(_UNSEEN_SKINS, _UNSEEN_SKINS + options.skins), fonts)
    weights = fit(examples, unseen, options.epochs)
    with whole_file(options.output) as file:
        np.savez(file, *weights)


main()
