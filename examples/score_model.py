"""Scores a small model from Hugging Face, and a random baseline, on the same tasks.

pip install transformers torch
python examples/score_model.py [MODEL]
"""

import random
import sys

import torch
from transformers import pipeline

from sapper import tasks

MODEL = sys.argv[1] if len(sys.argv) > 1 else "HuggingFaceTB/SmolLM2-135M-Instruct"
SPEC, SEED, TASKS_A_KIND = "6x6/6", 1, 20

torch.set_num_threads(1)
generate = pipeline("text-generation", MODEL, dtype=torch.float32)
rng = random.Random(SEED)


def model(task):
    # So small a model does not keep to the form, so its reply is begun for it.
    begun = {"certain": "<answer>safe: (", "move": "<answer>(", "puzzle": "<answer>mines: ("}
    chat = [
        {"role": "user", "content": task.prompt},
        {"role": "assistant", "content": begun[task.kind]},
    ]
    (result,) = generate(chat, max_new_tokens=32, do_sample=False)
    return result["generated_text"][-1]["content"]


def baseline(task):
    """Names one covered cell at random."""
    cell = rng.choice(
        [cell for cell in task.position.topology.cells if task.position.covered[cell]]
    )
    label = {"certain": rng.choice(["safe", "mines"]), "move": "safe", "puzzle": "mines"}
    return f"<answer>{label[task.kind]}: {cell}</answer>"


for name, player in ("random", baseline), (MODEL, model):
    board = tasks.Scoreboard()
    for kind in tasks.KINDS:
        for task in tasks.make_many(kind, SPEC, TASKS_A_KIND, seed=SEED):
            board.add(task, task.judge(player(task)))
    for row in board.averages():
        if row.by == "kind":
            low, high = row.interval
            print(
                f"{name}, {row.kind}: {row.score:.1%} ({low:.1%} to {high:.1%}); "
                f"no answer in {row.unparsed} of {row.tasks}"
            )
