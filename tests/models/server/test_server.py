"""The client of an OpenAI-compatible server, against a mock of Ollama's and LM Studio's quirks."""

import json
import pickle
import signal
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import vfr_fast as vfr
from vfr_fast.errors import LimitError, ModelError
from vfr_fast.limits import Deadline
from vfr_fast.models import Message, Token, load_model
from vfr_fast.models.server import transport
from vfr_fast.reading.glossing import notation

KEY = "sk-not-a-real-key"
OPENING = "There are three friends: Ana, Bob and Cy. "
ODD = OPENING + "Ana out-greybeards Bob. Cy is the youngest. Who is the oldest?"


def completion(content, finish="stop", read=1000, steps=None, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish}
    return {
        "choices": [{**choice, "logprobs": steps and {"content": steps}}],
        "usage": {"prompt_tokens": read, "completion_tokens": 2},
    }


def step(token, ranked):
    top = [{"token": text, "logprob": value} for text, value in ranked.items()]
    return {"token": token, "logprob": ranked.get(token, -30.0), "top_logprobs": top}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send({"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        server.keys.append(self.headers["Authorization"])
        if self.path != "/v1/chat/completions":
            self.send({"error": "no such path"}, 404)
        elif server.refused & request.keys():
            self.send({"error": {"message": "unknown field"}}, 400)
        elif request["messages"][-1]["content"] == "Say hello.":
            held = server.holds_grammar and "grammar" in request
            self.send(completion(request["grammar"].split('"')[1] if held else "Hello!"))
        elif server.reply == "hang":
            server.asked.set()
            self.rfile.read()
            server.hung_up.set()
        else:
            self.send(
                server.reply(request) if callable(server.reply) else server.reply, server.status
            )

    def send(self, body, status=200):
        self.send_response(status)
        self.send_header("Location", self.server.url + "/elsewhere")
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("VFR_API_KEY", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.url = f"http://127.0.0.1:{mock.server_port}"
        mock.models, mock.requests, mock.keys = ["tiny"], [], []
        mock.reply, mock.status = completion("Paris"), 200
        mock.holds_grammar, mock.refused = False, set()
        mock.asked, mock.hung_up = threading.Event(), threading.Event()
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


def complete(server, text="Capital of France?", **options):
    messages = [Message("user", text)]
    return load_model(server.url).complete(messages, max_tokens=9, deadline=Deadline(), **options)


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions", "#tiny"])
def test_a_url_needs_no_extra(server, monkeypatch, path):
    monkeypatch.setitem(sys.modules, "llama_cpp", None)
    assert load_model(server.url + path).name == f"{server.url}/v1#tiny"


def test_one_of_several_models_must_be_named(server):
    server.models = ["a", "org/b:4b"]
    with pytest.raises(ModelError, match="#NAME; the server lists a, org/b:4b"):
        load_model(server.url)
    assert vfr.Engine(f"{server.url}#org/b:4b").complete("Capital?") == "Paris"
    assert server.requests[-1]["model"] == "org/b:4b"


@pytest.mark.parametrize(
    "url", ["http://", "http://[", "{}x", "{}/v1?key=" + KEY, "http://me:" + KEY + "@{host}"]
)
def test_a_bad_url_is_refused_and_not_quoted(server, url):
    with pytest.raises(ModelError, match="the model's URL") as raised:
        load_model(url.format(server.url, host=server.url.removeprefix("http://")))
    assert KEY not in str(raised.value)


def test_a_server_that_is_not_running():
    with socket.socket() as idle:
        idle.bind(("127.0.0.1", 0))
        with pytest.raises(ModelError, match="is the server running"):
            load_model(f"http://127.0.0.1:{idle.getsockname()[1]}")


def test_settings_are_explicit(server):
    assert complete(server, temperature=0.7, seed=-1)[:4] == ("Paris", 1000, 2, False)
    sent = server.requests[-1]
    assert (sent["temperature"], sent["seed"], sent["max_tokens"]) == (0.7, 2**31 - 1, 9)


@pytest.mark.parametrize("holds", [False, True])
@pytest.mark.parametrize("refused", [set(), {"logprobs", "reasoning_effort"}, {"grammar"}])
def test_only_what_works_is_sent(server, holds, refused):
    server.holds_grammar, server.refused = holds, refused
    assert complete(server, grammar='root ::= "Paris"').text == "Paris"
    sent = server.requests[-1]
    assert ("grammar" in sent) == (holds and "grammar" not in refused)
    assert ("logprobs" in sent) == ("logprobs" not in refused)


def test_the_probe_is_made_once(server):
    engine = vfr.Engine(server.url)
    assert [engine.complete("Capital?") for _ in range(3)] == ["Paris"] * 3
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    ("reply", "text", "truncated"),
    [
        (completion("", reasoning_content="Paris"), "Paris", False),
        (completion(None, reasoning="Paris"), "Paris", False),
        (completion("Paris", reasoning_content="Hmm"), "Paris", False),
        (completion(None), "", False),
        (completion("\ud800"), "?", False),
        (completion("Par", "length"), "Par", True),
        (completion("x" * 9999), "x" * 288, True),
        ({"choices": [{"message": {"content": "Paris"}}]}, "Paris", False),
    ],
)
def test_replies(server, reply, text, truncated):
    server.reply = reply
    found = complete(server)
    assert (found.text, found.truncated, found.margin, found.tokens) == (text, truncated, 0, ())


@pytest.mark.parametrize(
    ("status", "reply", "error", "message"),
    [
        (200, {"error": "Model unloaded."}, ModelError, "Model unloaded"),
        (200, {"error": "greater than the context length"}, LimitError, "context size"),
        (400, {"error": {"type": "exceed_context_size_error"}}, LimitError, "context size"),
        (200, completion("Paris", read=2), LimitError, "cut the prompt"),
        (200, completion("Paris", read=4096), LimitError, "cut the prompt"),
        (500, {"error": {"message": f"bad\n\x1b {KEY}"}}, ModelError, r"500 and said: bad \*\*\*$"),
        (401, {"error": KEY}, ModelError, "check VFR_API_KEY"),
        (307, b"", ModelError, "not followed"),
        (200, b"<html>", ModelError, "JSON"),
        (200, b"[" * 5000, ModelError, "JSON"),
        (200, b" " * 9001, ModelError, "larger than"),
        (200, {"choices": []}, ModelError, "not a chat completion"),
        (200, completion(7), ModelError, "not a chat completion"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_failures(server, monkeypatch, status, reply, error, message):
    monkeypatch.setenv("VFR_API_KEY", KEY)
    monkeypatch.setattr(transport, "_MOST_BYTES", 9000)
    server.status, server.reply = status, reply
    with pytest.raises(error, match=message) as raised:
        complete(server)
    assert KEY not in str(raised.value)
    assert server.keys == [f"Bearer {KEY}"] * 2


def test_the_key_is_not_kept_or_quoted(server, monkeypatch):
    monkeypatch.setenv("VFR_API_KEY", KEY)
    assert KEY.encode() not in pickle.dumps(load_model(server.url))
    monkeypatch.setenv("VFR_API_KEY", f"{KEY}\nmore")
    with pytest.raises(ModelError, match="^VFR_API_KEY must be one line of ASCII text$"):
        load_model(server.url)


@pytest.mark.parametrize(
    ("ranked", "margin"),
    [
        ({"Paris": -0.5, "Par": -1.0, "Rome": -3.5}, 3.0),
        ({"forbidden": -0.1, "Paris": -2.0, "Rome": -4.0}, 2.0),
        ({"Paris": -0.5, "": -1.0, "Rome": -9.0}, 0.5),
        ({"Paris": -0.5}, 0.0),
        ({"forbidden": -0.1}, 0.0),
        ({"Paris": float("nan"), "Rome": -9.0}, 0.0),
        ({}, 0.0),
    ],
)
def test_the_margin_is_a_lower_bound(server, ranked, margin):
    server.reply = completion("Paris", steps=[step("Paris", ranked)])
    assert complete(server, grammar='root ::= "Paris"').margin == margin


def test_tokens_count_only_if_they_spell_the_reply(server):
    steps = [step("Par", {"Par": -0.5}), step("is", {"is": -0.25})]
    server.reply = completion("Paris", steps=steps)
    assert complete(server).tokens == (Token("Par", -0.5), Token("is", -0.25))
    server.reply = completion("Rome", steps=steps)
    assert complete(server).tokens == ()


def test_control_tokens_are_broken_up_and_mended(server):
    controls = ["<|im_end|>", "<｜User｜>", "</s>", "<start_of_turn>", "[/INST]", "<<SYS>>"]
    text = " ".join(controls) + " a < b, c<d [A]"
    server.reply = lambda request: completion(request["messages"][0]["content"])
    assert complete(server, text).text == text
    sent = server.requests[-1]["messages"][0]["content"]
    assert not any(control in sent for control in controls)
    assert sent.endswith(" a < b, c<d [A]")


@pytest.mark.parametrize(
    ("logprobs", "finish", "answer"),
    [(True, "stop", "Ana"), (False, "stop", None), (True, "length", None)],
)
def test_a_sentence_is_read_only_from_a_whole_and_sure_reply(server, logprobs, finish, answer):
    def reply(request):
        text = "{} older {}".format(*notation.letters_in(request["messages"][-1]["content"]))
        steps = [step(text, {text: -0.1, "none": -9.0})] if logprobs else None
        return completion(text, finish, steps=steps)

    server.reply = reply
    result = vfr.ask(ODD, model=server.url)
    assert (result.status, result.answer) == ("answered" if answer else "unread", answer)


def test_the_deadline_hangs_up(server):
    class OnceAsked(Deadline):
        def remaining(self):
            if server.asked.is_set():
                raise self.error()
            return 0.01

    server.reply = "hang"
    with pytest.raises(LimitError, match="time limit"):
        load_model(server.url).complete([Message("user", "?")], max_tokens=9, deadline=OnceAsked())
    assert server.hung_up.wait(60)


def test_ctrl_c_ends_a_command_that_is_waiting(server):
    server.reply = "hang"
    command = [sys.executable, "-m", "vfr_fast", "ask", "--model", server.url, ODD]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert server.asked.wait(120)
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode in (130, -signal.SIGINT)
