import random
from typing import NamedTuple

import pytest
from program.generators import random_rule_program

from vfr_fast.certifying.derivations import check_grounding
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program import Atom, Constraint, Membership, Program, Rule, Var
from vfr_fast.program.printer import constraint_text
from vfr_fast.solving import grounding as grounding_module
from vfr_fast.solving.grounding import ground


def grounded(source):
    program = Program.parse(source) if isinstance(source, str) else source
    grounding = ground(program, Deadline())
    check_grounding(program, grounding, Deadline())
    return program, grounding


def constraints_of(source):
    return sorted(map(constraint_text, grounded(source)[1].constraints))


def quotes(program, statements):
    return [program.quote(statement.span) for statement in statements]


class Naive:
    """The oracle: nested loops, and the alternating fixed point for absences."""

    class Instance(NamedTuple):
        head: tuple
        body: tuple
        unless: list

    def __init__(self, entities, statements):
        self.stated = {("entity", False, (name,)) for name in entities}
        for each in statements:
            if isinstance(each, Membership):
                self.stated.add(("type", False, (each.entity, each.type)))
            elif isinstance(each, Atom):
                self.stated.add((each.predicate, each.negated, each.args))
        rules = [each for each in statements if isinstance(each, Rule)]
        possible, size = set(self.stated), -1
        while size < len(possible):
            size = len(possible)
            self.instances = [each for rule in rules for each in self._instances(rule, possible)]
            possible |= {each.head for each in self.instances}

    @staticmethod
    def _matches(atom, values, facts):
        for fact in facts:
            if fact[:2] == (atom.predicate, atom.negated):
                bound = dict(values)
                if all(
                    (bound.setdefault(arg.var, value) if isinstance(arg, Var) else arg) == value
                    for arg, value in zip(atom.args, fact[2], strict=True)
                    if getattr(arg, "var", None) != "_"
                ):
                    yield bound, fact

    def _instances(self, rule, facts):
        partial = [({}, ())]
        for atom in rule.body:
            partial = [
                (bound, (*body, fact))
                for values, body in partial
                for bound, fact in self._matches(atom, values, facts)
            ]
        head = rule.head
        name = (head.op, False) if isinstance(head, Constraint) else (head.predicate, head.negated)
        for values, body in partial:
            args = tuple(values[arg.var] if isinstance(arg, Var) else arg for arg in head.args)
            unless = [f for atom in rule.unless for _, f in self._matches(atom, values, facts)]
            yield self.Instance((*name, args), body, unless)

    def is_circular(self):
        needs = {}
        for each in self.instances:
            needs.setdefault(each.head, set()).update(each.body, each.unless)
        for head, absent in {(each.head, f) for each in self.instances for f in each.unless}:
            reached, size = {absent}, 0
            while size < len(reached):
                size = len(reached)
                reached.update(*[needs.get(fact, ()) for fact in reached])
            if head in reached:
                return True
        return False

    def _closure(self, assumed):
        usable = [each for each in self.instances if assumed.isdisjoint(each.unless)]
        facts = set(self.stated)
        while new := {each.head for each in usable if facts.issuperset(each.body)} - facts:
            facts |= new
        return facts

    def facts(self):
        facts = set()
        while facts != (more := self._closure(self._closure(facts))):
            facts = more
        return facts

    def contradicts(self):
        facts = self.facts()
        return any((name, not negated, args) in facts for name, negated, args in facts)


def named_facts(grounding):
    derivation = grounding.derivation
    predicates = list(derivation.theory.predicates)
    facts = {("before", False, each.args) for each in grounding.constraints}
    for fact, number in enumerate(derivation.predicates):
        name, _, negated = predicates[number]
        if isinstance(name, str) and name != "entity":
            facts.add((name, negated, derivation.arguments(fact)))
    return facts


def statements_of(program):
    return (*program.types, *program.facts, *program.rules)


@pytest.mark.parametrize("absences", [False, True])
def test_chaining_equals_a_naive_fixed_point(absences):
    circular = derived = 0
    for seed in range(400):
        program = random_rule_program(random.Random(seed), absences)
        naive = Naive(program.entities, statements_of(program))
        if naive.is_circular():
            circular += 1
            with pytest.raises(InvalidError, match="its own absence"):
                ground(program, Deadline())
            continue
        _, grounding = grounded(program)
        expected = {fact for fact in naive.facts() if fact[0] != "entity"}
        assert named_facts(grounding) == expected, seed
        types = {(each.entity, each.type) for each in grounding.types}
        assert types == {args for name, _, args in expected if name == "type"}, seed
        assert (grounding.contradiction is not None) == naive.contradicts(), seed
        derived += len(expected - naive.stated)
    assert derived > 300
    assert (circular > 20) == absences


def test_supports_suffice_and_contradictions_are_minimal():
    contradictions = 0
    for seed in range(1000, 1400):
        program, grounding = grounded(random_rule_program(random.Random(seed), False))
        for index, constraint in enumerate(grounding.constraints):
            facts = Naive(program.entities, grounding.support(index)).facts()
            assert ("before", False, constraint.args) in facts, seed
        if cited := grounding.contradiction:
            contradictions += 1
            assert Naive(program.entities, cited).contradicts(), seed
            for index in range(len(cited)):
                rest = cited[:index] + cited[index + 1 :]
                assert not Naive(program.entities, rest).contradicts(), seed
    assert contradictions > 30


def test_derived_constraints_follow_the_stated_ones_and_cite_their_source():
    program, grounding = grounded("""
        entities(a, b, c).
        needs(b, a). idle(c).
        before(X, Y) :- needs(Y, X).
        position(X, 3) :- idle(X).
        adjacent(a, b).
    """)
    texts = [constraint_text(each) for each in grounding.constraints]
    assert texts == ["adjacent(a, b)", "before(a, b)", "position(c, 3)"]
    assert grounding.constraints[1].span == program.rules[0].span
    assert grounding.support(0) == ()
    assert quotes(program, grounding.support(1)) == ["needs(b, a).", "before(X, Y) :- needs(Y, X)."]
    assert grounding.contradiction is None


def test_rules_derive_types():
    program, grounding = grounded("""
        entities(a, b, c). type(a, early).
        type(X, late) :- entity(X), \\+ type(X, early).
        type_before(early, late).
    """)
    assert [(each.entity, each.type) for each in grounding.types] == [
        ("a", "early"),
        ("b", "late"),
        ("c", "late"),
    ]
    assert grounding.type_support(["late"]) == program.rules
    assert grounding.type_support(["early"]) == program.types


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("slot(a, 2). position(X, N) :- slot(X, N).", ["position(a, 2)"]),
        ('slot(a, "2"). position(X, N) :- slot(X, N).', ["position(a, 2)"]),
        ("first(1). before(X, a) :- first(X), entity(X).", ["before(1, a)"]),
        ("p(a, 1). p(a, b). position(X, 1) :- p(X, _).", ["position(a, 1)"]),
        (r"p(a, b). p(b, b). position(X, 1) :- entity(X), \+ p(X, _).", ["position(1, 1)"]),
        ("p(a). -p(b). position(X, 1) :- -p(X).", ["position(b, 1)"]),
        ("rain. not(next(a, b)) :- rain.", ["not(next(a, b))"]),
        ("p(a, 2). or(distance(X, b, K), next(X, b)) :- p(X, K).",
         ["or(distance(a, b, 2), next(a, b))"]),
        (r"move(a, b). move(b, 1). wins(X) :- move(X, Y), \+ wins(Y). position(X, 1) :- wins(X).",
         ["position(b, 1)"]),
    ],
)  # fmt: skip
def test_what_rules_give(source, expected):
    assert constraints_of(f"entities(a, b, 1). {source}") == expected


@pytest.mark.parametrize(
    ("lines", "message", "line", "column", "suggestion"),
    [
        (["before(X, Y) :- needs(Y, X).", "needs(clean, ingst)."],
         "unknown entity 'ingst'", 3, 14, "did you mean 'ingest'"),
        (["slot(clean, 3).", "position(X, N) :- slot(X, N)."],
         "position 3 is out of range", 2, 13, "from 1 to 2"),
        (["slot(clean, last).", "position(X, N) :- slot(X, N)."],
         "not a whole number", 2, 13, "from 1 to 2"),
        (["raw(claen).", "type(X, data) :- raw(X)."],
         "unknown entity 'claen'", 2, 5, "did you mean 'clean'"),
        (["type(clean, s).", r"type(X, t) :- type(X, s), \+ entity(X).", "type_before(s, t)."],
         "the type 't' has no members", 4, 16, "type(ENTITY, t)"),
        (["type(clean, s).", r"type(X, t) :- type(X, s), \+ entity(X).", "?- type_before(s, t)."],
         "the type 't' has no members", 4, 19, "type(ENTITY, t)"),
        (["next(clean, ingest) :- p.", r"p :- \+ q.", "q :- p."],
         "q depends on its own absence", 3, 1, "remove"),
    ],
)  # fmt: skip
def test_errors_that_only_grounding_shows(lines, message, line, column, suggestion):
    program = Program.parse("\n".join(["entities(ingest, clean).", *lines]))
    with pytest.raises(InvalidError, match=message) as caught:
        ground(program, Deadline())
    assert (caught.value.line, caught.value.column) == (line, column)
    assert suggestion in caught.value.suggestion


def test_a_contradiction_drops_a_statement_that_its_first_proof_used():
    program, grounding = grounded("""
        entities(a). e(a, b). e(b, b).
        r(b) :- e(X, b).
        -r(X) :- e(X, X), r(X).
    """)
    cited = ["e(b, b).", "r(b) :- e(X, b).", "-r(X) :- e(X, X), r(X)."]
    assert quotes(program, grounding.contradiction) == cited


def test_a_long_chain_needs_no_recursion_and_no_cap_on_rounds():
    links = "".join(f"link({i}, {i + 1}).\n" for i in range(5000))
    program, grounding = grounded(f"""
        entities(a). on(0). -on(5000). {links}
        on(Y) :- on(X), link(X, Y).
    """)
    assert len(grounding.contradiction) == len(program.facts) + 1


def every_tuple(size, head):
    names = ", ".join(f"e{i}" for i in range(size))
    body = "entity(A), entity(B), entity(C), entity(D), entity(E)"
    return Program.parse(f"entities({names}). {head} :- {body}.")


def test_the_time_limit_stops_a_join():
    with pytest.raises(LimitError) as caught:
        ground(every_tuple(200, "before(e0, e1)"), Deadline(0.05))
    assert caught.value.limit == "time"


def test_the_memory_limit_stops_a_join(monkeypatch):
    monkeypatch.setattr(grounding_module, "MAX_CHAINING_BYTES", 1 << 20)
    with pytest.raises(LimitError) as caught:
        ground(every_tuple(200, "or(between(A, B, C), before(D, E))"), Deadline())
    assert caught.value.limit == "memory"


def test_too_many_derived_constraints_are_refused(monkeypatch):
    monkeypatch.setattr(grounding_module, "MAX_DERIVED_CONSTRAINTS", 26)
    with pytest.raises(LimitError, match="more than 26 constraints"):
        ground(every_tuple(3, "between(A, B, C)"), Deadline())
