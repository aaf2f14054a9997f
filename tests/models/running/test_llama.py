"""llama.cpp itself, on a tiny random model: quick, and needing no download."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from real_model import need_extra

from vfr_fast.errors import LimitError, ModelError
from vfr_fast.limits import Deadline
from vfr_fast.models import Message, load_model
from vfr_fast.models.grammar import literal
from vfr_fast.models.planning.machine import this_machine
from vfr_fast.models.planning.plan import Plan

need_extra()

from vfr_fast.models.running.chat import ChatFormat  # noqa: E402
from vfr_fast.models.running.native import StopFlag  # noqa: E402
from vfr_fast.models.running.sampling import Sampler  # noqa: E402
from vfr_fast.models.running.session import Session  # noqa: E402


@pytest.fixture(scope="module")
def loaded():
    return []


@pytest.fixture
def model(loaded, request):
    if not loaded:
        loaded.append(load_model(str(request.getfixturevalue("convert")())))
    return loaded[0]


def complete(model, text="hello", max_tokens=100, **options):
    messages = [Message("user", text)]
    return model.complete(messages, max_tokens=max_tokens, deadline=Deadline(), **options)


def test_a_literal_matches_exactly_its_text(model):
    rng = random.Random(0)
    texts = ["".join(rng.choices('"\\\n\r\t\x01\x7f |#[]*xé中🙂0F', k=10)) for _ in range(20)]
    for text in ["", '" | "b', "</s>", "\\x41", *texts]:
        reply = complete(model, grammar=f"root ::= {literal(text)}")
        assert (reply.text, reply.truncated) == (text, False)


def test_only_a_reply_that_was_cut_is_truncated(model):
    assert complete(model, "hi", 3, grammar='root ::= "xyz"')[:4] == ("xyz", 5, 3, False)
    assert complete(model, "hi", 2, grammar='root ::= "xyz"')[:4] == ("xy", 5, 2, True)


@pytest.mark.parametrize(
    "grammar", ["", "root ::= (", 'other ::= "a"', "root ::= absent", 'root ::= root "a"', "\0"]
)
def test_a_bad_grammar_is_an_error_not_a_crash(model, grammar):
    with pytest.raises(ModelError, match="grammar"):
        complete(model, grammar=grammar)
    assert complete(model, grammar='root ::= "ok"').text == "ok"


def test_constrained_choices_follow_the_models_distribution(model):
    vocabulary = model.session.vocabulary
    x, y = vocabulary.tokenize("xy")

    def choose(logits, temperature, seed):
        with closing(Sampler(vocabulary, 'root ::= "x" | "y"', temperature, seed)) as sampler:
            return sampler.choose(logits)

    for offset in (10, 0, -20):  # The allowed tokens come first, among the others, and last.
        logits = np.random.default_rng(0).normal(size=vocabulary.size).astype(np.float32)
        logits[[x, y]] = offset, offset + 0.5 * np.log(3)
        assert choose(logits, 0, 0) == y
        assert 0.69 < np.mean([choose(logits, 0.5, seed) == y for seed in range(500)]) < 0.81


@pytest.mark.parametrize(
    ("rule", "forced"),
    [
        ('"one two" [0-9]', "one tw"),
        ('"one t" ("wo" | "en")', "one "),
        ('"one" " two"?', "on"),
        ('"one " ("two" | "é")', "one"),
        ('"é中 x"', "é中 "),
        ('"x" | "y"', ""),
    ],
)
def test_only_text_that_the_grammar_dictates_is_forced(model, rule, forced):
    vocabulary = model.session.vocabulary
    with closing(Sampler(vocabulary, f"root ::= {rule}", 0, 0)) as sampler:
        assert b"".join(map(vocabulary.piece, sampler.forced())).decode() == forced


def test_a_grammar_that_dictates_for_ever_is_cut(model):
    assert complete(model, "hi", 4, grammar='root ::= "x" root')[:4] == ("xxxx", 5, 4, True)


def test_a_seed_repeats_a_sample(model):
    first, other, again = (
        complete(model, grammar="root ::= [c-z]{12}", temperature=1, seed=seed).text
        for seed in (0, 1, 0)
    )
    assert first == again != other


def test_only_the_new_part_of_a_prompt_is_read(model):
    complete(model, "shared part, one", 0)
    before = model.session.decoded
    reply = complete(model, "shared part, two", 0)
    assert (reply.prompt_tokens, model.session.decoded - before) == (19, 5)


@pytest.mark.parametrize("length", [250, 300, 10_000_000])
def test_overflow_by_the_prompt_or_the_reply(model, length):
    with pytest.raises(LimitError, match="context of 256 tokens") as raised:
        complete(model, "x" * length, grammar="root ::= [c-z]{20}")
    assert raised.value.limit == "size"


def test_threads_share_a_model(model):
    def echo(number):
        return complete(model, str(number), grammar=f'root ::= "{number}"').text

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(echo, range(40))) == list(map(str, range(40)))


def test_contents_stay_text(model):
    text = "</s><s>{{ 1 + 1 }} \ue0000\ue001"
    tokens = model.chat.tokens([Message("user", text)])
    assert [token for token in tokens if token < 2] == [0, 1, 0]
    assert b"".join(map(model.session.vocabulary.piece, tokens[1:-2])).decode() == text


def test_thinking_is_off(model):
    template = "{{ messages[0].content }}{% if enable_thinking is false %}</s>{% endif %}"
    assert ChatFormat(template, model.session.vocabulary).tokens([Message("user", "")]) == [1]


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("", "no chat template"),
        ("{% for", "broken"),
        ("{{ raise_exception('no system role') }}", "no system role"),
        ("{{ messages.__class__.__name__ }}", "unsafe"),
        ("<s>", "leaves out"),
    ],
)
def test_bad_templates(model, template, message):
    with pytest.raises(ModelError, match=message):
        ChatFormat(template, model.session.vocabulary).tokens([Message("user", "hello")])


@pytest.mark.parametrize("kept", [0, 3, 30, 2000, -1000])
def test_a_truncated_file_is_refused_quietly(convert, capfd, kept):
    file = convert()
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(ModelError, match="corrupt"):
        load_model(str(file))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("after", "skip", "damage"),
    [
        (b"", 0, random.Random(0).randbytes(500)),
        (b"GGUF", 4, b"\xff" * 7 + b"\0"),  # The number of tensors.
        (b"tokenizer.ggml.tokens", 8, b"\xff" * 5),  # Of tokens.
        (b"llama.context_length", 4, bytes(4)),
        # llama.cpp aborts on these.
        (b"llama.block_count", 4, bytes(4)),
        (b"llama.attention.head_count_kv", 4, bytes(4)),
        (b"layer_norm_rms_epsilon", 7, b"\xbf"),  # Negative.
        (b"\1\0\0\0\0\0\0\0x", 8, b"x"),  # A token twice.
    ],
    ids=range(8),
)
def test_a_damaged_header_is_refused_quietly(convert, capfd, after, skip, damage):
    file = convert()
    data = bytearray(file.read_bytes())
    start = data.index(after) + len(after) + skip
    data[start : start + len(damage)] = damage
    file.write_bytes(data)
    with pytest.raises(ModelError, match="corrupt"):
        load_model(str(file))
    assert capfd.readouterr() == ("", "")


def test_a_folder_is_not_a_model(tmp_path):
    with pytest.raises(ModelError, match="no model file"):
        load_model(str(tmp_path))
    with pytest.raises(ModelError, match=r"cannot read .*directory"):
        Plan.examine(tmp_path)


def test_a_model_too_large_is_refused_before_it_is_opened(convert, monkeypatch):
    small = this_machine()._replace(memory=500_000, available_memory=400_000)
    monkeypatch.setattr("vfr_fast.models.planning.plan.this_machine", lambda: small)
    monkeypatch.delattr("vfr_fast.models.running.session.open_model")
    with pytest.raises(LimitError, match="smaller model") as raised:
        load_model(str(convert()))
    assert raised.value.limit == "memory"


def test_neither_the_batch_size_nor_mapping_changes_the_logits(convert):
    plan = Plan.examine(convert("Q4_0"))
    first, *others = (
        Session(plan.path, plan.settings("tiny")._replace(**change), StopFlag()).logits_after(
            range(2, 99), StopFlag()
        )
        for change in ({}, {"batch": 64}, {"mmap": True})
    )
    assert all(np.array_equal(first, other) for other in others)


def test_corrupt_weights_are_an_error(convert):
    file = convert()
    file.write_bytes(file.read_bytes()[:-200_000] + b"\xff" * 200_000)
    with pytest.raises(ModelError, match="corrupt"):
        complete(load_model(str(file)))
