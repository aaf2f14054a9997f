import errno
import resource
import shutil
from types import SimpleNamespace

import pytest
from real_model import need_extra

from vfr_fast.errors import ModelError
from vfr_fast.models import cache, load_model
from vfr_fast.models.sources import Source, parse

need_extra()

import huggingface_hub  # noqa: E402
from filelock import FileLock  # noqa: E402

from vfr_fast.models.pull import pull  # noqa: E402

TINY = Source("someone/tiny")


@pytest.fixture
def hub(checkpoint, tmp_path, monkeypatch):
    """A hub whose every repository holds the checkpoint's folder."""
    hub = SimpleNamespace(folder=checkpoint.folder, downloaded=[], failure=None)

    def model_info(name, timeout):
        files = [SimpleNamespace(rfilename=path.name) for path in hub.folder.iterdir()]
        return SimpleNamespace(sha="0" * 40, siblings=files)

    def download(name, file, revision, local_dir):
        hub.downloaded.append(file)
        path = shutil.copy(hub.folder / file, local_dir)
        if hub.failure and file.endswith(".safetensors"):
            raise hub.failure
        return path

    monkeypatch.setenv("VFR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(huggingface_hub, "model_info", model_info)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return hub


def stored():
    return [path for path in cache.folder().rglob("*") if path.is_file() and path.name != ".lock"]


def test_a_pull_leaves_one_file_that_loads_and_is_not_fetched_again(hub):
    path = pull(TINY)
    assert stored() == [path]
    assert list(cache.pulled()) == [Source("someone/tiny", "Q8_0")]
    assert load_model("someone/tiny").name == "someone/tiny"
    hub.downloaded.clear()
    assert pull(parse("someone/tiny:q8_0")) == path
    assert not hub.downloaded


@pytest.mark.parametrize(
    ("ref", "file"),
    [
        ("someone/tiny", "tiny-Q4_0.gguf"),
        ("someone/tiny:f16", "tiny-F16.gguf"),
        ("someone/tiny:tiny-BF16.gguf", "tiny-BF16.gguf"),
    ],
)
def test_a_ready_gguf_file_is_chosen(hub, convert, ref, file):
    ready = convert()
    for name in ("tiny-Q4_0", "tiny-F16", "tiny-BF16", "mmproj-F16", "tiny-Q8_0"):
        shutil.copy(ready, hub.folder / f"{name}.gguf")
    pull(parse(ref))
    assert hub.downloaded == [file]
    assert load_model(ref).name == ref
    with pytest.raises(ModelError, match="no Q2_K.*tiny-Q8_0.gguf"):
        pull(parse("someone/tiny:Q2_K"))


def test_a_corrupt_download_is_not_kept(hub):
    (hub.folder / "tiny-Q4_0.gguf").write_text("<html>Sign in to this network</html>")
    with pytest.raises(ModelError, match="corrupt"):
        pull(TINY)
    assert not stored()


def test_refusals_come_before_the_weights_are_fetched(hub):
    with pytest.raises(ModelError, match="only to Q8_0"):
        pull(parse("someone/tiny:Q2_K"))
    (hub.folder / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(ModelError, match="bert"):
        pull(TINY)
    assert not any(name.endswith(".safetensors") for name in hub.downloaded)


@pytest.mark.parametrize(
    ("failure", "raised", "message"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt, None),
        (ConnectionError("reset\nby peer"), ModelError, "reset; check the connection"),
        (OSError(errno.ENOSPC, "No space left"), ModelError, "No space left.*VFR_CACHE"),
    ],
)
def test_a_failed_download_loses_nothing_and_leaves_nothing(hub, failure, raised, message):
    earlier = pull(parse("someone/tiny:Q4_0"))
    hub.failure = failure
    with pytest.raises(raised, match=message):
        pull(parse("someone/tiny:Q8_0"))
    assert stored() == [earlier]


def test_running_out_of_room_while_converting(hub):
    largest = max(path.stat().st_size for path in hub.folder.iterdir())
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest, before[1]))
    try:
        with pytest.raises(ModelError, match="make room"):
            pull(parse("someone/tiny:F16"))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert sum(name.endswith(".safetensors") for name in hub.downloaded) == 2
    assert not stored()


def test_a_killed_pulls_files_are_cleared_but_a_running_ones_are_not(hub):
    partial = cache.folder() / ".staging" / "sub" / "half.gguf"
    partial.parent.mkdir(parents=True)
    partial.write_text("half")
    assert not cache.pulled()
    with FileLock(cache.folder() / ".lock"), pytest.raises(ModelError, match="another"):
        pull(TINY)
    assert stored() == [partial]
    assert [pull(TINY)] == stored()
