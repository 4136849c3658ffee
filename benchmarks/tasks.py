"""Tasks for language models.

Beginner tasks of seed 1, in processor time on one core. Each has its prompt, answer and pattern.
A reply is the right answer after 1,000 characters of other text, and it is scored from the task's
record, so the position is read and analysed each time. A command's time includes its start.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks._report import table
from sapper import tasks

SPEC, SEED = "beginner", 1
COUNT, WITH_PROOFS = 20_000, 500
THOUGHTS = "Let me think. ".ljust(1_000, ".")


def per_second(count: int, work: Callable[[], object]) -> str:
    before = sum(os.times()[:4])
    work()
    return f"{count / (sum(os.times()[:4]) - before):,.0f}"


def command(*arguments: object) -> None:
    words = [sys.executable, "-m", "sapper", *map(str, arguments)]
    subprocess.run(words, check=True, capture_output=True)


def row(kind: str, folder: Path) -> list[str]:
    made, replies = folder / "tasks.jsonl", folder / "replies.jsonl"
    records = []

    def make(count: int, proofs: bool) -> None:
        pack = tasks.make_many(kind, SPEC, count, seed=SEED, proofs=proofs)
        records[:] = (task.record(proofs) for task in pack)

    def score() -> None:
        assert all(tasks.Task.from_record(r).score(THOUGHTS + r["answer"]) == 1 for r in records)

    options = "-n", COUNT, "--seed", SEED, "--jobs", 1, "-o", made
    with_proofs = per_second(WITH_PROOFS, lambda: make(WITH_PROOFS, True))
    making = per_second(COUNT, lambda: make(COUNT, False))
    by_command = per_second(COUNT, lambda: command("tasks", kind, SPEC, *options))
    answers = ({"id": r["id"], "reply": THOUGHTS + r["answer"]} for r in records)
    replies.write_text("\n".join(map(json.dumps, answers)))
    scoring = per_second(COUNT, score), per_second(COUNT, lambda: command("score", made, replies))
    return [f"`{kind}`", making, by_command, with_proofs, *scoring]


def main() -> None:
    header = [
        "A second",
        "`make_many`",
        "`sapper tasks`",
        "With proofs",
        "`score`",
        "`sapper score`",
    ]
    with tempfile.TemporaryDirectory() as folder:
        table(header, (row(kind, Path(folder)) for kind in tasks.KINDS))
