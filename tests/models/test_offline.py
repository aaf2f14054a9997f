import os
import subprocess
import sys

import pytest
from real_model import small_model

pytestmark = pytest.mark.model

WITH_A_WATCH_ON_SOCKETS = """
import os, sys
def refuse(event, arguments):
    if event.startswith(("socket.connect", "socket.send", "socket.getaddr", "socket.gethostby")):
        print(event, arguments, file=sys.stderr, flush=True)
        os._exit(1)  # An exception might be caught.
sys.addaudithook(refuse)

import vfr_fast as vfr
from vfr_fast.cli import main
text = "There are two runners: Ana and Bo. Bo wibbled Ana. Who finished first?"
usage = vfr.ask(text).usage
assert usage.model == "reader" and usage.model_calls, usage
assert vfr.Engine("smollm2-135m", max_tokens=2).complete("Say hello.")
for arguments in (["list"], ["pull", "reader"]):
    main(["model", *arguments], standalone_mode=False)
"""


def test_a_pulled_model_needs_no_network():
    small_model("reader")
    small_model("smollm2-135m")
    printed = subprocess.check_output(
        [sys.executable, "-P", "-c", WITH_A_WATCH_ON_SOCKETS],
        env={**os.environ, "VFR_THREADS": "1"},
        text=True,
        timeout=600,
    )
    assert printed.endswith("READER_1.gguf\n")
