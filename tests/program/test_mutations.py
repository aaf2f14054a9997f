"""A damaged program is refused with one of our errors, or else is a sound program."""

import json
import random
import re

from program.generators import random_program, random_rule_program

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program import Program, parser
from vfr_fast.solving.grounding import ground

TOKENS = [
    *"(),.:-%\"\\“”{}\n\r\0 \u00a0\ufeff\ud800²٣X_0", ":-", "?-", "\\+", '""', "-1", "007",
    "9" * 19, "not", "not(", "or(", "Before", "position", "distance", "type", "entity", "entities",
    "reverse", "undetermined", "group", "must",
]  # fmt: skip
VALUES = [
    None, True, 0, -1, 2, 1.5, 10**17, "", "a", "7", "X", "type", "entity", "not", "\ud800", [],
    {}, [[]], [-5, 10**17], {"var": "X"}, {"var": ""}, {"op": "or", "args": []}, {"size": 2},
    {"op": "before", "args": ["a", "b"]}, {"predicate": "p"},
]  # fmt: skip


def valid_source(rng):
    program = random_program(rng) if rng.random() < 0.7 else random_rule_program(rng, absences=True)
    return program.to_text()


def damage_text(source, rng):
    tokens = re.findall(r"\w+|.", source, re.DOTALL)
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(tokens))
        tokens[at : at + rng.randint(0, 2)] = [rng.choice(rng.choice([TOKENS, tokens, [""]]))]
    return "".join(tokens)


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            if key != "span":
                yield from slots(value[key])
            yield value, key


def damage_json(source, rng):
    fields = json.loads(source)
    parent, key = rng.choice(list(slots(fields)))
    if rng.random() < 0.2:
        del parent[key]
    else:
        parent[key] = rng.choice(VALUES)
    return json.dumps(fields)


def outcome(source):
    try:
        return Program.parse(source)
    except (InvalidError, LimitError) as error:
        return str(error)


def check_sound(program):
    assert Program.parse(program.to_json()) == program
    assert Program.parse(program.to_text()).size == program.size
    try:
        grounding = ground(program, Deadline())
    except InvalidError:
        assert program.rules
    else:
        assert grounding.constraints[: len(program.constraints)] == program.constraints


def test_damaged_text(monkeypatch):
    outcomes = {}
    for seed in range(100):
        rng = random.Random(seed)
        source = valid_source(rng)
        for damaged in [damage_text(source, rng) for _ in range(15)]:
            result = outcomes[damaged] = outcome(damaged)
            if isinstance(result, Program):
                check_sound(result)
            else:
                assert result.startswith("line ") or "digits" in result, damaged
    assert any(isinstance(result, Program) for result in outcomes.values())

    monkeypatch.setattr(parser, "read_plain_statements", lambda source, offset, *lists: offset)
    monkeypatch.setattr(parser, "read_plain_names", lambda source, offset: None)
    for damaged, result in outcomes.items():
        assert outcome(damaged) == result, damaged


def test_damaged_json():
    accepted = 0
    for seed in range(100):
        rng = random.Random(seed)
        source = Program.parse(valid_source(rng)).to_json()
        for damage in [damage_json] * 12 + [damage_text] * 3:
            result = outcome(damage(source, rng))
            if isinstance(result, Program):
                check_sound(result)
                accepted += 1
    assert accepted
