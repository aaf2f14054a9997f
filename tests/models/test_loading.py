import subprocess
import sys

import pytest
from real_model import need_extra

from vfr_fast.errors import InvalidError, ModelError
from vfr_fast.models import load_model
from vfr_fast.models.planning.settings import Settings


def test_importing_loads_nothing_heavy():
    code = "import sys, vfr_fast.models, vfr_fast.models.grammar; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "llama_cpp", "jinja2", "gguf", "huggingface_hub"} & set(loaded)


def test_a_missing_extra_says_what_to_run(monkeypatch):
    monkeypatch.setitem(sys.modules, "llama_cpp", None)
    with pytest.raises(ModelError, match="make llm"):
        load_model("smollm2-135m")


@pytest.mark.parametrize(
    ("ref", "message"),
    [
        ("SmolLM2-135M", "run `vfr model pull smollm2-135m`"),
        ("someone/model:q4_0", "run `vfr model pull someone/model:Q4_0`"),
        ("smolm2-135m", "did you mean 'smollm2-135m'"),
        ("", "unknown model"),
        ("two\nlines", "unknown model"),
        ("someone/model:../../other.gguf", "unknown model"),
        ("models/absent.gguf", "no model file"),
    ],
)
def test_a_missing_model_gets_one_line(tmp_path, monkeypatch, ref, message):
    need_extra()
    monkeypatch.setenv("VFR_CACHE", str(tmp_path))
    with pytest.raises(ModelError, match=message) as raised:
        load_model(ref)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("value", ["0", "many", "-1", "100000"])
def test_a_bad_thread_count_is_refused(monkeypatch, value):
    monkeypatch.setenv("VFR_THREADS", value)
    with pytest.raises(InvalidError, match="VFR_THREADS"):
        Settings.from_environment()
