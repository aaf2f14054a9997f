"""Reads a whole problem of rule logic."""

import re
from collections.abc import Iterator
from itertools import pairwise

from vfr_fast.limits import in_time
from vfr_fast.program.printer import atom_text, question_text, rule_text
from vfr_fast.program.program import Program
from vfr_fast.program.question import Option, Question, World
from vfr_fast.program.reading import Reading, Role, Sentence
from vfr_fast.program.terms import Atom
from vfr_fast.reading.english.sentences import Passage, split_sentences
from vfr_fast.reading.english.tokens import plain
from vfr_fast.reading.logic.absence import doubts_of_absence
from vfr_fast.reading.logic.building import Builder
from vfr_fast.reading.logic.doubts import Survey
from vfr_fast.reading.logic.forms import looks_plural, singulars
from vfr_fast.reading.logic.guessing import guess
from vfr_fast.reading.logic.interpreting import Interpreter
from vfr_fast.reading.logic.lines import Line, lines_of
from vfr_fast.reading.logic.meanings import Individual, Literal
from vfr_fast.reading.logic.naming import Names
from vfr_fast.reading.logic.referring import Setting
from vfr_fast.reading.logic.syntax import Conditional, NotUnderstoodError, Words
from vfr_fast.reading.logic.words import listed

_OF_NUMBERS = ("how many", "how much", "how long", "how old", "how far", "=", "$", "%", "^")
_OF_ORDER = (" than ", " left", " right of", "most ", " before ", " after ", " ahead", " finished ")
_GENERAL = re.compile(
    r"\b(?:if|when|whoever|whatever|every|any|someone|something|all |things|people|those)"
)
_TWO_WORDS = re.compile(r"[^\W\d]\s+[^\W\d]")
_ROLES: dict[str, Role] = {
    "statement": "clue", "question": "question", "option": "option", "framing": "framing",
}  # fmt: skip


def read_logic(text: str, world: World | None = None) -> Reading | None:
    """None if the text is not facts and rules. With no `world`, the text's own, or else open."""
    lowered = text.lower()
    if any(sign in lowered.replace("==", "") for sign in _OF_NUMBERS) or not _TWO_WORDS.search(
        text
    ):
        return None
    if sum(map(lowered.count, _OF_ORDER)) > 1 and not _GENERAL.search(lowered):
        return None
    passages = split_sentences(text)
    if len(passages) < 2:
        return None
    lines = lines_of(plain(text), passages)
    stated = {line.world for line in lines if line.world}
    doubts = ["the text and the caller disagree on the world"] * (
        len(stated | {world} - {None}) > 1
    )
    world = world or ("closed" if "closed" in stated else "open")
    excludes = _interpret(lines, world == "closed")
    guess(lines)
    if not _is_logic(lines):
        return None

    builder = Builder(Names(_literals(lines), _spellings(lines, passages)), world == "closed")
    forms = {
        line.span: tuple(
            f"{atom_text(each)}." if isinstance(each, Atom) else rule_text(each)
            for implication in line.implications
            for each in builder.add(implication, line.span)
        )
        for line in in_time(lines)
    }
    question = _question(lines, builder, world)
    builder.add_what_words_imply()
    survey = Survey(builder)
    if survey.is_ordering() or (not builder.rules and survey.asks_in_vain()):
        return None
    doubts += (doubt for line in lines for doubt in line.doubts)
    doubts += survey.doubts()
    doubts += survey.exclusions({line.span for line in excludes})
    program = None
    if question is not None:
        program = Program(
            entities=_entities(builder),
            facts=tuple(builder.facts),
            rules=tuple(builder.rules),
            question=question,
            source=text,
        )
        if question.span is not None:
            forms[question.span] = (question_text(question),)
    elif all(line.part != "unread" for line in lines):
        lines[-1].give_up("no question was found")
    return Reading(
        text,
        program,
        tuple(_sentence(line, forms[line.span]) for line in lines),
        doubts=tuple(dict.fromkeys(doubts)),
        category="logic",
        assumptions=tuple(builder.assumptions),
        doubts_of_absence=tuple(dict.fromkeys(doubts_of_absence(survey))),
    )


def _spellings(lines: list[Line], passages: list[Passage]) -> dict[str, str]:
    """Names as they are written. A word that is ever in lower case is no name."""
    written = {word for passage in passages for word in passage.tokens.written}
    written |= {word for line in lines for word in line.words if not word.isalpha()}
    return {
        w.lower(): w
        for w in sorted(written)
        if w[0].isupper() and (w.lower() not in written or w == "A")
    }


def _sentence(line: Line, forms: tuple[str, ...]) -> Sentence:
    role = _ROLES.get(line.part, "unread")
    note = line.note if role in ("framing", "unread") else ""
    return Sentence(line.span, role, note=note, forms=forms)


def _setting(lines: list[Line], closed: bool) -> Setting:
    pairs = {pair for line in lines for pair in pairwise(["", *map(str.lower, line.words)])}
    words = {word for _, word in pairs}
    counted = {b for a, b in pairs if a in ("a", "an", "every", "each", "all")}
    counted |= {a for a, b in pairs if b in ("are", "do", "have")}
    named = {a for a, b in pairs if b in ("is", "has", "does")}
    named |= {
        line.words[1].lower()
        for line in lines
        if line.words[1:] and line.words[0] in ("is", "does")
    }

    def is_kind(phrase: Words) -> bool:
        head = phrase[-1].lower()
        if not words.isdisjoint(singulars(head)) and (head not in named or head in counted):
            return True
        if head in named or phrase[-1][0].isupper():
            return False
        return head in counted or looks_plural(head)

    plain_lines = [
        line for line in lines if line.trees and not isinstance(line.trees[0], Conditional)
    ]
    letters = {w.lower() for line in plain_lines for w in line.words if len(w) == 1 and w != "a"}
    return Setting(
        is_kind,
        lambda word: not words.isdisjoint(singulars(word)),
        letters,
        closed,
        set(),
        _generic_rules(lines),
    )


def _generic_rules(lines: list[Line]) -> set[Words]:
    """Those like "If it is red, it is big", where the text calls some individual red."""
    rules = {
        words
        for words in (line.words for line in lines)
        if words[:1] in (("if",), ("when",), ("whenever",))
        and words[1:2] in (("it",), ("they",))
        and words[1] in words[2:]
        and listed("weather").isdisjoint(words)
    }
    if not rules:
        return rules
    used = {word for words in rules for word in words if word.isalpha()} - listed("closed")
    related = [
        line.words for line in lines if line.words not in rules and not used.isdisjoint(line.words)
    ]
    is_impersonal = any(words[0] == "it" and "that" not in words for words in related)
    return rules if any("it" not in words for words in related) and not is_impersonal else set()


def _interpret(lines: list[Line], closed: bool) -> list[Line]:
    """Fills in the lines. Returns those of the form "No A is B"."""
    setting = _setting(lines, closed)
    topics: list[Individual] = []
    excludes = []
    for line in in_time(lines):
        if not line.trees:
            topics = topics if line.part == "framing" else []
            continue
        interpreter = Interpreter(setting, topics, line.words)
        try:
            if line.part == "statement":
                line.implications = interpreter.statement(line.trees[0])
            else:
                line.query = interpreter.query(line.trees[0])
        except NotUnderstoodError as error:
            line.give_up(str(error))
        else:
            line.doubts += interpreter.doubts
        if line.query and line.query.is_general and closed:
            line.doubts.append("in a closed world, a general question may be about those named")
        excludes += [line] * interpreter.excludes
        if interpreter.scope.individuals:
            topics = list(dict.fromkeys(interpreter.scope.individuals))
    for line, following in pairwise(lines):
        if line.words[:1] in (("a",), ("an",)) and following.words[:2] == ("the", *line.words[1:2]):
            line.doubts.append(f'"{" ".join(line.words[:2])}" was taken as any, and not as one')
    return excludes


def _is_logic(lines: list[Line]) -> bool:
    unread = sum(line.part == "unread" for line in lines)
    stated = [each for line in lines for each in line.implications]
    rules = sum(any(each.body for each in line.implications) for line in lines)
    if any(line.query for line in lines):
        return (
            bool(stated) and (rules > 0 or not unread or len(stated) >= unread) or _is_claim(lines)
        )
    return rules >= max(unread, 1)


def _is_claim(lines: list[Line]) -> bool:
    """Whether a verdict is asked on a statement, whatever else was understood."""
    asks = any({"true", "false"} <= set(line.words) for line in lines)
    return asks and not any(line.label for line in lines)


def _literals(lines: list[Line]) -> Iterator[Literal]:
    for line in lines:
        for body, head in (*line.implications, *(line.query.given if line.query else ())):
            yield from (*body, head)
        for case in line.query.proofs if line.query else ():
            yield from case


def _question(lines: list[Line], builder: Builder, world: World) -> Question | None:
    asked = next((line for line in lines if line.part == "question"), None)
    options = [line for line in lines if line.part == "option"]
    if asked is not None and asked.query is not None:
        for line in options:
            if line.verdict is None or asked.query.sought:
                line.give_up("it is not an answer to the question")
        atom = builder.goal(asked.query, asked.span, "asked")
        answers = tuple(
            Option(label=line.label, answer=line.verdict, span=line.span)
            for line in options
            if line.part == "option"
        )
        return Question(kind="follows", atom=atom, world=world, options=answers, span=asked.span)
    claims = []
    for line in options:
        if line.query is None or line.query.given:
            line.give_up("it cannot be judged apart from the other options")
        else:
            atom = builder.goal(line.query, line.span, f"option {line.label}")
            claims.append(Option(label=line.label, atom=atom, span=line.span))
    return Question(kind="follows", world=world, options=tuple(claims)) if claims else None


def _entities(builder: Builder) -> tuple[str, ...]:
    """ "A tail" and "wings" are not individuals, unless something is said of them."""
    subjects = {arg for fact in builder.facts for arg in fact.args[:1]}
    return tuple(
        name
        for name, (determiner, words) in builder.names.individuals.items()
        if name in subjects
        or determiner == "the"
        or (not determiner and (name[0].isupper() or not looks_plural(words[-1])))
    )
