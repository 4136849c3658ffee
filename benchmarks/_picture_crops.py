"""Crops of screenshots, and whole boards with unusual totals, judged against the whole game."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

import sapper
from sapper import Position
from sapper._base import SIDES, Cell
from sapper.formats import Reading
from training.pictures.displays import add_display
from training.pictures.games import Drawn, draw_game
from training.pictures.lettering import Fonts

KINDS = ("on cell lines", "ragged", "at a usual size", "with a white margin")
_USUAL_SIZES = ((8, 8), (9, 9), (10, 8), (16, 16), (18, 14))
_SMALLEST = 5


class Verdict(NamedTuple):
    """The faults count both before and after the doubtful cells are answered truthfully."""

    refused: bool = False
    false_certainty: bool = False
    unclickable: bool = False
    shows_safe: bool = False
    gets_safe: bool = False


def samples(folder: Path) -> Iterator[Drawn]:
    """Real pictures, each with its answer in a .txt file and its `grid_box` in index.jsonl."""
    for entry in map(json.loads, (folder / "index.jsonl").read_text().splitlines()):
        path = folder / entry["file"]
        text = path.with_suffix(".txt").read_text().replace("*", "F")
        position = Position.parse(text, entry["mines_assumed"])
        yield Drawn(Image.open(path).convert("RGB"), position, tuple(entry["grid_box"]))


def cropped(game: Drawn, kind: str, random: Random) -> tuple[Drawn, Position]:
    """The game in a crop of its picture, and the part of its position that the crop shows."""
    whole = game.position
    sizes = [size for size in _USUAL_SIZES if size[0] <= whole.width and size[1] <= whole.height]
    if kind == "at a usual size" and sizes:
        width, height = random.choice(sizes)
    else:
        width, height = (random.randint(_SMALLEST, min(n, 16)) for n in (whole.width, whole.height))
    x, y = random.randint(0, whole.width - width), random.randint(0, whole.height - height)
    lines = np.array([x, y, x + width, y + height])
    inside = lines != (0, 0, whole.width, whole.height)
    is_ragged = kind == "ragged" or (kind == "with a white margin" and random.random() < 0.5)
    # In cells. At an edge of the board, the crop takes in what lies around it.
    beyond = np.where(inside, [random.uniform(0, 0.75) * is_ragged for _ in SIDES], 1)
    edges = np.tile(game.box[:2], 2) + np.tile(_pitch(game), 2) * (lines + beyond * (-1, -1, 1, 1))
    left, top, right, bottom = edges.round().clip(0, 2 * game.image.size).astype(int).tolist()
    margin = random.randint(4, 60) if kind == "with a white margin" else 0
    image = ImageOps.expand(game.image.crop((left, top, right, bottom)), margin, "white")
    box = np.subtract(game.box, 2 * (left - margin, top - margin))
    cut_off = np.compress(inside, ["left", "top", "right", "bottom"]).tolist()
    part = Position(whole.clues[y : y + height, x : x + width], cut_off=cut_off)
    return Drawn(image, whole, tuple(box)), part


def with_unusual_total(seed: int, fonts: Fonts = ()) -> Drawn:
    """Of a usual size. Some have a counter, and some a clock that shows what a usual one would."""
    random = Random(seed)
    size, usual = random.choice((("8x8", 10), ("9x9", 10), ("10x8", 10), ("16x16", 40)))
    total = usual + random.choice((-3, -2, -1, 1, 2, 3, 6))
    game = draw_game(seed, fonts, spec=f"{size}/{total}", most_opened=1)
    left, top, right, _ = map(round, game.box)
    flags = len(game.position.flags)
    if top > 50 and right - left > 160:
        if random.random() < 0.5:
            add_display(game.image, total - flags, left, top - 48)
        if random.random() < 0.7:
            add_display(game.image, usual - flags, right - 62, top - 48)
    return game


def judge(game: Drawn, shown: Position) -> Verdict:
    shows_safe = bool(sapper.deduce(shown).safe)
    try:
        reading = sapper.formats.read_pixels(np.asarray(game.image))
    except sapper.FormatError:
        return Verdict(refused=True, shows_safe=shows_safe)
    assert reading.position is not None
    places, truth = _places(reading, game), sapper.deduce(game.position)
    covered = set(map(tuple, np.argwhere(game.position.covered).tolist()))
    false_certainty = unclickable = gets_safe = False
    for position in (reading.position, _answered(reading, places, game.position)):
        # A true answer may expose a misread number, and then nothing is claimed.
        with suppress(sapper.ImpossiblePosition):
            found = sapper.deduce(position)
            safe, mines = (
                {places.get(cell) for cell in each} for each in (found.safe, found.mines)
            )
            gets_safe |= shows_safe and bool(safe) and position is reading.position
            false_certainty |= not (safe & covered <= {*truth.safe} and mines <= {*truth.mines})
            unclickable |= not safe | {places.get(cell) for cell in _advised(position)} <= covered
    return Verdict(False, false_certainty, unclickable, shows_safe, gets_safe)


def _pitch(game: Drawn) -> tuple[float, float]:
    left, top, right, bottom = game.box
    return (right - left) / game.position.width, (bottom - top) / game.position.height


def _places(reading: Reading, game: Drawn) -> dict[Cell, Cell]:
    """The game's cell under the middle of each cell that was read, if there is one."""
    assert reading.picture is not None and reading.position is not None
    wide, high = _pitch(Drawn(game.image, reading.position, reading.picture.box))
    left, top = np.subtract(reading.picture.box[:2], game.box[:2])
    places = {}
    for row, column in np.ndindex(reading.position.clues.shape):
        middle = left + (column + 0.5) * wide, top + (row + 0.5) * high
        x, y = np.floor_divide(middle, _pitch(game)).astype(int).tolist()
        if 0 <= x < game.position.width and 0 <= y < game.position.height:
            places[row, column] = y, x
    return places


def _answered(reading: Reading, places: dict[Cell, Cell], whole: Position) -> Position:
    position = reading.position
    assert position is not None
    clues = position.clues.copy()
    for cell in places.keys() & reading.doubtful:
        clues[cell] = whole.clues[places[cell]]
    unseen = set(position.unseen) - places.keys()
    return Position(clues, position.mines, cut_off=position.cut_off, unseen=unseen)


def _advised(position: Position) -> list[Cell]:
    """The cell to open, safe or not, if there is any."""
    try:
        return [sapper.best_move(position, density=None if position.mines else 0.2).cell]
    except sapper.SapperError:
        return []
