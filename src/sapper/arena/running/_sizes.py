"""Sets out a chunk's boards for the referee, who takes games of one size."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from sapper._bridge import Games, Recipe
from sapper.arena.running._series import Chunk, Dealt
from sapper.board import Board


def by_size(chunk: Chunk, in_order: bool) -> Iterator[tuple[list[int], Games]]:
    """The places in the chunk of some boards of one size, and their games.

    Unless they must stay `in_order`, all the boards of a size are brought together.
    """
    places = list(range(len(chunk.games)))
    if isinstance(chunk, Dealt):
        games = Games(chunk.recipe, len(places))
        games.seeds[:] = chunk.seed
        games.numbers[:] = np.arange(chunk.games.start, chunk.games.stop)
        yield places, games
        return
    boards = list(chunk.boards())
    specs = [board.spec for board in boards]
    if not in_order:
        ranks = {spec: rank for rank, spec in enumerate(dict.fromkeys(specs))}
        places.sort(key=lambda place: ranks[specs[place]])
    for _, group in groupby(places, specs.__getitem__):
        alike = list(group)
        yield alike, games_on([boards[place] for place in alike])


def games_on(boards: Sequence[Board]) -> Games:
    games = Games(Recipe(boards[0].spec, "classic"), len(boards))
    for game, board in enumerate(boards):
        games.lay(game, board)
    return games
