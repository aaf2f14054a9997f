"""Reads program text one token at a time, and says what is wrong with a stray character."""

import json
import re
import unicodedata

from vfr_fast.errors import InvalidError
from vfr_fast.program.spelling import WORD

# Token kinds. A punctuation mark is its own kind.
BARE, QUOTED, NEGATIVE, END = "bare", "quoted", "negative", "end"

# The : or ? before a word processor's dash is passed over, so that the dash gets the blame.
_TOKEN = re.compile(
    rf"""(?:[\s\ufeff]++|%[^\n]*+|[:?](?=[–—−‑]))*+
    (?: (?P<bare>{WORD})
      | (?P<negative>-[0-9]++(?!\w))
      | (?P<mark>:-|\?-|\\\+|[(),.:-])
      | (?P<quoted>"(?:[^"\\\n]++|\\.)*+" | [“”„](?:[^"“”\\\n]++|\\.)*+["“”])
      | (?P<end>\Z)
      | (?P<stray>.) )""",
    re.VERBOSE,
)
_NON_BREAKING_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ")

TITLE_HINT = "if this line is a title or a note, start it with %"
CSV_HINT = "if a spreadsheet added these quotes or commas, save the file as plain text"
_BULLETS = "•◦▪\uf0a7\uf0b7"
_STRAY_HINTS = {
    '"“”„': "close the quotes on the same line",
    "'‘’`": "put the whole name in double quotes",
    "#/": "a comment starts with %",
    "–—−‑": "type a plain hyphen, or put the whole name in double quotes",
    ";": "end a statement with a full stop, and separate arguments with commas",
    "?": "a question starts with ?-",
    "<>=": "write an order as before(a, b)",
    _BULLETS: "remove the bullets",
    "[]{}": "use round brackets",
    "\0\ufffd": "save the file as UTF-8",
}


class Scanner:
    """`kind`, `text`, `start` and `end` describe the token that is to be read next."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.kind = self.text = ""
        self.start = self.end = self.previous_end = 0

    def seek(self, offset: int) -> None:
        self.end = offset
        self.advance()

    def advance(self) -> None:
        self.previous_end = self.end
        found = _TOKEN.match(self.source, self.end)
        assert found is not None and found.lastgroup is not None
        kind = found.lastgroup
        self.start, self.end = found.span(kind)
        self.text = found[kind]
        self.kind = self.text if kind == "mark" else kind
        if kind == "stray":
            raise self._stray()

    def accept(self, kind: str) -> bool:
        if self.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str, hint: str | None = None) -> None:
        if not self.accept(kind):
            raise self.unexpected(repr(kind), hint)

    def keyword(self) -> str:
        """The token as a keyword, whose letter case does not matter; empty if it is quoted."""
        return self.text.lower() if self.kind == BARE else ""

    def name(self, wanted: str = "a name") -> str:
        """Reads a word, a number or a quoted string as a name."""
        if self.kind not in (BARE, QUOTED, NEGATIVE):
            raise self.unexpected(wanted)
        name = self._unquoted() if self.kind == QUOTED else self.text
        self.advance()
        return name

    def error(self, offset: int, message: str, hint: str | None = None) -> InvalidError:
        return InvalidError.at(self.source, offset, message, hint)

    def unexpected(self, wanted: str, hint: str | None = None) -> InvalidError:
        if self.kind == END:
            return self.error(self.previous_end, f"expected {wanted}, but the text ends", hint)
        return self.error(self.start, f"expected {wanted}, not {self.text[:40]!r}", hint)

    def looks_like_prose(self, offset: int) -> bool:
        """Whether the line at `offset` has none of the punctuation of a statement."""
        before = self.source[self.source.rfind("\n", 0, offset) + 1 : offset]
        line = before + self.source[offset : offset + 200].partition("\n")[0]
        return re.search(r'\w\(|:-|\?-|^[^(]*\)|["“”],', line) is None

    def _unquoted(self) -> str:
        name = self.text[1:-1].translate(_NON_BREAKING_SPACES)
        if "\\" not in name:
            return name
        try:
            unescaped: str = json.loads(f'"{name}"', strict=False)
            unescaped.encode()  # Half of a surrogate pair could never be printed.
        except ValueError:
            hint = r"write \\ for a backslash and \" for a quote"
            raise self.error(self.start, "this name has an invalid escape", hint) from None
        return unescaped

    def _stray(self) -> InvalidError:
        char = self.text
        hint = next((hint for chars, hint in _STRAY_HINTS.items() if char in chars), None)
        if char not in "#/?<>=\0\ufffd" + _BULLETS and self.looks_like_prose(self.start):
            hint = TITLE_HINT
        label = "" if char.isascii() else f" ({unicodedata.name(char, 'unnamed').lower()})"
        message = f"unexpected character {char!r}{label}"
        return self.error(self.start, message, hint or "put the whole name in double quotes")
