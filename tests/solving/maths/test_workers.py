import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from equations import verdict

from vfr_fast.errors import LimitError
from vfr_fast.solving.maths import workers

# Its Gröbner basis takes SymPy many minutes.
SLOW = ", ".join(
    f"({a} + 2*{b} + 3)^5 + ({c} - {d} + 1)^4*{e} = {a}*{c} + 7"
    for a, b, c, d, e in ("xyzuv", "yzuvx", "zuvxy", "uvxyz", "vxyzu")
)
posix = pytest.mark.skipif(os.name != "posix", reason="uses signals or fork")


def warm_worker():
    assert verdict("abs(x) = 2").answer == "-2, 2"
    return workers._idle[-1]


def script(source, **options):
    setup = f"import sys; sys.path.append({str(Path(__file__).parents[2])!r})\n"
    command = [sys.executable, "-c", f"{setup}from equations import verdict\n{source}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def test_a_worker_is_kept_and_replaced_if_it_has_ended():
    worker = warm_worker()
    assert warm_worker() is worker
    worker.kill()
    worker.wait()
    assert warm_worker() is not worker


def test_the_deadline_stops_sympy_from_a_thread():
    worker = warm_worker()
    with ThreadPoolExecutor() as pool, pytest.raises(LimitError, match="time limit"):
        pool.submit(verdict, SLOW, timeout=0.3).result()
    assert worker.poll() is not None


@posix
def test_ctrl_c_stops_sympy():
    worker = warm_worker()
    threading.Timer(0.3, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        verdict(SLOW)
    assert worker.poll() is not None


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(lambda n: verdict(f"sqrt(x) = {n}", timeout=float("inf")), range(30))
        assert [each.answer for each in found] == [str(n * n) for n in range(30)]


def test_a_busy_worker_ends_with_its_parent():
    # The worker shares the captured stderr, so the call returns only once both have ended.
    ended = script(
        "import os, threading\n"
        "verdict('x^3 = 2'); print('sympy' in sys.modules, flush=True)\n"
        f"threading.Timer(0.3, os._exit, [7]).start(); verdict({SLOW!r})"
    )
    assert (ended.returncode, ended.stdout, ended.stderr) == (7, "False\n", "")


@posix
def test_a_forked_child_leaves_its_parents_worker_alone():
    ended = script(
        "import os\nfrom vfr_fast.solving.maths.workers import _idle\n"
        "verdict('abs(x) = 1'); worker = _idle[-1]\n"
        "if not os.fork(): print(verdict('sqrt(x) = 2').answer, worker in _idle); sys.exit()\n"
        "os.wait(); print(verdict('sqrt(x) = 3').answer, _idle == [worker])"
    )
    assert ended.stdout == "4 False\n9 True\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limits")
def test_a_workers_memory_is_bounded():
    import resource

    assert 0 < resource.prlimit(warm_worker().pid, resource.RLIMIT_AS)[0] <= workers.MAX_MEMORY
