"""How well and how fast screenshots are read: drawn games, pictures of no board, and real ones.

Real pictures are taken from the folders in SAPPER_SCREENSHOTS, if it is set. Each has its answer
beside it in a .txt file of Sapper's text, where `*` is a mine that is shown. Real pictures of no
board are taken from the folders in SAPPER_NO_BOARDS.
"""

import io
import os
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from PIL import Image

import sapper
from benchmarks._measure import time_each
from benchmarks._picture_changes import CHANGES, Shot
from benchmarks._picture_scores import OUTCOMES, TOTALS, score
from benchmarks._report import Line, duration, figures, table
from training.pictures.decoys import DECOYS, draw_decoy
from training.pictures.games import draw_game
from training.pictures.lettering import Fonts, installed_fonts

GAMES = 300
DECOYS_OF_A_KIND = 10
TIMED = 10
# Far from the seeds that the network learned from, and those that the reader was tuned on.
FIRST_SEED = 8_000_000
SCREENS = ((1920, 1080), (3840, 2160))

Case = tuple[bytes, sapper.Position]


def as_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def drawn(count: int, fonts: Fonts, screen: tuple[int, int] | None = None) -> Iterator[Case]:
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        image, position, _ = draw_game(seed, fonts, screen)
        yield as_png(image), position


def folders(variable: str) -> dict[str, list[Path]]:
    """The pictures in each folder that the variable names."""
    kinds = ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif"
    return {
        folder.name: sorted(path for path in folder.iterdir() if path.suffix.lower() in kinds)
        for folder in map(Path, filter(None, os.environ.get(variable, "").split(os.pathsep)))
    }


def real(path: Path) -> Case:
    text = path.with_suffix(".txt").read_text().replace("*", "F")
    return path.read_bytes(), sapper.Position.parse(text)


def changed(cases: Iterable[Case], random: Random) -> Iterator[tuple[str, Case]]:
    """Each change of each picture whose grid is found as it is."""
    for data, answer in cases:
        try:
            reading = sapper.formats.read(data)
        except sapper.FormatError:
            continue
        assert reading.picture is not None
        left, top, right, bottom = box = reading.picture.box
        cell = min((right - left) / reading.value.width, (bottom - top) / reading.value.height)
        shot = Shot(Image.open(io.BytesIO(data)).convert("RGB"), box, cell)
        for name, change in CHANGES.items():
            yield name, (as_png(change(shot, random)), answer)


def refusals(name: str, pictures: Iterable[bytes]) -> list[object]:
    outcomes = [score(data, sapper.Position([[-1]])).grid for data in pictures]
    return [name, len(outcomes), outcomes.count("Refused")]


def speed(screen: tuple[int, int], fonts: Fonts) -> Line:
    seconds = time_each(lambda case: score(*case), list(drawn(TIMED, fonts, screen)))
    middle, slowest = duration(statistics.median(seconds)), duration(max(seconds))
    return Line(f"Decode and read a PNG of {screen[0]}x{screen[1]}", f"{middle}, at most {slowest}")


def report_boards(fonts: Fonts) -> None:
    sets = {name: [*map(real, paths)] for name, paths in folders("SAPPER_SCREENSHOTS").items()}
    scores = {name: [score(*case) for case in cases] for name, cases in sets.items()}
    for name, case in changed(
        (case for each in sets.values() for case in each), Random(FIRST_SEED)
    ):
        scores.setdefault(f"Real, {name}", []).append(score(*case))
    scores["Made-up skins"] = [score(*case) for case in drawn(GAMES, fonts)]
    for part, (title, columns) in enumerate((("Pictures", OUTCOMES), ("Totals", TOTALS))):
        rows = []
        for name, each in scores.items():
            if counts := Counter(one[part] for one in each if one[part]):
                rows.append([name, counts.total(), *(counts[column] for column in columns)])
        table([title, "Count", *columns], rows)


def report_no_boards(fonts: Fonts) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + DECOYS_OF_A_KIND)
    rows = [
        refusals(f"Drawn {kind}", (as_png(draw_decoy(kind, seed, fonts)) for seed in seeds))
        for kind in DECOYS
    ]
    for name, paths in folders("SAPPER_NO_BOARDS").items():
        rows.append(refusals(name, map(Path.read_bytes, paths)))
    table(["No board", "Count", "Refused"], rows)


def report_speed(fonts: Fonts) -> None:
    figures([speed(screen, fonts) for screen in SCREENS])


def main() -> None:
    fonts = installed_fonts()
    report_boards(fonts)
    report_no_boards(fonts)
    report_speed(fonts)
