"""Writing a checkpoint as quantized GGUF in one pass, with no full-precision copy between."""

import math
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from vfr_fast.models.pulling.adapter import Adapter
from vfr_fast.models.pulling.checkpoint import (
    Description,
    Tensor,
    read_tensors,
    refusal,
    refusing_malformed,
)

QUANTIZATIONS = ("Q8_0", "Q4_0", "F16")
_Type = gguf.GGMLQuantizationType
_HEADS_PER_BLOCK = 4


def write_gguf(
    model: Description,
    shards: Sequence[Path],
    file: Path,
    quantization: str,
    adapter: Path | None = None,
) -> None:
    with refusing_malformed(model.name):
        tensors = _by_gguf_name(model, shards)
        types = {name: _type_of(name, tensor, quantization) for name, tensor in tensors.items()}
        with closing(gguf.GGUFWriter(file, "llama")) as writer:
            writer.add_name(model.name)
            writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantization}"])
            writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
            _add_architecture(writer, model.config)
            _add_tokenizer(writer, model)
            for name, tensor in tensors.items():
                size = math.prod(gguf.quant_shape_to_byte_shape(tensor.shape, types[name]))
                writer.add_tensor_info(name, tensor.shape, np.float32, size, types[name])
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_ti_data_to_file()
        _append_weights(file, tensors, types, _head_size(model.config), Adapter(adapter))


def _append_weights(
    file: Path, tensors: dict[str, Tensor], types: dict[str, Any], head_size: int, adapter: Adapter
) -> None:
    """GGUFWriter takes only whole tensors, and the largest would fill a small machine."""
    total = sum(math.prod(tensor.shape) for tensor in tensors.values())
    bar = tqdm(desc="converting", total=total, unit=" weights", unit_scale=True, disable=None)
    with bar, file.open("ab") as output:
        for name, tensor in tensors.items():
            output.write(bytes(-output.tell() % gguf.GGUF_DEFAULT_ALIGNMENT))
            for block in adapter.blocks(tensor, _HEADS_PER_BLOCK * head_size):
                if name.endswith(("attn_q.weight", "attn_k.weight")):
                    block = _interleave_halves(block, head_size)
                output.write(gguf.quantize(block, types[name]).tobytes())
                bar.update(block.size)
        output.write(bytes(-output.tell() % gguf.GGUF_DEFAULT_ALIGNMENT))


def _interleave_halves(rows: NDArray[np.float32], head_size: int) -> NDArray[np.float32]:
    """The hub's rotary embedding pairs a head's two halves; llama.cpp's pairs neighbours."""
    return rows.reshape(-1, 2, head_size // 2, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)


def _by_gguf_name(model: Description, shards: Sequence[Path]) -> dict[str, Tensor]:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, model.config["num_hidden_layers"])
    tensors = {}
    for shard in shards:
        for tensor in read_tensors(shard):
            name = names.get_name(tensor.name, try_suffixes=(".weight",))
            if name is None:
                raise refusal(model.name, f"its tensor {tensor.name} is not part of Llama")
            tensors[name] = tensor
    return tensors


def _type_of(name: str, tensor: Tensor, quantization: str) -> Any:
    if len(tensor.shape) == 1:
        return _Type.F32
    if tensor.shape[-1] % gguf.GGML_QUANT_SIZES[_Type[quantization]][0]:
        return _Type.F16
    if quantization == "Q4_0" and name in ("token_embd.weight", "output.weight"):
        return _Type.Q8_0  # Errors here go straight into the logits.
    return _Type[quantization]


def _head_size(config: dict[str, Any]) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def _add_architecture(writer: Any, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config.get("num_key_value_heads") or config["num_attention_heads"])
    writer.add_key_length(_head_size(config))
    writer.add_value_length(_head_size(config))
    writer.add_rope_dimension_count(_head_size(config))
    writer.add_rope_freq_base(config.get("rope_parameters", config).get("rope_theta", 10_000))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_tokenizer(writer: Any, model: Description) -> None:
    size = model.config["vocab_size"]
    texts = [f"[PAD{token}]" for token in range(size)]
    kinds = [gguf.TokenType.UNUSED] * size
    for text, token in model.tokenizer["model"]["vocab"].items():
        texts[token], kinds[token] = text, gguf.TokenType.NORMAL
    for added in model.tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        texts[added["id"]], kinds[added["id"]] = added["content"], kind
    merges = model.tokenizer["model"]["merges"]

    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(texts)
    writer.add_token_types(kinds)
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    for role, add in (("bos", writer.add_bos_token_id), ("eos", writer.add_eos_token_id)):
        if named := model.tokenizer_config.get(f"{role}_token"):
            add(texts.index(named if isinstance(named, str) else named["content"]))
    writer.add_add_bos_token(False)
    writer.add_chat_template(model.chat_template)
