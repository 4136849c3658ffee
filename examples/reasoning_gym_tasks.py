"""Registers Sapper's tasks with reasoning-gym, under the name "sapper".

pip install reasoning-gym
python examples/reasoning_gym_tasks.py
"""

from dataclasses import dataclass

import reasoning_gym
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset
from reasoning_gym.utils import extract_answer

from sapper import tasks


@dataclass
class SapperConfig:
    kind: str = "certain"
    spec: str = "8x8/12"
    rating: int | tuple[int, int] | None = None
    form: str = "grid"
    seed: int | None = None
    size: int = 500


class SapperDataset(ProceduralDataset):
    """reasoning-gym passes answers around without their tags."""

    def __init__(self, config):
        super().__init__(config, config.seed, config.size)

    def __getitem__(self, index):
        config = self.config
        task = tasks.make(
            config.kind, config.spec, config.rating, self.seed, index, form=config.form
        )
        source = {"source_dataset": "sapper", "source_index": index}
        return {
            "question": task.prompt,
            "answer": extract_answer(task.answer),
            "metadata": source | task.record(),
        }

    def score_answer(self, answer, entry):
        return tasks.Task.from_record(entry["metadata"]).score(f"<answer>{answer or ''}</answer>")


register_dataset("sapper", SapperDataset, SapperConfig)

if __name__ == "__main__":
    dataset = reasoning_gym.create_dataset("sapper", kind="move", seed=1, size=3)
    for entry in dataset:
        print(entry["question"], entry["answer"], sep="\n")
        print("Score:", dataset.score_answer(entry["answer"], entry), end="\n\n")
