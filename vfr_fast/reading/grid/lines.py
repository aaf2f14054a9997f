"""Splits a puzzle into sentences, keeping each list of values whole and apart from the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from vfr_fast.limits import in_time
from vfr_fast.program.terms import Span
from vfr_fast.reading.english.sentences import Passage, split_sentences
from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.tokens import Token, tokenize

# As in "147 ft. tree" and "E. coli", which only a text with capitals tells from a sentence's end.
_INNER_DOT = re.compile(r"\.(?= +[a-z(])(?! +\(?[a-z]{1,4}\))(?<![\d)]\.)")
_CAPITALISED_SENTENCE = re.compile(r"[.:]\s+[A-Z][a-z]")
_LABELLED = re.compile(r"[^:=,.\r\n]{1,80}[:=](?!\d)|\|")
_LISTING = re.compile(r"[A-Z][^,.]{0,60} (?:are|be|include) [^,.]{1,60},")
_ROMAN_BULLET = re.compile(r"^([ivx]{1,4})\.(?= )", re.MULTILINE)
_INLINE_BULLET = re.compile(r"(?<=[.:;]) (?=\(?\d{1,2}\) [A-Z])")
_BULLETED_OPTION = re.compile(r"^[-*•] (?=\(?[A-H][.)] )", re.MULTILINE)
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_RUNS_ON = re.compile(r"(?:[,:]|\b(?:and|or|the|of|a|an))\Z")
_MARKER = re.compile(
    r"(?:[#>]+ |#\d{1,2} |\[\d{1,2}\] |[ivx]{1,4}[.)] |\d{1,2} ?[-:] (?=\D)"
    r"|(?:\w+ )?(?:q|question|clues?|hints?|facts?|rule|note|task|goal|query)"
    r"(?: ?#?\d{1,3} ?[-:]| ?:)\s*(?=\S))",
    re.I,
)
_LEAD_IN = re.compile(
    r"(?:(?:using|use|based|on|given|from|with|according|to|all|only|of|the|these|this|those|above"
    r"|following|clues?|hints?|facts?|information|constraints|statements|rules|now|so|finally|then"
    r"|please|answer|solve|puzzle|and|here|is|my|your|final|question|task|tell|me)[,:]? ){1,16}"
    r"(?<![a-z] )(?=(?:who|whose|what|which|where|(?:in|at|on) (?:which|what)|determine|find"
    r"|identify|work out|figure out)\b)",
    re.I,
)


@dataclass(slots=True)
class Line:
    """A sentence. `body` leaves out any bullet, and `label` is an option's letter."""

    span: Span
    body: Span
    tokens: list[Token]
    bullet: str = ""
    label: str = ""
    asks: bool = False

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]


def split_lines(text: str) -> list[Line]:
    """`text` has plain quotation marks."""
    masked = _INLINE_BULLET.sub("\n", text)
    masked = _INNER_DOT.sub("_", masked) if _CAPITALISED_SENTENCE.search(text) else masked
    masked = _BULLETED_OPTION.sub("  ", masked)
    masked = _ROMAN_BULLET.sub(r"\1)", masked)
    is_lower = text.islower()
    lines = []
    for passage in in_time(split_sentences(masked)):
        bullet = passage.bullet
        for start, end in _pieces(text, passage, is_lower):
            body = start + len(bullet)
            if passage.label:
                label = re.compile(r"\W?\w\W|\W").match(text, start)
                body = label.end() if label else start
            body += len(text[body:end]) - len(text[body:end].lstrip())
            if marker := _MARKER.match(text, body, end):
                body = marker.end()
            if lead_in := _LEAD_IN.match(text, body, end):
                body = lead_in.end()
            tokens = tokenize(text, body, end)
            while tokens and tokens[-1].word in ":;,":
                tokens.pop()
            asks = text[body:end].rstrip("\"'*) ").endswith("?")
            lines.append(
                Line(Span(start, end), Span(body, end), tokens, bullet, passage.label, asks)
            )
            bullet = ""
    _unlabel_clues(lines)
    return lines


def _unlabel_clues(lines: list[Line]) -> None:
    """Lettered lines are clues if a question follows them or a heading such as "Clues" leads."""
    lettered = [at for at, line in enumerate(lines) if line.label]
    if lettered and lettered[0]:
        is_asked_later = any(line.asks for line in lines[lettered[-1] + 1 :])
        if is_asked_later or is_clue_heading(lines[lettered[0] - 1]):
            for at in lettered:
                lines[at].bullet, lines[at].label = lines[at].label, ""


def is_clue_heading(line: Line) -> bool:
    return 0 < len(line.tokens) <= 4 and any(t.key in v.CLUE_HEADINGS for t in line.tokens)


def _pieces(text: str, passage: Passage, is_lower: bool) -> Iterator[tuple[int, int]]:
    """Lists on lines of their own look like wrapped prose, and are parted again."""
    start, end = passage.span
    previous = None
    for line in _LINE.finditer(text, start, end):
        if previous is not None and not passage.label:
            are_lists = _LISTING.match(previous[0]) and _LISTING.match(line[0])
            may_open = line[0][0].isupper() or (is_lower and "," not in line[0])
            ends_list = are_lists or (_LABELLED.match(previous[0]) and may_open)
            if (ends_list or _LABELLED.match(line[0])) and not _RUNS_ON.search(previous[0][-5:]):
                yield start, previous.end()
                start = line.start()
        previous = line
    yield start, end
