import random
from array import array
from dataclasses import replace

import pytest
from program.generators import random_rule_program

from vfr_fast.certifying.derivations import check_grounding
from vfr_fast.errors import InvalidError, VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program import Constraint, Membership, Program
from vfr_fast.program.derivation import Derivation, Refutation
from vfr_fast.solving.grounding import ground

PROGRAM = Program.parse(r"""
    entities(a, b, c, d).
    needs(b, a). needs(c, b). busy(d).
    waits(X, Y) :- needs(X, Y).
    waits(X, Z) :- waits(X, Y), needs(Y, Z).
    before(Y, X) :- waits(X, Y).
    type(X, free) :- entity(X), \+ busy(X).
    not(position(d, 1)).
""")
CLASHING = Program.parse("entities(a). p(a). p(b). -q(a). q(X) :- p(X). position(a, 1) :- q(a).")
FIELDS = 4


def rejects(program, grounding, fault=None):
    with pytest.raises(VerificationError, match=fault):
        check_grounding(program, grounding, Deadline())


def with_arrays(grounding, facts, cells):
    derivation = Derivation(grounding.derivation.theory, facts.tobytes(), cells.tobytes())
    return replace(grounding, derivation=derivation)


def arrays_of(grounding):
    return array("i", grounding.derivation.facts), array("i", grounding.derivation.cells)


def random_groundings(count):
    for seed in range(count):
        rng = random.Random(seed)
        program = random_rule_program(rng, absences=seed % 2)
        try:
            yield rng, program, ground(program, Deadline())
        except InvalidError:
            continue


def test_true_groundings_pass():
    for program in (PROGRAM, CLASHING):
        assert check_grounding(program, ground(program, Deadline()), Deadline()) is None


def test_a_derivation_cut_short_is_rejected():
    for _, program, grounding in random_groundings(100):
        facts, cells = arrays_of(grounding)
        for length in range(0, len(facts), FIELDS):
            rejects(program, with_arrays(grounding, facts[:length], cells), "missing|not follow")


def test_a_changed_argument_is_rejected():
    for rng, program, grounding in random_groundings(100):
        arities = [predicate.arity for predicate in grounding.derivation.theory.predicates]
        for at in range(0, len(grounding.derivation.predicates) * FIELDS, FIELDS):
            facts, cells = arrays_of(grounding)
            if arity := arities[facts[at]]:
                cells[facts[at + 2] + rng.randrange(arity)] += rng.choice([-1, 1, 1000])
                rejects(program, with_arrays(grounding, facts, cells), "fact")


def test_a_fact_that_is_its_own_premise_is_rejected():
    program = Program.parse("entities(a, b). p. q :- p. q :- q. next(a, b) :- q.")
    grounding = ground(program, Deadline())
    facts, cells = arrays_of(grounding)
    facts[FIELDS + 1] = cells[facts[FIELDS + 2]] = 1
    rejects(program, with_arrays(grounding, facts, cells), "fact 1 does not follow")


@pytest.mark.parametrize("field", range(3))
@pytest.mark.parametrize("value", [-(2**31), 2**31 - 1, 5000])
def test_a_number_out_of_range_is_rejected(field, value):
    grounding = ground(PROGRAM, Deadline())
    facts, cells = arrays_of(grounding)
    facts[-FIELDS + field] = value
    rejects(PROGRAM, with_arrays(grounding, facts, cells), "out of range")


def test_a_fact_listed_twice_is_rejected():
    grounding = ground(PROGRAM, Deadline())
    facts, cells = arrays_of(grounding)
    rejects(PROGRAM, with_arrays(grounding, facts + facts[-FIELDS:], cells), "listed twice")


def test_a_rule_that_fired_despite_a_present_fact_is_rejected():
    source = "entities(a, b). p(a). p(b). q(a). position(X, 1) :- p(X), q(a){}."
    careless = ground(Program.parse(source.format("")), Deadline())
    rejects(Program.parse(source.format(r", \+ q(X)")), careless, "does not follow")


def test_constraints_and_types_must_be_exactly_those_that_follow():
    grounding = ground(PROGRAM, Deadline())
    constraints, types, origins = grounding.constraints, grounding.types, grounding.origins
    last = constraints[-1]

    def ending_with(**changes):
        return {"constraints": (*constraints[:-1], Constraint(**{**dict(last), **changes}))}

    for change in (
        {"constraints": constraints[1:]},
        {"constraints": constraints[:-1]},
        {"constraints": constraints[:-1], "origins": origins[:-1]},
        {"constraints": (*constraints, last)},
        {"origins": origins[::-1]},
        ending_with(args=last.args[::-1]),
        ending_with(op="after"),
        ending_with(span=None),
        {"types": types[:-1]},
        {"types": (*types, Membership(entity="d", type="free"))},
    ):
        rejects(PROGRAM, replace(grounding, **change))


def test_a_contradiction_is_neither_hidden_nor_invented():
    clashing, sound = ground(CLASHING, Deadline()), ground(PROGRAM, Deadline())
    rejects(CLASHING, replace(clashing, refutation=None), "overlooked")
    rejects(PROGRAM, replace(sound, refutation=clashing.refutation), "no contradiction")


def test_the_cited_statements_must_be_stated_and_must_contradict():
    grounding = ground(CLASHING, Deadline())
    harmless = CLASHING.model_copy(update={"facts": CLASHING.facts[1:]})
    cited = Refutation((*harmless.facts, *harmless.rules), ground(harmless, Deadline()).derivation)
    rejects(CLASHING, replace(grounding, refutation=cited), "do not contradict")
    other = ground(Program.parse("entities(a). r. -s. s :- r. s :- s."), Deadline())
    rejects(CLASHING, replace(grounding, refutation=other.refutation), "not stated")
