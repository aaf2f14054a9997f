"""Checks on the text of users' files."""

from vfr_fast.errors import InvalidError, LimitError


def require_utf8(text: str, what: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        message = f"{what} is not UTF-8 text"
        raise InvalidError.at(text, error.start, message, "save it as UTF-8") from None
    return text


def too_long(what: str, limit: int) -> LimitError:
    return LimitError("size", f"{what} is longer than {limit:,} characters", "shorten or split it")
