"""Each oversized input here would overflow the stack or run for minutes if it were let through."""

import pytest

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_NESTING
from vfr_fast.program import Constraint, Program
from vfr_fast.program.theory import MAX_CONDITIONS

HUGE = "9" * 1_000_000


def nested_text(depth, opening="not(", frame="{}."):
    return "entities(a, b). " + frame.format(opening * depth + "before(a, b)" + ")" * depth)


def nested_json(depth):
    leaf = '{"op": "before", "args": ["a", "b"]}'
    node = '{"op": "not", "args": [' * depth + leaf + "]}" * depth
    return f'{{"entities": ["a", "b"], "constraints": [{node}]}}'


NESTINGS = [
    nested_text,
    nested_json,
    lambda depth: nested_text(depth, "NOT ("),
    lambda depth: nested_text(depth, "or(next(a, b), "),
    lambda depth: nested_text(depth, frame="p. {} :- p."),
    lambda depth: nested_text(depth, frame="?- could({})."),
]


@pytest.mark.parametrize("nested", NESTINGS)
def test_the_deepest_nesting_works(nested):
    program = Program.parse(nested(MAX_NESTING))
    assert Program.parse(program.to_json()).to_text() == program.to_text()


@pytest.mark.parametrize("depth", [MAX_NESTING + 1, 300, 200_000])
@pytest.mark.parametrize("nested", NESTINGS)
def test_deeper_nesting_is_refused(nested, depth):
    with pytest.raises(LimitError, match="nested"):
        Program.parse(nested(depth))


def test_deep_models_are_refused():
    node = Constraint(op="before", args=("a", "b"))
    for _ in range(2000):
        node = Constraint(op="not", args=(node,))
    with pytest.raises(LimitError, match="nested"):
        Program(entities=("a", "b"), constraints=(node,))


@pytest.mark.parametrize(
    "template",
    [
        "entities(a). position(a, N).",
        "entities(a). position(a, -N).",
        "entities(a). distance(a, a, N).",
        "entities(a). ?- at(N).",
        '{"entities": ["a"], "constraints": [{"op": "position", "args": ["a", N]}]}',
    ],
)
def test_a_huge_number_is_refused(template):
    with pytest.raises(LimitError, match="digits"):
        Program.parse(template.replace("N", HUGE))


@pytest.mark.parametrize("args", [("a", 10**5000), (10**5000, 1)], ids=["position", "entity"])
def test_a_huge_number_in_a_model_is_refused(args):
    with pytest.raises(LimitError, match="digits"):
        Program(entities=("a",), constraints=[Constraint(op="position", args=args)])


@pytest.mark.parametrize("template", ["before(a, xN).", "xN(a).", "position(a, xN).", "?- xN."])
def test_a_huge_name_gets_a_short_message(template):
    with pytest.raises(InvalidError) as caught:
        Program.parse(f"entities(a, y{HUGE}). " + template.replace("N", HUGE))
    assert len(str(caught.value)) < 400


def test_a_long_body_is_refused():
    with pytest.raises(LimitError, match="atoms in its body"):
        Program.parse("entities(a). p. position(a, 1) :- p" + ", p" * MAX_CONDITIONS + ".")


def test_a_long_source_is_refused(monkeypatch):
    monkeypatch.setattr("vfr_fast.program.program.MAX_PROGRAM_CHARACTERS", 11)
    with pytest.raises(LimitError, match="longer than"):
        Program.parse("entities(a).")


@pytest.mark.parametrize("source", ["entities(a, b). entities(c).", '{"entities": ["a","b","c"]}'])
def test_too_many_entities_are_refused(source, monkeypatch):
    for module in ("parser", "stored"):
        monkeypatch.setattr(f"vfr_fast.program.{module}.MAX_ENTITIES", 2)
    with pytest.raises(LimitError, match="entities"):
        Program.parse(source)
