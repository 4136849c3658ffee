"""Steps a second in the Gymnasium environment."""

import random

from benchmarks._measure import timed
from benchmarks._report import Line, targets

STEPS = 300_000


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


def speed(board: str, probabilities: bool, steps: int) -> float:
    play(board, probabilities, 100)
    return steps / timed(play, board, probabilities, steps)[1]


def main() -> None:
    print("Through `gymnasium.make`, with the resets and a random masked agent in the time.\n")
    beginner = speed("beginner", False, STEPS)
    lines = [Line("Beginner", "50,000 steps/s", f"{beginner:,.0f} steps/s", beginner >= 50_000)]
    for work, board, probabilities in [
        ("Expert", "expert", False),
        ("Beginner, with probabilities", "beginner", True),
    ]:
        lines.append(
            Line(work, "", f"{speed(board, probabilities, STEPS // 5):,.0f} steps/s", None)
        )
    targets(lines)
