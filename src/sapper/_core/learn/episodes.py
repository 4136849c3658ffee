"""A batch of games as reinforcement learning sees them: steps, rewards and cut-offs."""

import cython
from cython import double as f64
from cython import int as i32
from cython import longlong as i64

from sapper._core.base.buffers import Buffer, floats, ints, octets
from sapper._core.learn.game_batch import GameBatch


class EpisodeStepper:
    """`step` makes each game's move in `actions`, and leaves the last three arrays as its result.

    An action of -1 passes over a game.
    """

    def __init__(self, games: GameBatch, progress_reward: f64) -> None:
        count = games.laid.shape[0]
        self.games = games
        self.progress_reward = progress_reward
        self.actions = ints(count, kind="longlong")
        self.steps = ints(count, kind="longlong")
        self.rewards = floats(count)
        self.terminated = octets(count)
        self.truncated = octets(count)

    def restart(self, games: Buffer[int]) -> i32:
        """Begins the next episode of each of these games."""
        index: i32
        with cython.nogil:
            for index in range(games.shape[0]):
                game: i32 = games[index]
                self.games.cover(game)
                self.games.numbers[game] += 1
                self.steps[game] = self.terminated[game] = self.truncated[game] = 0
        return 0

    def step(self) -> bool:
        """False if a board cannot be dealt."""
        game: i32 = 0
        with cython.nogil:
            while game < self.actions.shape[0] and self._step(game):
                game += 1
        return game == self.actions.shape[0]

    def _step(self, game: i32) -> bool:
        self.rewards[game] = 0
        if self.actions[game] < 0:
            return True
        cells: i64 = self.games.field.grid.cells
        safe: i64 = cells - self.games.totals[game]
        before: i64 = self.games.safe_left[game] if self.games.laid[game] else safe
        if not self.games.open(game, self.actions[game]):
            return False
        self.steps[game] += 1
        if not self.terminated[game]:
            opened: f64 = before - self.games.safe_left[game]
            self.rewards[game] = self.games.outcomes[game] + self.progress_reward * opened / safe
            self.terminated[game] = self.games.outcomes[game] != 0
        self.truncated[game] = not self.terminated[game] and self.steps[game] >= 2 * cells
        return True
