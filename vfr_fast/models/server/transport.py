"""One HTTP exchange, bounded in time and size.

http.client follows no redirect and uses no proxy, so the key goes to the named host alone.
"""

import json
import os
import re
import socket
import threading
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from vfr_fast.errors import LimitError, ModelError
from vfr_fast.limits import Deadline

_MOST_BYTES = 32 << 20
_LONGEST_WAIT = 0.2
_LONGEST_QUOTE = 300
_OVERFLOW = re.compile(r"context[ _](?:size|length|window)|context overflow", re.IGNORECASE)


class RefusedError(ModelError):
    """The server found fault with the request itself."""


class _Response(NamedTuple):
    status: int
    location: str
    body: bytes


def base_url(url: str) -> str:
    """The root of the API. An error does not quote the URL, which may hold a secret."""
    try:
        parts = urlsplit(url)
        is_valid = parts.hostname and parts.port != 0 and not re.search(r"[\0- \x7f]", parts.netloc)
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ModelError("the model's URL is not valid; write it as http://localhost:8080/v1")
    if "@" in parts.netloc or parts.query:
        raise ModelError("the model's URL must have no password or query; set VFR_API_KEY instead")
    path = quote(parts.path.rstrip("/").removesuffix("/chat/completions"), safe="/%:@")
    return f"{parts.scheme}://{parts.netloc}{path or '/v1'}"


def fetch(url: str, deadline: Deadline, request: dict[str, Any] | None = None) -> dict[str, Any]:
    """The JSON object that a GET gives or, with a `request`, a POST."""
    body = json.dumps(request, ensure_ascii=False).encode(errors="replace") if request else None
    try:
        response = _exchange(url, body, deadline)
    except (OSError, HTTPException, UnicodeError) as error:
        reason = quoted(str(error) or type(error).__name__)
        raise ModelError(f"no reply from {url} ({reason}); is the server running?") from None
    if len(response.body) > _MOST_BYTES:
        raise ModelError(f"the reply from {url} is larger than {_MOST_BYTES >> 20} MB")
    try:
        found = json.loads(response.body)
    except (ValueError, RecursionError):
        found = None
    complaint = found.get("error") if isinstance(found, dict) else None
    if complaint or response.status != 200:
        raise _error(url, response, complaint or response.body.decode(errors="replace"))
    if not isinstance(found, dict):
        raise ModelError(f"{url} did not reply with a JSON object; is it OpenAI-compatible?")
    return found


def quoted(text: str) -> str:
    """A server's words, fit for a message: one short line, without the key."""
    if key := _key():
        text = text.replace(key, "***")
    printable = (each if each.isprintable() else " " for each in text[:_LONGEST_QUOTE])
    return " ".join("".join(printable).split())


def overflow(message: str) -> LimitError:
    return LimitError("size", message, "shorten the problem, or raise the server's context size")


def _error(url: str, response: _Response, complaint: Any) -> Exception:
    words = complaint.get("message", complaint) if isinstance(complaint, dict) else complaint
    said = quoted(str(words))
    message = f"{url} gave HTTP {response.status}" + (f" and said: {said}" if said else "")
    if 300 <= response.status < 400:
        return ModelError(f"{url} redirects to {quoted(response.location)}, which is not followed")
    if response.status in (401, 403):
        # Its words are left out, as some servers quote a part of the key.
        advice = "check" if _key() else "set"
        return ModelError(f"{url} gave HTTP {response.status}; {advice} VFR_API_KEY")
    if response.status == 413 or _OVERFLOW.search(str(complaint)):
        return overflow(message)
    return RefusedError(message) if response.status in (400, 422) else ModelError(message)


def _key() -> str:
    """Read at each use, so that no object holds it."""
    return os.environ.get("VFR_API_KEY", "").strip()


def _headers() -> dict[str, str]:
    headers = {"Content-Type": "application/json", "User-Agent": "vfr-fast"}
    if key := _key():
        if not (key.isascii() and key.isprintable()):
            raise ModelError("VFR_API_KEY must be one line of ASCII text")
        headers["Authorization"] = f"Bearer {key}"
    return headers


def _exchange(url: str, body: bytes | None, deadline: Deadline) -> _Response:
    """A socket's timeout bounds neither a name's lookup nor a reply that trickles in, so another
    thread talks while this one waits. Hanging up tells the server to stop writing."""
    deadline.remaining()
    parts, headers = urlsplit(url), _headers()
    connection = (HTTPSConnection if parts.scheme == "https" else HTTPConnection)(parts.netloc)
    future: Future[_Response] = Future()
    sockets: list[socket.socket] = []
    abandoned = threading.Event()

    def talk() -> None:
        try:
            with closing(connection):
                connection.connect()
                sockets.append(connection.sock)
                if abandoned.is_set():
                    return
                connection.request("POST" if body else "GET", parts.path, body, headers)
                with connection.getresponse() as reply:
                    location = reply.getheader("Location", "")
                    response = _Response(reply.status, location, reply.read(_MOST_BYTES + 1))
            future.set_result(response)
        except Exception as error:  # It is raised again in the caller's thread.
            future.set_exception(error)

    try:
        threading.Thread(target=talk, name="vfr-server", daemon=True).start()
        while not future.done():
            wait([future], min(_LONGEST_WAIT, deadline.remaining()))
        return future.result()
    finally:
        abandoned.set()
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
