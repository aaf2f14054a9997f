import gc
import signal
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _ctrl_c_raises():
    """A shell's background job ignores the signal, and CP-SAT as an oracle leaves it fatal.

    A Dask scheduler adds a callback to the garbage collector, in which Python would drop it.
    """
    signal.signal(signal.SIGINT, signal.default_int_handler)
    callbacks = gc.callbacks.copy()
    gc.callbacks.clear()
    yield
    gc.callbacks.extend(callbacks)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public benchmark sets, which is not part of the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is absent")
    return folder


@pytest.fixture(autouse=True)
def _no_pulled_reader(request, monkeypatch, tmp_path_factory):
    """`ask` uses the reader if it has been pulled, which only the tests of real models may see."""
    if not request.node.get_closest_marker("model"):
        monkeypatch.setenv("VFR_CACHE", str(tmp_path_factory.getbasetemp() / "no-models"))


@pytest.fixture(scope="session")
def cluster():
    """The address of a Dask scheduler with two worker processes, which restart if they die."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        memory_limit=0,
    ) as started:
        yield started.scheduler_address
