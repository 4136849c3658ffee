import io
import os
import stat
import subprocess
import sys

import pytest

import sapper
from sapper import formats

BOARD = sapper.Board.parse("5x4/3 start 0,0\n...*.\n.....\n....*\n*....")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def test_load_takes_paths_open_files_and_standard_input(tmp_path, monkeypatch):
    path = tmp_path / "board.txt"
    path.write_text(sapper.dumps(BOARD))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    with path.open() as text, path.open("rb") as binary:
        for source in (path, str(path), text, binary, "-"):
            assert sapper.load(source) == BOARD


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "pack.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), formats.whole_file(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_missing_folder_is_reported_by_the_name_given(tmp_path):
    path = tmp_path / "absent" / "pack.txt"
    with pytest.raises(FileNotFoundError) as caught, formats.whole_file(path):
        pass
    assert caught.value.filename == str(path)


@posix_only
def test_writing_follows_a_link_and_keeps_permissions(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target.name)
    with formats.whole_file(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert target.read_text() == "new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


@posix_only
def test_dev_stdout_sent_to_a_file_is_added_to_not_replaced(tmp_path):
    log = tmp_path / "log"
    log.write_text("before ")
    script = "import sapper\nwith sapper.formats.whole_file('/dev/stdout') as f: f.write(b'after')"
    with log.open("a") as output:
        subprocess.run([sys.executable, "-c", script], stdout=output, check=True)
    assert log.read_text() == "before after"
