"""`-o FOLDER/`: a file for each board."""

from pathlib import Path

import pytest
from cli_support import refusal, run

import sapper
from sapper import formats

DEAL = ["generate", "7x5/6", "-g", "opening", "--seed", 1]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def boards(count):
    return list(sapper.generate_many("7x5/6", count, "opening", seed=1))


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}


@pytest.mark.parametrize("format", formats.WRITABLE)
def test_each_file_is_what_a_single_board_gives(format):
    result = run(*DEAL, "-n", 3, "-f", format, "-o", "new/worlds.v2a/")
    assert result.status == 0 and result.err.count(" is lost") <= 1
    for index in range(3):
        run(*DEAL, "--index", index, "-f", format, "-o", f"{index}")
    written = contents("new/worlds.v2a")
    assert list(written.values()) == [Path(f"{index}").read_bytes() for index in range(3)]
    assert {formats.format_of(name) for name in written} == {format}
    assert [path.name for path in Path("new").iterdir()] == ["worlds.v2a"]


def test_convert_fills_a_folder_that_bench_plays_in_order():
    run(*DEAL, "-n", 12, "-o", "pack.txt")
    Path("worlds").mkdir()
    Path("worlds/README").write_text("Mine")
    assert "Wrote 12 files" in run("convert", "pack.txt", "-f", "uci", "-o", "worlds").err
    assert list(contents("worlds"))[:2] == ["README", "board_0001.uci.txt"]
    played = sapper.bench("worlds", "safest").fingerprint
    assert played == sapper.bench(boards(12), "safest").fingerprint


def test_nothing_is_written_over_or_mixed_in():
    run(*DEAL, "-n", 2, "--index", 9999, "-f", "uci", "-o", "worlds/")
    before = contents("worlds")
    assert list(before) == ["board_10000.uci.txt", "board_10001.uci.txt"]
    assert "already has boards" in refusal(*DEAL, "-f", "mbf", "-o", "worlds/")
    assert contents("worlds") == before
    Path("file").write_text("precious")
    assert run(*DEAL, "-o", "file/").status != 0 and Path("file").read_text() == "precious"


@pytest.mark.parametrize("exists", [False, True])
def test_a_failure_part_of_the_way_leaves_no_board(exists):
    def interrupted():
        yield from boards(2)
        raise KeyboardInterrupt

    if exists:
        Path("worlds").mkdir()
    with pytest.raises(KeyboardInterrupt):
        formats.dump_folder(interrupted(), "worlds", "uci")
    pack = f"{boards(1)[0]}\n\n3x1/1\n..*"
    assert "needs a start" in refusal("convert", "-", "-f", "uci", "-o", "worlds/", stdin=pack)
    assert list(Path().rglob("*")) == [Path("worlds")] * exists


def test_a_pack_in_a_format_for_one_board_is_sent_to_a_folder():
    assert "-o FOLDER/" in refusal(*DEAL, "-n", 2, "-f", "uci", "-o", "worlds")
    assert "not a folder" in refusal(*DEAL, "--details", "-o", "worlds/")
