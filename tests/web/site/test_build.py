"""Where the build writes, and what it leaves alone."""

import pytest
from site_support import SITE

from static_site import downloads, steps
from static_site.assembly import build
from static_site.steps import BuildError, files_in


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BuildError, match="holds other files"):
        build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_build_repeats_and_replaces_only_what_the_last_one_wrote(tmp_path):
    for name, text in {"built-files.txt": "old.js\n", "old.js": "", "CNAME": "mine"}.items():
        (tmp_path / name).write_text(text)
    build(tmp_path)
    built = {name: path.read_bytes() for name, path in files_in(tmp_path).items()}
    assert built.pop("CNAME") == b"mine"
    assert built == {name: path.read_bytes() for name, path in files_in(SITE).items()}


def test_a_download_with_another_checksum_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "CACHE", tmp_path)
    monkeypatch.setattr(downloads, "run", lambda *command: (command[-1] / "other.tgz").touch())
    with pytest.raises(BuildError, match="checksum"):
        downloads.pyodide()
    assert not files_in(tmp_path)


def test_without_node_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"needs Node\.js"):
        build(tmp_path / "site")
    assert not (tmp_path / "site").exists()
