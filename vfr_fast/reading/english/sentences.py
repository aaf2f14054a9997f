"""Splits a text into sentences, bullet points and lettered options."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from vfr_fast.limits import in_time
from vfr_fast.program.terms import Span
from vfr_fast.reading.english.tokens import TITLES, Tokens, plain

_LINE = re.compile(r"\S[^\r\n]*")
_BULLET = re.compile(
    r"""(?:[-*•·+>—◦▪‣→] | \(?\d{1,3}[.)] | \([ivx]{1,4}\) | \#\d{1,3}:
    | (?:clue|rule|fact|hint)[ ]?\d{1,3}[.:)])\s+""",
    re.I | re.VERBOSE,
)
_NUMBERED = re.compile(
    r"(?:\(?\d{1,2}\)|\d{1,2}\.|\([ivx]{1,4}\)|(?:clue|rule|fact|hint) ?\d{1,2}[.:)])\s+", re.I
)
_LABEL = re.compile(r"(?<!\S)(?:[(\[]([A-Za-z])[)\]]|([A-Za-z])\))[ \t]*")
_END_OF_LABEL = re.compile(r"[)\]]")
_LABEL_OF_LINE = re.compile(r"([A-Za-z])[.:][ \t]+")
_STOP = re.compile(r"[.!?][\"')*]*+\s+")
_ABBREVIATION = re.compile(rf"\b(?:{'|'.join(TITLES)}|vs|e\.g|i\.e)\Z", re.I)
# These end a sentence only if what follows could begin one.
_SHORT_FORM = re.compile(r"(?:\b(?i:jr|sr|[ap]\.m|etc|inc|ltd|co|rd|ave)|[A-Z][a-z]{1,4} [A-Z])\Z")
_BEFORE_A_NUMBER = re.compile(r"\b(?:no|vol|op|ch|pt|apt|fig)\Z", re.I)
_OPENER = r"(?!(?:Wh(?:o|at|ich|ere|en)|How|The|There|Is|Was|Did|If|It|List|No|Only)\b)"
_INITIALS = re.compile(rf"\b[A-Z]\. ?[A-Z]\. {_OPENER}[A-Z][a-z]")
_INITIAL = re.compile(rf"(?<!\S)[A-Z]\. {_OPENER}[A-Z][a-z]")
_OPENING_INITIAL = re.compile(rf"(?:\A|[a-z]\. )[A-Z]\. {_OPENER}[A-Z][a-z]+[ ,]")
_CHOICES = re.compile(r"(?:options|choices|(?:possible )?answers|answer choices)\Z", re.I)
_ASKS_WHICH = re.compile(r"\bwhich\b.*\b(?:true|false|correct|possible|impossible)\b", re.I)
_CLOSERS = ".!?\"'*:,; \t"

# A shorter line was ended by its writer, not by wrapping.
_WRAPPED_WIDTH = 30
# A line this long was wrapped even if the next begins with a capital.
_FULL_WIDTH = 50
_MOST_OPTIONS = 9
_LONGEST_HEADING = 200
_UNFINISHED = (",", " the", " and", " or", " of", " than")


@dataclass(slots=True)
class Passage:
    """One sentence. Its span takes in any bullet or label, and the closing punctuation, which
    its tokens leave out. `label` is an option's letter, in upper case."""

    span: Span
    tokens: Tokens
    closing: str
    bullet: str = ""
    label: str = ""


def split_sentences(text: str) -> list[Passage]:
    """Every sentence of the text, in order. An option is one passage, whatever it holds."""
    text = plain(text)
    cased = not text.isupper()
    labels = _labels(text)
    passages = []
    start = 0
    for index, (label, label_start, body) in enumerate(labels):
        if text[start:label_start].strip():
            passages += _prose(text, start, label_start, cased)
        limit = labels[index + 1][1] if index + 1 < len(labels) else len(text)
        line = _LINE.match(text, label_start, limit)
        start = line.end() if line else body
        passages.append(_passage(text, label_start, body, start, cased, "", label))
    passages += _prose(text, start, len(text), cased)
    if not labels and passages and passages[-1].bullet:
        _label_last_bullets(text, passages)
    return passages


def _label_last_bullets(text: str, passages: list[Passage]) -> None:
    """Bullets that end a text are options if "Options:" or "Which is true?" leads to them."""
    first = len(passages)
    while first and passages[first - 1].bullet:
        first -= 1
    if first < 2 or not 2 <= len(passages) - first <= _MOST_OPTIONS:
        return
    heading = text[slice(*passages[first - 1].span)].rstrip(_CLOSERS)[-_LONGEST_HEADING:]
    are_short = all(len(passage.tokens.words) <= 2 for passage in passages[first:])
    asks = "?" in passages[first - 1].closing and are_short
    if asks or _CHOICES.match(heading) or _ASKS_WHICH.search(heading):
        for at, passage in enumerate(passages[first:]):
            number = passage.bullet.strip("().")
            passage.label = str(at + 1) if number.isdecimal() else chr(ord("A") + at)
            passage.bullet = ""


def _labels(text: str) -> list[tuple[str, int, int]]:
    """The letter, start and end of each label in the run A, B, ..., if there is such a run."""
    ends = [end.start() for end in _END_OF_LABEL.finditer(text, 1)]
    matches = [m for at in ends if (m := _LABEL.match(text, at - 2) or _LABEL.match(text, at - 1))]
    matches = matches or [
        match
        for line in _LINE.finditer(text)
        if (match := _LABEL_OF_LINE.match(text, *line.span()))
    ]
    labels: list[tuple[str, int, int]] = []
    for match in matches:
        letter = match[match.lastindex or 0].upper()
        if ord(letter) == ord("A") + len(labels):
            labels.append((letter, match.start(), match.end()))
    return labels if len(labels) > 1 else []


def _prose(text: str, start: int, end: int, cased: bool) -> list[Passage]:
    passages = []
    for first, last in in_time(_unwrapped_lines(text, start, end)):
        marker = _BULLET.match(text, first, last)
        body, bullet = (marker.end(), marker[0].strip()) if marker else (first, "")
        for stop in in_time(_STOP.finditer(text, body, last)):
            if stop.start() < body or _is_abbreviation(text, stop.start()):
                continue
            passages.append(_passage(text, first, body, stop.end(), cased, bullet))
            first = stop.end()
            marker = _NUMBERED.match(text, first, last)
            body, bullet = (marker.end(), marker[0].strip()) if marker else (first, "")
        if first < last:
            passages.append(_passage(text, first, body, last, cased, bullet))
    return passages


def _is_abbreviation(text: str, dot: int) -> bool:
    if text[dot] != "." or (dot > 4 and text[dot - 5 : dot].isalpha()):
        return False
    start, following = max(dot - 7, 0), text[dot + 1 : dot + 4].lstrip("\"' ")[:1]
    if following.isdecimal() and _BEFORE_A_NUMBER.search(text, start, dot):
        return True
    # In a text of lower-case sentences, any of them may begin with a small letter.
    if following.islower() and _SHORT_FORM.search(text, start, dot):
        return text[dot - 1].islower() or not text[0].islower()
    if text[dot - 1].isupper() and any(_INITIALS.match(text, max(dot - k, 0)) for k in (1, 3, 4)):
        return True
    if dot and _INITIAL.match(text, dot - 1) and _has_initials(text):
        return True
    return bool(_ABBREVIATION.search(text, start, dot))


@lru_cache(maxsize=1)
def _has_initials(text: str) -> bool:
    """Where a sentence opens with "J. Smith", a lone capital is an initial and not a name."""
    return bool(_OPENING_INITIAL.search(text))


def _unwrapped_lines(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    first, previous = start, None
    for line in _LINE.finditer(text, start, end):
        if previous is None:
            first = line.start()
        elif not _continues(previous[0], text[previous.end() : line.start()], line[0]):
            yield first, previous.end()
            first = line.start()
        previous = line
    if previous is not None:
        yield first, previous.end()


def _continues(line: str, gap: str, following: str) -> bool:
    """Whether a line break falls inside a sentence of wrapped prose."""
    line = line.rstrip()
    if len(line) < _WRAPPED_WIDTH or (
        line[-1] in ".!?" and not _is_abbreviation(line, len(line) - 1)
    ):
        return False
    # "88. " may be the end of "Route 88", unless a list starts with it or is under way.
    may_be_number = following[0].isdecimal() and following[:2] not in ("1.", "1)")
    if _BULLET.match(following) and (not may_be_number or _BULLET.match(line)):
        return False
    if max(gap.count("\n"), gap.count("\r")) > 1:
        return False
    if line[-1] == ":":
        return "," in following
    if line.lower().endswith(_UNFINISHED):
        return True
    is_full = len(line) >= _FULL_WIDTH
    punctuated = "." in following or ". " in line or (is_full and "," in line and "," in following)
    return punctuated and (is_full or following[0].islower())


def _passage(
    text: str, start: int, body: int, end: int, cased: bool, bullet: str, label: str = ""
) -> Passage:
    content = text[body:end].rstrip()
    end, stop = body + len(content), body + len(content.rstrip(_CLOSERS))
    return Passage(Span(start, end), Tokens(text, body, stop, cased), text[stop:end], bullet, label)
