import hashlib
import json
import shutil
import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from full_disk import room_for
from real_model import need_extra

from vfr_fast.errors import ModelError
from vfr_fast.models import cache, load_model, staging
from vfr_fast.models.sources import Source, parse

need_extra()

from huggingface_hub import constants, file_download  # noqa: E402

from vfr_fast.models.pulling.pull import pull  # noqa: E402

TINY = Source("someone/tiny")
WEIGHTS = (".safetensors", ".gguf")
CHUNK, PLENTY = 4096, 1 << 30


class Handler(BaseHTTPRequestHandler):
    """A hub whose every repository holds one folder. Of the weights it sends `hub.allowance`."""

    def do_HEAD(self):
        size = (self.server.folder / Path(self.path).name).stat().st_size
        self.begin(200, size)

    def do_GET(self):
        hub = self.server
        if "/resolve/" not in self.path:
            listing = {
                "id": "",
                "sha": hub.revision,
                "siblings": [*map(entry, hub.folder.iterdir())],
            }
            body = json.dumps(listing).encode()
            self.begin(200, len(body))
            self.wfile.write(body)
            return
        name = Path(self.path).name
        start = int(self.headers.get("Range", "0").removeprefix("bytes=").rstrip("-"))
        start *= hub.obeys_ranges
        body = (hub.folder / name).read_bytes()[start:]
        hub.downloaded.append(name)
        self.begin(206 if start else 200, len(body) if hub.states_lengths else None)
        if name.endswith(WEIGHTS):
            body = body[: max(hub.allowance - hub.sent, 0)]
            hub.sent += len(body)
        self.wfile.write(body)
        if hub.sent == hub.allowance:
            hub.at_the_cut()

    def begin(self, status, length):
        self.send_response(status)
        if length is not None:
            self.send_header("Content-Length", length)
        self.end_headers()

    def log_message(self, *message):
        pass


def entry(path):
    if not path.name.endswith(WEIGHTS):
        return {"rfilename": path.name}
    checksum = hashlib.sha256(path.read_bytes()).hexdigest()
    return {"rfilename": path.name, "lfs": {"sha256": checksum, "size": 0, "pointerSize": 0}}


@pytest.fixture
def hub(checkpoint, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as hub:
        hub.folder, hub.revision, hub.downloaded = checkpoint.folder, "0" * 40, []
        hub.sent, hub.allowance, hub.at_the_cut = 0, PLENTY, lambda: None
        hub.obeys_ranges = hub.states_lengths = True
        url = f"http://127.0.0.1:{hub.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, url)
        for module in (constants, file_download):  # Older releases keep a copy in the second.
            monkeypatch.setattr(module, "HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", CHUNK)
        monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda seconds: None))
        monkeypatch.setenv("VFR_CACHE", str(tmp_path / "cache"))
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.shutdown()


def size_of_weights(hub):
    return sum(path.stat().st_size for path in hub.folder.glob("*.safetensors"))


def cut_short(hub, source, allowance):
    hub.sent, hub.allowance = 0, allowance
    with pytest.raises(ModelError, match="cannot download someone/.*pull again"):
        pull(source)
    hub.sent, hub.allowance = 0, PLENTY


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


@pytest.mark.parametrize("states_lengths", [True, False], ids=["cut", "short"])
def test_a_failed_download_loses_nothing_and_is_resumed(hub, states_lengths):
    earlier = pull(parse("someone/earlier"))
    whole, hub.states_lengths = earlier.read_bytes(), states_lengths
    # The first shard arrives, and a part of the second.
    arrived = size_of_weights(hub) - 3 * CHUNK
    cut_short(hub, parse("someone/another"), arrived)
    assert list(cache.pulled().values()) == [earlier]
    hub.downloaded.clear()
    resumed = pull(parse("someone/another"))
    assert hub.downloaded == ["model-00002-of-00002.safetensors"]
    assert hub.sent <= 4 * CHUNK
    assert resumed.read_bytes().replace(b"another", b"earlier") == whole == earlier.read_bytes()
    assert set(stored()) == {earlier, resumed}


def test_ctrl_c_stops_a_stalled_download_and_keeps_what_came(hub):
    main, stopped = threading.get_ident(), threading.Event()

    def stall():
        while not any(path.stat().st_size for path in cache.folder().rglob("*.safetensors")):
            stopped.wait(0.01)
        signal.pthread_kill(main, signal.SIGINT)
        stopped.wait(60)

    hub.allowance, hub.at_the_cut = 8 * CHUNK, stall
    with pytest.raises(KeyboardInterrupt):
        pull(TINY)
    stopped.set()
    assert not cache.pulled()
    hub.sent, hub.allowance = 0, PLENTY
    pull(TINY)
    assert hub.sent < size_of_weights(hub)


@pytest.mark.parametrize("change", [{"revision": "1" * 40}, {"obeys_ranges": False}])
def test_a_download_that_cannot_go_on_starts_again(hub, change):
    cut_short(hub, TINY, 3 * CHUNK)
    vars(hub).update(change)
    assert [pull(TINY)] == stored()
    assert hub.sent == size_of_weights(hub)


def test_a_part_that_was_damaged_on_disk_never_becomes_a_model(hub):
    cut_short(hub, TINY, 3 * CHUNK)
    (part,) = cache.folder().rglob("*.safetensors")
    part.write_bytes(part.read_bytes()[:-8] + bytes(8))
    with pytest.raises(ModelError, match="corrupt; pull again"):
        pull(TINY)
    assert not cache.pulled()
    assert [pull(TINY)] == stored()


def test_unfinished_pulls_do_not_pile_up_and_can_be_removed(hub):
    cut_short(hub, parse("someone/other"), 3 * CHUNK)
    cut_short(hub, TINY, 3 * CHUNK)
    assert len(list(cache.folder().rglob("*.safetensors"))) == 1
    with pytest.raises(ModelError, match="not pulled"):
        cache.remove(parse("someone/other"))
    cache.remove(TINY)
    assert not stored()


def test_pulling_again_replaces_a_truncated_model(hub):
    path = pull(parse("someone/tiny:Q4_0"))
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    assert pull(TINY) == path
    assert path.read_bytes() == whole


def test_running_out_of_room_while_converting(hub):
    largest = max(path.stat().st_size for path in hub.folder.iterdir())
    with pytest.raises(ModelError, match="make room"), room_for(largest):
        pull(parse("someone/tiny:F16"))
    assert not list(cache.folder().rglob("*.gguf"))
    assert [pull(parse("someone/tiny:F16"))] == stored()
    assert hub.sent == size_of_weights(hub)


def test_a_running_pulls_files_are_left_alone(hub):
    with staging.folder_for(cache.folder(), "someone/other", hub.revision) as folder:
        (folder / "half.gguf").write_text("half")
        assert not cache.pulled()
        with pytest.raises(ModelError, match="another"):
            pull(TINY)
        with pytest.raises(ModelError, match="another"):
            cache.remove(parse("someone/other"))
        assert stored() == [folder / "half.gguf"]
