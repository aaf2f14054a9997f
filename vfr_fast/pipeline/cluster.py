"""Workers that are the threads of a Dask cluster, which retries the call of one that dies."""

import pickle
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

from vfr_fast.errors import VfrError

try:
    import distributed
except ImportError as error:
    raise VfrError('--scheduler needs the dask extra; run `pip install ".[dask]"`') from error

_WAIT_FOR_A_WORKER = 60
_setting_up = threading.Lock()


class Cluster:
    def __init__(self, setup: Callable[[], Any], address: str) -> None:
        # A worker outlives a run, and must not serve the next with this one's state.
        self._setup = pickle.dumps((uuid.uuid4(), setup))
        try:
            self._client = distributed.Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise VfrError(f"cannot reach a Dask scheduler at {address!r}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=_WAIT_FOR_A_WORKER)
        except TimeoutError as error:
            self.close()
            raise VfrError(f"the Dask scheduler at {address!r} has no workers") from error
        self.size = max(1, len(self._threads()))

    def worker(self, number: int) -> Callable[..., Any]:
        """Its calls keep to one process while that lives, for the sake of the model's cache."""
        return partial(self._call, self._threads()[number : number + 1] or None)

    def close(self) -> None:
        self._client.close()

    def _threads(self) -> list[str]:
        """The address of each thread's process, as they are now."""
        with self._plain_errors():
            counts = self._client.nthreads()
        return [address for address in sorted(counts) for _ in range(counts[address])]

    def _call(self, near: list[str] | None, function: Callable[..., Any], *arguments: Any) -> Any:
        # As bytes, since Dask would look inside the arguments for tasks and keys.
        request = pickle.dumps((function, arguments))
        with self._plain_errors():
            future = self._client.submit(
                _serve,
                self._setup,
                request,
                pure=False,
                workers=near,
                allow_other_workers=bool(near),
            )
            return pickle.loads(future.result())

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except distributed.KilledWorker as error:
            raise VfrError("one problem ended several Dask workers; see their logs") from error
        except Exception as error:
            is_cut = isinstance(error, CancelledError | distributed.comm.CommClosedError)
            if is_cut or self._client.status != "running":
                raise VfrError("the connection to the Dask scheduler was lost") from error
            raise


def _serve(setup: bytes, request: bytes) -> bytes:
    with _setting_up:
        state = _state(setup)
    function, arguments = pickle.loads(request)
    return pickle.dumps(function(state, *arguments))


@lru_cache(maxsize=1)
def _state(setup: bytes) -> Any:
    return pickle.loads(setup)[1]()
