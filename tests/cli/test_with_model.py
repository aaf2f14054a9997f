import json
import os

import pytest
from real_model import small_model

pytestmark = pytest.mark.model

# Read before the fixture that hides the pulled models.
ENVIRONMENT = dict(os.environ)


@pytest.fixture(scope="module", autouse=True)
def pulled_model():
    small_model()


def test_llama_cpp_adds_nothing_to_either_stream(spawn):
    flags = ("--reader", "model", "--model", "smollm2-135m", "--json")
    process = spawn("ask", "-f", "race.txt", *flags, env=ENVIRONMENT)
    printed, messages = process.communicate(timeout=600)
    result = json.loads(printed)
    assert messages == b""
    assert result["usage"]["model"] == "smollm2-135m"
    assert result["usage"]["model_calls"] > 0
    assert process.returncode == (0 if result["status"] == "answered" else 1)
    assert result["trust"] != "certified" or result["answer"] == "Cleo"
