"""Trying llama.cpp, and a model file, in a child process.

llama.cpp aborts on many kinds of damaged file, and a build for another CPU dies of an illegal
instruction. Neither may happen to the caller's process.
"""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from vfr_fast.errors import ModelError

_CHILD = Path(__file__).with_name("probe_child.py")


class Shape(NamedTuple):
    """What a model's need for memory depends on."""

    file_size: int
    file_type: int  # llama.cpp's number for the quantization, or -1.
    trained_context: int
    vocabulary: int
    width: int
    heads: int
    cache_per_token: int


class Findings(NamedTuple):
    system_info: str | None  # What llama.cpp says of its build, if it got as far.
    shape: Shape | None
    illegal_instruction: bool
    complaint: str


def probe(path: Path | None = None) -> Findings:
    """No weights are read."""
    if path:
        try:
            path.open("rb").close()
        except OSError as error:
            raise ModelError(f"cannot read {path}: {error.strerror}") from error
    child = subprocess.run(
        [sys.executable, "-S", "-P", _CHILD, path or "", *map(str, sys.path)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        # Or an abort would start a debugger, and a Mac would set up its GPU.
        env={**os.environ, "GGML_NO_BACKTRACE": "1", "GGML_METAL_DEVICES": "0"},
        start_new_session=True,
        check=False,
    )
    facts = {}
    for line in child.stdout.splitlines():
        if line.startswith("{"):
            facts.update(json.loads(line))
    return Findings(
        system_info=facts.get("system_info"),
        shape=Shape(**facts["shape"]) if "shape" in facts and not child.returncode else None,
        illegal_instruction=child.returncode == -signal.SIGILL,
        complaint=child.stderr.strip().rpartition("\n")[2] or f"status {child.returncode}",
    )
