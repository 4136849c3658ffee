"""`sapper tasks` and `sapper score`, and the libraries that take the tasks."""

import importlib
import json
import os
import runpy
from pathlib import Path

import pytest
from cli_support import refusal, run

from sapper import tasks

needed = importlib.import_module if os.environ.get("CI") else pytest.importorskip
TASKS = list(tasks.make_many("move", "8x8/12", 40, seed=1))
REPLIES = [{"id": task.id, "reply": task.answer} for task in TASKS]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def files(tmp_path):
    def write(replies, records=None, encoding="utf-8"):
        records = records or [task.record() for task in TASKS]
        paths = tmp_path / "tasks.jsonl", tmp_path / "replies.jsonl"
        for path, content in zip(paths, (records, replies), strict=True):
            path.write_text(content if isinstance(content, str) else lines(content), encoding)
        return paths

    return write


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_writes_the_tasks_of_the_library(jobs):
    result = run("tasks", "move", "8x8/12", "-n", 40, "--seed", 1, "--proofs", "-j", jobs)
    assert result == (0, lines(task.record(proof=True) for task in TASKS), "")


def test_a_terminal_shows_the_prompt():
    assert TASKS[0].prompt in run("tasks", "move", "8x8/12", "--seed", 1, columns=80).out


def test_scores_are_averaged_by_kind_rating_and_pattern(files, tmp_path):
    replies = [*REPLIES[10:], {"id": TASKS[0].id, "reply": "?"}, {"id": TASKS[1].id, "reply": None}]
    details = tmp_path / "details.jsonl"
    result = run("score", *files(replies[::-1]), "--json", "--details", details)
    found = json.loads(result.out)
    assert (found["tasks"], found["missing"]) == (40, 9) and "no reply to 9 of 40" in result.err
    whole, *groups = found["averages"]
    assert (whole["tasks"], whole["score"], whole["unparsed"]) == (40, 0.75, 10)
    assert whole["interval"] == pytest.approx([0.5981, 0.8581], abs=1e-4)
    assert sum(group["tasks"] for group in groups) == 80
    for group in groups:
        right = [
            n >= 10 for n, task in enumerate(TASKS) if getattr(task, group["by"]) == group["value"]
        ]
        assert (group["tasks"], group["score"]) == (len(right), sum(right) / len(right))
    assert [json.loads(line)["score"] for line in details.open()] == [0] * 10 + [1] * 30
    assert "move all 40 75.0% 59.8% to 85.8% 10" in " ".join(
        run("score", *files(replies)).out.split()
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(files, encoding):
    clean = run("score", *files(REPLIES))
    saved = lines(REPLIES).replace("\n", "\r\n\r\n")
    assert run("score", *files(saved, encoding=encoding)) == clean


def test_replies_as_tables_and_chat_clients_save_them(files):
    clean = run("score", *files(REPLIES[1:]))
    saved = [{"id": TASKS[0].id, "reply": float("nan")}]
    for number, task in enumerate(TASKS[1:]):
        message = {"role": "assistant", "content": task.answer}
        chat = [{"role": "user", "content": task.prompt}, message]
        saved.append({"id": task.id, "reply": chat if number % 2 else message})
    assert run("score", *files(saved)) == clean


def test_replies_come_through_a_pipe(files):
    paths = files(REPLIES)
    assert run("score", paths[0], "-", stdin=lines(REPLIES)) == run("score", *paths)


@pytest.mark.parametrize(
    ("replies", "records", "cause"),
    [
        (REPLIES + REPLIES[3:4], None, "replies.jsonl: lines 4 and 41 both have the id"),
        (REPLIES[:1], [TASKS[0].record()] * 2, "tasks.jsonl: lines 1 and 2 both have the id"),
        ([*REPLIES, {"id": "x", "reply": ""}], None, "has 1 reply to no task"),
        ([{"id": TASKS[0].id, "response": ""}], None, "it has ['id', 'response']"),
        ([TASKS[0].record()], REPLIES, "the tasks come before the replies"),
        ([{"id": "x", "reply": [{"role": "user", "content": ""}]}], None, 'line 1 has no "reply"'),
        ([{"reply": ""}], None, 'line 1 has no "id"'),
        (lines(REPLIES)[:-9], None, "line 40 is not a whole JSON object"),
        (json.dumps(REPLIES), None, "line 1 is not a whole JSON object"),
        ("\n", None, "it is empty"),
        (REPLIES, REPLIES, "line 1: this is not a task"),
        (REPLIES, [TASKS[0].record() | {"position": "2x1/1\n5?"}], "tasks.jsonl: line 1: "),
        (REPLIES, [TASKS[0].record() | {"rating": []}], "a rating is from 1 to 10"),
    ],
)
def test_files_that_do_not_match_are_refused(files, replies, records, cause):
    assert cause in refusal("score", *files(replies, records))


def test_details_never_replace_the_replies(files):
    paths = files(REPLIES)
    assert "overwrite" in refusal("score", *paths, "--details", paths[1])


def test_hugging_face_loads_the_file_and_its_rows_can_be_scored(tmp_path):
    datasets = needed("datasets")
    path = tmp_path / "tasks.jsonl"
    run("tasks", "move", "8x8/12", "-n", 40, "--seed", 1, "--proofs", "-o", path)
    table = datasets.Dataset.from_json(str(path), cache_dir=str(tmp_path))
    assert table.to_list() == [task.record(proof=True) for task in TASKS]
    table.add_column("reply", table["proof"]).to_json(replies := tmp_path / "replies.jsonl")
    assert json.loads(run("score", replies, replies, "--json").out)["averages"][0]["score"] == 1


def test_the_example_for_reasoning_gym():
    gym = needed("reasoning_gym")
    runpy.run_path(Path(__file__).parents[2] / "examples/reasoning_gym_tasks.py")
    score = gym.get_score_answer_fn("sapper")
    for kind in tasks.KINDS:
        entries = list(gym.create_dataset("sapper", kind=kind, rating=4, seed=1, size=3))
        assert entries[2]["question"] == tasks.make(kind, "8x8/12", 4, 1, 2).prompt
        for entry in entries:
            echo = gym.utils.extract_answer(entry["question"])
            assert [score(answer, entry) for answer in (entry["answer"], echo, None)] == [1, 0, 0]
