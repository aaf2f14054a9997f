"""Bringing a model from the hub into the cache."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from vfr_fast.errors import ModelError
from vfr_fast.models import cache, staging
from vfr_fast.models.planning.machine import this_machine
from vfr_fast.models.planning.settings import preferred_quantizations
from vfr_fast.models.pulling import convert
from vfr_fast.models.pulling.adapter import READER_ADAPTER
from vfr_fast.models.pulling.checkpoint import DESCRIPTION_FILES, read_description
from vfr_fast.models.pulling.hub import Repository
from vfr_fast.models.running.native import check_file
from vfr_fast.models.sources import READER, READER_TEMPLATE, Source

_WEIGHTS = re.compile(r"model(-\d+-of-\d+)?\.safetensors")


def pull(source: Source) -> Path:
    """The cached file of `source`, which appears whole or not at all. A corrupt one is replaced."""
    if path := cache.find(source):
        source = cache.source_of(path) or source
        with suppress(ModelError):
            check_file(path, str(source))
            return path
    repository = Repository(source.repository)
    try:
        with staging.folder_for(cache.folder(), repository.name, repository.revision) as folder:
            if source != READER and any(name.endswith(".gguf") for name in repository.files):
                variant, file = _download_gguf(repository, source, folder)
            else:
                variant, file = _convert_weights(repository, source, folder)
            with _discarding_if_refused(folder):
                check_file(file, str(source))
            path = cache.path_of(source._replace(variant=variant))
            with file.open("rb") as finished:
                os.fsync(finished.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            return file.replace(path)
    except OSError as error:
        raise ModelError(
            f"cannot store {source} in {cache.folder()}: {error.strerror or error}; make room "
            "there and pull again, or set VFR_CACHE to another folder; "
            f"`vfr model remove {source}` deletes what was downloaded"
        ) from error


@contextmanager
def _discarding_if_refused(folder: Path) -> Iterator[None]:
    """The next pull must not go on from files that are of no use."""
    try:
        yield
    except ModelError:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _download_gguf(repository: Repository, source: Source, folder: Path) -> tuple[str, Path]:
    files = [
        name
        for name in repository.files
        if name.endswith(".gguf") and not re.search(r"mmproj|-\d+-of-\d+\.gguf$", name)
    ]
    for variant in [source.variant] if source.variant else preferred_quantizations(this_machine()):
        if matches := _matching(files, variant):
            return variant, repository.download(min(matches, key=len), folder)
    if not files:
        raise ModelError(f"{source.repository} has no model in a single GGUF file")
    raise ModelError(
        f"{source.repository} has no {source.variant or 'usual quantization'}; "
        f"after a colon, name one of {', '.join(files)}"
    )


def _matching(files: Sequence[str], variant: str) -> list[str]:
    ending = re.compile(rf"(^|[-._/]){re.escape(variant)}\.gguf$", re.IGNORECASE)
    return [name for name in files if name == variant or ending.search(name)]


def _convert_weights(repository: Repository, source: Source, folder: Path) -> tuple[str, Path]:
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
            repository.download(name, folder)
    # A model that cannot be converted is refused before its gigabytes are fetched.
    with _discarding_if_refused(folder):
        description = read_description(folder, source.repository)
    weights = [repository.download(name, folder) for name in shards]
    variant, adapter = quantization, None
    if source == READER:
        description = description._replace(chat_template=READER_TEMPLATE)
        variant, adapter = source.variant, READER_ADAPTER
    file = folder / "converted.gguf"
    try:
        with _discarding_if_refused(folder):
            convert.write_gguf(description, weights, file, quantization, adapter)
    except BaseException:
        file.unlink(missing_ok=True)  # It cannot be resumed, so it would only take up room.
        raise
    return variant, file
