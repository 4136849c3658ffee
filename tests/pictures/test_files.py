"""The kinds of file and array that are read, and those that are refused."""

import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pictures_support import DARK, FLAT, SMALL, grid, picture_of, saved
from PIL import Image
from threadpoolctl import threadpool_info

import sapper
from sapper.formats import read, read_pixels
from sapper.formats.pictures import _screenshot

PICTURE = picture_of(SMALL, FLAT)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP", "GIF"])
def test_each_kind_of_file_is_read(kind, tmp_path):
    path = tmp_path / "shot"
    path.write_bytes(saved(PICTURE, kind))
    assert sapper.formats.read_source(path).likely == SMALL


def numpy_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_numpy_has_one_thread_while_a_picture_is_read_and_then_gets_its_own_back(monkeypatch):
    before, during, find_edges = numpy_threads(), [], _screenshot.find_edges

    def watched(pixels):
        during.append(max(numpy_threads(), default=1))
        return find_edges(pixels)

    monkeypatch.setattr(_screenshot, "find_edges", watched)
    read(saved(PICTURE))
    with pytest.raises(sapper.FormatError):
        read_pixels(np.zeros((99, 99)))
    assert during == [1, 1]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(read, [saved(PICTURE)] * 8))
    assert numpy_threads() == before


def test_a_reading_says_where_the_grid_lies():
    reading = read(saved(PICTURE))
    assert (reading.format, reading.doubtful, reading.picture.size) == ("picture", (), PICTURE.size)
    assert reading.picture.box == pytest.approx((40, 70, 40 + 9 * 24, 70 + 9 * 24), abs=2)


def test_other_readings_have_no_doubts():
    reading = read("2x1/1\n1?")
    assert (reading.doubtful, reading.picture) == ((), None)


def test_a_picture_that_is_stored_on_its_side_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read(saved(PICTURE.rotate(90, expand=True), "JPEG", exif=exif)).likely == SMALL


def test_ink_on_a_clear_ground_is_read():
    ink = Image.new("RGBA", PICTURE.size)
    ink.putalpha(PICTURE.convert("L").point(lambda level: 255 - level))
    assert grid(read(saved(ink)).likely) == grid(SMALL)


def test_sixteen_bits_of_grey_are_read():
    levels = np.asarray(picture_of(SMALL, DARK).convert("L")).astype(np.uint16) * 257
    assert (read(saved(Image.fromarray(levels))).likely.clues == SMALL.clues).all()


def test_an_animation_says_which_frame_was_read():
    data = saved(PICTURE, "GIF", save_all=True, append_images=[Image.new("RGB", PICTURE.size)])
    assert "first frame" in read(data).note


@pytest.mark.parametrize(
    "pixels",
    [
        np.asarray(PICTURE.convert("RGBA")),
        np.asarray(PICTURE) / 255,
        np.asarray(PICTURE).astype(int),
    ],
    ids=["RGBA", "floats", "integers"],
)
def test_arrays_are_read(pixels):
    assert read_pixels(pixels).likely == SMALL


@pytest.mark.parametrize(
    "pixels",
    [[1, 2], [[1, 2], [3]], np.zeros((9, 9, 2)), np.full((9, 9), np.nan), [[300]], "text", None],
)
def test_other_arrays_are_refused(pixels):
    with pytest.raises(sapper.FormatError, match="pixels"):
        read_pixels(pixels)


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (3, 500), (500, 3), (45, 45), (41, 300)])
def test_tiny_pictures_hold_no_board(shape):
    with pytest.raises(sapper.FormatError, match="no Minesweeper board"):
        read_pixels(np.random.default_rng(0).integers(256, size=shape))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP", "GIF"])
def test_a_file_that_ends_early_is_refused(kind):
    data = saved(PICTURE, kind)
    for length in (20, len(data) // 2):
        with pytest.raises(sapper.FormatError, match="damaged"):
            read(data[:length])


@pytest.mark.parametrize("side", [8_000, 12_000, 60_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    data = saved(PICTURE)
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(sapper.FormatError, match="limit of 50,000,000 pixels"):
        read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_pixels_are_read_without_pillow(tmp_path):
    np.save(tmp_path / "pixels.npy", np.asarray(PICTURE))
    script = (
        "import sys; sys.modules['PIL'] = None; import numpy, sapper; "
        "print(sapper.formats.read_pixels(numpy.load(sys.argv[1])).likely)"
    )
    command = [sys.executable, "-c", script, tmp_path / "pixels.npy"]
    assert subprocess.check_output(command, text=True).split() == str(SMALL).split()


@pytest.mark.parametrize("brand", [b"heic", b"avif"])
def test_a_phones_own_formats_are_refused_by_name(brand):
    with pytest.raises(sapper.FormatError, match="HEIC or AVIF pictures: save this one as PNG"):
        sapper.loads(b"\0\0\0\x18ftyp" + brand + bytes(40))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0\xff\xff\xff\x7f"])
def test_damaged_exif_data_is_passed_over(kind, exif):
    assert read(saved(PICTURE, kind, exif=exif)).likely == SMALL


def test_exif_data_that_fails_its_checksum_is_passed_over():
    assert read(saved(PICTURE, exif=b"Exif\0\0sound").replace(b"sound", b"wrong")).likely == SMALL


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_large_colour_profile_is_passed_over(kind):
    assert read(saved(PICTURE, kind, icc_profile=bytes(3_000_000))).likely == SMALL
