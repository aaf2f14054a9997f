import random
from array import array
from dataclasses import replace
from itertools import product

import pytest
from program.generators import random_rule_program
from solving.test_grounding import Naive, statements_of

import vfr_fast as vfr
from vfr_fast.certifying import Case
from vfr_fast.certifying.release import release_proof
from vfr_fast.cli.proofs import proof_section
from vfr_fast.errors import InvalidError, VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program import Atom, Program, Question
from vfr_fast.program.derivation import Derivation
from vfr_fast.solving.grounding import ground

CATS = r"""cat(Tom). cat(kit). shaved(kit). -cat(rex). likes(kit, kit). likes(Tom, kit).
furry(X) :- cat(X), \+ shaved(X).
calm(X) :- entity(X), \+ likes(X, _).
"next"(a, "X"). open.
"""


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("furry(Tom)", "yes"), ("-furry(Tom)", "no"), ("cat(rex)", "no"), ("-cat(rex)", "yes"),
        ("furry(kit)", "unknown"), ("furry(kit), closed", "no"), ("-furry(kit), closed", "yes"),
        ("calm(someone_new)", "yes"), ("unheard_of(Tom)", "unknown"), ("open, closed", "yes"),
        ('"next"(a, "X")', "yes"), ("cat(_)", "Tom, kit"), ("likes(_X, _X)", "kit"),
        ("dog(_)", "unknown"), ("dog(_), closed", "none"), ("-cat(_)", "rex"),
        ("-cat(_), closed", "X, a, rex"), ("furry(kit), A: yes, B: no, C: unknown", "C"),
        ("A: furry(kit), B: -furry(kit), closed", "B"), ('A: "yes", B: "open"', "B"),
        ("furry(kit), A: yes, B: no", None), ("A: cat(kit), B: cat(Tom)", None),
    ],
)  # fmt: skip
def test_answers_survive_both_written_forms(question, answer):
    program = Program.parse(f"{CATS}?- follows({question}).")
    again = Program.parse(program.to_text())
    assert Program.parse(program.to_json()) == program
    assert again.to_text() == program.to_text()
    for result in vfr.solve(program), vfr.solve(again):
        assert (result.answer, result.trust, result.category) == (answer, "certified", "logic")
        assert (result.status, result.claim) in (("answered", "derived"), ("ambiguous", None))
        assert "not classical entailment" in list(proof_section(result.evidence))[-1]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("?- follows(p(X)).", "name or a variable"),
        ("?- follows(p(_, _)).", "at most one variable"),
        ("?- follows(p, closd).", "expected 'open'"),
        ("?- follows(A: yes).", "each option is an atom"),
        ("before(a, b). ?- follows(p).", "no order"),
        (r"p :- \+ p. ?- follows(p, closed).", "p depends on its own absence"),
    ],
)
def test_faults_are_named_and_placed(source, message):
    error = vfr.solve(source).evidence["error"]
    assert message in error["message"]
    assert error["line"] == 1


@pytest.mark.parametrize("call", [vfr.count, vfr.orders, lambda program: vfr.verify(program, [])])
def test_a_logic_program_has_no_orders(call):
    with pytest.raises(InvalidError, match="has no orders"):
        list(call(Program.parse("p. ?- follows(p).")))


def test_a_proof_quotes_its_steps_and_absences():
    evidence = vfr.solve(f"{CATS}?- follows(furry(Tom)).").evidence
    assert evidence["closure_checked"]
    assert list(proof_section(evidence))[2:4] == [
        "  1. cat(Tom)  <- stated",
        r'  2. furry(Tom)  <- "furry(X) :- cat(X), \+ shaved(X)." from 1'
        " as nothing gives shaved(Tom)",
    ]


def test_a_contradiction_is_quoted():
    evidence = vfr.solve("p(a). p(b). -q(a). q(X) :- p(X). ?- follows(p(b)).").evidence
    assert [item["text"] for item in evidence["conflict"]] == ["p(a).", "-q(a).", "q(X) :- p(X)."]
    assert evidence["conflict_minimal"]


def test_answers_equal_those_of_a_naive_chainer():
    seen = set()
    for seed in range(200):
        rng = random.Random(seed)
        drawn = random_rule_program(rng, seed % 2)
        rules = tuple(rule for rule in drawn.rules if isinstance(rule.head, Atom))
        for rule, world in product(rules[:2], ("open", "closed")):
            args = tuple(rng.choice(drawn.entities) for _ in rule.head.args)
            atom = Atom(predicate=rule.head.predicate, args=args, negated=rule.head.negated)
            question = Question(kind="follows", atom=atom, world=world)
            program = drawn.model_copy(update={"rules": rules, "question": question})
            naive = Naive(program.individuals, statements_of(program))
            if naive.is_circular() or naive.contradicts():
                expected = "invalid" if naive.is_circular() else "unsat"
            elif (atom.predicate, atom.negated, args) in naive.facts():
                expected = "yes"
            elif (atom.predicate, not atom.negated, args) in naive.facts():
                expected = "no"
            else:
                expected = "unknown" if world == "open" else "yes" if atom.negated else "no"
            result = vfr.solve(program)
            assert (result.answer or result.status) == expected, seed
            seen.add(expected)
    assert seen == {"yes", "no", "unknown", "unsat", "invalid"}


@pytest.mark.parametrize("padding", [0, 3000], ids=["few names", "many names"])
def test_a_corrupted_derivation_gives_no_answer(padding):
    names = "".join(f"other(o{i}). " for i in range(padding))
    edges = "".join(f"edge({i}, {i + 1}). " for i in range(8))
    rules = "path(X, Y) :- edge(X, Y). path(X, Z) :- path(X, Y), edge(Y, Z)."
    program = Program.parse(f"{names}{edges}{rules} ?- follows(path(0, 8), closed).")
    grounding = ground(program, Deadline())
    assert release_proof(Case(), program, grounding, Deadline()).answer == "yes"
    facts, cells = grounding.derivation.facts, grounding.derivation.cells
    forgeries = [(facts[:end], cells) for end in range(16 * padding, len(facts), 16)]
    forgeries.append((facts + facts[-16:], cells))
    for at in range(padding, len(cells) // 4):
        changed = array("i", cells)
        changed[at] += 1
        forgeries.append((facts, changed.tobytes()))
    for forged in forgeries:
        claimed = replace(grounding, derivation=Derivation(program.theory, *forged))
        with pytest.raises(VerificationError):
            release_proof(Case(), program, claimed, Deadline())


def test_a_large_sparse_theory_is_chained_in_full():
    links = "".join(f"link(a{i}, b{i}). link(b{i}, c{i}).\n" for i in range(9000))
    rules = "to(X, Y) :- link(X, Y). to(X, Z) :- link(X, Y), to(Y, Z)."
    assert vfr.solve(f"{links}{rules} ?- follows(to(_, c8999)).").answer == "a8999, b8999"
