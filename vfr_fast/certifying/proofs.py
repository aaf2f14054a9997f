"""Reads the answer to a `follows` question, and its proof, off a derivation that was replayed."""

from collections.abc import Iterable
from typing import NamedTuple

from vfr_fast.certifying.evidence import Evidence, Quoter
from vfr_fast.certifying.verdict import Verdict
from vfr_fast.limits import Deadline
from vfr_fast.program import Atom, Program, Question, Rule, Var
from vfr_fast.program.derivation import Derivation, Grounding
from vfr_fast.program.printer import atom_text
from vfr_fast.program.spelling import ANONYMOUS, number_or_name
from vfr_fast.program.theory import needs_absence, variables

MEANING = "derivability by forward chaining, not classical entailment"
_QUOTED = ("statement", "text", "line")


class _Ruling(NamedTuple):
    """An answer, the facts that prove it, and the atoms whose absence it rests on."""

    answer: str
    facts: list[int]
    underived: tuple[Atom, ...] = ()


def judge_derivation(program: Program, grounding: Grounding, deadline: Deadline) -> Verdict:
    """`grounding` must have passed `check_grounding`, which also shows that it is closed."""
    question = program.question
    assert question is not None
    if (conflict := grounding.contradiction) is not None:
        minimal = not needs_absence(conflict)

        def evidence() -> Evidence:
            items = list(map(Quoter(program.source).item, conflict))
            return _terms(question) | {"conflict": items, "conflict_minimal": minimal}

        return Verdict("unsat", evidence)

    claimed = grounding.derivation
    judge = _Judge(program, question, Derivation(program.theory, claimed.facts, claimed.cells))
    if question.atom is None:
        return judge.choice_of_atoms(deadline)
    return judge.names(question.atom) if variables(question.atom) else judge.truth(question.atom)


def rests_on_absence(verdict: Verdict) -> bool:
    """Whether a further fact could withdraw the verdict without contradicting anything."""
    evidence = verdict.evidence()
    return "closure_checked" in evidence or evidence.get("conflict_minimal") is False


def _terms(question: Question) -> Evidence:
    return {"world": question.world, "meaning": MEANING}


def _opposite(atom: Atom) -> Atom:
    return Atom(predicate=atom.predicate, args=atom.args, negated=not atom.negated)


class _Judge:
    def __init__(self, program: Program, question: Question, derivation: Derivation) -> None:
        self._program, self._question, self._derivation = program, question, derivation
        self._closed = question.world == "closed"

    def truth(self, atom: Atom) -> Verdict:
        ruling, options = self._ruling(atom), self._question.options
        if not options:
            return self._verdict([ruling.answer], [ruling], {})
        labels = [option.label for option in options if option.answer == ruling.answer]
        return self._verdict(labels, [ruling], {"verdict": ruling.answer})

    def choice_of_atoms(self, deadline: Deadline) -> Verdict:
        rulings = {}
        for option in self._question.options:
            deadline.remaining()
            assert option.atom is not None
            rulings[option.label] = self._ruling(option.atom)
        verdicts = {label: ruling.answer for label, ruling in rulings.items()}
        labels = [label for label, verdict in verdicts.items() if verdict == "yes"]
        return self._verdict(labels, list(rulings.values()), {"options": verdicts})

    def names(self, atom: Atom) -> Verdict:
        proven = self._bindings(atom)
        names = set(proven)
        underived: list[Atom] = []
        if self._closed and atom.negated:
            positive = _opposite(atom)
            unproven = set(self._program.individuals) - names - self._bindings(positive).keys()
            names |= unproven
            variable = variables(atom)[0]
            underived += (_instance(positive, {variable: name}) for name in sorted(unproven))
        listed = sorted(names)
        answer = ", ".join(listed) if listed else "none" if self._closed else "unknown"
        ruling = _Ruling(answer, list(proven.values()), tuple(underived))
        return self._verdict([answer], [ruling], {"names": listed, "closure_checked": True})

    def _ruling(self, atom: Atom) -> _Ruling:
        if facts := self._derivation.matching(atom):
            return _Ruling("yes", facts)
        opposite = _opposite(atom)
        if facts := self._derivation.matching(opposite):
            return _Ruling("no", facts)
        if not self._closed:
            return _Ruling("unknown", [], (atom, opposite))
        return _Ruling("yes", [], (opposite,)) if atom.negated else _Ruling("no", [], (atom,))

    def _bindings(self, atom: Atom) -> dict[str, int]:
        """Each value of the atom's one variable that gives a fact, with that fact."""
        first, *others = (at for at, arg in enumerate(atom.args) if isinstance(arg, Var))
        found = {}
        for fact in self._derivation.matching(atom):
            args = self._derivation.arguments(fact)
            if all(args[at] == args[first] for at in others):
                found[args[first]] = fact
        return found

    def _verdict(self, answers: list[str], rulings: list[_Ruling], extra: Evidence) -> Verdict:
        """There is an answer only if exactly one of `answers` is on offer."""

        def evidence() -> Evidence:
            proof = self._proof(fact for ruling in rulings for fact in ruling.facts)
            found = _terms(self._question) | extra | {"proof": proof}
            underived = [atom_text(atom) for ruling in rulings for atom in ruling.underived]
            if underived:
                found["underived"] = list(dict.fromkeys(underived))
            if underived or any(step["absent"] for step in proof):
                found["closure_checked"] = True
            if len(answers) != 1:
                found |= {"possible_answers": answers, "possible_answers_complete": True}
            return found

        if len(answers) != 1:
            return Verdict("ambiguous", evidence)
        return Verdict("answered", evidence, answers[0], "derived")

    def _proof(self, goals: Iterable[int]) -> list[Evidence]:
        derivation, quoter = self._derivation, Quoter(self._program.source)
        texts = {fact: atom_text(derivation.atom(fact)) for fact in derivation.proof(goals)}
        quotes: dict[int, Evidence] = {}
        steps = []
        for fact, text in texts.items():
            statement, premises = derivation.statement(fact), derivation.premises(fact)
            if id(statement) not in quotes:
                item = quoter.item(statement) if statement else {}
                quotes[id(statement)] = {key: item.get(key) for key in _QUOTED}
            absent = self._absent(statement, premises) if isinstance(statement, Rule) else []
            grounds = {"premises": [texts[premise] for premise in premises], "absent": absent}
            steps.append({"fact": text, **quotes[id(statement)], **grounds})
        return steps

    def _absent(self, rule: Rule, premises: list[int]) -> list[str]:
        if not rule.unless:
            return []
        values = {
            term.var: value
            for atom, premise in zip(rule.body, premises, strict=True)
            for term, value in zip(atom.args, self._derivation.arguments(premise), strict=True)
            if isinstance(term, Var) and term.var != ANONYMOUS
        }
        return [atom_text(_instance(atom, values)) for atom in rule.unless]


def _instance(atom: Atom, values: dict[str, str]) -> Atom:
    args = tuple(
        number_or_name(values[arg.var]) if isinstance(arg, Var) and arg.var in values else arg
        for arg in atom.args
    )
    return Atom(predicate=atom.predicate, args=args, negated=atom.negated)
