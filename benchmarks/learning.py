"""Batches for learning.

All on one core, in seconds of CPU time. The vector environments have 1,024 games and random masked
actions, and only `step` is timed. The positions are those of `sapper dataset expert`. `bench` has a
batch of 256, and is set against the policy's own time plus that of as many vector steps.

The `random` policy opens any covered cell, and `exact` the safest by `probabilities`. `network`
first runs an untrained CNN of four layers of 32 channels in NumPy, and then moves as `exact` does,
so that its games last as long as a trained one's.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import sapper
from benchmarks._report import duration, table
from sapper.datasets import write_dataset

ENVIRONMENTS = 1024
POSITIONS = 20_000
BATCH = 256
# The games of `bench` for each policy.
GAMES = {
    "beginner": {"network": 1024, "exact": 10_000, "random": 50_000},
    "expert": {"network": 64, "exact": 1024, "random": 50_000},
}

Policy = Callable[[np.ndarray], np.ndarray]


def random_places(covered: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return (random.random(covered.shape, np.float32) + covered).argmax(axis=1)


def step_seconds(board: str, mode: str, steps: int) -> float:
    """For one game's step."""
    import gymnasium

    import sapper.gym  # noqa: F401

    envs = gymnasium.make_vec("sapper/Minesweeper-v0", ENVIRONMENTS, mode, board=board)
    info, random, seconds = envs.reset(seed=1)[1], np.random.default_rng(1), 0.0
    for _ in range(steps):
        actions = random_places(info["action_mask"], random)
        began = time.process_time()
        info = envs.step(actions)[4]
        seconds += time.process_time() - began
    return seconds / (steps * ENVIRONMENTS)


def label_seconds() -> tuple[float, float]:
    """For one position: by `probabilities`, and by `analyze`."""
    with tempfile.TemporaryDirectory() as folder:
        write_dataset(Path(folder, "a.npz"), "expert", POSITIONS, seed=1, player="safest")
        with np.load(Path(folder, "a.npz")) as data:
            clues = data["clues"]
    began = time.process_time()
    sapper.probabilities(clues, 99, jobs=1)
    between = time.process_time()
    np.array([sapper.analyze(sapper.Position(each, 99)).mine_probability for each in clues])
    return (between - began) / POSITIONS, (time.process_time() - between) / POSITIONS


def random_policy(mines: int) -> Policy:
    random = np.random.default_rng(1)
    return lambda clues: random_places((clues < 0).reshape(len(clues), -1), random)


def exact_policy(mines: int) -> Policy:
    def policy(clues: np.ndarray) -> np.ndarray:
        risks = sapper.probabilities(clues, mines, jobs=1)
        return np.where(clues < 0, risks, 2).reshape(len(clues), -1).argmin(axis=1)

    return policy


def network_policy(mines: int) -> Policy:
    random, exact = np.random.default_rng(1), exact_policy(mines)
    layers = [random.standard_normal((9, size, 32), np.float32) / 16 for size in (10, 32, 32, 32)]

    def policy(clues: np.ndarray) -> np.ndarray:
        _, height, width = clues.shape
        planes = np.eye(10, dtype=np.float32)[clues + 1]
        for layer in layers:
            padded = np.pad(planes, [(0, 0), (1, 1), (1, 1), (0, 0)])
            shifts = (padded[:, r : r + height, c : c + width] for r in range(3) for c in range(3))
            planes = np.maximum(sum(map(np.matmul, shifts, layer)), 0)
        return exact(clues)

    return policy


POLICIES = {"network": network_policy, "exact": exact_policy, "random": random_policy}


def bench_seconds(board: str, name: str, games: int) -> tuple[float, float]:
    """For one move: in all, and in the policy."""
    spec = sapper.Spec.parse(board)
    choose, moves, own = POLICIES[name](spec.mines), 0, 0.0

    def policy(clues: np.ndarray) -> np.ndarray:
        nonlocal moves, own
        began = time.process_time()
        cells = np.stack(np.divmod(choose(clues), spec.width), axis=1)
        moves, own = moves + len(clues), own + time.process_time() - began
        return cells

    began = time.process_time()
    sapper.bench(spec, policy, games=games, seed=1, batch=BATCH, timeout=600)
    return (time.process_time() - began) / moves, own / moves


def main() -> None:
    rows, steps = [], {}
    for board in GAMES:
        native = steps[board] = step_seconds(board, "vector_entry_point", 500)
        sync = step_seconds(board, "sync", 40)
        against = f"sync: {1 / sync:,.0f}", f"{sync / native:.0f} times as fast"
        rows.append([f"Vector environment, {board}", f"{1 / native:,.0f} steps a second", *against])
    stack, loop = label_seconds()
    against = f"`analyze`: {duration(loop)}", f"{loop / stack:.1f} times as fast"
    rows.append(["`probabilities`, expert", f"{duration(stack)} a position", *against])
    for board, games in GAMES.items():
        for name, count in games.items():
            whole, own = bench_seconds(board, name, count)
            parts = own + steps[board]
            against = f"policy and steps: {duration(parts)}", f"{whole / parts:.2f} times as long"
            rows.append([f"`bench`, {board}, {name}", f"{duration(whole)} a move", *against])
    table(["Work", "Sapper", "Against", "Ratio"], rows)
