"""From a reference to a running model. Nothing is downloaded."""

import os
from importlib.util import find_spec
from pathlib import Path

from vfr_fast.errors import ModelError
from vfr_fast.models.protocol import LanguageModel

_EXTRA_MODULES = ("llama_cpp", "jinja2", "gguf", "huggingface_hub", "tqdm")


def require_extra() -> None:
    if not all(find_spec(module) for module in _EXTRA_MODULES):
        raise ModelError(
            'models need the llm extra; run `make llm` in the checkout, or `pip install ".[llm]"`'
        )


def load_model(ref: str) -> LanguageModel:
    """The model named by a GGUF path, a pulled hub repository or alias, or a server's URL."""
    from vfr_fast.models import sources

    if sources.is_url(ref):
        from vfr_fast.models.server import ServerModel

        return ServerModel(ref)
    from vfr_fast.models.planning.plan import Plan

    require_extra()
    path, name = locate(ref)
    settings = Plan.examine(path).settings(name)
    try:
        from vfr_fast.models.running.llama import LlamaModel
    except (ImportError, OSError, RuntimeError) as error:
        raise ModelError(f"llama.cpp does not load ({error}); reinstall the llm extra") from error
    return LlamaModel(path, name, settings)


def locate(ref: str) -> tuple[Path, str]:
    """A local model's file, and its name in results."""
    from vfr_fast.models import cache, sources

    if not sources.is_path(ref):
        return cache.require(sources.parse(ref)), ref
    path = Path(ref).expanduser()
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        raise ModelError(f"there is no model file at {ref!r}")
    return path, path.name
