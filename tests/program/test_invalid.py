import pytest

from vfr_fast.errors import InvalidError
from vfr_fast.program import Atom, Constraint, Program, Question, Rule, Var

# A second line of a program, with ^ where the error must point; the message; the suggestion.
FAULTS = [
    ("before(ingest, ^claen).", "unknown entity 'claen'", "did you mean 'clean'?"),
    ("before(^Ingest, clean).", "unknown entity 'Ingest'", "did you mean 'ingest'?"),
    ("or(next(ingest, clean), not(after(^zz, clean))).", "unknown entity", "entities(...)"),
    ('before(ingest, "^lod test").', "unknown entity", "did you mean 'load test'?"),
    ("before(^before, clean).", "unknown entity 'before'", "entities(...)"),
    ("type(^claen, data).", "unknown entity", "did you mean 'clean'?"),
    ("entities(x, ^clean).", "listed twice", "list it once"),
    ("position(clean, ^4).", "position 4 is out of range", "from 1 to 3"),
    ("position(clean, ^0).", "position 0 is out of range", "from 1 to 3"),
    ("position(clean, ^-1).", "position -1 is out of range", "from 1 to 3"),
    ("entities(5). position(5, ^5).", "position 5 is out of range", "from 1 to 4"),
    ("position(clean, ^last).", "not a whole number", "from 1 to 3"),
    ("position(clean, ^1.5).", "not a whole number", "whole number"),
    ("distance(ingest, clean, ^0).", "distance 0 is out of range", "distance 1"),
    ("type(clean, data). type_before(data, ^model).", "has no members", "type(ENTITY, model)"),
    ("type(clean, data). type_before(^dta, data).", "has no members", "did you mean 'data'?"),
    ("type(clean, data). type_before(data, ^clean).", "has no members", "type(ENTITY, clean)"),
    ("^befor(ingest, clean).", "nothing uses the predicate befor/2", "did you mean 'before'?"),
    ("^entites(x, y).", "nothing uses the predicate", "did you mean 'entities'?"),
    ("not(^befor(ingest, clean)).", "expected a constraint", "did you mean 'before'?"),
    ("nott(before^(ingest, clean)).", "expected a name", "did you mean 'not'?"),
    ("^before(ingest).", "before takes 2", "before(ENTITY, ENTITY)"),
    ("^before(ingest, clean, clean).", "before takes 2", "before(ENTITY, ENTITY)"),
    ("^distance(ingest, clean).", "distance takes 3", "distance(ENTITY, ENTITY, DISTANCE)"),
    ("^xor(before(ingest, clean)).", "xor takes 2", "xor(C, D)"),
    ("^type(clean).", "type takes 2", "type(ENTITY, TYPE)"),
    ("p(clean). before(X, ^Y) :- p(X).", "unsafe", "add entity(Y)"),
    (r"p(clean). position(X, 1) :- p(X), \+ p(^Y).", "unsafe", "add entity(Y)"),
    ("p(clean). position(^_, 1) :- p(_).", "unsafe", "give this one a name"),
    ("entities(Ana). p(clean). before(X, ^Ana) :- p(X).", "unsafe", 'write "Ana"'),
    ("needs(clean). position(X, 1) :- ^neds(X).", "defines neds/1", "did you mean 'needs'?"),
    ("p(clean). next(X, Y) :- ^p(X, Y).", "defines p/2", "defined with 1"),
    ("p(clean). position(X, 1) :- -^p(X).", "defines -p/1", r"\+ p"),
    ("next(X, Y) :- ^before(X, Y).", "cannot be in a rule's body", "implies"),
    ("p(x). ^entity(X) :- p(X).", "cannot add an entity", "entities(...)"),
    ("^entity(x).", "belongs in a rule's body", "entities(a, b, c)"),
    ("-^before(ingest, clean).", "wrong kind of negation", "not(C)"),
    (r"^\+ p(clean).", "belongs in the body", "-p(a)"),
    ("not(^p(clean)).", "expected a constraint", "-p(a)"),
    ("p(clean). position(X, 1) :- entity(X), ^not p(X).", "wrong kind of negation", r"\+ p(X)"),
    ("p(X) :- ^group(X, red).", "reserved", "another name"),
    ("prefer(^2, before(ingest, clean)).", "expected a constraint", "prefer(before(a, b), 3)"),
    ("before(ingest, clean)^", "expected '.'", "full stop"),
    ("before(ingest, clean)^\nnext(ingest, clean).", "expected '.'", "full stop"),
    ("before(ingest, clean^.", "expected ',' or ')'", "close the bracket"),
    ("before(ingest, clean)^).", "closes nothing", "remove it"),
    ("before(ingest, load ^test).", "expected ',' or ')'", "quote a name"),
    ("before(ingest, ^'load test').", "unexpected character", "double quotes"),
    ('before(ingest, ^"load test).', "unexpected character", "close the quotes"),
    (r'before(ingest, ^"a\q").', "invalid escape", "backslash"),
    ("before(ingest, clean)^;", "unexpected character", "full stop"),
    ("ingest ^< clean.", "unexpected character", "before(a, b)"),
    ("^# a note", "unexpected character", "%"),
    ("Release^ plan for May", "expected '.'", "start it with %"),
    ("?- at(^4).", "position 4 is out of range", "from 1 to 3"),
    ("?- where(^claen).", "unknown entity", "did you mean 'clean'?"),
    ("?- ^ordr.", "expected a question", "did you mean 'order'?"),
    ("?- must(next(ingest, clean), next(clean, ^x)).", "unknown entity", "entities(...)"),
    ("?- must(a: undetermined, ^a: undetermined).", "two options", "label each"),
    ("?- order. ^?- at(1).", "second question", "only one"),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("marked", "message", "suggestion"), FAULTS)
def test_a_fault_is_placed_and_explained(marked, message, suggestion, line_end):
    with pytest.raises(InvalidError) as caught:
        Program.parse('entities(ingest, clean, "load test").' + line_end + marked.replace("^", ""))
    error = caught.value
    assert message in error.message
    assert (error.line, error.column) == (2, marked.index("^") + 1)
    assert suggestion in error.suggestion


@pytest.mark.parametrize("source", ["", " \n", "% a note", "before(a, b).", "{}"])
def test_a_program_needs_entities(source):
    with pytest.raises(InvalidError, match=r"no entities.*entities\(a, b, c\)"):
        Program.parse(source)


@pytest.mark.parametrize("source", [None, b"entities(a).", {"entities": ["a"]}])
def test_only_a_string_is_parsed(source):
    with pytest.raises(InvalidError, match="parsed from a str"):
        Program.parse(source)


def test_half_a_surrogate_pair_is_placed():
    with pytest.raises(InvalidError, match="UTF-8") as caught:
        Program.parse('entities(a,\n"caf\udce9").')
    assert (caught.value.line, caught.value.column) == (2, 5)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"entities": ["a", "a"]}, "listed twice"),
        ({"constraints": [Constraint(op="before", args=("a", "c"))]}, "unknown entity 'c'"),
        ({"constraints": [Constraint(op="before", args=("a", Var(var="X")))]}, "outside a rule"),
        ({"constraints": [Constraint(op="not", args=("a",))]}, "takes constraints"),
        ({"constraints": [Constraint(op="or", args=())]}, "one or more"),
        ({"facts": [Atom(predicate="before", args=("a", "b"))]}, "cannot be a fact"),
        ({"rules": [Rule(head=Constraint(op="position", args=(Var(var="X"), 1)))]}, "unsafe"),
        ({"question": Question(kind="at", position=3)}, "out of range"),
    ],
)
def test_a_built_program_is_checked_too(fields, message):
    with pytest.raises(InvalidError, match=message) as caught:
        Program(**{"entities": ["a", "b"], **fields})
    assert caught.value.line is None
