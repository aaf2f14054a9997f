import json

import numpy as np
import pytest
from real_model import need_extra

from vfr_fast.errors import ModelError
from vfr_fast.models import load_model

need_extra()

from vfr_fast.models.running.native import StopFlag  # noqa: E402


def reference_logits(checkpoint, tokens):
    """Llama's forward pass in the hub's layout."""
    config, count = checkpoint.config, len(tokens)
    heads, size = config["num_attention_heads"], config["hidden_size"]
    size //= heads
    angles = np.arange(count)[:, None] * config["rope_theta"] ** (-np.arange(0, size, 2) / size)

    def weight(name):
        return checkpoint.weights[f"{name}.weight"]

    def norm(x, name):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + config["rms_norm_eps"]) * weight(name)

    def by_head(x):
        x = x.reshape(count, -1, size).swapaxes(0, 1)
        return x.repeat(heads // len(x), axis=0)

    def rotate(x):
        (low, high), cos, sin = np.split(x, 2, axis=-1), np.cos(angles), np.sin(angles)
        return np.concatenate([low * cos - high * sin, high * cos + low * sin], axis=-1)

    x = weight("model.embed_tokens")[tokens]
    for index in range(config["num_hidden_layers"]):
        layer = f"model.layers.{index}"
        h = norm(x, f"{layer}.input_layernorm")
        q, k, v = (by_head(h @ weight(f"{layer}.self_attn.{p}_proj").T) for p in "qkv")
        attention = np.tril(np.exp(rotate(q) @ rotate(k).swapaxes(1, 2) / np.sqrt(size)))
        mixed = (attention / attention.sum(-1, keepdims=True) @ v).swapaxes(0, 1)
        x = x + mixed.reshape(count, -1) @ weight(f"{layer}.self_attn.o_proj").T
        h = norm(x, f"{layer}.post_attention_layernorm")
        gate, up = (h @ weight(f"{layer}.mlp.{p}_proj").T for p in ("gate", "up"))
        x = x + (gate / (1 + np.exp(-gate)) * up) @ weight(f"{layer}.mlp.down_proj").T
    return norm(x, "model.norm")[-1] @ weight("lm_head").T


@pytest.mark.parametrize(("quantization", "error"), [("F16", 0.01), ("Q8_0", 0.05), ("Q4_0", 0.4)])
def test_logits_equal_a_forward_pass_over_the_source(checkpoint, convert, quantization, error):
    session = load_model(str(convert(quantization))).session
    tokens = np.random.default_rng(1).integers(2, 259, 40).tolist()
    # Each prompt extends, cuts, repeats or forks the one before, to try the reuse of KV state.
    for prompt in (tokens[:20], tokens, tokens[:9], tokens[:9], tokens[:5] + tokens[20:]):
        expected = reference_logits(checkpoint, prompt)
        difference = session.logits_after(prompt, StopFlag()) - expected
        assert np.linalg.norm(difference) < error * np.linalg.norm(expected)


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("config.json", {"model_type": "gpt2"}, "Llama architecture.*gpt2"),
        ("config.json", {"rope_scaling": {"factor": 8}}, "rope_scaling"),
        ("config.json", {"attention_bias": True}, "attention_bias"),
        ("config.json", {"num_hidden_layers": 1}, "not part of Llama"),
        ("config.json", {"vocab_size": 5}, "malformed"),
        ("tokenizer.json", {"normalizer": {"type": "NFC"}}, "tokenizer"),
        ("tokenizer.json", {"pre_tokenizer": {"type": "Metaspace"}}, "tokenizer"),
        ("tokenizer_config.json", {"chat_template": None}, "no chat template"),
    ],
)
def test_other_models_are_refused(checkpoint, convert, file, change, message):
    path = checkpoint.folder / file
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ModelError, match=message):
        convert()


@pytest.mark.parametrize("kept", [0, 4, 100, -10])
def test_truncated_weights_are_refused(checkpoint, convert, kept):
    shard = next(checkpoint.folder.glob("*.safetensors"))
    shard.write_bytes(shard.read_bytes()[:kept])
    with pytest.raises(ModelError, match="malformed"):
        convert()
