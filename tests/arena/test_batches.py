"""`bench(batch=N)`, against the same bot asked one position at a time."""

import dataclasses
import inspect
import json
import time

import numpy as np
import pytest
from cli_support import refusal, run
from support import in_fifty_fifty

import sapper

SPEC = "7x5/5"


def policy(clues):
    """The first covered cell; but on some positions it cheats, strays or crashes."""
    first = (clues < 0).reshape(len(clues), -1).argmax(axis=1)
    cells = np.stack(np.divmod(first, clues.shape[2]), axis=1)
    luck = clues.sum(axis=(1, 2)) % 23
    cells[luck == 0] = 0
    cells[luck == 1] = -1, 2
    if (luck == 2).any():
        raise KeyError("unlucky")
    return cells


def single(position):
    return policy(position.clues[None])[0].tolist()


def nameless(report):
    return dataclasses.replace(report, player="")


@pytest.mark.parametrize(
    "rule",
    [
        {"spec": "7x5/3", "games": 150},
        {"spec": SPEC, "games": 90, "generator": "no-guess", "start": "random"},
        {"spec": [sapper.generate(["6x4/3", SPEC][seed % 3 > 0], seed=seed) for seed in range(90)]},
    ],
)
def test_the_report_and_the_files_are_those_of_single_moves(tmp_path, rule):
    results = []
    for name, options in [("a", {"player": single}), ("b", {"player": policy, "batch": 16})]:
        files = {"csv": tmp_path / f"{name}.csv", "save_losses": tmp_path / name}
        report = sapper.bench(**rule, **options, **files, seed=3)
        texts = {file.name: file.read_text() for file in files["save_losses"].iterdir()}
        written = str([files["csv"].read_text(), sorted(texts.items())])
        results.append((nameless(report), written.replace(report.player, "")))
    assert results[0] == results[1]
    assert all(report.outcomes[name] for name in ("win", "mine", "illegal", "crash"))
    assert report.avoidable_losses and report.proven_mines


def test_a_stopped_run_goes_on_with_the_same_batches(tmp_path):
    def stop(_):
        raise KeyboardInterrupt

    options = {"games": 100, "seed": 1, "batch": 8, "checkpoint": tmp_path / "run.json"}
    with pytest.raises(KeyboardInterrupt):
        sapper.bench(SPEC, policy, **options, progress=stop)
    played = []
    resumed = sapper.bench(SPEC, policy, **options, progress=played.append)
    assert played == [64, 96, 100]
    assert resumed == sapper.bench(SPEC, policy, games=100, seed=1, batch=8)


def test_the_batch_is_kept_full():
    sizes = []

    def exact(clues):
        sizes.append(len(clues))
        risks = sapper.probabilities(clues, 10).reshape(len(clues), -1)
        return np.stack(np.divmod(np.nanargmin(risks, axis=1), 9), axis=1)

    found = sapper.compare("beginner", "simple", exact, games=128, seed=1, batch=32)
    assert max(sizes) == 32 and np.mean(sizes) > 22
    assert found.difference > 0 == found.challenger.needless_guesses


@pytest.mark.parametrize("answer", [None, [1, 2, 3], np.zeros((3, 2)), np.zeros((2, 3), int)])
def test_an_answer_of_the_wrong_shape_is_named(answer):
    report = sapper.bench("expert", lambda _: answer, games=3, seed=1, batch=8)
    assert report.outcomes["illegal"] == 3 and "shape (3, 2)" in report.problems["illegal"]


def test_games_share_the_time_of_a_call():
    def slow(clues):
        time.sleep(0.01)
        return policy(clues)

    report = sapper.bench("expert", slow, games=4, seed=1, batch=4, game_timeout=0.002)
    assert report.outcomes["timeout"] == 4
    assert "0.002 s over the game" in report.problems["timeout"]


def test_the_command_takes_a_policy_in_a_file(tmp_path):
    (tmp_path / "net.py").write_text(f"import numpy as np\n{inspect.getsource(policy)}")
    arguments = ["bench", SPEC, "-n", 100, "--seed", 1, "--batch", 8]
    found = json.loads(run(*arguments, "-p", f"{tmp_path}/net.py:policy", "--json", "-j", 1).out)
    assert found["fingerprint"] == sapper.bench(SPEC, single, games=100, seed=1).fingerprint
    assert "a function of yours" in refusal(*arguments, "-p", "safest")
    assert "at least 1" in refusal(*arguments[:-1], 0)


def test_a_function_of_the_other_kind_is_told_so():
    def crash(bot, **options):
        return sapper.bench("expert", bot, games=1, seed=1, **options).problems["crash"]

    assert crash(policy).endswith("a stack of clues if bench has a batch")
    assert crash(lambda clues: clues.shape[2]).endswith("if bench has a batch")
    assert crash(single, batch=2).endswith("a stack of clues and not a Position")
    assert "a batch" not in crash(lambda position: position.misspelt)
    assert "a batch" not in crash(lambda clues: clues.misspelt, batch=2)


@pytest.mark.parametrize("spec", ["9x9/10", "14x5/14", "9x1/2"])
def test_moves_are_judged_as_by_counting_every_position(spec):
    random, mines, judged = np.random.default_rng(1), sapper.Spec.parse(spec).mines, []

    def careless(clues):
        risks = sapper.probabilities(clues, mines).reshape(len(clues), -1)
        noise = random.random(risks.shape) * random.choice([0.01, 0.3, 5], (len(clues), 1))
        places = np.nanargmin(risks + noise, axis=1)
        for shown, chances, place in zip(clues, risks, places, strict=True):
            position, cell = sapper.Position(shown, mines), divmod(int(place), clues.shape[2])
            is_even = abs(chances[place] - 0.5) < 1e-9
            is_unavoidable = is_even and in_fifty_fifty(position, cell)
            judged.append(
                (chances[place], chances[place] if is_unavoidable else np.nanmin(chances))
            )
        return np.stack(np.divmod(places, clues.shape[2]), axis=1)

    report = sapper.bench(spec, careless, games=200, seed=1, batch=32)
    risks, least = np.array([each for each in judged if each[0] > 0]).T
    assert report.guesses == len(risks) < len(judged)
    assert report.needless_guesses == (least == 0).sum() > 0
    assert report.proven_mines == (risks == 1).sum() > 0
    assert report.excess_risk == pytest.approx((risks - least).mean())
