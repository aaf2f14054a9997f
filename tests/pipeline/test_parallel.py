import itertools
import os
import threading
from functools import partial
from operator import getitem

import pytest

from vfr_fast.errors import VfrError
from vfr_fast.pipeline.parallel import Workers


def test_results_keep_their_order_when_a_later_one_ends_first():
    second_ended = threading.Event()

    def job(call, item):
        assert item != 0 or second_ended.wait(60)
        if item == 2:
            second_ended.set()
        return item

    with Workers(dict, 2) as pool:
        assert list(pool.map(job, range(100))) == list(range(100))


def test_endless_input_is_read_only_a_little_ahead():
    items = itertools.count()
    with Workers(dict, 2) as pool:
        results = pool.map(lambda call, item: item, items)
        assert list(itertools.islice(results, 500)) == list(range(500))
        assert next(items) < 540


@pytest.mark.parametrize("count", [1, 2])
def test_an_error_comes_after_the_results_before_it(count):
    with Workers(partial(str, "ab"), count) as pool:
        results = pool.map(lambda call, item: call(getitem, item), [1, 0, 5, 1])
        assert [next(results), next(results)] == ["b", "a"]
        with pytest.raises(IndexError):
            next(results)


def test_an_error_in_the_input_is_raised():
    with Workers(dict, 2) as pool, pytest.raises(ZeroDivisionError):
        list(pool.map(lambda call, item: item, (1 / n for n in (1, 0))))


def test_threads_are_divided_and_workers_end_with_the_pool(monkeypatch):
    monkeypatch.setenv("VFR_THREADS", "7")
    with Workers(partial(os.getenv, "VFR_THREADS"), 2) as pool:
        assert pool.call(int) == 3
    with pytest.raises(VfrError, match="stopped"):
        pool.call(int)


def test_a_cluster_keeps_no_state_from_an_earlier_run(cluster):
    for text in ("one", "two"):
        with Workers(partial(str, text), scheduler=cluster) as pool:
            assert set(pool.map(lambda call, item: call(str), range(4))) == {text}
