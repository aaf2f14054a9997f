"""Whether a text asks anything, and whether it asks for a number."""

import re
from fractions import Fraction
from typing import NamedTuple

from vfr_fast.program.terms import Span
from vfr_fast.reading.english.sentences import split_sentences
from vfr_fast.reading.english.tokens import plain
from vfr_fast.reading.wordproblems.answers import bare_number

_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|had|will|would|can|could|should)(?:n't)?"
_CLAUSE = r"(?:\A\W*|[,:;] )(?:(?:so|then|now|please|and|q|question)\W+)?"
_COMMAND = r"calculate|compute|find|determine|work out|figure out|solve|count|tell me|give|name"
_AMOUNT = """total sum difference product number amount quantity count cost price value bill change
    money profit loss earnings income salary pay wage savings balance revenue budget discount tax
    interest age weight mass height length width depth distance area perimeter volume capacity size
    speed rate average mean median percent percentage fraction probability score temperature
    population duration"""

_WRAP = re.compile(r"(?<!\s)\s++(?=[a-z][^.):])")
# For a sentence with no question mark.
_ASKS = re.compile(
    rf"{_CLAUSE}(?:how (?:many|much)|what (?:is|was)|{_COMMAND})\b"
    rf"|\A\W*(?:who|what|which|how|{_AUXILIARY})\b.*[^.!]\Z",
    re.I,
)
_FOR_WORDS = re.compile(
    rf"\A\W*(?:who|whose|which|why|{_AUXILIARY} (?!you\b))|\b(?:whether|and (?:by )?how)\b", re.I
)
_FOR_A_NUMBER = re.compile(
    r"\bhow (?:many|much|long|far|old|tall|high|deep|wide|fast|heavy|big|large)\b"
    rf"|\b(?:what|{_COMMAND})\b(?! (?:out )?(?:who|which|if|day|month|time|colou?r)\b)"
    rf"(?:(?! (?:name|who|which|with|has|had) ).){{0,80}}?\b(?:{'|'.join(_AMOUNT.split())})s?\b",
    re.I,
)


class Option(NamedTuple):
    label: str
    span: Span
    text: str
    value: Fraction | None


class Problem(NamedTuple):
    """`sentences` are all but the options, and `question` is the one of them that asks."""

    text: str
    sentences: tuple[Span, ...]
    question: Span | None
    wants_number: bool
    options: tuple[Option, ...]


def pose(text: str) -> Problem:
    typed = _WRAP.sub(lambda gap: " " * len(gap[0]), plain(text))
    passages = split_sentences(typed)
    words = {passage.span: " ".join(typed[slice(*passage.span)].split()) for passage in passages}
    prose = [passage for passage in passages if not passage.label]
    asking = [p.span for p in prose if "?" in p.closing or _ASKS.search(words[p.span])]
    numeric = [span for span in asking if _wants_number(words[span])]
    # One number cannot answer two questions.
    others = [s for s in asking if s not in numeric[:1] and _is_own_question(words[s])]
    options = tuple(_option(p.label, p.span, words[p.span]) for p in passages if p.label)
    question = max(numeric or asking, default=None)
    sentences = tuple(passage.span for passage in prose)
    return Problem(text, sentences, question, len(numeric) == 1 and not others, options)


def _wants_number(question: str) -> bool:
    return bool(_FOR_A_NUMBER.search(question)) and not _FOR_WORDS.search(question)


def _is_own_question(sentence: str) -> bool:
    """Unlike "Can you help?" or "Give the answer in metres"."""
    return sentence.endswith("?") and bool(_FOR_WORDS.search(sentence))


def _option(label: str, span: Span, words: str) -> Option:
    body = re.sub(r"\A\W*(?:\w{1,2}[.):\]] ?)?", "", words, count=1).rstrip(".,;")
    return Option(label, span, body, bare_number(body))
