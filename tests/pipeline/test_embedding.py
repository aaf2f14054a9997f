"""An engine that threads share, and that lives long."""

import gc
import json
import os
import subprocess
import sys

from fresh_problems import KINDS

import vfr_fast as vfr

# The others are slow to start. SymPy's workers have tests of their own under threads.
QUICK = [kind for kind in KINDS if kind not in ("nonlinear", "loose order", "unknown word")]

ALL_AT_ONCE = """
import json, sys, threading, vfr_fast
from concurrent.futures import ThreadPoolExecutor
texts, engine = json.load(sys.stdin), vfr_fast.Engine(reader="rules")
start = threading.Barrier(len(texts))
def ask(text):
    start.wait()
    return engine.ask(text)
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(len(texts)) as pool:
    shared = [result for result in pool.map(ask, texts) for _ in range(2)]
    json.dump(list(pool.map(vfr_fast.Result.to_dict, shared)), sys.stdout)
"""


def test_threads_on_a_cold_engine_get_the_results_of_one_thread():
    texts = [KINDS[kind][1](n) for n, kind in enumerate(QUICK * 2)]
    command = [sys.executable, "-P", "-c", ALL_AT_ONCE]
    printed = subprocess.check_output(command, input=json.dumps(texts), text=True, timeout=300)
    alone = [json.loads(vfr.ask(text).to_json()) for text in texts for _ in range(2)]
    assert [each["status"] for each in alone[::2]] == [KINDS[kind][0] for kind in QUICK * 2]
    assert [each | {"usage": 0} for each in json.loads(printed)] == [
        each | {"usage": 0} for each in alone
    ]


def blocks_in_use():
    """Apart from the caches that have a limit, which fill for thousands of calls."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("vfr_fast.") else ():
            if hasattr(value, "cache_info") and value.cache_info().maxsize:
                value.cache_clear()
    sys._clear_type_cache()
    gc.collect()
    return sys.getallocatedblocks()


def blocks_gained(rounds):
    engine = vfr.Engine(reader="rules")

    def ask_of_every_kind(numbers):
        for n in numbers:
            for kind in QUICK:
                engine.ask(KINDS[kind][1](n)).to_json()
        return blocks_in_use()

    before = ask_of_every_kind(range(rounds))
    return ask_of_every_kind(range(rounds, 2 * rounds)) - before


def test_nothing_is_kept_of_a_problem():
    # In a process of its own, since other tests leave threads that allocate.
    script = f"import runpy; print(runpy.run_path({__file__!r})['blocks_gained'](15))"
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, timeout=300)
    assert int(printed) < 15
