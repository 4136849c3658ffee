"""Packs: the same boards in the same order, whoever deals them."""

import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice

import pytest

import sapper
from sapper.boards import Recipe

PACK = {"spec": "12x7/14", "count": 50, "generator": "no-guess", "start": (1, 9), "seed": 4}


@pytest.fixture(scope="module")
def expected():
    recipe = Recipe.checked(PACK["spec"], PACK["generator"])
    return [recipe.deal(PACK["start"], PACK["seed"], index) for index in range(PACK["count"])]


@pytest.mark.parametrize("jobs", [None, 1, 2, 5])
def test_any_number_of_threads_deals_the_same_pack(expected, jobs):
    assert list(sapper.generate_many(**PACK, jobs=jobs)) == expected
    assert len(set(expected)) == PACK["count"]
    assert expected[0] == sapper.generate(PACK["spec"], "no-guess", PACK["start"], PACK["seed"])


def test_processes_deal_the_same_pack(expected):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(sapper.generate_many(**PACK, executor=pool)) == expected


def test_dask_deals_the_same_pack(expected):
    distributed = pytest.importorskip("distributed")
    local = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(processes=False, n_workers=1, **local) as client:
        assert list(sapper.generate_many(**PACK, executor=client.get_executor())) == expected


def test_only_a_few_tasks_run_ahead_of_the_reader():
    class Counting(ThreadPoolExecutor):
        tasks = 0

        def submit(self, *arguments):
            self.tasks += 1
            return super().submit(*arguments)

    with Counting(2) as pool:
        boards = sapper.generate_many("expert", 10**15, seed=0, jobs=2, executor=pool)
        assert len(list(islice(boards, 10))) == 10
        assert pool.tasks == 4


def test_a_pack_that_is_closed_leaves_no_thread():
    before = set(threading.enumerate())
    boards = sapper.generate_many("expert", 10**9, "no-guess", jobs=3)
    next(boards)
    boards.close()
    assert set(threading.enumerate()) <= before


def test_an_empty_pack_has_no_board():
    assert list(sapper.generate_many("beginner", 0)) == []


@pytest.mark.parametrize("options", [{"count": -1}, {"jobs": 0}, {"executor": 3}, {"seed": -1}])
def test_bad_arguments_are_refused_before_any_board_is_asked_for(options):
    with pytest.raises(sapper.InvalidSpec):
        sapper.generate_many(**PACK | options)
