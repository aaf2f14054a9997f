"""The notation that the model writes, as a GBNF grammar and as a parser.

A claim opens with its entities: a small model lists them well, and their number then tells it a
comparison from a position. A claim also names the end that it counts from, because such a model
can copy "second from the right", but cannot turn it into a position counted from the left.
"""

import re
from collections.abc import Iterable
from typing import Any, Literal

from vfr_fast.models.grammar import literal
from vfr_fast.program import Constraint, Question
from vfr_fast.program.terms import Op
from vfr_fast.reading.formalizing.task import Expected, Line, Mode, Scene

ARROW = " => "
NONE = "none"
UNCLEAR = "unclear"
MOST_CLAIMS = 4

# `a`, `b` and `c` are entities, `n` is a number and `end` is an end of the order.
_ATOMS: dict[Op, str] = {
    "before": "{a}, {b}: nearer {end}",
    "next": "{a}, {b}: just nearer {end}",
    "position": "{a}: #{n} from {end}",
    "adjacent": "{a}, {b}: adjacent",
    "distance": "{a}, {b}: distance {n}",
    "between": "{b}, {a}, {c}: between",
}
_QUESTIONS: dict[Literal["at", "where", "order"], str] = {
    "at": "ask who #{n} from {end}",
    "where": "ask where {a} from {end}",
    "order": "ask order from {end}",
}
_MODES: dict[str, Mode] = {
    "ask which must": "must",
    "ask which could": "could",
    "ask which cannot": "cannot",
}
_WHETHER = "ask whether "
_TYPE = ": type "
_SLOT = re.compile(r"\{(\w+)\}")
_READINGS: dict[Expected, str] = {
    "clue": "clue",
    "option": "clue",
    "question": "question",
    "either": "(question | clue)",
}


def choice(texts: Iterable[str]) -> str:
    return " | ".join(map(literal, texts))


def reply_grammar(scene: Scene, sentences: list[tuple[str, Expected]]) -> str:
    """One line for each sentence, in order: the sentence itself, then its reading."""
    lines = ' "\\n" '.join(f"{literal(text + ARROW)} {_READINGS[kind]}" for text, kind in sentences)
    typed = " | typed" if scene.types else ""
    return f"""root ::= {lines}
clue ::= claim ("; " claim){{0,{MOST_CLAIMS - 1}}} | {choice([NONE, UNCLEAR])}{typed}
question ::= {_rules(_QUESTIONS)} | {choice(_MODES)} | "{_WHETHER}" claim | "{UNCLEAR}"
claim ::= signed (" or " signed){{0,2}} | "if " signed " then " signed
signed ::= "not "? ({_rules(_ATOMS)})
name ::= {choice(scene.entities)}
end ::= {choice(scene.direction)}
n ::= {choice(str(n + 1) for n in range(len(scene.entities)))}
{_typed_rules(scene)}"""


def _typed_rules(scene: Scene) -> str:
    if not scene.types:
        return ""
    members = f'name (", " name){{0,{len(scene.entities) - 1}}} {literal(_TYPE)} type'
    return f"""typed ::= {members} | "all " type ", all " type ": nearer " end
type ::= {choice(scene.types)}
"""


def _rules(templates: dict[Any, str]) -> str:
    def rule(template: str) -> str:
        parts = _SLOT.split(template)
        parts[::2] = [literal(text) if text else "" for text in parts[::2]]
        parts[1::2] = [slot if slot in ("n", "end") else "name" for slot in parts[1::2]]
        return " ".join(filter(None, parts))

    return " | ".join(map(rule, templates.values()))


class Parser:
    """Parses readings over one scene's names, which may hold any of the notation's own words."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        name = any_of(scene.entities)
        slots = {"a": name, "b": name, "c": name, "n": r"\d{1,9}", "end": any_of(scene.direction)}

        def pattern(template: str) -> re.Pattern[str]:
            filled = _SLOT.sub(lambda slot: f"(?P<{slot[1]}>{slots[slot[1]]})", template)
            return re.compile(filled + "(?= or | then |$)")

        self._atoms = {op: pattern(template) for op, template in _ATOMS.items()}
        self._questions = {kind: pattern(template) for kind, template in _QUESTIONS.items()}

    def line(self, reading: str, expected: Expected) -> Line:
        if reading == UNCLEAR:
            return Line(unclear=True)
        if expected in ("question", "either") and (question := self._question(reading)):
            return Line(question=question)
        if expected == "question":
            return Line(malformed=(reading,))
        if reading == NONE:
            return Line()
        if self._scene.types and (typed := self._typed(reading)):
            return typed
        claims = {text.strip(): self.claim(text.strip()) for text in reading.split(";")}
        return Line(
            constraints=tuple(dict.fromkeys(filter(None, claims.values()))),
            malformed=tuple(text for text, claim in claims.items() if claim is None),
        )

    def claim(self, text: str) -> Constraint | None:
        if text.startswith("if "):
            parts = self._joined(text.removeprefix("if "), " then ")
            if len(parts) == 2:
                return Constraint(op="implies", args=parts)
        parts = self._joined(text, " or ")
        return Constraint(op="or", args=parts) if len(parts) > 1 else next(iter(parts), None)

    def _typed(self, text: str) -> Line | None:
        entities, direction, types = self._scene
        kind, name, end = any_of(types), any_of(entities), any_of(direction)
        if found := re.fullmatch(f"all ({kind}), all ({kind}): nearer ({end})", text):
            one, other = found[1], found[2]
            return Line(type_order=(other, one) if found[3] == direction.last else (one, other))
        if found := re.fullmatch(f"((?:{name})(?:, (?:{name}))*){_TYPE}({kind})", text):
            return Line(members=tuple((each, found[2]) for each in re.findall(name, found[1])))
        return None

    def _joined(self, text: str, link: str) -> tuple[Constraint, ...]:
        """The atoms between links, or nothing unless they make up the whole text."""
        parts = []
        while found := self._signed(text):
            part, rest = found
            parts.append(part)
            if not rest:
                return tuple(parts)
            if not rest.startswith(link):
                break
            text = rest.removeprefix(link)
        return ()

    def _signed(self, text: str) -> tuple[Constraint, str] | None:
        found = self._atom(text)
        if not found and text.startswith("not ") and (found := self._atom(text[4:])):
            return Constraint(op="not", args=(found[0],)), found[1]
        return found

    def _atom(self, text: str) -> tuple[Constraint, str] | None:
        for op, pattern in self._atoms.items():
            if not (found := pattern.match(text)):
                continue
            slots = found.groupdict()
            reverse = slots.get("end") == self._scene.direction.last
            args: list[str | int] = [slots[slot] for slot in "abc" if slot in slots]
            if "n" in slots:
                size, number = len(self._scene.entities), int(slots["n"])
                if not 1 <= number <= size:
                    return None
                args.append(size + 1 - number if reverse else number)
            elif reverse:
                args.reverse()
            return Constraint(op=op, args=tuple(args)), text[found.end() :]
        return None

    def _question(self, text: str) -> Question | Mode | None:
        if text.startswith(_WHETHER):
            claim = self.claim(text.removeprefix(_WHETHER))
            return Question(kind="holds", constraint=claim) if claim else None
        for kind, pattern in self._questions.items():
            if found := pattern.fullmatch(text):
                slots = found.groupdict()
                position = int(slots["n"]) if "n" in slots else None
                if position is not None and not 1 <= position <= len(self._scene.entities):
                    return None
                reverse = slots["end"] == self._scene.direction.last
                return Question(
                    kind=kind, reverse=reverse, position=position, entity=slots.get("a")
                )
        return _MODES.get(text)


def any_of(texts: Iterable[str]) -> str:
    """A pattern for these texts that tries the longest first."""
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
