"""Finds the places in a picture where straight edges repeat at a steady pitch, both ways."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sapper.formats.pictures._grid import Axis, Floats, Grid, Pixels
from sapper.formats.pictures._regions import bounds, connected

# Edges are measured on bands of so many pixels, which evens out noise.
_BAND = 4
# The search looks through square windows for these pitches, then halves the picture, and so on.
_WINDOW, _STRIDE = 80, 40
_PITCHES = np.arange(7, 29)
_SMALLEST_CELL = 10
_MOST_OBLONG = 1.6
_LEAST_REPETITION = 0.15
_PLACES_A_SCALE = 4
# The share by which a pitch that was found in whole pixels may be out.
PLAY = 0.11
_HARMONICS = np.arange(1, 7)

# Faint edges count nearly as much as strong ones: some boards have no others.
_STRENGTH = np.log1p(np.arange(255 * _BAND + 1, dtype=np.float32) / _BAND / 1.5)


class Edges(NamedTuple):
    """The strength of the edge before each row of pixels and each column, by `[band, place]`."""

    rows: Floats
    columns: Floats


def find_edges(pixels: Pixels) -> Edges:
    height, width = (side // _BAND * _BAND for side in pixels.shape[:2])
    rows = np.zeros((pixels.shape[0], width // _BAND), np.int16)
    columns = np.zeros((height // _BAND, pixels.shape[1]), np.int16)
    for colour in range(3):
        plane = pixels[..., colour].astype(np.int16)
        bands = np.sum([plane[:, at:width:_BAND] for at in range(_BAND)], axis=0, dtype=np.int16)
        np.maximum(rows[1:], np.abs(np.diff(bands, axis=0)), out=rows[1:])
        bands = plane[:height].reshape(-1, _BAND, plane.shape[1]).sum(axis=1, dtype=np.int16)
        np.maximum(columns[:, 1:], np.abs(np.diff(bands, axis=1)), out=columns[:, 1:])
    return Edges(_STRENGTH[np.ascontiguousarray(rows.T)], _STRENGTH[columns])


def lattices(edges: Edges) -> Iterator[Grid]:
    """The likeliest first. Each is in step with its lines, but only roughly as large as they."""
    yield from islice(_ranked(edges, edges, _halved), 8)
    # Faint lines among strong digits stand out once only long edges count, and all alike.
    capped = Edges(*(np.minimum(each, np.float32(1.5)) for each in edges))
    yield from islice(_ranked(edges, capped, _halved_long), 3)


def _ranked(edges: Edges, scaled: Edges, halve: Callable[[Floats], Floats]) -> Iterator[Grid]:
    places: list[tuple[float, Grid]] = []
    scale = 1
    while min(scaled.rows.shape[1], scaled.columns.shape[1]) >= _STRIDE:
        places += _places(scaled, scale)
        scaled, scale = Edges(*map(halve, scaled)), scale * 2
    for _, rough in sorted(places, reverse=True):
        yield in_step(edges, rough, PLAY)


def _halved_long(edges: Floats) -> Floats:
    bands, places = (side // 2 * 2 for side in edges.shape)
    pairs = np.minimum(edges[0:bands:2, :places], edges[1:bands:2, :places])
    return np.maximum(pairs[:, 0::2], pairs[:, 1::2], dtype=np.float32)


def _halved(edges: Floats) -> Floats:
    bands, places = (side // 2 * 2 for side in edges.shape)
    pairs = edges[0:bands:2, :places] + edges[1:bands:2, :places]
    return np.divide(pairs[:, 0::2] + pairs[:, 1::2], 4, dtype=np.float32)


def _places(edges: Edges, scale: int) -> Iterator[tuple[float, Grid]]:
    """Runs of windows that agree on both pitches, each with its weight."""
    height, width = edges.rows.shape[1], edges.columns.shape[1]
    down, across = (max(-(-side // _STRIDE) - 1, 1) for side in (height, width))
    by_row = _repetition(edges.rows, across, down).swapaxes(0, 1)
    by_column = _repetition(edges.columns, down, across)
    oblong = np.abs(np.log(_PITCHES[:, None] / _PITCHES))
    smaller = np.minimum.outer(_PITCHES, _PITCHES)
    fit = (oblong < np.log(_MOST_OBLONG)) & (smaller <= 20) & (smaller * scale >= _SMALLEST_CELL)
    highs, wides = fit.nonzero()
    scores = np.minimum(by_row[..., highs], by_column[..., wides])
    scores *= (1 - oblong[fit]).astype(np.float32)
    for _ in range(_PLACES_A_SCALE):
        pair = int((scores.clip(0) ** 3).sum(axis=(0, 1)).argmax())
        score = scores[..., pair].copy()
        if score.max() < _LEAST_REPETITION:
            return
        runs = connected(score > score.max() / 2)
        weights = np.bincount(runs.ravel(), score.ravel() ** 2)
        run = runs == weights[1:].argmax() + 1
        pitches = _PITCHES[[highs[pair], wides[pair]]].tolist()
        axes = []
        for span, pitch, side in zip(bounds(run), pitches, (height, width), strict=True):
            start, end = span.start * _STRIDE, min((span.stop + 1) * _STRIDE, side)
            axes.append(Axis(start * scale, pitch * scale, max(round((end - start) / pitch), 2)))
        yield float(weights[1:].max() ** 0.5 * score[run].max()), Grid(*axes)
        alike = (np.abs(highs - highs[pair]) <= 1) & (np.abs(wides - wides[pair]) <= 1)
        scores[run[..., None] & alike] = 0


def _repetition(edges: Floats, strips: int, windows: int) -> Floats:
    """How well the edges in each window match themselves one pitch on, and no sooner."""
    bands = _STRIDE // _BAND
    long = np.zeros(((strips + 1) * bands, (windows + 1) * _STRIDE), np.float32)
    long[: len(edges) - 1, : edges.shape[1]] = np.minimum(edges[1:], edges[:-1])
    halves = long.reshape(strips + 1, bands, -1).mean(axis=1)
    profiles = sliding_window_view(halves[1:] + halves[:-1], _WINDOW, axis=1)[:, ::_STRIDE]
    size = 128
    waves = np.fft.rfftfreq(size)
    # Lose slow changes, and enough sharpness that a pitch need not be a whole number.
    keep = (1 - np.exp(-((waves * 32) ** 4))) * np.exp(-((waves * 3.5) ** 2))
    spectra = np.fft.rfft(profiles - profiles.mean(axis=2, keepdims=True), size)
    # In sixths of a pixel, for half and a third of each pitch.
    lags = np.arange(6 * _PITCHES[-1] + 1) / 6
    echoes = (np.abs(spectra) ** 2 * keep) @ np.cos(2 * np.pi * waves[:, None] * lags)
    echoes /= (echoes[..., :1] + 2) * (1 - lags / _WINDOW) ** 0.5
    sooner = np.maximum(echoes[..., 3 * _PITCHES], echoes[..., 2 * _PITCHES]).clip(0)
    scores: Floats = (echoes[..., 6 * _PITCHES] - 0.8 * sooner).astype(np.float32)
    return scores


def in_step(edges: Edges, grid: Grid, play: float) -> Grid:
    """Moves a grid onto the lines under it. Its pitches may change by the share `play`."""
    return Grid(
        _axis_in_step(edges.rows, grid.rows, grid.columns, play),
        _axis_in_step(edges.columns, grid.columns, grid.rows, play),
    )


def _axis_in_step(edges: Floats, axis: Axis, other: Axis, play: float) -> Axis:
    first = max(round(axis.start - axis.pitch / 6), 0)
    bands = slice(max(int(other.start / _BAND), 0), int(other.end / _BAND) + 1)
    under = edges[bands, first : round(axis.end + axis.pitch / 6)]
    # The sides of cells are longer than the strokes of digits.
    length, wanted = 1, min(max(round(0.75 * other.pitch / _BAND), 3), len(under))
    long = under
    while length < wanted:
        step = min(length, wanted - length)
        long, length = np.minimum(long[step:], long[:-step]), length + step
    profile = long.sum(axis=0) + 0.05 * under.sum(axis=0)
    profile = np.minimum(profile, np.quantile(profile, 1 - 0.5 / axis.pitch))
    profile -= profile.mean()
    size = 1 << (32 * len(profile)).bit_length()
    spectrum = np.fft.fft(profile, size)
    pitches = axis.pitch * (1 + np.linspace(-play, play, 441))
    harmonics = _HARMONICS[axis.pitch / 2 >= _HARMONICS]
    waves = spectrum[np.rint(size * harmonics / pitches[:, None]).astype(int)]
    pitch = float(pitches[np.abs(waves).sum(axis=1).argmax()])
    turn = np.angle(profile @ np.exp(2j * np.pi * np.arange(len(profile)) / pitch))
    line = first + pitch * float(turn) / (2 * np.pi)
    middle = (axis.start + axis.end) / 2
    start = line + pitch * round((middle - pitch * axis.cells / 2 - line) / pitch)
    return Axis(start, pitch, axis.cells)
