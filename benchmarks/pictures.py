"""How well and how fast screenshots are read: drawn games, pictures of no board, and real ones.

Real pictures are taken from the folders in SAPPER_SCREENSHOTS, if it is set. Each has its answer
beside it in a .txt file of Sapper's text, where `*` is a mine that is shown.
"""

import io
import os
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

import sapper
from benchmarks._measure import time_each
from benchmarks._report import Line, duration, figures, table
from training.pictures.decoys import DECOYS, draw_decoy
from training.pictures.games import draw_game, symbols_of
from training.pictures.lettering import Fonts, installed_fonts

GAMES = 100
DECOYS_OF_A_KIND = 10
TIMED = 10
# Far from the seeds that the network learned from, and those that the reader was tuned on.
FIRST_SEED = 4_000_000
SCREENS = ((1920, 1080), (3840, 2160))
OUTCOMES = (
    "Exact",
    "Wrong only where marked",
    "A part, and says so",
    "Refused",
    "Wrong size",
    "Wrong and not marked",
)

Case = tuple[bytes, sapper.Position]


def outcome(data: bytes, answer: sapper.Position) -> str:
    try:
        reading = sapper.formats.read(data)
    except sapper.FormatError:
        return "Refused"
    position = reading.position
    assert position is not None
    is_exact = symbols_of(position) == symbols_of(answer)
    if not is_exact and is_a_true_part(reading, answer):
        return "A part, and says so"
    if position.clues.shape != answer.clues.shape:
        return "Wrong size"
    wrong = {tuple(cell) for cell in np.argwhere(position.clues != answer.clues).tolist()}
    wrong |= set(position.flags) ^ set(answer.flags)
    if not wrong:
        return "Exact"
    return "Wrong only where marked" if wrong <= set(reading.doubtful) else "Wrong and not marked"


def is_a_true_part(reading: sapper.formats.Reading, answer: sapper.Position) -> bool:
    """Whether each edge that is not called cut off is real, and each unmarked cell is right."""
    assert reading.position is not None and reading.picture is not None
    if not reading.picture.cut_off:
        return False
    top, right, bottom, left = (
        side in reading.picture.cut_off for side in ("top", "right", "bottom", "left")
    )
    read, whole = (np.array([*map(list, symbols_of(each))]) for each in (reading.position, answer))
    for cell in reading.doubtful:
        read[cell] = ""
    read = read[top : read.shape[0] - bottom, left : read.shape[1] - right]
    below, beside = np.subtract(whole.shape, read.shape).tolist()
    return any(
        ((read == "") | (read == whole[y:, x:][: read.shape[0], : read.shape[1]])).all()
        for y in range(below + 1)
        for x in range(beside + 1)
        if (top or y == 0)
        and (bottom or y == below)
        and (left or x == 0)
        and (right or x == beside)
    )


def as_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def drawn(count: int, fonts: Fonts, screen: tuple[int, int] | None = None) -> Iterator[Case]:
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        image, position = draw_game(seed, fonts, screen)
        yield as_png(image), position


def real(folder: Path) -> Iterator[Case]:
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif"):
            text = path.with_suffix(".txt").read_text().replace("*", "F")
            yield path.read_bytes(), sapper.Position.parse(text)


def tally(name: str, cases: Iterable[Case]) -> list[object]:
    counts = Counter(outcome(*case) for case in cases)
    return [name, counts.total(), *(counts[each] for each in OUTCOMES)]


def refusals(kind: str, fonts: Fonts) -> list[object]:
    seeds = range(FIRST_SEED, FIRST_SEED + DECOYS_OF_A_KIND)
    nothing = sapper.Position([[-1]])
    outcomes = [outcome(as_png(draw_decoy(kind, seed, fonts)), nothing) for seed in seeds]
    return [kind, len(outcomes), outcomes.count("Refused")]


def speed(screen: tuple[int, int], fonts: Fonts) -> Line:
    seconds = time_each(lambda case: outcome(*case), list(drawn(TIMED, fonts, screen)))
    middle, slowest = duration(statistics.median(seconds)), duration(max(seconds))
    return Line(f"Decode and read a PNG of {screen[0]}x{screen[1]}", f"{middle}, at most {slowest}")


def main() -> None:
    fonts = installed_fonts()
    folders = filter(None, os.environ.get("SAPPER_SCREENSHOTS", "").split(os.pathsep))
    sets = {Path(folder).name: real(Path(folder)) for folder in folders}
    sets["Made-up skins"] = drawn(GAMES, fonts)
    table(["Pictures", "Count", *OUTCOMES], (tally(*each) for each in sets.items()))
    table(["No board", "Count", "Refused"], (refusals(kind, fonts) for kind in DECOYS))
    figures([speed(screen, fonts) for screen in SCREENS])
