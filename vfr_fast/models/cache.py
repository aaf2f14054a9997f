"""The folder of pulled models: one finished GGUF file for each."""

import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from vfr_fast.errors import ModelError
from vfr_fast.models.sources import READER, Source


def folder() -> Path:
    """The name carries the version of the layout, OWNER/NAME/VARIANT.gguf."""
    root = os.environ.get("VFR_CACHE") or user_cache_path("vfr-fast")
    return Path(root).expanduser() / "models-v1"


def path_of(source: Source) -> Path:
    return folder() / source.repository / (source.variant.removesuffix(".gguf") + ".gguf")


def pulled() -> dict[Source, Path]:
    root = folder()
    models = {}
    for path in sorted(root.glob("[!.]*/*/**/*.gguf")):
        owner, name, file = path.relative_to(root).as_posix().split("/", 2)
        quantization = re.fullmatch(r"([A-Z0-9_]+)\.gguf", file)
        models[Source(f"{owner}/{name}", quantization[1] if quantization else file)] = path
    return models


def find(source: Source) -> Path | None:
    """The pulled file. A repository with no variant stands for its only pulled one."""
    wanted = path_of(source) if source.variant else None
    matches = {
        known: path
        for known, path in pulled().items()
        if known.repository == source.repository
        and (wanted == path or (wanted is None and known != READER))
    }
    if len(matches) > 1:
        raise ModelError(f"{source} is pulled in several forms; name one: {_names(matches)}")
    return next(iter(matches.values()), None)


def require(source: Source) -> Path:
    path = find(source)
    if path is None:
        raise ModelError(f"the model {source} is not pulled; run `vfr model pull {source}`")
    return path


def source_of(path: Path) -> Source | None:
    """None for a file that is no pulled model."""
    return next((source for source, file in pulled().items() if file == path), None)


def repair_advice(path: Path) -> str:
    """What to do about a corrupt file."""
    if source := source_of(path):
        return f"run `vfr model remove {source}` and `vfr model pull {source}`"
    return "replace the file"


def remove(source: Source) -> None:
    """Deletes the model, and an unfinished pull of its repository."""
    from vfr_fast.models import staging

    path = find(source)
    try:
        if not (staging.discard(folder(), source.repository) or path):
            raise ModelError(f"the model {source} is not pulled; `vfr model list` shows what is")
        if path is None:
            return
        path.unlink()
    except OSError as error:
        raise ModelError(f"cannot remove {error.filename}: {error.strerror}") from error
    with suppress(OSError):  # The first folder that still holds something ends the tidying.
        for parent in path.relative_to(folder()).parents[:-1]:
            (folder() / parent).rmdir()


def _names(models: dict[Source, Path]) -> str:
    return ", ".join(map(str, models))
