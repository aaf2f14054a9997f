"""The whole grammar, from a text to its reading."""

import re
from bisect import bisect_right

from vfr_fast.errors import InvalidError
from vfr_fast.limits import check_time
from vfr_fast.program.maths import Calculation, Choice, Equations, Expression
from vfr_fast.program.maths_text import expression_text
from vfr_fast.program.reading import Reading, Role, Sentence
from vfr_fast.program.terms import Span
from vfr_fast.reading.maths.clauses import Clauses
from vfr_fast.reading.maths.cursor import NotReadError
from vfr_fast.reading.maths.functions import without_functions
from vfr_fast.reading.maths.layout import Listed, lay_out
from vfr_fast.reading.maths.lexicon import ENDS
from vfr_fast.reading.maths.lookalikes import CODE, DATE
from vfr_fast.reading.maths.marks import settle
from vfr_fast.reading.maths.names import with_names
from vfr_fast.reading.maths.numbers import with_numbers
from vfr_fast.reading.maths.options import option_values
from vfr_fast.reading.maths.phrases import Phrases
from vfr_fast.reading.maths.problems import calculation, restricted, system
from vfr_fast.reading.maths.restrictions import without_restrictions
from vfr_fast.reading.maths.screening import (
    is_prose,
    looks_like_algebra,
    looks_like_arithmetic,
    may_be_maths,
)
from vfr_fast.reading.maths.tokens import Token, scan

_NONE_OF_THESE = re.compile(r"none of (?:the above|these|them)[.\s]*", re.IGNORECASE)
_LONGEST_FORM = 2000  # operators, and bits of numbers; a longer expression is not shown again


def read(text: str, algebra: bool) -> Reading | None:
    if not may_be_maths(text):
        return None
    doubts: list[str] = []
    layout = lay_out(text, algebra, doubts)
    scanned = with_numbers(scan(layout.text, 0, len(text)))
    plain = without_functions(scanned)
    tokens = _settled(plain, algebra, doubts)
    if algebra and not looks_like_algebra(tokens):
        return None
    kept, selection = without_restrictions(tokens) if algebra else (tokens, None)
    clauses = Clauses(kept, algebra, doubts)
    sentences = _sentences(clauses, text)
    problem: Calculation | Equations | None = None
    if all(sentence.role != "unread" for sentence in sentences):
        try:
            problem = system(clauses, layout.numbered) if algebra else calculation(clauses)
            if selection and isinstance(problem, Equations):
                problem = restricted(problem, selection)
                sentences = _with_removed(sentences, tokens, kept)
            if plain is not scanned:
                sentences = _with_removed(sentences, scanned, plain)
        except NotReadError as error:
            problem, sentences = None, _blamed(sentences, str(error))
    if problem is None and (is_prose(tokens) or not (algebra or _is_unread_sum(tokens))):
        return None
    if problem is not None and layout.options:
        problem, listed = _with_choices(problem, text, layout.options, clauses.in_percent)
        sentences = _around(sentences, listed)
        if any(sentence.role == "unread" for sentence in listed):
            problem = None
    return Reading(
        text,
        None,
        _covering(sentences, len(text)),
        doubts=tuple(dict.fromkeys(doubts)),
        category="algebra" if algebra else "arithmetic",
        problem=problem,
    )


def expression(text: str) -> Expression:
    doubts: list[str] = []
    tokens = _tokens(text, Span(0, len(text)), False, doubts)
    parser = Phrases(with_names(tokens, doubts), False, doubts)
    try:
        node = parser.expression()
        parser.expect("")
    except NotReadError as error:
        raise InvalidError.at(text, parser.peek().start or len(text), str(error)) from None
    if doubts:
        raise InvalidError(f"the expression is ambiguous: {doubts[0]}", suggestion="add brackets")
    return node.postfix()


def _tokens(text: str, span: Span, algebra: bool, doubts: list[str]) -> list[Token]:
    return _settled(with_numbers(scan(text, *span)), algebra, doubts)


def _settled(tokens: list[Token], algebra: bool, doubts: list[str]) -> list[Token]:
    tokens = settle(tokens, algebra, doubts)
    return with_names(tokens, doubts) if algebra else tokens


def _is_unread_sum(tokens: list[Token]) -> bool:
    """An equation is left to the other reader, whose note will say more."""
    return looks_like_arithmetic(tokens) and not looks_like_algebra(with_names(tokens, []))


def _sentences(clauses: Clauses, text: str) -> list[Sentence]:
    sentences = []
    while clauses.key:
        check_time()
        start = clauses.peek().start
        value, equations, wanted = clauses.it, len(clauses.equations), len(clauses.wanted)
        note = ""
        try:
            if clauses.is_chat():
                clauses.doubts.append("an opening remark with unknown words was set aside")
                clauses.skip_sentence()
            clauses.sentence()
        except NotReadError as error:
            note = str(error)
            clauses.skip_sentence()
        while clauses.key in ENDS:
            clauses.take()
        span = Span(start, clauses.peek(-1).end)
        if date := DATE.search(text, *span):
            note = f"“{date[0]}” may be a date"
        elif CODE.fullmatch(text[start : span.end].strip(".?\r\n")):
            clauses.doubts.append(
                "digits that may be a date or a telephone number were read as a sum"
            )
        forms = [
            f"{_shown(left)} = {_shown(right)}" for left, right, _ in clauses.equations[equations:]
        ]
        asked = clauses.wanted[wanted:]
        if clauses.it is not value and clauses.it is not None and not clauses.algebra:
            asked.append(clauses.it)
        # Each step repeats those before it, so showing all of a long run would take quadratic time.
        role: Role = (
            "question" if asked else "clue" if forms or clauses.it is not value else "framing"
        )
        forms += [_shown(node.postfix()) for node in asked if node.size <= _LONGEST_FORM]
        if note:
            sentences.append(Sentence(span, "unread", note=note))
        else:
            note = "it states no number and restricts nothing" if role == "framing" else ""
            sentences.append(Sentence(span, role, note=note, forms=tuple(forms)))
    return sentences


def _with_removed(
    sentences: list[Sentence], tokens: list[Token], kept: list[Token]
) -> list[Sentence]:
    """A sentence that held a restriction or a definition is no framing."""
    starts = [sentence.span.start for sentence in sentences]
    removed = {token.start for token in tokens} - {token.start for token in kept}
    holding = {bisect_right(starts, start) - 1 for start in removed}
    return [
        Sentence(sentence.span, "clue")
        if sentence.role == "framing" and at in holding
        else sentence
        for at, sentence in enumerate(sentences)
    ]


def _shown(steps: Expression) -> str:
    bits = sum(
        1 if isinstance(step, str) else (step.numerator * step.denominator).bit_length()
        for step in steps
    )
    return expression_text(steps) if bits <= _LONGEST_FORM else "…"


def _blamed(sentences: list[Sentence], note: str) -> list[Sentence]:
    """A fault of the whole problem is laid on its last sentence of substance."""
    places = [at for at, sentence in enumerate(sentences) if sentence.role != "framing"]
    if sentences:
        at = places[-1] if places else -1
        sentences[at] = Sentence(sentences[at].span, "unread", note=note)
    return sentences


def _with_choices(
    problem: Calculation | Equations, text: str, options: tuple[Listed, ...], in_percent: bool
) -> tuple[Calculation | Equations, list[Sentence]]:
    wanted = problem.wanted if isinstance(problem, Equations) else ()
    names = [str(each[0]) for each in wanted if len(each) == 1]
    choices, sentences = [], []
    for label, span, value_at in options:
        if _NONE_OF_THESE.fullmatch(text, value_at, span.end):
            sentences.append(Sentence(span, "option", note="it is never chosen"))
            continue
        try:
            tokens = _tokens(text, Span(value_at, span.end), True, [])
            choices.append(Choice(label, option_values(tokens, names, in_percent)))
            sentences.append(Sentence(span, "option"))
        except NotReadError as error:
            sentences.append(Sentence(span, "unread", note=str(error)))
    return problem._replace(choices=tuple(choices)), sentences


def _around(sentences: list[Sentence], options: list[Sentence]) -> list[Sentence]:
    return sorted([*sentences, *options], key=lambda sentence: sentence.span.start)


def _covering(sentences: list[Sentence], length: int) -> tuple[Sentence, ...]:
    """Each sentence runs up to the next, so that blanked titles and numbering belong to one."""
    starts = [0, *(sentence.span.start for sentence in sentences[1:]), length]
    return tuple(
        sentence._replace(span=Span(starts[at], starts[at + 1]))
        for at, sentence in enumerate(sentences)
    )
