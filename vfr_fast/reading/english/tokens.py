"""Words and punctuation marks.

A hyphen between letters separates words and is not a token; nor are quotation marks, the marks of
Markdown emphasis and the dot of a title. `'s` is a token of its own, and "isn't" is one word.
"""

import re

TITLES = (
    "dr", "mr", "mrs", "ms", "mx", "prof", "st", "mt", "capt", "sgt", "rev", "lt", "cpl", "maj",
    "fr", "adm",
)  # fmt: skip

_NOT_AFTER_TITLE = "".join(rf"(?<!\b{title}\.)" for title in TITLES)
_LETTERS = r"[\w\u0300-\u036f]++"
TOKEN = re.compile(
    rf"""{_LETTERS}(?:'(?![sS]\b){_LETTERS})*
    | [^\w\s"'`*.-]
    | \.(?i:{_NOT_AFTER_TITLE})
    | (?<=\w)'[sS]\b
    | (?<![\w-])-+ | -+(?![\w\r\n-]) | --+ | (?<=\d)-(?=\d)""",
    re.VERBOSE,
)

_BROKEN_AT_HYPHEN = re.compile(r"(?<=\w-)[\r\n]\s*")
_ORDINARY = re.compile(r"[A-Za-z0-9 ,:]*+(?:(?<=[A-Za-z])-[A-Za-z][A-Za-z0-9 ,:]*+)*+")
# Searching this many characters for a phrase is quicker than locating every token.
_SHORT = 1_000

_TYPOGRAPHY = str.maketrans("‘’ʼ“”„‐‑−–\ufeff\u200b\u00a0", "'''\"\"\"---—   ")


def plain(text: str) -> str:
    """The text with typographic marks in their plain forms. Every offset stays the same."""
    return text if text.isascii() else text.translate(_TYPOGRAPHY)


def words_of(text: str) -> list[str]:
    """The tokens of a text, in lower case."""
    return " ".join(_tokens(plain(text))).lower().split()


def _tokens(text: str) -> list[str]:
    # Most sentences are ordinary, and splitting is much faster than matching each token.
    if _ORDINARY.fullmatch(text):
        return text.replace("-", " ").replace(",", " , ").replace(":", " : ").split()
    return TOKEN.findall(text)


class Tokens:
    """The tokens of a stretch of a `plain` text: as `written`, and as lower-case `words`.

    In a text that is not `cased`, because it is all capitals, capitals say nothing about names,
    so `written` is in lower case too.
    """

    __slots__ = ("_end", "_offsets", "_start", "_text", "cased", "words", "written")

    def __init__(self, text: str, start: int, end: int, cased: bool = True) -> None:
        self._text, self._start, self._end, self.cased = text, start, end, cased
        self._offsets: list[tuple[int, int]] | None = None
        written = _tokens(text[start:end])
        self.words = " ".join(written).lower().split()
        self.written = written if cased else self.words

    def offsets(self, first: int, stop: int) -> tuple[int, int]:
        """Where the tokens `first` to `stop - 1` start and end in the text."""
        if self._offsets is None:
            self._offsets = [m.span() for m in TOKEN.finditer(self._text[self._start : self._end])]
        return self._start + self._offsets[first][0], self._start + self._offsets[stop - 1][1]

    def gap(self, at: int) -> str:
        """What was left out just before that token: spaces, a hyphen, quotation marks."""
        start = self.offsets(at - 1, at)[1] if at else self._start
        if at == len(self.words):  # A closing quotation mark lies past the end.
            return self._text[start : self._end + 2]
        return self._text[start : self.offsets(at, at + 1)[0]]

    def quote(self, first: int, stop: int) -> str:
        """The text of those tokens, on one line."""
        if self.cased:
            spaced = " ".join(self.written[first:stop])
            nearby = min(self._end, self._start + _SHORT)
            if stop == first + 1 or self._text.find(spaced, self._start, nearby) >= 0:
                return spaced
        start, end = self.offsets(first, stop)
        return " ".join(_BROKEN_AT_HYPHEN.sub("", self._text[start:end]).split())
