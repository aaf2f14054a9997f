"""The characters that word processors and Windows put in, and what each stands for."""

import re
import unicodedata
from collections.abc import Iterator
from typing import TypeAlias

from vfr_fast.errors import InvalidError

# The start and end of a stretch of text, and what takes its place.
Edit: TypeAlias = tuple[int, int, str]

# The right-to-left marks that reorder what is shown are not among these, and so stay unread.
INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a\u202c\u202d\u2060"
_SPACES = "\u00a0\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))
RARE_LINE_ENDS = "\v\f\x85\u2028\u2029"
_PLAIN = {
    **dict.fromkeys(INVISIBLE, ""),
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys("\r" + RARE_LINE_ENDS, "\n"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{mark: unicodedata.normalize("NFKC", mark) for mark in "…ﬀﬁﬂﬃﬄﬅﬆ"},
}
_ODD = re.compile(
    # A page break or a byte-order mark that opens a line, DOS's Ctrl-Z, and the CR of CRLF.
    r"(?P<nothing>(?<![^\r\n])[\f\ufeff\x1a]++|\x1a\Z|\r(?=\n))"
    rf"|(?P<accented>[^\W\d_][\u0300-\u036f]{{1,4}})|[{''.join(_PLAIN)}]"
)
# Some PDFs give a minus sign as a soft hyphen. One between two pairs of letters only parts a word.
_HIDDEN_MINUS = re.compile(r"\u00ad(?!(?<=[^\W\d_]{2}.)[^\W\d_]{2})(?= *+[\w(.√])")
_HIDDEN_GAP = re.compile(rf"(?<=\d)[{INVISIBLE}]++(?=\d++[/⁄]\d)")


def require_visible_signs(text: str) -> None:
    """Refuses an invisible character whose removal may change a number or a negation."""
    if text.isascii():
        return
    if found := _HIDDEN_MINUS.search(text):
        message = "an invisible soft hyphen may stand for a minus sign"
    elif found := _HIDDEN_GAP.search(text):
        message = "an invisible character may part a whole number from its fraction"
    else:
        return
    raise InvalidError.at(text, found.start(), message, "type this part again")


def plain_characters(text: str) -> str:
    return _ODD.sub(_plain, text) if _may_be_odd(text) else text


def as_it_looks(name: str) -> str:
    """The same for two names that differ only in their typography."""
    return plain_characters(name).replace("’", "'")


def character_edits(text: str) -> Iterator[Edit]:
    if _may_be_odd(text):
        yield from ((*found.span(), _plain(found)) for found in _ODD.finditer(text))


def _may_be_odd(text: str) -> bool:
    return not text.isascii() or "\r" in text or "\v" in text or "\f" in text or "\x1a" in text


def _plain(found: re.Match[str]) -> str:
    if found["accented"]:
        return unicodedata.normalize("NFC", found[0])
    return "" if found["nothing"] else _PLAIN[found[0]]
