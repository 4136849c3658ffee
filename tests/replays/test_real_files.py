"""Replays that other programs wrote, which are kept outside the project."""

import json
from dataclasses import replace

import pytest
from replay_files import as_a_viewer_reads
from support import SHARED

import sapper

FOLDER = SHARED / "samples" / "replays"
if not FOLDER.exists():
    pytest.skip("../shared/samples/replays is not beside this checkout", allow_module_level=True)
RECORDS = [json.loads(line) for line in (FOLDER / "expected.jsonl").read_text().splitlines()]
COUNTS = "time bbbv bbbv_solved left right double effective openings islands"


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["file"])
def test_a_file_gives_its_known_values(record):
    reading = sapper.formats.read((FOLDER / record["file"]).read_bytes())
    replay, found = reading.replay, vars(reading.replay.statistics)
    assert (reading.format, replay.won) == (record["format"], record["won"])
    assert str(reading.value).splitlines()[1:] == record["rows"]
    assert {key: found[key] for key in COUNTS.split()} == {
        key: record[key] for key in COUNTS.split()
    }
    assert found["path"] == pytest.approx(record["mouse_path"], abs=0.006)
    assert replay.position_after(len(replay.actions)).clues[reading.value.start] >= 0


@pytest.mark.filterwarnings("ignore::sapper.formats.LossWarning")
@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["file"])
def test_a_file_survives_being_written(record):
    replay = sapper.load_replay(FOLDER / record["file"])
    assert sapper.load_replay(sapper.dumps(replay, "json").encode()) == replay
    again = sapper.load_replay(as_a_viewer_reads(sapper.dumps(replay, "rawvf")))
    assert (again.actions, again.player, again.mode) == (replay.actions, replay.player, replay.mode)
    assert replace(again.statistics, path=0) == replace(replay.statistics, path=0)
    assert again.statistics.path == pytest.approx(replay.statistics.path, rel=0.25)


def test_a_game_whose_mines_moved_is_judged_by_its_mode():
    review = sapper.review(sapper.load_replay(FOLDER / "custom_10.evf"))
    assert review.mode == "forgiving"
    assert review.text.endswith("19 guesses that could not lose.")
    assert {move.mine_probability for move in review.guesses} == {0}
