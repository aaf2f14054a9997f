"""What a problem was read as, in two columns for a person."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from vfr_fast.cli.output import printable
from vfr_fast.cli.sections import first_few

if TYPE_CHECKING:
    from vfr_fast.program import Program

_WIDTH = 100
_SENTENCE_WIDTH = 52
_READ_BY = {"model": "[model]", "confirmed": "[model, confirmed by rules]"}


def reading_section(sentences: Sequence[dict[str, Any]], program: Program | None) -> Iterator[str]:
    """Each sentence beside what it was read as."""
    if not sentences:
        return
    texts = [textwrap.wrap(printable(item["text"]), _SENTENCE_WIDTH) for item in sentences]
    width = max((len(line) for lines in texts for line in lines), default=0)
    stated = _stated_by_role(sentences, program) if program else {}
    yield from ("", "Read as:")
    for lines, sentence in zip(texts, sentences, strict=True):
        meaning = [
            line
            for part in _meaning(sentence, stated)
            for line in textwrap.wrap(printable(part), _WIDTH - width - 5, subsequent_indent="  ")
        ]
        for left, right in zip_longest(lines, meaning, fillvalue=""):
            yield f"  {left:<{width}} | {right}"


def _stated_by_role(sentences: Sequence[dict[str, Any]], program: Program) -> dict[str, str]:
    """The reading of the sentence that lists the entities, and of the one that asks."""
    from vfr_fast.program.printer import name_text, question_text

    stated: dict[str, str] = {}
    if program.is_logic:
        return stated
    if not program.groups and sum(sentence["role"] == "entities" for sentence in sentences) == 1:
        stated["entities"] = f"entities({first_few([*map(name_text, program.entities)])})"
    if question := program.question:
        choice = f"?- which option {question.kind} be true"
        stated["question"] = choice if question.options else question_text(question)
    return stated


def _meaning(sentence: dict[str, Any], stated: dict[str, str]) -> list[str]:
    role = sentence["role"]
    if role in ("framing", "unread"):
        label = "set aside" if role == "framing" else "not understood"
        # Why a sentence is unread is said once, above.
        note = sentence.get("note") if role == "framing" else None
        parts = [f"({label}: {note})" if note else f"({label})"]
    else:
        parts = [stated[role]] if role in stated else []
        parts += sentence.get("reading") or ([] if parts else [f"({role})"])
    if sentence.get("origin") in _READ_BY:
        parts[-1] += " " + _READ_BY[sentence["origin"]]
    return parts
