"""The script that `probe` runs. It prints each finding at once, as it may not live to the next."""

import ctypes
import json
import os
import resource
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

_BYTES_PER_CACHED_NUMBER = 2
_SAMPLE = bytes(range(128)) + "é中🙂".encode()


def main(path: str) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    llama = _bare_binding()
    quiet = llama.llama_log_callback(lambda level, text, data: None)
    llama.llama_log_set(quiet, None)
    print(json.dumps({"system_info": llama.llama_print_system_info().decode()}), flush=True)
    if path and (model := _rehearse_loading(llama, path)):
        metadata = _metadata(llama, model)
        # llama.cpp would abort on such a value only once it computes.
        epsilons = (value for key, value in metadata.items() if key.endswith("_epsilon"))
        if not any(value.startswith(("-", "nan")) for value in epsilons):
            print(json.dumps({"shape": _shape(llama, model, metadata, path)}), flush=True)
    os._exit(0)  # Nothing needs freeing.


def _bare_binding() -> Any:
    """Without the package's __init__, whose imports take several times as long as all the rest."""
    spec = find_spec("llama_cpp")
    assert spec, "llama_cpp is not installed"
    sys.modules["llama_cpp"] = module_from_spec(spec)
    return import_module("llama_cpp.llama_cpp")


def _rehearse_loading(llama: Any, path: str) -> int | None:
    """Builds the vocabulary and the graph, with no memory behind the tensors."""
    llama.llama_backend_init()
    params = llama.llama_model_default_params()
    no_devices = (ctypes.c_void_p * 1)()
    params.devices = ctypes.addressof(no_devices)
    params.n_gpu_layers = 0
    params.no_alloc = True
    params.load_mode = llama.LLAMA_LOAD_MODE_NONE
    model: int | None = llama.llama_model_load_from_file(os.fsencode(path), params)
    if not model:
        return None
    tokens = (llama.llama_token * (4 * len(_SAMPLE)))()
    vocabulary = llama.llama_model_get_vocab(model)
    llama.llama_tokenize(vocabulary, _SAMPLE, len(_SAMPLE), tokens, len(tokens), False, False)
    params = llama.llama_context_default_params()
    params.n_ctx = params.n_batch = params.n_ubatch = 32
    params.offload_kqv = params.op_offload = False
    params.flash_attn_type = llama.LLAMA_FLASH_ATTN_TYPE_DISABLED
    usable = llama.llama_model_n_ctx_train(model) > 0 and llama.llama_init_from_model(model, params)
    return model if usable else None


def _metadata(llama: Any, model: int) -> dict[str, str]:
    metadata = {}
    key, value = ctypes.create_string_buffer(200), ctypes.create_string_buffer(200)
    for index in range(llama.llama_model_meta_count(model)):
        llama.llama_model_meta_key_by_index(model, index, key, len(key))
        llama.llama_model_meta_val_str_by_index(model, index, value, len(value))
        metadata[key.value.decode(errors="replace")] = value.value.decode(errors="replace")
    return metadata


def _shape(llama: Any, model: int, metadata: dict[str, str], path: str) -> dict[str, int]:
    def number(key: str, default: int) -> int:
        return int(text) if (text := metadata.get(key, "")).isdecimal() else default

    width, heads = llama.llama_model_n_embd(model), llama.llama_model_n_head(model)
    attention = metadata["general.architecture"] + ".attention"
    per_head = sum(
        number(f"{attention}.{part}_length", width // max(1, heads)) for part in ("key", "value")
    )
    cached_heads = llama.llama_model_n_layer(model) * llama.llama_model_n_head_kv(model)
    return {
        "file_size": os.path.getsize(path),  # noqa: PTH202
        "file_type": number("general.file_type", -1),
        "trained_context": llama.llama_model_n_ctx_train(model),
        "vocabulary": llama.llama_vocab_n_tokens(llama.llama_model_get_vocab(model)),
        "width": width,
        "heads": heads,
        "cache_per_token": cached_heads * per_head * _BYTES_PER_CACHED_NUMBER,
    }


if __name__ == "__main__":
    sys.path[:] = sys.argv[2:]
    main(sys.argv[1])
