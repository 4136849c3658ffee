"""Learns by how much each guess fares better than its rivals, beyond what its score says."""

from collections.abc import Iterator

import numpy as np
import torch

from training.network import Network, descend
from training.recording import Recording, firsts
from training.value import position_features

# Corrections are a few hundredths, and the network works best with outputs near one.
SCALE = 0.02
GUESSES_A_STEP = 400


class Contests:
    """The guesses that had rivals. Outcomes belong to `rival_of`, and rivals to `guess_of`."""

    def __init__(self, games: Recording, value: Network) -> None:
        contested = np.bincount(games.guess[games.rivals], minlength=len(games.stuck)) > 1
        rivals = games.rivals[contested[games.guess[games.rivals]]]
        outcomes = games.outcomes[np.isin(games.candidate(games.outcomes), games.candidate(rivals))]
        self.rival_of = np.searchsorted(games.candidate(rivals), games.candidate(outcomes))
        self.guess_of = (np.cumsum(contested) - 1)[games.guess[rivals]]
        self.first_rival = np.append(firsts(self.guess_of), len(rivals))
        self.first_outcome = np.append(firsts(self.rival_of), len(outcomes))

        before = value.standardised(position_features(games.features[games.stuck[contested]]))
        self.value_before = value.outputs(before).sigmoid().numpy()[self.guess_of]
        self.features = games.features[outcomes]
        shares = games.shares[outcomes]
        self.shares = shares / np.add.reduceat(shares, self.first_outcome[:-1])[self.rival_of]
        self.results = games.results[rivals]
        self.log_scores = np.log(games.shares[rivals])
        self.guesses = len(self.first_rival) - 1

    def errors(self, network: Network, rows: torch.Tensor, first: int) -> torch.Tensor:
        """For the rivals of some guesses: predicted minus played, each against its guess's mean."""
        end = min(first + GUESSES_A_STEP, self.guesses)
        rivals = slice(self.first_rival[first], self.first_rival[end])
        outcomes = slice(self.first_outcome[rivals.start], self.first_outcome[rivals.stop])
        corrections = SCALE * network(rows[outcomes]) * torch.from_numpy(self.shares[outcomes])
        rival_of = torch.from_numpy(self.rival_of[outcomes] - rivals.start)
        scores = torch.from_numpy(self.log_scores[rivals]).index_add(0, rival_of, corrections)
        errors = scores * torch.from_numpy(self.value_before[rivals])
        errors = errors - torch.from_numpy(self.results[rivals])
        guess_of = torch.from_numpy(self.guess_of[rivals] - first)
        sums = torch.zeros(end - first).index_add(0, guess_of, errors)
        return errors - (sums / torch.bincount(guess_of))[guess_of]


def fit_correction(
    contests: Contests, hidden: int, passes: int = 14, rate: float = 8e-3, decay: float = 0.15
) -> Network:
    network = Network(contests.features[::17], hidden)
    rows = network.standardised(contests.features)
    steps = np.arange(0, contests.guesses, GUESSES_A_STEP)

    def losses() -> Iterator[torch.Tensor]:
        for _ in range(passes):
            for step in torch.randperm(len(steps)).tolist():
                yield 1000 * contests.errors(network, rows, steps[step]).square().mean()

    descend(network, losses, passes * len(steps), rate, decay)
    return network
