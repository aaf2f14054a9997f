"""Words and punctuation marks.

A hyphen between letters separates words and is not a token; quotation marks and the marks of
Markdown emphasis are not tokens either. `'s` is a token of its own, and "isn't" is one word.
"""

import re

_LETTERS = r"[\w\u0300-\u036f]+"
TOKEN = re.compile(
    rf"""{_LETTERS}(?:'(?![sS]\b){_LETTERS})*
    | [^\w\s"'`*-]
    | (?<=\w)'[sS]\b
    | (?<![\w-])-+ | -+(?![\w-]) | --+ | (?<=\d)-(?=\d)""",
    re.VERBOSE,
)

_TYPOGRAPHY = str.maketrans("‘’ʼ“”„‐‑−–\ufeff\u200b", "'''\"\"\"---—  ")


def plain(text: str) -> str:
    """The text with typographic marks in their plain forms. Every offset stays the same."""
    return text if text.isascii() else text.translate(_TYPOGRAPHY)


def words_of(text: str) -> list[str]:
    """The tokens of a text, in lower case."""
    return [token.lower() for token in TOKEN.findall(plain(text))]


class Tokens:
    """The tokens of a stretch of a `plain` text: as `written`, and as lower-case `words`.

    In a text that is not `cased`, because it is all capitals, capitals say nothing about names,
    so `written` is in lower case too.
    """

    __slots__ = ("_end", "_offsets", "_start", "_text", "cased", "words", "written")

    def __init__(self, text: str, start: int, end: int, cased: bool = True) -> None:
        self._text, self._start, self._end, self.cased = text, start, end, cased
        self._offsets: list[tuple[int, int]] | None = None
        self.written: list[str] = TOKEN.findall(text, start, end)
        self.words = list(map(str.lower, self.written))
        if not cased:
            self.written = self.words

    def offsets(self, first: int, stop: int) -> tuple[int, int]:
        """Where the tokens `first` to `stop - 1` start and end in the text."""
        if self._offsets is None:
            self._offsets = [m.span() for m in TOKEN.finditer(self._text, self._start, self._end)]
        return self._offsets[first][0], self._offsets[stop - 1][1]

    def quote(self, first: int, stop: int) -> str:
        """The text of those tokens, on one line."""
        if stop == first + 1 and self.cased:
            return self.written[first]
        start, end = self.offsets(first, stop)
        return " ".join(self._text[start:end].split())
