"""Reading a Llama-layout checkpoint as the hub stores it: JSON files and safetensors."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vfr_fast.errors import ModelError

DESCRIPTION_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
)
_STORED_AS = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}


class Description(NamedTuple):
    """All of a checkpoint but its weights."""

    name: str
    config: dict[str, Any]
    tokenizer: dict[str, Any]
    tokenizer_config: dict[str, Any]
    chat_template: str


class Tensor(NamedTuple):
    name: str
    shape: tuple[int, ...]
    dtype: str
    file: Path
    offset: int

    def blocks(self, rows: int) -> Iterator[NDArray[np.float32]]:
        """The values, a few rows at a time, so that memory does not grow with the model."""
        stored, width = np.dtype(_STORED_AS[self.dtype]), self.shape[-1]
        height = math.prod(self.shape[:-1])
        with self.file.open("rb") as file:
            file.seek(self.offset)
            for start in range(0, height, rows):
                count = min(rows, height - start) * width
                block = np.frombuffer(file.read(count * stored.itemsize), stored, count)
                if self.dtype == "BF16":  # The upper half of a float32; NumPy has no such type.
                    block = (block.astype(np.uint32) << 16).view(np.float32)
                yield block.astype(np.float32, copy=False).reshape(-1, width)


def refusal(name: str, reason: str) -> ModelError:
    return ModelError(f"cannot convert {name}: {reason}; pull a GGUF repository of it instead")


@contextmanager
def refusing_malformed(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise refusal(name, f"it has no {Path(error.filename).name}") from error
    except (LookupError, ValueError, TypeError, AttributeError, ArithmeticError) as error:
        raise refusal(name, f"its files are malformed ({type(error).__name__}: {error})") from error


def read_description(folder: Path, name: str) -> Description:
    """Refuses whatever the converter would get silently wrong."""
    with refusing_malformed(name):
        config = json.loads((folder / "config.json").read_bytes())
        if feature := _unsupported_feature(config):
            raise refusal(name, f"only the plain Llama architecture converts, and it has {feature}")
        tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
        if not _is_smollm_tokenizer(tokenizer):
            raise refusal(name, "only SmolLM's kind of tokenizer converts")
        tokenizer_config = json.loads((folder / "tokenizer_config.json").read_bytes())
        template = tokenizer_config.get("chat_template")
        if (template_file := folder / "chat_template.jinja").exists():
            template = template_file.read_text(encoding="utf-8")
        if not isinstance(template, str):
            raise ModelError(f"{name} has no chat template; choose an instruction-tuned model")
        return Description(name, config, tokenizer, tokenizer_config, template)


def read_tensors(file: Path) -> list[Tensor]:
    with file.open("rb") as stream:
        header_size = int.from_bytes(stream.read(8), "little")
        if header_size > file.stat().st_size:
            raise ValueError(f"{file.name} is not a safetensors file")
        header = json.loads(stream.read(header_size))
    header.pop("__metadata__", None)
    start = 8 + header_size
    return [
        Tensor(name, tuple(entry["shape"]), entry["dtype"], file, start + entry["data_offsets"][0])
        for name, entry in header.items()
    ]


def _unsupported_feature(config: dict[str, Any]) -> str | None:
    if config.get("model_type") != "llama":
        return f"the type {config.get('model_type')!r}"
    if config.get("hidden_act", "silu") != "silu":
        return f"the activation {config['hidden_act']!r}"
    if config.get("rope_parameters", {}).get("rope_type", "default") != "default":
        return "rope_scaling"
    options = "rope_scaling rope_interleaved attention_bias mlp_bias quantization_config".split()  # noqa: SIM905
    return next((option for option in options if config.get(option)), None)


def _is_smollm_tokenizer(tokenizer: dict[str, Any]) -> bool:
    """llama.cpp knows pre-tokenizers by name only, so anything else would split text wrongly."""
    match tokenizer:
        case {
            "normalizer": None,
            "pre_tokenizer": {
                "pretokenizers": [
                    {"type": "Digits", "individual_digits": True},
                    {"type": "ByteLevel", "add_prefix_space": False, "use_regex": True},
                ]
            },
            "post_processor": None | {"type": "ByteLevel"},
            "model": {"type": "BPE"} as model,
        }:
            return not model.get("ignore_merges")
    return False
