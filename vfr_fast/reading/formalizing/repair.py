"""The deterministic edits. Each rewrites or drops a claim that the model made; none adds one."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, product
from typing import Literal

from vfr_fast.program import Constraint
from vfr_fast.program.printer import constraint_text
from vfr_fast.program.reading import Repair
from vfr_fast.program.terms import CONNECTIVES
from vfr_fast.reading.formalizing.check import is_introductory
from vfr_fast.reading.formalizing.meaning import entails
from vfr_fast.reading.formalizing.notation import Parser
from vfr_fast.reading.formalizing.task import Draft, Line, Scene, Task

# What a model writes when no grammar holds it. `a > b` lists an order, first to last.
_SPELLINGS = {
    r"before\((.+),(.+)\)": "{0}, {1}: nearer {first}",
    r"after\((.+),(.+)\)": "{0}, {1}: nearer {last}",
    r"position\((.+),(.+)\)": "{0}: #{1} from {first}",
    r"(.+),(.+): (?:nearer|closer)(?: to)? (.+)": "{0}, {1}: nearer {2}",
    r"(.+?)(?: is)? (?:nearer|closer)(?: to)? (.+) than (.+)": "{0}, {2}: nearer {1}",
    r"(.+?)(?::| is)? #?(\d+)(?:st|nd|rd|th)? from (.+)": "{0}: #{1} from {2}",
    r"(.+?)(?:(?: is| comes)? before |>)(.+)": "{0}, {1}: nearer {first}",
    r"(.+?)(?:(?: is| comes)? after |<)(.+)": "{0}, {1}: nearer {last}",
}
_MOST_VARIANTS = 16


def repair(task: Task, draft: Draft) -> Draft:
    """All the edits, each logged in the line that it changed."""
    return _edited(task, _edited(task, normalise(task, draft), _drop_introductory), _turn_round)


def normalise(task: Task, draft: Draft) -> Draft:
    """Only the edit that does not consult the text: other spellings become the notation's."""
    return _edited(task, draft, _respell)


def _edited(task: Task, draft: Draft, edit: Callable[[Task, int, Line], Line]) -> Draft:
    return draft._replace(lines={n: edit(task, n, line) for n, line in draft.lines.items()})


def _respell(task: Task, number: int, line: Line) -> Line:
    if not line.malformed or task.asked[number] == "question":
        return line
    parser, span = Parser(task.scene), task.rules.sentences[number].span
    parsed = {
        text: next(filter(None, map(parser.claim, _respellings(text, task.scene))), None)
        for text in line.malformed
    }
    mended = {text: claim for text, claim in parsed.items() if claim}
    log = (Repair("syntax", text, constraint_text(claim), span) for text, claim in mended.items())
    return line._replace(
        constraints=(*line.constraints, *mended.values()),
        malformed=tuple(text for text in line.malformed if text not in mended),
        repairs=(*line.repairs, *log),
    )


def _respellings(text: str, scene: Scene) -> Iterator[str]:
    known = {name.casefold(): name for name in (*scene.direction, *scene.entities)}

    def exact(part: str) -> str:
        part = part.strip(" \"'").casefold()
        return known.get(part) or known.get(part.removeprefix("the "), part)

    for pattern, template in _SPELLINGS.items():
        if found := re.fullmatch(pattern, text.rstrip("."), re.IGNORECASE):
            yield template.format(*map(exact, found.groups()), **scene.direction._asdict())


def _drop_introductory(task: Task, number: int, line: Line) -> Line:
    if not line.constraints or line.type_order or not is_introductory(task, number):
        return line
    span = task.rules.sentences[number].span
    log = (Repair("drop", constraint_text(claim), "", span) for claim in line.constraints)
    return line._replace(constraints=(), repairs=(*line.repairs, *log))


def _turn_round(task: Task, number: int, line: Line) -> Line:
    """Swaps arguments, or counts from the other end, where the sentence says that instead."""
    stated, size = task.rules_reading(number), len(task.scene.entities)
    if stated is None:
        return line
    claims, log = [], list(line.repairs)
    for claim in line.constraints:
        variants = islice(_variants(claim, size), _MOST_VARIANTS)
        licensed = next((v for v in variants if entails(stated, [v], size)), claim)
        claims.append(licensed)
        if licensed != claim:
            texts = constraint_text(claim), constraint_text(licensed)
            log.append(Repair(_kind(claim, licensed), *texts, task.rules.sentences[number].span))
    return line._replace(constraints=tuple(dict.fromkeys(claims)), repairs=tuple(log))


def _variants(claim: Constraint, size: int) -> Iterator[Constraint]:
    """The claim itself, and then with some of its atoms turned round."""
    if claim.op in CONNECTIVES:
        parts = (_variants(part, size) for part in claim.args if isinstance(part, Constraint))
        yield from (Constraint(op=claim.op, args=args) for args in product(*parts))
        return
    yield claim
    match claim.op, claim.args:
        case "before" | "next", (a, b):
            yield Constraint(op=claim.op, args=(b, a))
        case "position", (name, int(place)):
            yield Constraint(op="position", args=(name, size + 1 - place))


def _kind(old: Constraint, new: Constraint) -> Literal["swap", "wrong_end"]:
    """The kind of the first edit that was made."""
    for one, other in zip(old.args, new.args, strict=True):
        if isinstance(one, Constraint) and isinstance(other, Constraint) and one != other:
            return _kind(one, other)
    return "wrong_end" if old.op == "position" else "swap"
