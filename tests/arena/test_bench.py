import math
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import pytest

import sapper
from sapper._bridge.batch import random_start
from sapper.arena.running import _chunks
from sapper.boards import Recipe

SPEC = "12x7/16"


def boards(count, seed, start=(0, 0), generator="classic"):
    recipe = Recipe.checked(SPEC, generator)
    return [
        recipe.deal(start or random_start(recipe, seed, game), seed, game) for game in range(count)
    ]


@pytest.mark.parametrize("start", [(2, 5), None])
def test_totals_are_those_of_solving_each_board(start):
    solved = [sapper.solve(board, "matrix") for board in boards(150, 3, start, "opening")]
    report = sapper.bench(SPEC, "matrix", "opening", start or "random", games=150, seed=3)
    assert report.games == 150
    assert 0 < report.wins == sum(each.won for each in solved) < 150
    assert report.guesses == sum(each.guesses for each in solved)
    assert report.decided["subset"] == sum(each.decided.get("subset", 0) for each in solved)


def test_results_do_not_depend_on_workers_or_chunks(monkeypatch):
    def run(**options):
        return sapper.bench(SPEC, "safest", start="random", games=700, seed=0, **options)

    alone = run(jobs=1)
    assert run(jobs=3) == alone
    with ProcessPoolExecutor(1, get_context("spawn")) as processes:
        assert run(executor=processes, jobs=1) == alone
    monkeypatch.setattr(_chunks, "_MOST_GAMES_A_CHUNK", 3)
    assert run(jobs=2) == alone


def test_numpy_values_are_taken_as_plain_ones():
    options = {"start": np.array([0, 1]), "games": np.int64(9), "timeout": np.float32(5)}
    report = sapper.bench(SPEC, "safest", seed=np.uint8(1), why=np.True_, **options)
    assert report == sapper.bench(SPEC, "safest", start=(0, 1), games=9, seed=1, why=True)


def test_a_difficulty_implies_no_guess():
    report = sapper.bench(SPEC, "simple", difficulty="easy", games=9)
    found = sapper.compare(SPEC, "simple", "safest", method="rejection", games=9)
    assert (report.generator, report.wins) == (found.challenger.generator, 9) == ("no-guess", 9)


def test_many_sizes_and_players_give_the_reports_of_separate_runs():
    sizes, players, seen = [SPEC, "6x4/3"], ["simple", "safest"], []
    results = sapper.arena.bench_many(sizes, players, games=30, seed=1, on_results=seen.append)
    assert results.by_boards == tuple(
        tuple(sapper.bench(size, player, games=30, seed=1) for player in players) for size in sizes
    )
    assert results.comparisons[1] == sapper.compare(sizes[1], *players, games=30, seed=1)
    assert (seen[0].played, seen[0].planned, seen[-1]) == (0, 60, results)
    with pytest.raises(sapper.InvalidSpec, match="boards must be a list"):
        sapper.arena.bench_many("expert")


@pytest.mark.parametrize(
    ("player", "jobs"), [("safest", 1), ("safest", 2), (lambda seen: sapper.best_move(seen), 1)]
)
def test_a_watcher_follows_a_run_and_cancels_it(player, jobs):
    shares = []

    def follow(share):
        shares.append(share)
        if share > 0:
            raise TimeoutError

    with pytest.raises(TimeoutError), sapper.watched(follow):
        sapper.bench(SPEC, player, games=10**6, seed=1, jobs=jobs)
    assert 0 < shares[-1] < 0.01


def test_the_fingerprint_tells_seeds_and_players_apart():
    runs = [("safest", 1), ("safest", 2), ("simple", 1)]
    prints = {sapper.bench(SPEC, player, games=50, seed=seed).fingerprint for player, seed in runs}
    assert len(prints) == 3


def test_a_drawn_seed_repeats_the_run():
    report = sapper.bench(SPEC, "safest", games=50)
    again = sapper.bench(report.spec, "safest", report.generator, report.start, 50, report.seed)
    assert again == report


def with_wins(wins, games):
    return replace(sapper.bench(SPEC, "simple", games=1), games=games, outcomes={"win": wins})


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_interval(wins, games, expected):
    assert with_wins(wins, games).interval == pytest.approx(expected, abs=1e-4)


def test_a_comparison_pairs_the_games():
    found = sapper.compare(SPEC, "simple", "safest", start=(0, 0), games=400, seed=5)
    won = {
        player: np.array([sapper.solve(board, player).won for board in boards(400, 5)], int)
        for player in ("simple", "safest")
    }
    gains = won["safest"] - won["simple"]
    assert (found.only_baseline, found.only_challenger) == ((gains < 0).sum(), (gains > 0).sum())
    assert found.challenger == sapper.bench(SPEC, "safest", start=(0, 0), games=400, seed=5)
    reach = 1.96 * gains.std() / math.sqrt(400)
    assert found.difference == pytest.approx(gains.mean())
    assert found.interval == pytest.approx((gains.mean() - reach, gains.mean() + reach), abs=0.003)


def test_the_paired_interval_covers_the_truth_95_times_in_100():
    report = with_wins(0, 300)
    samples = np.random.default_rng(0).multinomial(300, [0.03, 0.06, 0.91], 4000)
    intervals = [sapper.Comparison(report, report, a, b).interval for a, b, _ in samples]
    assert 0.94 < np.mean([low < 0.03 < high for low, high in intervals]) < 0.97


def test_given_boards_play_as_dealt_ones():
    listed = sapper.bench(boards(60, 4), "safest")
    dealt = sapper.bench(SPEC, "safest", start=(0, 0), games=60, seed=4)
    assert (listed.fingerprint, listed.decided) == (dealt.fingerprint, dealt.decided)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "number of games"),
        ({"jobs": 0}, "number of jobs"),
        ({"player": "nobody"}, "unknown player"),
        ({"start": (7, 0)}, "off the board"),
        ({"start": "middle"}, "start"),
        ({"start": np.zeros((2, 2), int)}, "pair"),
        ({"generator": np.array([0, 1])}, "unknown generator"),
        ({"generator": "classic", "difficulty": "hard"}, "needs the no-guess generator"),
        ({"spec": boards(1, 1), "start": np.array([0, 1])}, "as they are"),
        ({"csv": 3}, "must be a path"),
        ({"executor": "threads"}, "executor"),
        ({"spec": "4x4/9", "generator": "opening", "start": "random"}, "too many mines"),
        ({"spec": 7}, "a size, a path or boards"),
        ({"spec": []}, "no board"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(sapper.InvalidSpec, match=cause):
        sapper.bench(**{"spec": SPEC, **options})
