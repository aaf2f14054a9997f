"""Titles, bullets, numbering and options: the parts of a page that are not the problem."""

import re
from typing import NamedTuple

from vfr_fast.inputs.titles import title_end
from vfr_fast.program.terms import Span
from vfr_fast.reading.maths.lexicon import ASKING, NUMBER_WORDS, PHRASES, VOCABULARY

_LINE = r"(?:^|(?<=[\r\ufeff]))[ \t]*+"
_HEADING = re.compile(
    r"\b(?:question|problem|exercise|task|equation|eqn?\.?|q|homework|worksheet|quiz|chapter"
    r"|lesson|part|no\.)[ ]?#?\d{1,3}[a-z]?(?:\.\d{1,2})?(?=[:)]|\.\s|[ \t]*[\r\n])[:).]?",
    re.IGNORECASE,
)
_MARKER = re.compile(
    _LINE + r"(?:(?:#?\d{1,2}[.)]|[a-z]\))(?=[ \t]++(?![-+*/×÷^=x] (?![^=\n]{0,200}=)))"
    r"|[•◦▪]|\#++(?= )|>(?= ))",
    re.MULTILINE,
)
_BULLET = re.compile(_LINE + r"([-*–])[ \t]", re.MULTILINE)
_BULLET_OR_MINUS = "a dash at the start of a line may be a bullet or a minus"
_WORD = re.compile(r"\s*+([A-Za-z]+)")
_REQUESTS = ASKING | {"add", "subtract", "multiply", "divide", "increase", "decrease", "round"}
_BOLD = re.compile(r"(?<![\w)])(?<![\w)] )\*\*(?=[\w(])([^*\n]{1,200})(?<=\S)\*\*(?![\w(])")
_QUOTED = re.compile(r"(?<!\S)['‘]([^\n‘]{1,200}?)['’](?![^\s.,?!])")
_LABEL = re.compile(
    r"(?<![-+*/^=×÷] )(?:\.{2,9} ?|(?<!\S))\(?(\d|i{1,3})\)(?=[\s,.;:]|$)(?! [+*/^=×÷])"
)
_OPTION = re.compile(
    r"(?<![^\s,;])(?:\(([A-Ha-h])\)|\[([A-H])\]|([A-Ha-h])\)|([A-H]):"
    r"|([A-Ha-h])\.(?= +(?:\w ?= ?)?[-−$\d(]|(?i: none)))[ \t]+"
)
_TITLE = re.compile(r"\s*+((?:[^\W\d_]{2,20}(?:['’]s)?[ ]?){1,6}+):?[ \t]*[\r\n]")
_LINE_END = re.compile(r"[\r\n]|$")


class Listed(NamedTuple):
    """An option: `span` has its label, and its value starts at `value_at`."""

    label: str
    span: Span
    value_at: int


class Layout(NamedTuple):
    """`text` is the source with all but the problem blanked, so offsets hold."""

    text: str
    options: tuple[Listed, ...]
    numbered: bool


def lay_out(text: str, algebra: bool, doubts: list[str]) -> Layout:
    text = text.replace("\u00a0", " ").replace("\u202f", " ")
    text = _blanked(text, [Span(0, title_end(text))])
    options = _options(text)
    if options:
        text = _blanked(text, [Span(options[0].span.start, options[-1].span.end)])
    text = _QUOTED.sub(r" \1 ", _BOLD.sub(r"  \1  ", text))
    text, headings = _HEADING.subn(lambda match: ";".ljust(len(match[0])), text)
    labels = _labels(text) if algebra else []
    text = _blanked(text, labels, ";")
    text, markers = _MARKER.subn(lambda match: ";".ljust(len(match[0])), text)
    text = _without_title(_without_bullets(text, algebra, doubts), doubts)
    return Layout(text, options, headings + markers + len(labels) > 1)


def _blanked(text: str, spans: list[Span], mark: str = "") -> str:
    pieces: list[str] = []
    at = 0
    for start, end in spans:
        pieces += text[at:start], mark.ljust(end - start)
        at = end
    return "".join(pieces) + text[at:]


def _options(text: str) -> tuple[Listed, ...]:
    run: list[re.Match[str]] = []
    for match in _OPTION.finditer(text):
        letter = match[match.lastindex or 0]
        if letter in "Aa":
            run = [match]
        elif run and match[0].strip() == run[0][0].strip().translate(
            {65: 65 + len(run), 97: 97 + len(run)}
        ):
            run.append(match)
    if len(run) < 2 or not any(character.isalnum() for character in text[: run[0].start()]):
        return ()
    last = _LINE_END.search(text, run[-1].end())
    ends = [match.start() for match in run[1:]] + [last.start() if last else len(text)]
    options = tuple(
        Listed(match[match.lastindex or 0].upper(), Span(match.start(), end), match.end())
        for match, end in zip(run, ends, strict=True)
    )
    # "Solve: a) x + y = 3 b) x - y = 1" letters its equations.
    lettered = "=" not in text[: run[0].start()] and "=" in text[run[0].end() : ends[0]]
    return () if lettered and not any(map(str.isdecimal, text[: run[0].start()])) else options


def _labels(text: str) -> list[Span]:
    """(1), (2), ... before or after equations."""
    matches = list(_LABEL.finditer(text))
    counts = [int(match[1]) if match[1].isdecimal() else len(match[1]) for match in matches]
    if len(counts) < 2 or counts != list(range(1, len(counts) + 1)):
        return []
    if any(
        "=" not in text[one.end() : other.start()]
        for one, other in zip(matches, matches[1:], strict=False)
    ):
        return []
    spans = [Span(*match.span()) for match in matches]
    rest = _blanked(text, spans)
    return spans if rest.count("(") == rest.count(")") else []


def _without_bullets(text: str, algebra: bool, doubts: list[str]) -> str:
    bullets = list(_BULLET.finditer(text))
    if bullets and not text[: bullets[0].start()].strip() and len(bullets) == 1:
        return _without_opening_bullet(text, bullets[0], doubts)
    if not bullets:
        return text
    if not algebra:
        if bullets[0][1] != "*" and not any(map(str.isdecimal, text[: bullets[0].start()])):
            doubts.append(_BULLET_OR_MINUS)
        return text
    if any(bullet[1] != "*" for bullet in bullets):
        if "\n" in text.strip():
            doubts.append(_BULLET_OR_MINUS)
        if len(bullets) < max(2, text.count("=")):
            return text
    elif len(bullets) < text.count("="):
        return text
    return _blanked(text, [Span(*bullet.span()) for bullet in bullets], ";")


def _without_opening_bullet(text: str, bullet: re.Match[str], doubts: list[str]) -> str:
    """Before a request a dash is a bullet. Before a number it is more likely a minus."""
    word = _WORD.match(text, bullet.end())
    if bullet[1] == "*" or (word and PHRASES.get((word[1].lower(),)) in _REQUESTS):
        return _blanked(text, [Span(*bullet.span())])
    doubts.append(_BULLET_OR_MINUS)
    return text


def _without_title(text: str, doubts: list[str]) -> str:
    """A title of known words is read as any framing is. One of other words might matter."""
    if not (match := _TITLE.match(text, int(text.startswith("\ufeff")))):
        return text
    words = match[1].lower().split()
    keys = {PHRASES.get((word,), "#" if word in NUMBER_WORDS else "") for word in words}
    if "" not in keys or not keys <= {"", "noun", "filler", "and", "for", "of", "the"}:
        return text
    if all(word in VOCABULARY for word in words):
        return text
    doubts.append(f"“{match[1].strip()}” was set aside as a title")
    return _blanked(text, [Span(*match.span(1))])
