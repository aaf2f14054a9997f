import json
from types import SimpleNamespace

import numpy as np
import pytest

WIDTH, HEADS, KV_HEADS, HEAD, HIDDEN, LAYERS, VOCABULARY = 128, 8, 2, 16, 96, 2, 259


@pytest.fixture
def checkpoint(tmp_path):
    """A tiny random Llama in two bf16 shards, laid out as on the hub."""
    folder = tmp_path / "checkpoint"
    folder.mkdir()
    weights = _weights()
    names = list(weights)
    for index in range(2):
        shard = {name: weights[name] for name in names[index::2]}
        _save_bf16(shard, folder / f"model-0000{index + 1}-of-00002.safetensors")
    for name, content in _descriptions().items():
        (folder / name).write_text(json.dumps(content))
    return SimpleNamespace(folder=folder, weights=weights, config=_descriptions()["config.json"])


def _weights():
    shapes = {
        "model.embed_tokens": (VOCABULARY, WIDTH),
        "model.norm": (WIDTH,),
        "lm_head": (VOCABULARY, WIDTH),
    }
    for layer in range(LAYERS):
        for part, shape in {
            "input_layernorm": (WIDTH,),
            "self_attn.q_proj": (HEADS * HEAD, WIDTH),
            "self_attn.k_proj": (KV_HEADS * HEAD, WIDTH),
            "self_attn.v_proj": (KV_HEADS * HEAD, WIDTH),
            "self_attn.o_proj": (WIDTH, HEADS * HEAD),
            "post_attention_layernorm": (WIDTH,),
            "mlp.gate_proj": (HIDDEN, WIDTH),
            "mlp.up_proj": (HIDDEN, WIDTH),
            "mlp.down_proj": (WIDTH, HIDDEN),
        }.items():
            shapes[f"model.layers.{layer}.{part}"] = shape
    random = np.random.default_rng(0)
    weights = {}
    for name, shape in shapes.items():
        values = random.normal(len(shape) == 1, 0.1, shape).astype(np.float32)
        weights[f"{name}.weight"] = (values.view(np.uint32) & 0xFFFF0000).view(np.float32)
    return weights


def _save_bf16(weights, path):
    header, data = {}, b""
    for name, values in weights.items():
        start = len(data)
        data += (values.view(np.uint32) >> 16).astype("<u2").tobytes()
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": [start, len(data)]}
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + data)


def _descriptions():
    # Byte-level BPE spells the 188 printable bytes as themselves and the rest from U+0100 on.
    codes = [*range(33, 127), *range(161, 173), *range(174, 256), *range(256, 324)]
    texts = ["<s>", "</s>", *map(chr, codes), "ab"]
    return {
        "config.json": {
            "model_type": "llama",
            "vocab_size": VOCABULARY,
            "max_position_embeddings": 256,
            "hidden_size": WIDTH,
            "intermediate_size": HIDDEN,
            "num_hidden_layers": LAYERS,
            "num_attention_heads": HEADS,
            "num_key_value_heads": KV_HEADS,
            "rope_theta": 500,
            "rms_norm_eps": 1e-5,
        },
        "tokenizer.json": {
            "normalizer": None,
            "post_processor": None,
            "pre_tokenizer": {
                "pretokenizers": [
                    {"type": "Digits", "individual_digits": True},
                    {"type": "ByteLevel", "add_prefix_space": False, "use_regex": True},
                ]
            },
            "added_tokens": [{"id": i, "content": texts[i], "special": True} for i in (0, 1)],
            "model": {
                "type": "BPE",
                "vocab": {text: token for token, text in enumerate(texts)},
                "merges": ["a b"],
            },
        },
        "tokenizer_config.json": {
            "bos_token": "<s>",
            "eos_token": "</s>",
            "chat_template": "{% for m in messages %}<s>{{ m.content }}</s>{% endfor %}<s>",
        },
    }


@pytest.fixture
def convert(checkpoint, tmp_path, monkeypatch):
    """Converts the tiny checkpoint and returns the GGUF file."""
    from vfr_fast.models.pulling.checkpoint import read_description
    from vfr_fast.models.pulling.convert import write_gguf

    monkeypatch.setenv("VFR_THREADS", "1")

    def convert(quantization="F16"):
        file = tmp_path / f"tiny-{quantization}.gguf"
        shards = sorted(checkpoint.folder.glob("*.safetensors"))
        write_gguf(read_description(checkpoint.folder, "tiny"), shards, file, quantization)
        return file

    return convert
