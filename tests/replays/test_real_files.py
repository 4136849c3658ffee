"""Replays that other programs wrote, which are kept outside the project."""

import json

import pytest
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


@pytest.mark.parametrize("name", ["beginner_01.rmv", "beginner_14.avf", "custom_13.evf"])
def test_a_file_survives_being_written(name):
    replay = sapper.load_replay(FOLDER / name)
    assert sapper.load_replay(sapper.dumps(replay, "json").encode()) == replay
    again = sapper.load_replay(sapper.dumps(replay, "rawvf").encode())
    assert (again.actions, again.player) == (replay.actions, replay.player)
    assert vars(again.statistics) == pytest.approx(vars(replay.statistics))
