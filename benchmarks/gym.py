"""The Gymnasium environment.

One environment from `gymnasium.make`, in which an agent opens covered cells at random. The time
includes the agent and the resets.
"""

import random

from benchmarks._measure import timed
from benchmarks._report import Line, figures

# The board, whether `info` has the probabilities, and the steps.
RUNS = [("beginner", False, 300_000), ("expert", False, 60_000), ("beginner", True, 60_000)]


def play(board: str, probabilities: bool, steps: int) -> None:
    """Opens covered cells at random. Episodes are short, so dealing weighs as much as it can."""
    import gymnasium

    import sapper.gym  # noqa: F401

    env = gymnasium.make("sapper/Minesweeper-v0", board=board, probabilities=probabilities)
    choose = random.Random(1).choice
    _, info = env.reset(seed=1)
    for _ in range(steps):
        _, _, over, _, info = env.step(choose(info["action_mask"].nonzero()[0].tolist()))
        if over:
            _, info = env.reset()


def speed(board: str, probabilities: bool, steps: int) -> Line:
    play(board, probabilities, 100)
    _, seconds = timed(play, board, probabilities, steps)
    work = f"{steps:,} steps, {board}{', with probabilities' if probabilities else ''}"
    return Line(work, f"{steps / seconds:,.0f} steps a second")


def main() -> None:
    figures([speed(*run) for run in RUNS])
