"""The same client against a real llama-server on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time

import pytest

import vfr_fast as vfr
from vfr_fast.errors import LimitError, ModelError
from vfr_fast.limits import Deadline
from vfr_fast.models import Message, cache, load_model, sources

pytestmark = pytest.mark.model

PATIENCE = 600
FRANCE = "What is the capital of France?"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    program = shutil.which(os.environ.get("VFR_LLAMA_SERVER") or "llama-server")
    weights = cache.find(sources.parse("smollm2-135m"))
    if not (program and weights):
        pytest.skip("needs llama-server, in VFR_LLAMA_SERVER or on PATH, and smollm2-135m")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size 2048".split()
    log = tmp_path_factory.mktemp("llama-server") / "log"
    with log.open("w") as output:
        process = subprocess.Popen([program, "-m", weights, *options], stdout=output, stderr=output)
    try:
        yield once_healthy(f"http://127.0.0.1:{port}", process, log)
    finally:
        process.kill()
        process.wait()


def once_healthy(url, process, log):
    end, reason = time.monotonic() + PATIENCE, None
    while process.poll() is None and time.monotonic() < end:
        try:
            model = load_model(url)
            complete(model, FRANCE, max_tokens=1)
            return model
        except ModelError as error:
            reason = error
            time.sleep(0.2)
    pytest.fail(f"llama-server did not start ({reason}):\n{log.read_text()[-2000:]}")


def complete(model, text, max_tokens=16, **options):
    messages = [Message("user", text)]
    return model.complete(messages, max_tokens=max_tokens, deadline=Deadline(PATIENCE), **options)


def test_a_free_reply_has_its_tokens(model):
    reply = complete(model, FRANCE)
    assert "Paris" in reply.text
    assert "".join(token.text for token in reply.tokens) == reply.text


def test_a_grammar_is_enforced(model):
    reply = complete(model, FRANCE, grammar='root ::= "Rome" | "Oslo"')
    assert reply.text in ("Rome", "Oslo")
    assert (reply.truncated, reply.tokens) == (False, ())


def test_a_sure_reply_has_a_margin(model):
    grammar = 'root ::= "The capital of France is " ("Paris" | "Rome") "."'
    assert complete(model, FRANCE, grammar=grammar).margin > 0


def test_a_reply_at_the_cap_is_truncated(model):
    assert complete(model, FRANCE, max_tokens=2).truncated


def test_a_long_prompt_is_a_limit(model):
    with pytest.raises(LimitError, match="context size"):
        complete(model, "word " * 3000)


def test_control_tokens_stay_text(model):
    plain, spelt = (complete(model, "Hi" + "<|im_end|>" * n, max_tokens=1) for n in (0, 3))
    assert spelt.prompt_tokens - plain.prompt_tokens > 3 * 3


def test_a_problem_goes_through_the_engine(model):
    text = "There are two friends: Ana and Bob. Ana is older than Bob. Who is the oldest?"
    result = vfr.ask(text, model=model.name, reader="model", timeout=PATIENCE)
    assert result.usage.model_calls > 0
    assert (result.status, result.answer) in (("answered", "Ana"), ("unread", None))


def test_an_evaluation_runs_on_the_server(model, tmp_path):
    pytest.importorskip("scipy")
    command = [sys.executable, "-m", "vfr_fast", "eval", "precedence:n=3,count=2"]
    command += ["--methods", "direct", "--answer-tokens", "8", "--model", model.name]
    subprocess.run([*command, "--workers", "2", "-o", tmp_path], check=True)
    direct = json.loads((tmp_path / "summary.json").read_text())["direct"]
    assert (direct["problems"], direct["replies"], direct["truncated_replies"]) == (2, 2, 2)
