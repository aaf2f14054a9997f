"""The answer to a question in a text: an option, a name, yes or no, or numbers."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import islice

from vfr_fast.errors import InvalidError
from vfr_fast.limits import in_time
from vfr_fast.reading.replies.marks import ORDINALS, Speller, announced, plain

UNDETERMINED = "cannot be determined"

_TRUTHS = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
_UNDETERMINED = re.compile(
    r"unknown|uncertain|undetermined|ambiguous|(?:it )?can(?:not|'t| not) be determined"
)
_WRAPPING = re.compile(r"\*\*|[`$]|\\[()\[\]]|\\text(?:bf)?(?=\{)")
_FRACTION = re.compile(r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}")
_ENDING = re.compile(r"[.!](?:\s|$)|,? (?:because|since)\b")
_LABELLED = re.compile(r"(?:(?:option|choice) )?[(\[]?(\w+)(?:[)\].:]+(?: (.*))?)?", re.IGNORECASE)
_AFFIRMATION = re.compile(r"is (?:the )?(?:correct|right|true|answer)(?: answer| option)?")
_RETRACTION = re.compile(r"^\s*(?:or|no|wait|actually|but)\b", re.IGNORECASE)
_SECOND_THOUGHT = re.compile(
    r"\b(?:sorry|oops|i meant?|on reflection|second thoughts?|correction|scratch that|my mistake"
    r"|wait,? no|no,? wait|(?:that|this)(?: is|'s| was) (?:wrong|incorrect|not right))\b",
    re.IGNORECASE,
)
_NUMBERED_LIST = re.compile(r"1[.)]\s.*\s2[.)]\s", re.DOTALL)
_NUMBER = re.compile(r"[-+]?(?:\d{1,2000}(?:/0{0,9}[1-9]\d{0,2000}|\.\d{1,2000})?|\.\d{1,2000})")
_GROUPED = re.compile(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?![\d,])")
_LONGEST_ANSWER = 10_000

Form = Callable[[str], str | None]


def read_answer(text: str, form: Form) -> str | None:
    """The answer that the text is or announces, as `form` spells it; None if there is none."""
    found = {_answer_in(part, form) for part in in_time(announced(text) or [text])} - {None}
    if len(found) > 1:
        message = f"the candidate gives more than one answer: {'; '.join(sorted(map(str, found)))}"
        raise InvalidError(message, suggestion="give just one")
    return found.pop() if found else None


def _answer_in(part: str, form: Form) -> str | None:
    """The first line or its first sentence, unless a list or a retraction follows."""
    part = _FRACTION.sub(r"\1/\2", _WRAPPING.sub("", part[:_LONGEST_ANSWER]))
    lines = [" ".join(line.split()) for line in re.sub("[{}]", "", part).splitlines()]
    first, second, *_ = *filter(None, lines), "", ""
    if _NUMBERED_LIST.match(part.strip()) or (second and form(second)):
        return None
    if _SECOND_THOUGHT.search(part, len(first.partition(" ")[0])):
        return None
    if found := form(first) or (not second and form(first.rstrip(",;"))):
        return found
    for end in islice(_ENDING.finditer(first), 3):  # A name may hold a full stop or two.
        if found := form(first[: end.start()]):
            return None if _RETRACTION.search(first[end.end() :]) else found
    return None


def truth(text: str) -> str | None:
    word = plain(text)
    return UNDETERMINED if _UNDETERMINED.fullmatch(word) else _TRUTHS.get(word.partition(",")[0])


def name_in(spell: Speller) -> Form:
    return lambda text: spell(text) if spell.knows(text) else _undetermined(text)


def names_in(spell: Speller) -> Form:
    """Any number of names, sorted."""

    def form(text: str) -> str | None:
        if plain(text) in ("none", "nobody", "no one", "nothing"):
            return "none"
        names = {*map(spell, re.split(r",? and |, ?", text))}
        return ", ".join(sorted(names)) if names <= spell.names else _undetermined(text)

    return form


def position(text: str) -> str | None:
    found = re.fullmatch(
        r"(?:the |position |place |house |#)?(\w{1,12}?)(?:(?<=\d)\D\D)?", plain(text)
    )
    if found and found[1] in ORDINALS:
        return str(ORDINALS.index(found[1]) + 1)
    return str(int(found[1])) if found and found[1].isdecimal() else _undetermined(text)


def numbers(text: str) -> str | None:
    """Exact numbers, each once and ascending; or, for several unknowns, each solution once."""
    text = _GROUPED.sub(lambda found: found[0].replace(",", ""), plain(text).replace("−", "-"))
    solutions = [_values(each) for each in re.split(r",? or |;", text.replace(" / ", "/"))]
    if not all(solutions):
        return _undetermined(text)
    pairs = {pair for solution in solutions for pair in solution}
    if len({unknown for unknown, _ in pairs} - {""}) < 2:
        return ", ".join(map(str, sorted({value for _, value in pairs})))
    written = {", ".join(f"{name} = {value}" for name, value in sorted(each)) for each in solutions}
    return "; ".join(sorted(written))


def _values(text: str) -> list[tuple[str, Fraction]]:
    """Each number with the unknown that it is given to, if any. Empty if there is anything else."""
    values = []
    for part in re.split(r",? and |,", text):
        unknown, _, value = map(str.strip, part.rpartition("="))
        digits = value.removeprefix("±").strip()
        if not _NUMBER.fullmatch(digits) or not re.fullmatch(r"\w*", unknown):
            return []
        signs = (1,) if digits == value else (1, -1)
        values += [(unknown, sign * Fraction(digits)) for sign in signs]
    return values


def option_among(options: Mapping[str, str]) -> Form:
    """`options` has each label's own words, which may stand for it."""
    labels = Speller(options)

    def worded(text: str) -> list[str]:
        sense = _sense(text)
        return [label for label, words in options.items() if words and _sense(words) == sense]

    def form(text: str) -> str | None:
        found = _LABELLED.fullmatch(text)
        if found and labels.knows(found[1]):
            label, rest = labels(found[1]), plain(found[2] or "")
            repeats = rest in plain(options[label]) or worded(rest) == [label]
            return label if repeats or _AFFIRMATION.fullmatch(rest) else None
        return matches[0] if len(matches := worded(text)) == 1 else None

    return form


def option_words(text: str) -> tuple[str, str] | None:
    """The label and the words of an option such as "(B) The owl"."""
    found = _LABELLED.fullmatch(" ".join(text.lstrip("-*• ").split()))
    return (found[1], found[2] or "") if found else None


def _sense(text: str) -> str:
    return numbers(text) or truth(text) or re.sub(r"^(?:the|an?) ", "", plain(text))


def _undetermined(text: str) -> str | None:
    return UNDETERMINED if _UNDETERMINED.fullmatch(plain(text)) else None
