"""Program text to the fields of a Program, by recursive descent. docs/language.md has the grammar.

Only the syntax is checked here; names, ranges and arity are checked when the Program is built.
"""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from vfr_fast.errors import InvalidError, did_you_mean
from vfr_fast.limits import MAX_ENTITIES, MAX_NESTING, check_time
from vfr_fast.program.lookalikes import check_spellings
from vfr_fast.program.packing import too_deep, too_many_entities
from vfr_fast.program.plain import read_plain_names, read_plain_statements
from vfr_fast.program.question import Option, Question, QuestionKind
from vfr_fast.program.scanner import BARE, CSV_HINT, END, NEGATIVE, QUOTED, TITLE_HINT, Scanner
from vfr_fast.program.spelling import (
    ANONYMOUS,
    ANSWER_WORDS,
    CONSTRAINT_WORDS,
    MAX_DIGITS,
    RESERVED_WORDS,
    WORLD_WORDS,
    default_label,
    is_digits,
    is_variable,
    looks_asked,
    number_or_name,
    reserved,
    shortened,
    too_many_digits,
)
from vfr_fast.program.terms import (
    CONNECTIVES,
    SIGNATURES,
    Atom,
    Constraint,
    Group,
    Membership,
    Preference,
    Rule,
    Span,
    Var,
)

Item = TypeVar("Item")

_NEGATIONS = r"not(C) negates a constraint, -p(a) is a false fact, \+ p(X) is an underived one"
_QUESTION_KINDS = get_args(QuestionKind)


def parse_text(source: str) -> dict[str, Any]:
    return _Parser(source).program()


class _Parser(Scanner):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._entities: dict[str, None] = {}
        self._groups: list[Group] = []
        self._preferences: list[Preference] = []
        self._types: list[Membership] = []
        self._facts: list[Atom] = []
        self._rules: list[Rule] = []
        self._constraints: list[Constraint] = []
        self._question: Question | None = None
        self._in_rule = self._in_follows = False

    def program(self) -> dict[str, Any]:
        self.advance()
        while self.kind != END:
            check_time()
            end = read_plain_statements(
                self.source, self.start, self._constraints, self._types, self._facts
            )
            if end > self.start:
                self.seek(end)
            else:
                self._statement()
        check_spellings(self.source, self._facts, self._rules, self._question)
        return {
            "entities": tuple(self._entities),
            "groups": tuple(self._groups),
            "types": tuple(self._types),
            "facts": tuple(self._facts),
            "rules": tuple(self._rules),
            "constraints": tuple(self._constraints),
            "preferences": tuple(self._preferences),
            "question": self._question,
            "source": self.source,
        }

    def _statement(self) -> None:
        start = self.start
        if self.kind == "?-":
            self._read_question(start)
        elif self.keyword() == "entities":
            self._read_entities(start)
        elif self.keyword() in ("group", "fixed_group"):
            self._read_group(start)
        elif self.keyword() == "prefer":
            self._read_preference(start)
        elif self.keyword() in CONSTRAINT_WORDS:
            fields = self._constraint_fields(0)
            if self.kind == ":-":
                self._read_rule(start)
            else:
                self._constraints.append(Constraint(**fields, span=self._full_stop(start)))
        else:
            self._read_fact(start)

    def _full_stop(self, start: int) -> Span:
        span = Span(start, self.end)
        if self.accept("."):
            return span
        if self.kind == ")":
            raise self.error(self.start, "this bracket closes nothing", "remove it")
        end = self.previous_end  # CSV doubles a quote inside a cell.
        if self.source[start] == '"' and (
            self.source[end - 2 : end] == '."' or self.source.startswith('""', end - 1)
        ):
            raise self.error(start, "the whole statement is in quotes", CSV_HINT)
        prose = self.kind != END and self.looks_like_prose(start)
        hint = TITLE_HINT if prose else "end every statement with a full stop"
        raise self.error(self.previous_end, "expected '.'", hint)

    def _list(self, read_item: Callable[[], Item]) -> list[Item]:
        self.expect("(", TITLE_HINT if self.kind == BARE else None)
        items = [read_item()]
        while self.accept(","):
            check_time()
            items.append(read_item())
        self._close()
        return items

    def _close(self) -> None:
        if not self.accept(")"):
            hint = "add the comma, or quote a name that is not one plain word"
            following = self.source[self.end : self.end + 1]
            if self.kind in (".", END) and not following.strip():
                hint = "close the bracket"
            raise self.unexpected("',' or ')'", hint)

    def _read_entities(self, start: int) -> None:
        names, end = read_plain_names(self.source, self.end) or ([], 0)
        if len(self._entities) + len(names) > MAX_ENTITIES:
            raise too_many_entities()
        new = dict.fromkeys(names)
        if new and len(new) == len(names) and new.keys().isdisjoint(self._entities.keys()):
            self._entities.update(new)
            self.seek(end)
        else:
            self.advance()
            self._list(self._read_entity)
        self._full_stop(start)

    def _read_entity(self) -> None:
        start, name = self.start, self.name()
        if name in self._entities:
            raise self.error(start, f"the entity {name!r} is listed twice", "list it once")
        if len(self._entities) == MAX_ENTITIES:
            raise too_many_entities()
        self._entities[name] = None

    def _read_group(self, start: int) -> None:
        keyword = self.keyword()
        self.advance()
        self.expect("(", TITLE_HINT)
        name, members, labels = self.name(), [], []
        while self.accept(","):
            check_time()
            members.append(self.name())
            labels.append(self.name("a label") if self.accept(":") else members[-1])
        self._close()
        group = Group(
            name=name,
            members=tuple(members),
            labels=() if labels == members else tuple(labels),
            fixed=keyword == "fixed_group",
            span=self._end_without_body(keyword, start),
        )
        self._groups.append(group)

    def _read_preference(self, start: int) -> None:
        self.advance()
        self.expect("(", TITLE_HINT)
        if self._at_number():
            raise self.unexpected("a constraint", f"write {RESERVED_WORDS['prefer']}")
        constraint, weight = self._constraint(), 1
        if self.accept(","):
            place, hint = self.start, "a weight is a whole number from 1"
            if (weight := self._number(hint)) < 1:
                raise self.error(place, f"the weight {weight} is not positive", hint)
        self._close()
        span = self._end_without_body("prefer", start)
        self._preferences.append(Preference(constraint=constraint, weight=weight, span=span))

    def _end_without_body(self, keyword: str, start: int) -> Span:
        if self.kind == ":-":
            raise self.error(start, f"{keyword} cannot be the head of a rule", "state it outright")
        return self._full_stop(start)

    def _read_fact(self, start: int) -> None:
        if self.kind == "\\+":
            raise self.error(start, r"\+ belongs in the body of a rule", _NEGATIONS)
        if self.kind == "-" and self.source[self.end : self.end + 1].isspace():
            hint = "remove a bullet; for a false fact write -p(a), with no space"
            raise self.error(start, "this dash may be a bullet or a negation", hint)
        if self.kind not in (BARE, QUOTED, "-"):
            if_prose = TITLE_HINT if self.looks_like_prose(start) else None
            raise self.unexpected("a statement", CSV_HINT if self.kind == "," else if_prose)
        fields = self._atom_fields()
        if self.kind == ":-":
            self._read_rule(start)
        elif fields["predicate"] == "type" and len(fields["args"]) == 2 and not fields["negated"]:
            entity, kind = map(str, fields["args"])
            self._types.append(Membership(entity=entity, type=kind, span=self._full_stop(start)))
        else:
            self._facts.append(Atom(**fields, span=self._full_stop(start)))

    def _read_rule(self, start: int) -> None:
        # Only the ":-" has shown that the head's capitalised words are variables.
        self._in_rule = True
        self.seek(start)
        head = self._constraint() if self.keyword() in CONSTRAINT_WORDS else self._atom()
        self.expect(":-")
        body: list[Atom] = []
        unless: list[Atom] = []
        more = self.kind != "."
        while more:
            (unless if self.accept("\\+") else body).append(self._atom())
            more = self.accept(",")
        span = self._full_stop(start)
        self._rules.append(Rule(head=head, body=tuple(body), unless=tuple(unless), span=span))
        self._in_rule = False

    def _atom(self) -> Atom:
        start = self.start
        return Atom(**self._atom_fields(), span=Span(start, self.previous_end))

    def _atom_fields(self) -> dict[str, Any]:
        negated = self.accept("-")
        start, keyword = self.start, self.keyword()
        if keyword in RESERVED_WORDS:
            raise self.error(start, *reserved(keyword))
        if keyword == "not" or (negated and keyword in CONSTRAINT_WORDS):
            raise self.error(start, "this is the wrong kind of negation", _NEGATIONS)
        if keyword in CONSTRAINT_WORDS:
            hint = "a body holds only facts; for a condition on the order, use implies(C, D)"
            raise self.error(start, f"the constraint {keyword} cannot be in a rule's body", hint)
        name = self.name("a predicate")
        args = self._list(self._term) if self.kind == "(" else ()
        predicate = keyword if keyword in ("type", "entity") else name
        return {"predicate": predicate, "args": tuple(args), "negated": negated}

    def _term(self) -> str | int | Var:
        if self._at_number():
            return number_or_name(self.name())
        return self._name_or_variable()

    def _name_or_variable(self) -> str | Var:
        variable = self._in_rule and self.kind == BARE and is_variable(self.text)
        if self._in_follows and self.kind == BARE and looks_asked(self.text):
            variable = self.text.startswith(ANONYMOUS)
            if not variable:
                hint = f'write _ to ask for whom it holds, or "{self.text}" for that name'
                raise self.error(self.start, f"{self.text} could be a name or a variable", hint)
        name = self.name()
        if self.kind == "(":
            raise self._nested_call(name)
        return Var(var=name) if variable else name

    def _nested_call(self, name: str) -> InvalidError:
        start = self.source.rfind("(", 0, self.start)
        outer = self.source[max(start - 40, 0) : start].split()[-1:]
        hint = did_you_mean("".join(outer), CONNECTIVES) or (
            "only not, and, or, xor and implies take constraints"
        )
        return self.error(self.start, f"expected a name, not {shortened(name)}(...)", hint)

    def _at_number(self) -> bool:
        return self.kind == NEGATIVE or (self.kind == BARE and is_digits(self.text))

    def _number(self, hint: str = "positions count from 1") -> int:
        if not self._at_number():
            raise self.unexpected("a whole number", hint)
        if len(self.text.lstrip("-")) > MAX_DIGITS:
            raise too_many_digits()
        if self.source.startswith(".", self.end) and is_digits(
            self.source[self.end + 1 : self.end + 2]
        ):
            raise self.error(self.start, "this is not a whole number", "use a whole number")
        return int(self.name())

    def _constraint(self) -> Constraint:
        start = self.start
        return Constraint(**self._constraint_fields(0), span=Span(start, self.previous_end))

    def _constraint_fields(self, depth: int) -> dict[str, Any]:
        op = self.keyword()
        if op in RESERVED_WORDS:
            raise self.error(self.start, *reserved(op))
        if op not in CONSTRAINT_WORDS:
            hint = did_you_mean(op, CONSTRAINT_WORDS)
            raise self.unexpected("a constraint", hint or _NEGATIONS)
        self.advance()
        if op in SIGNATURES:
            kinds = iter(SIGNATURES[op])
            return {"op": op, "args": self._list(lambda: self._argument(next(kinds, "entity")))}
        if depth == MAX_NESTING:
            raise too_deep()
        if op == "not" and self.kind != "(":
            raise self.unexpected("'('", _NEGATIONS)
        operands = self._list(lambda: Constraint(**self._constraint_fields(depth + 1)))
        return {"op": op, "args": operands}

    def _argument(self, kind: str) -> str | int | Var:
        if kind in ("position", "distance", "offset") and self._at_number():
            return self._number()
        return self._name_or_variable()

    def _read_question(self, start: int) -> None:
        if self._question is not None:
            raise self.error(start, "this is a second question", "a program asks only one")
        self.advance()
        fields = self._question_fields()
        try:
            self._question = Question(**fields, span=self._full_stop(start))
        except ValidationError as error:
            message = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise self.error(start, message) from None

    def _question_fields(self) -> dict[str, Any]:
        kind = self.keyword()
        if kind in CONSTRAINT_WORDS or kind in RESERVED_WORDS:
            return {"kind": "holds", "constraint": self._constraint()}
        if kind not in _QUESTION_KINDS:
            hint = did_you_mean(kind, (*_QUESTION_KINDS, *CONSTRAINT_WORDS))
            listing = f"use one of {', '.join(_QUESTION_KINDS)}, as in follows(furry(bob))"
            raise self.unexpected("a question", hint or listing)
        self.advance()
        if kind == "follows":
            return self._follows_fields()
        fields: dict[str, Any] = {"kind": kind}
        if kind in ("must", "could", "cannot"):
            options: dict[str, Option] = {}
            self._list(lambda: self._read_option(options))
            return {**fields, "options": tuple(options.values())}
        if kind == "order" and self.kind != "(":
            return fields
        self.expect("(")
        if kind == "holds":
            fields["constraint"] = self._constraint()
        elif kind == "at":
            fields["position"] = self._number()
        elif kind in ("where", "with"):
            fields["entity"] = self.name()
        more = kind == "order" or (kind != "holds" and self.accept(","))
        if more and (kind == "with" or (kind == "at" and self.keyword() != "reverse")):
            fields["group"] = self.name("a group")
            more = self.accept(",")
        if more:
            if self.keyword() != "reverse":
                raise self.unexpected("'reverse'")
            self.advance()
            fields["reverse"] = True
        self._close()
        return fields

    def _follows_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        options: dict[str, Option] = {}

        def read_item() -> None:
            start = self.start
            if "world" in fields:
                raise self.error(start, "nothing can follow the world", "put the world last")
            if (label := self._label(options)) is not None:
                choice = self._answer_or_atom()
                options[label] = Option(label=label, **choice, span=Span(start, self.previous_end))
            elif not fields and not options:
                fields["atom"] = self._atom()
            elif self.keyword() in WORLD_WORDS:
                fields["world"] = self.keyword()
                self.advance()
            else:
                hint = did_you_mean(self.text, WORLD_WORDS) or "label each option, as in A: yes"
                raise self.unexpected("'open', 'closed' or an option", hint)

        self._in_follows = True
        self._list(read_item)
        self._in_follows = False
        return {"kind": "follows", **fields, "options": tuple(options.values())}

    def _answer_or_atom(self) -> dict[str, Any]:
        word, atom = self.keyword(), self._atom()
        return {"answer": word} if word in ANSWER_WORDS and not atom.args else {"atom": atom}

    def _label(self, options: dict[str, Option]) -> str | None:
        """Reads the next option's label and its colon, if it has them."""
        if self.kind not in (BARE, QUOTED, NEGATIVE):
            return None
        start, label = self.start, self.name()
        if self.accept(":"):
            return self._unused(label, start, options)
        self.seek(start)
        return None

    def _unused(self, label: str, start: int, options: dict[str, Option]) -> str:
        if label in options:
            raise self.error(start, f"two options are labelled {label!r}", "label each differently")
        return label

    def _read_option(self, options: dict[str, Option]) -> None:
        start, label = self.start, self._label(options)
        if label is None:
            label = self._unused(default_label(len(options)), start, options)
        constraint = None
        if self.keyword() == "undetermined":
            self.advance()
        else:
            constraint = self._constraint()
        span = Span(start, self.previous_end)
        options[label] = Option(label=label, constraint=constraint, span=span)
