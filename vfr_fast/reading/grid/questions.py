"""What a puzzle asks, and its options."""

import re
from typing import Any

from vfr_fast.program.question import Option, Question, QuestionKind
from vfr_fast.program.terms import Span
from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.clues import Clues
from vfr_fast.reading.grid.formulas import Builder, Formula, same
from vfr_fast.reading.grid.lines import Line
from vfr_fast.reading.grid.mentions import DERIVED, EXACT, STOCK
from vfr_fast.reading.grid.paraphrases import aside_in
from vfr_fast.reading.grid.parties import second_party
from vfr_fast.reading.grid.puzzle import Category, Term, UnreadError, Value, cue_of
from vfr_fast.reading.grid.relations import Relations
from vfr_fast.reading.grid.sketch import Comparison, Sketch, Symbol
from vfr_fast.reading.grid.tokens import Token, is_verbal

_WH = frozenset({"who", "whom", "whose", "what", "which", "where", "when", "how"})
_KNOWN = v.SETTING | _WH | {"can", "could"}
_ALL = frozenset({"each", "every", "everyone", "all", "together"})
_COURTESIES = frozenset({"please", "now", "so", "then", "can", "could", "you"})
_INSISTING = frozenset({"must", "definitely", "certainly"})
_PARTICLES = frozenset({"me", "us", "out"})
_OF_STATEMENTS = re.compile(
    r"(?:\w+ ){0,6}?(?:, )?(?:which|what) (?:1 |one )?(?:of )?(?:the following |these |the )?"
    r"(?:statements? |options? |claims? )?(?P<mode>must be|is|could be|can be|might be|cannot be"
    r"|is not be|is not)(?: necessarily| definitely)? (?P<truth>true|correct|false)"
)
_UNDECIDED = re.compile(r"(?:it )?(?:is not be|is not|impossible to) (?:determined?|tell|known)")
# The symbols of "directly left of Ann" and "two seats left of Ann", which only one can be.
_PICKS_ONE = re.compile(r"[d#]RM")
_AGENT_NOUN = re.compile(r"(?<!numb)(?:er|ist|ian|ant|man)$")
_KINDS_ASKED = {
    "old": ("age",),
    "much": ("money",),
    "when": ("moment", "year"),
    "time": ("moment",),
}


def is_request(line: Line) -> bool:
    words = [word for word in line.words[:4] if word not in _COURTESIES]
    if line.asks or not words:
        return line.asks
    if words[0] == "what" and words[-1] in ("know", "known"):
        return False
    if words[0] == "if" and "," in line.words:  # As in "if you cannot tell, answer ...".
        return line.words[line.words.index(",") + 1] in ("answer", "say", "reply", "respond")
    is_command = words[0] in v.REQUESTS and words[1:2] not in (["is"], [":"], ["has"])
    return is_command or (words[0] in _WH - {"when"} and not line.bullet)


class Asker:
    def __init__(self, clues: Clues, builder: Builder) -> None:
        self._clues, self._puzzle, self._builder = clues, clues.puzzle, builder

    def is_general(self, line: Line) -> bool:
        """Whether a request names no value and no place, and so is for the whole grid."""
        if self._clues.mentions.count(line.tokens) or _OF_STATEMENTS.fullmatch(
            " ".join(line.words)
        ):
            return False
        if not line.asks and line.words[0] not in _WH and _WH.isdisjoint(line.words):
            return True
        sketch = self._clues.sketch(line.tokens)
        is_yes_or_no = line.words[0] in v.AUXILIARIES and line.words[1:2] != ["you"]
        if "M" in sketch.marks or is_yes_or_no or "how" in line.words:
            return False
        asks_all = sum(word in _WH for word in line.words) > 1 or not _ALL.isdisjoint(line.words)
        return asks_all or (_WH.isdisjoint(line.words) or "solution" in line.words)

    def question(self, line: Line | None, options: list[Line]) -> Question:
        """Raises UnreadError."""
        match = line and _OF_STATEMENTS.fullmatch(" ".join(line.words))
        if line is None or match:
            kind = _kind_of(match) if match else "must"
            choices = [
                self._option(each.label, self._statement(each), each.span) for each in options
            ]
            if not choices:
                raise UnreadError("it has no options")
            return Question(kind=kind, options=tuple(choices), span=line.span if line else None)
        if _WH.isdisjoint(line.words[:4]) and line.words[0] in v.AUXILIARIES - {"can", "could"}:
            if options or "not" in line.words:
                raise UnreadError("a yes-or-no question is read only without options or a denial")
            if "or" in line.words and "either" not in line.words:
                raise UnreadError('it may ask which of two holds, and not for "yes" or "no"')
            if not _INSISTING.isdisjoint(line.words):
                self._builder.doubts.append("it was taken to ask whether the statement is true")
            constraint = self._builder.constraint(self._clues.read(line.tokens), None, False)
            return Question(kind="holds", constraint=constraint, span=line.span)
        errors = []
        for looseness in (EXACT, DERIVED, STOCK):
            try:
                return self._open(line, self._clues.sketch(line.tokens, looseness), options)
            except UnreadError as error:
                errors.append(error)
        aside = aside_in(line.tokens)
        if aside is None or self._clues.mentions.count(line.tokens[aside], DERIVED):
            raise errors[DERIVED]
        self._builder.doubts.append("its aside was taken to add nothing")
        rest = line.tokens[: aside.start] + line.tokens[aside.stop :]
        return self._open(line, self._clues.sketch(rest), options)

    def _statement(self, option: Line) -> Formula | None:
        return None if _UNDECIDED.match(" ".join(option.words)) else self._clues.read(option.tokens)

    def _option(self, label: str, formula: Formula | None, span: Span) -> Option:
        constraint = formula and self._builder.constraint(formula, None, False)
        return Option(label=label, constraint=constraint or None, span=span)

    def _open(self, line: Line, sketch: Sketch, options: list[Line]) -> Question:
        """Who, what or where."""
        sketch.symbols = [symbol for symbol in sketch.symbols if symbol.mark != ","]
        if sketch.symbols and _relates_nothing(sketch, sketch.symbols[0]):
            del sketch.symbols[0]
        if (
            not {"could", "can", "might"}.isdisjoint(line.words[1:])
            or _WH.isdisjoint(line.words)
            and line.asks
        ):
            raise UnreadError("it is no known form of question")
        if sketch.marks != "M":
            return self._by_substitution(line, sketch, options)
        subject, doubts = sketch.symbols[0].value, list(sketch.doubts)
        if line.words[0] == "who" and (doubt := second_party(sketch)):
            doubts.append(doubt)
        categories = [value.category for value in sketch.values]
        if isinstance(subject, Comparison):
            subject, doubt = Relations(self._puzzle, sketch).extreme(subject)
            doubts += [doubt] if doubt else []
        choices = [self._choice(option) for option in options]
        named = {choice.category for choice in choices if isinstance(choice, Value)}
        target = None if options else self._target(sketch, subject, doubts)
        categories += [*named, *([target] if target else [])]
        if words := sketch.unexplained(
            categories, _KNOWN | self._puzzle.holders | _KINDS_ASKED.keys() | {"many"}
        ):
            doubts.append(f"passed over in the question: {', '.join(words)}")
        fields: dict[str, Any]
        if options:
            pairs = zip(options, choices, strict=True)
            made = (
                self._option(option.label, same(subject, choice) if choice else None, option.span)
                for option, choice in pairs
            )
            fields = {"kind": "must", "options": tuple(made)}
        elif isinstance(subject, Value):
            fields = {"kind": "with", "group": target.name} if target else {"kind": "where"}
            fields["entity"] = subject.name
        elif target and len(subject) == 1:
            fields = {"kind": "at", "position": min(subject), "group": target.name}
        else:
            raise UnreadError("it does not ask about one place")
        self._builder.doubts += doubts
        return Question(**fields, span=line.span)

    def _by_substitution(self, line: Line, sketch: Sketch, options: list[Line]) -> Question:
        """For "who lives next to the Dane?": each option or value is tried as the subject."""
        if "M" not in sketch.marks or sketch.marks[0] == "M":
            raise UnreadError("it is no known form of question")
        choices = [(option.label, self._choice(option), option.span) for option in options]
        if not options:
            target = self._target(sketch, frozenset(), sketch.doubts)
            choices = [(value.label, value, line.span) for value in target.values] if target else []
            if not _PICKS_ONE.fullmatch(sketch.marks):
                self._builder.doubts.append("it was taken to have just one answer")
        made = []
        for label, choice, span in choices:
            formula = None
            if choice in sketch.values:  # Nobody is beside themselves.
                formula = ("and", ("position", choice, 1), ("not", ("position", choice, 1)))
            elif choice:
                symbols = [Symbol("M", choice, 0, 0), *sketch.symbols]
                filled = Sketch(sketch.tokens, symbols, sketch.passed, sketch.doubts)
                formula = self._clues.formula(filled, _KNOWN)
            made.append(self._option(label, formula, span))
        return Question(kind="must", options=tuple(made), span=line.span)

    def _choice(self, option: Line) -> Term | None:
        tokens = option.tokens
        if _UNDECIDED.match(" ".join(option.words)):
            return None
        sketch = self._clues.sketch(tokens)
        if sketch.marks != "M" or isinstance(sketch.symbols[0].value, Comparison):
            raise UnreadError(f"option {option.label} names no one value")
        if sketch.doubts or sketch.unexplained([x.category for x in sketch.values], v.PLAIN):
            self._builder.doubts.append(f"option {option.label} was read loosely")
        term: Term = sketch.symbols[0].value
        return term

    def _target(self, sketch: Sketch, subject: Term, doubts: list[str]) -> Category | None:
        """The category that is asked for, or None for the position."""
        tokens = [sketch.tokens[at] for at in sketch.passed]
        words = [token.word for token in tokens]
        start = next((at for at, word in enumerate(words) if word in _WH), 0)
        if words[0] in v.REQUESTS and "the" in words[:start]:
            start = 0  # In "find the house of the man who ...", "who" asks nothing.
        asks, own = words[start], subject.category if isinstance(subject, Value) else None
        others = [category for category in self._puzzle.categories if category is not own]
        if asks == "how":
            others = [category for category in others if category.scale]
        if asks in ("who", "whom", "whose"):
            return self._people(others, doubts)
        has_row = self._puzzle.row is not None and own is not None
        if asks == "where" and sketch.word(len(sketch.tokens) - 1) == "from":
            origins = [c for c in others if c.topic & (v.LOCATIONS | {"nationality"})]
            habits = self._clues.mentions.habits
            origins = origins or [c for c in others if (-1, cue_of("from")) in habits[c]]
            if len(origins) != 1:
                raise UnreadError("no one category says where somebody is from")
            return origins[0]
        head = _head([token for token in tokens[start + 1 :] if token.word not in _PARTICLES])
        nouns = {token.key for token in head}
        asks_place = asks == "where" or (
            nouns and nouns <= v.PLACES | {"number", "numbered", "index"}
        )
        named = [c for c in others if nouns and nouns <= c.topic and c is not self._puzzle.fixed]
        if has_row and asks_place and asks != "how" and not any(c.scale for c in named):
            if asks == "where" and any(category.topic & v.LOCATIONS for category in others):
                doubts.append('"where" was taken to ask for the position')
            fixed = self._puzzle.fixed
            return fixed if fixed and fixed.scale and min(fixed.scale.numbers) != 1 else None
        if whole := _named_in_full(others, tokens[start + 1 :]):
            return whole
        for group in (head[:1], head, tokens[start:]):
            scores = [_score(category, group) for category in others]
            if max(scores, default=0) > 0 and scores.count(max(scores)) == 1:
                if (
                    group is not head
                    and head
                    and not _score(others[scores.index(max(scores))], head)
                ):
                    doubts.append("the category that is asked for is a guess")
                return others[scores.index(max(scores))]
        is_object = words[start + 1 : start + 2] in (["does"], ["did"])
        names_holder = nouns & (v.PEOPLE | self._puzzle.holders - v.PLACES) or "name" in nouns
        is_neighbour = any(word.startswith("neighbo") for word in sketch.words(0, 4))
        if asks != "how" and not is_object and (names_holder or is_neighbour):
            return self._people(others, doubts)
        for word in words:
            fits = [c for c in others if c.scale and c.scale.kind in _KINDS_ASKED.get(word, ())]
            if word == "where":
                fits = [category for category in others if category.topic & v.LOCATIONS]
            if len(fits) == 1:
                return fits[0]
        # The clues may use the question's verb with one category alone.
        verbs = {cue_of(word) for word in words if word in v.VERBS or word not in v.PLAIN | _WH}
        habits = self._clues.mentions.habits
        fits = [c for c in others if any(at < 0 and cue in verbs for at, cue in habits[c])]
        if not fits:  # Or its agent: "sell", and "the honey seller".
            agents = {cue_of(words[-1].removesuffix("e") + "er")}
            fits = [c for c in others if any(at > 0 and cue in agents for at, cue in habits[c])]
        if len(fits) != 1 and words[-1] == "own":
            fits = [category for category in others if category.topic & {"pet", "animal"}]
        if len(fits) == 1:
            doubts.append(f"the question was taken to ask for {fits[0].name}")
            return fits[0]
        if asks == "which" and head and _AGENT_NOUN.search(head[0].word) and not is_object:
            doubts.append(f'"{head[0].text}" was taken for a person')
            return self._people(others, doubts)
        raise UnreadError("it asks for none of the categories")

    def _people(self, categories: list[Category], doubts: list[str]) -> Category:
        for cue in ("name", "nationality"):
            found = [category for category in categories if cue_of(cue) in category.cues]
            if found:
                plainest = min(found, key=lambda category: len(category.topic))
                if sum(len(category.topic) == len(plainest.topic) for category in found) > 1:
                    doubts.append(f'"who" was taken to ask for {plainest.name}')
                return plainest
        named = [
            c for c in categories if not c.scale and all(x.label[0].isupper() for x in c.values)
        ]
        people = (
            [c for c in named if c.topic & v.PEOPLE]
            or named
            or [c for c in categories if not c.scale]
        )
        if not people:
            raise UnreadError("no category names people")
        if len(people) > 1 or not named:
            doubts.append(f'"who" was taken to ask for {people[0].name}')
        return people[0]


def _relates_nothing(sketch: Sketch, symbol: Symbol) -> bool:
    """As in "which of the following", "which person below owns" and "which neighbour owns"."""
    word, following = sketch.word(symbol.start), sketch.word(symbol.stop)
    before = sketch.words(symbol.start - 2, symbol.start)
    if word in ("following", "above", "below"):
        is_early = _WH.isdisjoint(sketch.words(0, symbol.start)) and following == ","
        if is_early or before in (("of", "the"), ("among", "the"), ("from", "the")):
            return True
    is_pointer = word in ("above", "below") or word.startswith("neighbo")
    is_value = any(each.start == symbol.stop for each in sketch.symbols if each.mark == "M")
    return is_pointer and "whose" not in before and not is_value and is_verbal(following)


def _head(tokens: list[Token]) -> list[Token]:
    """The nouns that follow the question word: "car" in "what is the car of", "which house"."""
    head: list[Token] = []
    for token in tokens:
        is_noun = token.word in ("number", "name", "index") or token.word not in v.FUNCTION_WORDS
        if is_noun and (token.word in v.PLACES or token.word not in v.VERBS or not head):
            head.append(token)
        elif head:
            break
    return head


def _named_in_full(categories: list[Category], tokens: list[Token]) -> Category | None:
    """Tells "what is the favorite food of" from "what is the least favorite food of"."""
    keys = tuple(token.key for token in tokens)
    for category in categories:
        wanted = ("is", "the", *category.label, "of")
        if keys[: len(wanted)] == wanted and keys[len(wanted) : len(wanted) + 1] in ((), ("the",)):
            return category if len(category.label) > 1 else None
    return None


def _score(category: Category, tokens: list[Token]) -> int:
    return sum(
        (token.key in category.topic) + (cue_of(token.word) in category.cues)
        for token in tokens
        if token.word not in v.PEOPLE
    )


def _kind_of(match: re.Match[str]) -> QuestionKind:
    mode, denied = match["mode"], match["truth"] == "false"
    if mode in ("must be", "is"):
        return "cannot" if denied else "must"
    if mode in ("could be", "can be", "might be") and not denied:
        return "could"
    if mode in ("cannot be", "is not be") and not denied:
        return "cannot"
    raise UnreadError("it is no known form of question")
