"""The real model that tests marked `model` share."""

import os
from functools import cache
from unittest.mock import patch

import pytest

from vfr_fast.errors import ModelError
from vfr_fast.models import load_model
from vfr_fast.models.loading import require_extra

_load_once = cache(load_model)


def small_model(name="smollm2-135m"):
    """A pulled model. Without it a test is skipped, or fails if CI is set."""
    try:
        # llama.cpp's threads wait for each other, so on a busy machine one is the fastest.
        with patch.dict(os.environ, VFR_THREADS="1"):
            return _load_once(name)
    except ModelError as error:
        _unavailable(error)


def need_extra():
    """The same for the llm extra alone. It may be called at the top of a test module."""
    try:
        require_extra()
    except ModelError as error:
        _unavailable(error)


def _unavailable(error):
    if os.environ.get("CI"):
        pytest.fail(str(error), pytrace=False)
    pytest.skip(str(error), allow_module_level=True)
