"""The form that an answer takes, as words for a prompt and as a grammar. Neither hints at it."""

from collections.abc import Sequence
from typing import NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.evaluation.records import Question
from vfr_fast.evaluation.texts import options_in
from vfr_fast.reading.formalizing.notation import choice
from vfr_fast.reading.ordering import read_ordering

# One character of a JSON string that needs no escape.
CHARACTER = r'[^"\\\x00-\x1F]'

_ORDER = "every name in the order asked for, with > between them"


class Form(NamedTuple):
    """`rule` is the right-hand side of a GBNF rule."""

    words: str
    rule: str


def form_of(question: Question) -> Form:
    if question.whole_order:
        names = _names_in(question.text)
        return Form(_ORDER, order_rule(names) if names else f"{CHARACTER}+")
    if labels := options_in(question.text):
        return Form("the letter of the right option", choice(labels))
    if question.world == "closed":
        return Form("yes or no", choice(["yes", "no"]))
    if question.world == "open":
        return Form("yes, no or unknown", choice(["yes", "no", "unknown"]))
    return Form("the answer alone, with no units or working", f'({CHARACTER} | "\\\\n")+')


def order_rule(names: Sequence[str]) -> str:
    """As many names as there are. It does not stop a name from coming twice."""
    return f'({choice(names)}) (" > " ({choice(names)})){{{len(names) - 1}}}'


def _names_in(text: str) -> tuple[str, ...]:
    """The formalizing methods are handed the entities, so the baselines are too."""
    try:
        reading = read_ordering(text)
    except (InvalidError, LimitError):
        return ()
    # With an unread sentence, only a list of the entities shows that none was missed.
    roles = {sentence.role for sentence in reading.sentences}
    if reading.program is None or ("unread" in roles and "entities" not in roles):
        return ()
    names = reading.program.entities
    return () if any('"' in name or "\\" in name for name in names) else names
