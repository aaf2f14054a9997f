"""An ordered map over this process, local worker processes or a Dask cluster."""

import itertools
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, Generic, Protocol, Self, TypeVar

from vfr_fast.errors import InvalidError

State = TypeVar("State")
Item = TypeVar("Item")
Output = TypeVar("Output")

# How far a worker may get past a slow item. This is what bounds the memory.
_AHEAD = 16


class Call(Protocol):
    def __call__(self, function: Callable[..., Output], /, *arguments: Any) -> Output:
        """Runs `function(state, *arguments)` on one worker, and returns or raises what it does."""
        ...


class Pool(Protocol):
    size: int

    def worker(self, number: int) -> Call: ...

    def close(self) -> None:
        """Also ends the calls that are under way."""
        ...


class Workers(Generic[State]):
    """Each process calls `setup` once for its state, such as a model. It must be picklable."""

    def __init__(
        self, setup: Callable[[], State], count: int = 1, scheduler: str | None = None
    ) -> None:
        self._pool: Pool | None = None
        if scheduler is not None:
            if count != 1:
                raise InvalidError("give --workers or --scheduler, not both")
            from vfr_fast.pipeline.cluster import Cluster

            self._pool = Cluster(setup, scheduler)
        elif count > 1:
            from vfr_fast.pipeline.processes import Processes

            self._pool = Processes(setup, count)
        else:
            self._state = setup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.close()

    def call(self, function: Callable[..., Output], /, *arguments: Any) -> Output:
        """A `Call` on any one worker. Not for use during a `map`."""
        if self._pool:
            return self._pool.worker(0)(function, *arguments)
        return function(self._state, *arguments)

    def map(self, job: Callable[[Call, Item], Output], items: Iterable[Item]) -> Iterator[Output]:
        """What each job returns, in the items' order and as soon as that allows.

        A job runs in this process, perhaps on a thread, and has one worker to itself to call.
        """
        if self._pool:
            return _in_order(self._pool, job, items)
        return (job(self.call, item) for item in items)


def _in_order(
    pool: Pool, job: Callable[[Call, Item], Output], items: Iterable[Item]
) -> Iterator[Output]:
    numbers, own = itertools.count(), threading.local()
    threads = ThreadPoolExecutor(
        pool.size, initializer=lambda: setattr(own, "number", next(numbers))
    )
    room = threading.Semaphore(_AHEAD * pool.size)
    started: SimpleQueue[Future[Output] | Exception | None] = SimpleQueue()

    def work(item: Item) -> Output:
        return job(pool.worker(own.number), item)

    def feed() -> None:
        try:
            for item in items:
                room.acquire()
                started.put(threads.submit(work, item))
            started.put(None)
        except Exception as error:
            started.put(error)

    # The next item may not come until its writer has seen the last result, or ever.
    threading.Thread(target=feed, daemon=True).start()
    try:
        while (future := started.get()) is not None:
            if isinstance(future, Exception):
                raise future
            yield future.result()
            room.release()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        room.release()
