"""Types of entity, as in "every red car leaves before every blue car".

The text gives only their names. The model says who belongs to each and how they are ordered.
"""

import re
from dataclasses import replace

from vfr_fast.program import Constraint
from vfr_fast.reading.formalizing.task import Draft, Expected, Line, Task
from vfr_fast.reading.formalizing.wording import words

_QUANTIFIED = re.compile(r"\b(?:every|each|any|all(?: of)?(?: the)?) (\w+)")


def with_types(task: Task) -> Task:
    """The task with the types that the text compares, asking about each sentence that names one."""
    roles = (sentence.role for sentence in task.rules.sentences)
    quotes = {
        n: task.quote(n) for n, role in enumerate(roles) if role not in ("question", "option")
    }
    naming = " ".join(quote for quote in quotes.values() if task.names.mentioned(quote))
    types: dict[str, None] = {}
    for quote in quotes.values():
        compared = dict.fromkeys(_QUANTIFIED.findall(quote.casefold()))
        if len(compared) > 1 and all(names_type(naming, name) for name in compared):
            types |= compared
    about: dict[int, Expected] = {
        n: "clue" for n, quote in quotes.items() if any(names_type(quote, name) for name in types)
    }
    scene = task.scene._replace(types=tuple(types))
    return replace(task, scene=scene, asked=dict(sorted({**about, **task.asked}.items())))


def names_type(text: str, name: str) -> bool:
    return name.removesuffix("s") in {word.removesuffix("s") for word in words(text)}


def grounded(draft: Draft) -> Draft:
    """Each order of two types becomes a `before` for every pair of the model's members."""
    members = [pair for line in draft.lines.values() for pair in line.members]

    def ground(line: Line) -> Line:
        if line.type_order is None:
            return line
        earlier, later = ([e for e, of in members if of == name] for name in line.type_order)
        if not earlier or not later:
            return line._replace(malformed=("an order of types, one of which has no members",))
        pairs = (Constraint(op="before", args=(a, b)) for a in earlier for b in later)
        return line._replace(constraints=tuple(dict.fromkeys(pairs)))

    return draft._replace(lines={number: ground(line) for number, line in draft.lines.items()})
