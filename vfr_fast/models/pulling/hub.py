"""Downloading a hub repository's files, each from where an earlier attempt stopped."""

import errno
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import HfApi, constants, get_hf_file_metadata, hf_hub_url
from huggingface_hub.file_download import http_get
from huggingface_hub.utils import build_hf_headers

from vfr_fast.errors import ModelError


class Repository:
    """The newest revision of a repository."""

    def __init__(self, name: str) -> None:
        self.name = name
        with self._explaining_failures():
            info = HfApi().model_info(name, timeout=30, files_metadata=True)
        self.revision: str = info.sha
        self._checksums = {f.rfilename: f.lfs and f.lfs.sha256 for f in info.siblings or ()}
        self.files: list[str] = list(self._checksums)

    def download(self, file: str, folder: Path) -> Path:
        """What `folder` holds of the file must be of this revision."""
        path = folder / file.replace("/", "--")
        # `hf_hub_download` deletes what it has when it fails, and most models are one large file.
        with path.open("ab") as output, self._explaining_failures():
            url = hf_hub_url(self.name, file, revision=self.revision)
            size = get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT).size
            if size is None or output.tell() > size:
                output.truncate(output.seek(0))
            if output.tell() != size:
                http_get(
                    url,
                    output,
                    resume_size=output.tell(),
                    headers=build_hf_headers(),
                    expected_size=size,
                    displayed_filename=file,
                )
        if (checksum := self._checksums[file]) and checksum != _sha256(path):
            path.unlink()
            raise ModelError(f"{file} of {self.name} arrived corrupt; pull again")
        return path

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
                detail = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
                reason = f"{detail}; check the connection and pull again, which resumes"
            raise ModelError(f"cannot download {self.name}: {reason}") from error


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
