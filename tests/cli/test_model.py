import sys

import pytest
from click.testing import CliRunner

from vfr_fast.cli.model import model
from vfr_fast.errors import ModelError
from vfr_fast.models import cache, sources


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("VFR_CACHE", str(tmp_path))


def run(*arguments):
    return CliRunner().invoke(model, arguments, catch_exceptions=False).stdout


def sizes():
    return {row.split()[0]: " ".join(row.split()[1:3]) for row in run("list").splitlines()[1:]}


def put(ref):
    path = cache.path_of(sources.parse(ref))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(2_000_000))


@pytest.mark.parametrize("ref", ["smollm2-135m", "a/b:Q4_0", "a/b:folder/b-q8_0.gguf"])
def test_what_list_names_remove_deletes(ref, monkeypatch):
    monkeypatch.setitem(sys.modules, "llama_cpp", None)
    put(ref)
    assert sizes() == dict.fromkeys(sources.ALIASES, "not pulled") | {ref: "2 MB"}
    run("remove", ref)
    assert not list(cache.folder().iterdir())
    with pytest.raises(ModelError, match="not pulled"):
        run("remove", ref)


def test_a_bare_repository_must_be_unambiguous():
    put("a/b:Q4_0")
    put("a/b:Q8_0")
    with pytest.raises(ModelError, match="a/b:Q4_0, a/b:Q8_0"):
        run("remove", "a/b")
    run("remove", "a/b:q4_0")
    assert sizes()["a/b:Q8_0"] == "2 MB"
    run("remove", "a/b")
    assert not cache.pulled()


def test_remove_leaves_a_users_own_file(tmp_path):
    file = tmp_path / "mine.gguf"
    file.touch()
    with pytest.raises(ModelError, match="is a path"):
        run("remove", str(file))
    assert file.exists()


def test_pull_without_the_extra_says_what_to_run(monkeypatch):
    monkeypatch.setitem(sys.modules, "llama_cpp", None)
    with pytest.raises(ModelError, match="make llm"):
        run("pull", "smollm2-135m")
