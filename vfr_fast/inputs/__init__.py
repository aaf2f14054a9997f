"""Users' text and files: tidying them, and refusing what is not text."""

from vfr_fast.errors import InvalidError, LimitError

_DOCUMENTS = {
    "PK\x03\x04": "a word processor's or spreadsheet's own file, such as .docx or .xlsx",
    "{\\rtf": "rich text (.rtf)",
    "%PDF-": "a PDF",
}


def require_plain_text(text: str, what: str, remedy: str = "save it as UTF-8 text") -> None:
    """Refuses a document, and UTF-16, whose NULs would otherwise pass for UTF-8."""
    for signature, kind in _DOCUMENTS.items():
        if text.startswith(signature):
            raise InvalidError(f"{what} is {kind}", suggestion=remedy)
    if "\0" in text:
        raise InvalidError(f"{what} is not UTF-8 text", suggestion=remedy)


def require_utf8(text: str, what: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        message = f"{what} is not UTF-8 text"
        raise InvalidError.at(text, error.start, message, "save it as UTF-8") from None
    return text


def too_long(what: str, limit: int) -> LimitError:
    return LimitError("size", f"{what} is longer than {limit:,} characters", "shorten or split it")
