"""Seeded random programs, with awkward names and with rules."""

from vfr_fast.program import Atom, Constraint, Membership, Option, Program, Question, Rule, Var
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES

NAMES = [
    "a", "b", "Ana", "_x", "_", "7", "007", "-3", "load test", "Zoë", "e\u0301", "東京", "before",
    "not", "reverse", "undetermined", 'say "hi"', "back\\slash", "50%", "a, b", "x).", "“curly”",
    "two\nlines", "no\u00a0break", "carriage\rreturn", " padded ", "1" * 30, "🙂",
]  # fmt: skip


def random_constraint(rng, pick, depth=0):
    """`pick` gives an argument of a kind."""
    if depth < 3 and rng.random() < 0.3:
        op = rng.choice(list(CONNECTIVES))
        count = CONNECTIVES[op] or rng.randint(1, 3)
        operands = [random_constraint(rng, pick, depth + 1) for _ in range(count)]
        return Constraint(op=op, args=operands)
    op = rng.choice(list(SIGNATURES))
    return Constraint(op=op, args=[pick(kind) for kind in SIGNATURES[op]])


def random_program(rng):
    entities, kinds = rng.sample(NAMES, rng.randint(1, 14)), rng.sample(NAMES, 2)

    def pick(kind):
        numbers = range(1, len(entities) + 1)
        return rng.choice({"entity": entities, "type": kinds}.get(kind, numbers))

    def pick_in_rule(kind):
        return Var(var="X") if kind == "entity" and rng.random() < 0.5 else pick(kind)

    facts, rules = [], []
    for predicate in rng.sample(["p", "Needs", "waits for", "2"], rng.randint(0, 2)):
        negated = rng.random() < 0.3
        for _ in range(2):
            args = (pick("entity"), rng.choice([*NAMES, 0, 7, -3]))
            facts.append(Atom(predicate=predicate, args=args, negated=negated))
        body = Atom(predicate=predicate, args=(Var(var="X"), Var(var="_")), negated=negated)
        absent = Atom(predicate="type", args=(Var(var="X"), pick("type")))
        head = random_constraint(rng, pick_in_rule)
        rules.append(Rule(head=head, body=[body], unless=[absent] * rng.randint(0, 1)))
    return Program(
        entities=entities,
        types=[Membership(entity=pick("entity"), type=kind) for kind in kinds],
        facts=facts,
        rules=rules,
        constraints=[random_constraint(rng, pick) for _ in range(rng.randint(0, 6))],
        question=_random_question(rng, pick),
    )


def _random_question(rng, pick):
    kind = rng.choice([None, "order", "at", "where", "holds", "must", "could", "cannot"])
    if kind is None:
        return None
    if kind == "holds":
        return Question(kind=kind, constraint=random_constraint(rng, pick))
    if kind in ("order", "at", "where"):
        subjects = {"at": {"position": pick("position")}, "where": {"entity": pick("entity")}}
        return Question(kind=kind, reverse=rng.random() < 0.5, **subjects.get(kind, {}))
    options = [
        Option(label=label, constraint=random_constraint(rng, pick) if rng.random() < 0.8 else None)
        for label in rng.sample(["A", "B", "C", *NAMES], 3)
    ]
    return Question(kind=kind, options=options)


def random_rule_program(rng, absences):
    """Rules over a few entities, whose every predicate is both defined and used."""
    entities = list("abcd"[: rng.randint(2, 4)])
    predicates = [(f"p{i}", rng.randint(0, 3), False) for i in range(rng.randint(1, 4))]
    if rng.random() < 0.4:
        predicates.append((*predicates[0][:2], True))

    def atom(predicate, terms):
        name, arity, negated = predicate
        args = [rng.choice(terms) for _ in range(arity)]
        if name == "type":
            args[1] = rng.choice(["s", "t"])
        return Atom(predicate=name, args=args, negated=negated)

    def rule(first):
        anything = [Var(var=name) for name in "XXYYZ_"] + entities[:2]
        usable = [*predicates, ("entity", 1, False), ("type", 2, False)]
        body = [atom(each, anything) for each in (first, *rng.choices(usable, k=rng.randint(0, 2)))]
        args = [arg for each in body for arg in each.args]
        bound = [arg for arg in args if isinstance(arg, Var) and arg.var != "_"] + entities[:1]
        count = rng.choice([0, 0, 1, 2]) if absences else 0
        unless = [atom(rng.choice(usable), [*bound, Var(var="_")]) for _ in range(count)]
        head = atom(rng.choice([*predicates, ("type", 2, False)]), bound)
        if rng.random() < 0.3:
            head = Constraint(op="before", args=rng.choices(bound, k=2))
        return Rule(head=head, body=body, unless=unless)

    return Program(
        entities=entities,
        types=[Membership(entity=rng.choice(entities), type=kind) for kind in "st"],
        facts=[atom(each, entities) for each in predicates for _ in range(rng.randint(1, 4))],
        rules=[rule(each) for each in predicates + rng.choices(predicates, k=rng.randint(0, 4))],
    )


def meaning(program):
    """The JSON form without the source and the spans."""

    def stripped(value):
        if isinstance(value, dict):
            return {key: stripped(value[key]) for key in value.keys() - {"span", "source"}}
        return [stripped(item) for item in value] if isinstance(value, list) else value

    return stripped(program.to_dict())
