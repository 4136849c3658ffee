"""Finds positions in which a guess is weighed, and values their candidates by a deep search."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._bridge import HAND_SET, Engine, Recipe, preferred_start, search_settings
from sapper._core.learn.examiner import Examiner
from sapper._core.search.network import Network
from sapper._core.search.tree import Tree

# A batch's games. The other boards keep the corrections general.
MIX = [
    ("30x16/99", "classic", 1000),
    ("30x16/99", "opening", 150),
    ("16x16/40", "classic", 100),
    ("9x9/10", "classic", 100),
    ("8x8/10", "classic", 50),
    ("16x16/60", "classic", 30),
    ("30x20/130", "classic", 20),
    ("50x50/500", "classic", 5),
]
# Far from the seeds of self-play, of the trials, of the tests and of the published figures.
FIRST_SEED = 7_500_000
RIVALS = 12


class Example(NamedTuple):
    """`candidates` are those of `Examiner`. One that was not searched has the value 0.

    `visits` is how often the batch's games come to the position alive.
    """

    candidates: dict[str, NDArray[Any]]
    values: NDArray[np.float64]
    visits: float


def searched_values(tree: Tree, candidates: dict[str, Any], undecided: int) -> NDArray[np.float64]:
    """Searches the rivals ever deeper, and drops those that fall behind.

    A deeper search finds higher values, so those dropped are raised in step with the rest.
    """
    scores = candidates["scores"]
    values = np.zeros(len(scores))
    leading = np.argsort(-scores, kind="stable")[:RIVALS]
    rivals = np.sort(leading[scores[leading] >= 0.8 * scores.max()])
    tree.begin()
    for cell, safety in zip(candidates["cells"], candidates["safeties"], strict=True):
        tree.add_move(cell, safety)
    caution, threshold = 1 + 80 / (undecided + 20), 1.0
    while len(rivals) > 1 and threshold * caution**2 > 0.03:
        wins = np.array([tree.search(rival, threshold) for rival in rivals])
        if not wins.all():
            break
        found = wins * (scores[rivals] / wins) ** (0.3 * threshold**0.2)
        found *= wins.max() / found.max()
        if values.any():
            values = np.minimum(values * found.sum() / values[rivals].sum(), 0.9995 * found.max())
        values[rivals] = found
        threshold = min(threshold / 2.5, 0.2)
        rivals = rivals[found >= (1 - 0.13 * caution * threshold) * found.max()]
    return values


def label_games(recipe: Recipe, seed: int, games: int) -> list[Example]:
    spec, examples = recipe.spec, []
    with Engine(spec.topology) as engine:
        examiner, source = Examiner(engine.playout(HAND_SET)), recipe.source(engine)
        tree = Tree(examiner.encoder(), Network(search_settings("best").weights or {}))
        start = engine.grid.cell(*preferred_start(spec, recipe.generator))
        visits: dict[bytes, float] = defaultdict(float)
        for game in range(games):
            for clues, survival in examiner.positions(source, seed, game, start):
                visits[clues] += survival
        for clues, times in visits.items():
            if candidates := examiner.candidates(clues, spec.mines):
                values = searched_values(tree, candidates, engine.known.undecided)
                examples.append(Example(candidates, values, times))
    return [example for example in examples if example.values.any()]


def label_batch(batch: int, size: int) -> list[Example]:
    """Of `size` games of classic expert, and the other boards in proportion."""
    examples = []
    for kind, (spec, generator, share) in enumerate(MIX):
        seed = FIRST_SEED + batch * len(MIX) + kind
        examples += label_games(Recipe.checked(spec, generator), seed, share * size // 1000)
    return examples
