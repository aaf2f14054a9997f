"""The pulled smollm2-135m."""

import os
import signal
import subprocess
import sys
import time

import pytest
from real_model import small_model

from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.models import Message

pytestmark = pytest.mark.model

FRANCE = [Message("user", "What is the capital of France?")]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        # From the `tokenizers` library with the hub's tokenizer.json.
        ("The fir is the 2nd-shortest.", [504, 31071, 314, 260, 216, 34, 268, 29, 15539, 381, 30]),
        (
            "Zoë's 128  boxes\n\n=> 順",
            [74, 95, 26547, 506, 216, 33, 34, 40, 216, 10155, 198, 198, 45, 46, 30866, 250, 224],
        ),
    ],
)
def test_tokens_are_the_hubs(text, tokens):
    assert small_model().session.vocabulary.tokenize(text) == tokens


def test_a_sensible_completion():
    reply = small_model().complete(FRANCE, max_tokens=8, deadline=Deadline())
    assert "Paris" in reply.text


def test_a_reply_does_not_depend_on_the_call_before():
    story = "Ida is taller than Bo, and Bo is taller than Cy, who is shorter than Di. " * 5

    def reply_after(earlier):
        for text in (earlier, story + "Who is tallest?"):
            reply = small_model().complete(
                [Message("user", text)], max_tokens=3, deadline=Deadline()
            )
        return [token.log_probability for token in reply.tokens]

    assert reply_after(story) == pytest.approx(reply_after("Hello."), abs=1e-3)


def test_a_grammar_leaves_the_choice_to_the_model():
    grammar = 'root ::= "The capital of France is " ("Oslo" | "Paris" | "Rome") "."'
    reply = small_model().complete(FRANCE, max_tokens=20, deadline=Deadline(), grammar=grammar)
    assert (reply.text, reply.truncated) == ("The capital of France is Paris.", False)


def test_the_deadline_stops_a_long_prompt_and_the_model_recovers():
    model = small_model()
    before = model.session.decoded
    with pytest.raises(LimitError, match="time limit"):
        model.complete([Message("user", "word " * 4000)], max_tokens=5, deadline=Deadline(0.1))
    assert "Paris" in model.complete(FRANCE, max_tokens=8, deadline=Deadline()).text
    assert model.session.decoded - before < 2000


def test_ctrl_c_ends_the_process_quietly_during_a_prompt():
    small_model()
    code = """
import signal
from vfr_fast.limits import Deadline
from vfr_fast.models import Message, load_model
signal.signal(signal.SIGINT, signal.default_int_handler)
model = load_model("smollm2-135m")
try:
    print("ready", flush=True)
    model.complete([Message("user", "word " * 4000)], max_tokens=50, deadline=Deadline())
except KeyboardInterrupt:
    print("interrupted")
"""
    with subprocess.Popen(
        [sys.executable, "-c", code],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"VFR_THREADS": "1"},
        text=True,
    ) as process:
        assert process.stdout.readline() == "ready\n"
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=5) == 0
        assert process.stdout.read() == "interrupted\n"
