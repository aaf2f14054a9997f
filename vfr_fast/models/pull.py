"""Downloading a model into the cache: the only code here that uses the network."""

import errno
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import huggingface_hub
from filelock import FileLock, Timeout

from vfr_fast.errors import ModelError
from vfr_fast.models import cache, convert
from vfr_fast.models.adapter import READER_ADAPTER
from vfr_fast.models.checkpoint import DESCRIPTION_FILES, read_description
from vfr_fast.models.native import check_file
from vfr_fast.models.sources import READER, READER_TEMPLATE, Source

_PREFERRED_GGUF = ("Q4_K_M", "Q4_0", "Q8_0")
_WEIGHTS = re.compile(r"model(-\d+-of-\d+)?\.safetensors")


def pull(source: Source) -> Path:
    """The cached file of `source`, which appears whole or not at all."""
    if path := cache.find(source):
        return path
    try:
        with _staging_folder() as staging:
            repository = _Repository(source.repository, staging)
            if source != READER and any(name.endswith(".gguf") for name in repository.files):
                variant, file = _download_gguf(repository, source)
            else:
                variant, file = _convert_weights(repository, source)
            check_file(file, str(source))
            path = cache.path_of(source._replace(variant=variant))
            with file.open("rb") as finished:
                os.fsync(finished.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            return file.replace(path)
    except OSError as error:
        raise ModelError(
            f"cannot store {source} in {cache.folder()}: {error.strerror or error}; "
            "make room there, or set VFR_CACHE to another folder"
        ) from error


@contextmanager
def _staging_folder() -> Iterator[Path]:
    """An empty folder on the cache's disk. Under the lock, anything in it is a killed pull's."""
    staging = cache.folder() / ".staging"
    cache.folder().mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(cache.folder() / ".lock").acquire(timeout=0)
    except Timeout:
        raise ModelError("another `vfr model pull` is running; try again when it ends") from None
    with lock:
        shutil.rmtree(staging, ignore_errors=True)
        try:
            staging.mkdir()
            yield staging
        finally:
            shutil.rmtree(staging, ignore_errors=True)


class _Repository:
    """One revision of a hub repository, downloaded file by file into `folder`."""

    def __init__(self, name: str, staging: Path) -> None:
        self.name = name
        self.folder = staging
        with self._explaining_failures():
            info = huggingface_hub.model_info(name, timeout=30)
        self._revision = info.sha
        self.files: list[str] = [file.rfilename for file in info.siblings or ()]

    def download(self, file: str) -> Path:
        with self._explaining_failures():
            path = huggingface_hub.hf_hub_download(
                self.name, file, revision=self._revision, local_dir=self.folder
            )
        return Path(path)

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # The client's errors differ with its HTTP library.
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            status = getattr(getattr(error, "response", None), "status_code", None)
            if status in (401, 403, 404):
                reason = f"the hub answered {status}; check the name, and HF_TOKEN if it is gated"
            else:
                detail = str(error).partition("\n")[0] or type(error).__name__
                reason = f"{detail}; check the connection and pull again"
            raise ModelError(f"cannot download {self.name}: {reason}") from error


def _download_gguf(repository: _Repository, source: Source) -> tuple[str, Path]:
    files = [
        name
        for name in repository.files
        if name.endswith(".gguf") and not re.search(r"mmproj|-\d+-of-\d+\.gguf$", name)
    ]
    for variant in [source.variant] if source.variant else _PREFERRED_GGUF:
        if matches := _matching(files, variant):
            return variant, repository.download(min(matches, key=len))
    if not files:
        raise ModelError(f"{source.repository} has no model in a single GGUF file")
    raise ModelError(
        f"{source.repository} has no {source.variant or 'usual quantization'}; "
        f"after a colon, name one of {', '.join(files)}"
    )


def _matching(files: Sequence[str], variant: str) -> list[str]:
    ending = re.compile(rf"(^|[-._/]){re.escape(variant)}\.gguf$", re.IGNORECASE)
    return [name for name in files if name == variant or ending.search(name)]


def _convert_weights(repository: _Repository, source: Source) -> tuple[str, Path]:
    shards = [name for name in repository.files if _WEIGHTS.fullmatch(name)]
    if not shards:
        raise ModelError(f"{source.repository} has neither GGUF files nor safetensors weights")
    quantization = "Q8_0" if source == READER else source.variant or "Q8_0"
    if quantization not in convert.QUANTIZATIONS:
        raise ModelError(
            f"{source.repository} has no GGUF files, and its weights convert only to "
            f"{', '.join(convert.QUANTIZATIONS)}, not {quantization}"
        )
    for name in DESCRIPTION_FILES:
        if name in repository.files:
            repository.download(name)
    # A model that cannot be converted is refused before its gigabytes are fetched.
    description = read_description(repository.folder, source.repository)
    file = repository.folder / "converted.gguf"
    weights = [repository.download(name) for name in shards]
    if source == READER:
        description = description._replace(chat_template=READER_TEMPLATE)
        convert.write_gguf(description, weights, file, quantization, READER_ADAPTER)
        return source.variant, file
    convert.write_gguf(description, weights, file, quantization)
    return quantization, file
