"""Input far past each limit, in a process whose memory and CPU time are capped."""

import json
import subprocess
import sys

import pytest

# The cap is set from what the imports took, which differs between machines.
CAPPED = """
import io, json, resource, sys
import numpy as np
from click.testing import CliRunner
import vfr_fast as vfr
from vfr_fast import limits

# Endless input then reaches them in less time.
limits.MAX_PROGRAM_CHARACTERS, limits.MAX_FILE_CHARACTERS = 7_000_000, 1_000_000
from vfr_fast.cli import main

class Endless(io.RawIOBase):
    def __init__(self, text): self.once = io.BytesIO(text.encode())
    def readable(self): return True
    def readinto(self, buffer):
        return self.once.readinto(buffer) or self.once.seek(0) or self.once.readinto(buffer)

def cap(megabytes):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), resource.RLIM_INFINITY))

def command(arguments, text, endless):
    stdin = io.BufferedReader(Endless(text)) if endless else text
    result = CliRunner().invoke(main, arguments, stdin, catch_exceptions=False)
    return result.output

def raised(call):
    try:
        call()
    except vfr.LimitError as error:
        return str(error)

vfr.count("entities(a, b).")
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
cap(150)
said = {name: command(*case) for name, case in json.load(sys.stdin).items()}
pairs = np.broadcast_to([0, 1], (10**11, 2))
said["entities"] = raised(lambda: vfr.Program.from_arrays(10**12))
said["rows"] = raised(lambda: vfr.Program.from_arrays(2, before=pairs))
cap(30)
said["memory"] = vfr.solve("entities(a, b)." + "before(a, b)." * 500_000).to_json()
print(json.dumps(said))
"""

ASK, SOLVE = ["ask", "--reader", "rules"], ["solve", "-"]
EXAMPLE = json.dumps({"text": "a" * 60_000, "category": "word"}) + "\n"
FACTS = "".join(f"d(c{number}). " for number in range(300))
JOIN = "p(A, B, C, D, E) :- d(A), d(B), d(C), d(D), d(E). ?- follows(q(c1))."

# Arguments, standard input, whether that repeats for ever, and what the refusal says.
COMMANDS = {
    "endless problem": (ASK, "y\n" * 999, True, "longer than 200,000 "),
    "endless program": (SOLVE, "y\n" * 99_999, True, "longer than 7,000,000"),
    "endless examples": (["learn", "-", "-o", "r.json"], EXAMPLE, True, "longer than 1,000,000"),
    "endless router": (["ask", "--router", "/dev/zero", "1"], "", False, "larger than 16,000,000"),
    "deep program": (SOLVE, '{"a":' * 100_000, False, "nested"),
    "faults": (SOLVE, '{"constraints": [' + '{"args": [[], []]},' * 50_000 + "1]}", False, "[0]"),
    "deep record": (["batch", "-"], "[" * 100_000, False, "nested"),
    "deep sum": (ASK, "(" * 500 + "1 + 1" + ")" * 500, False, "nested"),
    "power": (ASK, "9^9^9^9", False, "100,000 digits"),
    "factorial": (ASK, "What is 1000000000!?", False, "100,000 digits"),
    "exponent": (ASK, "1e999999999 + 1", False, "100,000 digits"),
    "degree": (ASK, "Solve x^999999999 = 2", False, "degree"),
    "join": ([*SOLVE, "--timeout", "0.2"], FACTS + JOIN, False, "Limit: "),
    "samples": ([*SOLVE, "--sample", "9" * 30], "entities(a, b).", False, "memory limit"),
    "count": ([*SOLVE, "--count"], '{"arrays": {"size": 1000001}}', False, "1,000,000 entities"),
}
CALLS = {"entities": "10,000,000 entities", "rows": "100,000,000 rows", "memory": "no more memory"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_each_is_refused_by_its_limit(tmp_path):
    cases = json.dumps({name: case[:3] for name, case in COMMANDS.items()})
    process = subprocess.run(
        [sys.executable, "-c", CAPPED], input=cases, capture_output=True, text=True, cwd=tmp_path
    )
    assert process.returncode == 0, process.stderr
    said = json.loads(process.stdout)
    for name, words in ({name: case[3] for name, case in COMMANDS.items()} | CALLS).items():
        assert words in said[name], (name, said[name])
