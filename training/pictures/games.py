"""Whole screenshots of games in progress, with known answers, for tests and the benchmark."""

from random import Random
from typing import NamedTuple

from PIL import Image

import sapper
from sapper._base import cells_of
from sapper.formats._squares import around
from training.pictures import scenes, skins
from training.pictures.lettering import Fonts

_SPECS = ("9x9/10", "16x16/40", "30x16/99", "12x19/40", "10x7/12", "21x13/55")


class Drawn(NamedTuple):
    """`box` is the left, top, right and bottom of the grid."""

    image: Image.Image
    position: sapper.Position
    box: tuple[float, float, float, float]


def game_in_progress(spec: str, seed: int, moves: int) -> sapper.Position:
    """After an opening and some clicks beside the open cells, with some of the mines flagged."""
    random = Random(seed)
    board = sapper.generate(spec, "opening", seed=seed)
    game = sapper.Game.from_board(board)
    assert board.start is not None
    game.open(board.start)
    for _ in range(moves):
        shore = game.position.covered & (around(~game.position.covered) > 0)
        if len(safe := cells_of(shore & ~board.mines)) > 1:
            game.open(random.choice(safe))
    clues, share = game.position.clues, random.choice((0, 0.4, 0.9))
    found = cells_of(board.mines & (around(clues >= 0) > 0))
    return sapper.Position(clues, board.spec.mines, [c for c in found if random.random() < share])


def symbols_of(position: sapper.Position) -> list[str]:
    return [row.replace("0", " ") for row in str(position).splitlines()[1:]]


def draw_game(
    seed: int,
    fonts: Fonts = (),
    screen: tuple[int, int] | None = None,
    spec: str | None = None,
    most_opened: float = 1 / 3,
) -> Drawn:
    """In a skin, surroundings and condition that the seed picks. A `screen` fixes the size."""
    random = Random(seed)
    spec = spec or random.choice(_SPECS)
    cells = sapper.Spec.parse(spec).cells
    position = game_in_progress(spec, seed, random.randrange(int(cells * most_opened)))
    high = random.choice((16, 20, 24, 32, 44))
    wide = high if random.random() < 0.85 else round(high * random.uniform(0.8, 1.3))
    skin = skins.Skin(random, (wide, high), fonts)
    board = scenes.draw_board(skin, symbols_of(position))
    size = screen or (
        board.width + round(wide * random.uniform(1, 12)),
        board.height + round(high * random.uniform(1, 12)),
    )
    left, top = (
        round((a - b) * random.uniform(0.3, 0.7)) for a, b in zip(size, board.size, strict=True)
    )
    image = scenes.surround(skin, board, size, (left, top))
    scenes.litter(random, image, high)
    scale = 1 if screen else random.choice((1, random.uniform(max(14 / high, 0.6), 1.5)))
    right, bottom = left + board.width, top + board.height
    box = left * scale, top * scale, right * scale, bottom * scale
    return Drawn(scenes.spoil(random, image, scale), position, box)
