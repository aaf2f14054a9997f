"""What the model is asked about a text, and the draft in which its answers are kept."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from vfr_fast.program import Constraint, Question
from vfr_fast.program.reading import Direction, Reading, Repair
from vfr_fast.reading.formalizing.wording import Names, one_line, option_label

# "either" is a last sentence with no question mark, which may state or ask.
Expected: TypeAlias = Literal["clue", "option", "question", "either"]

# What a question asks of its options, which are read from their own sentences.
Mode: TypeAlias = Literal["must", "could", "cannot"]


class Scene(NamedTuple):
    """The things to order, the two ends of their order, and the names of any types."""

    entities: tuple[str, ...]
    direction: Direction
    types: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Task:
    """`asked` maps the number of each sentence put to the model to what it should be."""

    rules: Reading
    scene: Scene
    names: Names
    asked: Mapping[int, Expected]

    def quote(self, number: int) -> str:
        return quote(self.rules, number)

    def rules_reading(self, number: int) -> tuple[Constraint, ...] | None:
        """What the rules take the sentence to state, or None if they cannot judge."""
        return self.rules.sentences[number].constraints or None


class Line(NamedTuple):
    """The model's reading of one sentence. `malformed` holds the claims that did not parse.

    `members` pair an entity with its type, and `type_order` is an earlier type and a later one.
    """

    constraints: tuple[Constraint, ...] = ()
    question: Question | Mode | None = None
    malformed: tuple[str, ...] = ()
    unclear: bool = False
    repairs: tuple[Repair, ...] = ()
    members: tuple[tuple[str, str], ...] = ()
    type_order: tuple[str, str] | None = None


class Draft(NamedTuple):
    """Lines by sentence number. `strays` are lines that quote no sentence that was asked."""

    lines: Mapping[int, Line]
    strays: tuple[str, ...] = ()
    truncated: bool = False


def quote(rules: Reading, number: int) -> str:
    start, end = rules.sentences[number].span
    return one_line(rules.text[start:end])


def make_task(rules: Reading, scene: Scene) -> Task:
    """Chooses the sentences for the model: those the rules left, and every clue."""
    names = Names(scene.entities)
    needs_question = rules.program is None or rules.program.question is None
    asked: dict[int, Expected] = {}
    for number, sentence in enumerate(rules.sentences):
        text = quote(rules, number)
        if sentence.role == "unread":
            asked[number] = "option" if option_label(text) else "clue"
        elif sentence.role == "clue" and sentence.constraints:
            asked[number] = "clue"
        elif sentence.role == "question" and needs_question:
            asked[number] = "question"
        elif sentence.role == "framing" and rules.program is None and names.mentioned(text):
            asked[number] = "clue"  # The rules set it aside without knowing these names.
    if needs_question and "question" not in asked.values():
        asked.update(_likely_question(rules, asked))
    return Task(rules, scene, names, asked)


def _likely_question(rules: Reading, asked: Mapping[int, Expected]) -> dict[int, Expected]:
    unread = [n for n in asked if asked[n] == "clue" and rules.sentences[n].role == "unread"]
    marked = [n for n in unread if re.search(r"\?[^\w?]*$", quote(rules, n))]
    if marked:
        return {marked[-1]: "question"}
    return {unread[-1]: "either"} if unread else {}
