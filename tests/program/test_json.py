import json
from pathlib import Path

import pytest
from program.generators import meaning

from vfr_fast.errors import InvalidError
from vfr_fast.program import Program

FIXTURES = Path(__file__).parent / "fixtures"


def test_version_1_always_opens():
    """Users have files like this one, so it is never regenerated."""
    stored = (FIXTURES / "version_1.json").read_text("utf-8")
    program = Program.parse(stored)
    assert meaning(program) == meaning(Program.parse(program.source))
    assert program.quote(program.constraints[0].span) == "type_before(data, model)."
    assert program.to_dict() == json.loads(stored)
    assert Program.parse("\ufeff\r\n" + stored.replace("\n", "\r\n")) == program


def test_version_1_of_arrays_always_opens():
    program = Program.parse((FIXTURES / "version_1_arrays.json").read_text("utf-8"))
    assert program.packed == Program.from_arrays(3, [[2, 0], [0, 1]], [[2, 1]]).packed
    assert (program.question.position, program.question.reverse) == (1, True)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"version": 2, "novelty": 1}, "version 2.*upgrade"),
        ({"version": "1"}, "not a version"),
        ({"version": True}, "not a version"),
        ({"constraint": []}, "constraint: unknown field; did you mean 'constraints'"),
        ({"entities": "ab"}, "entities: .*list"),
        ({"entities": ["a", 1]}, r"entities\[1\]: .*string"),
        ({"constraints": [{"op": "befor", "args": ["a", "b"]}]}, r"\[0\].op: .*mean 'before'"),
        ({"constraints": [{"op": "not", "args": [{"op": "nxt", "args": []}]}]}, "mean 'next'"),
        ({"constraints": [{"op": "before"}]}, r"constraints\[0\].args: field required"),
        ({"constraints": [{"op": "position", "args": ["a", 1.5]}]}, r"args\[1\]"),
        ({"constraints": [{"op": "position", "args": ["a", True]}]}, r"args\[1\]"),
        ({"constraints": [{"op": "position", "args": ["a", 3]}]}, "out of range"),
        ({"question": {"kind": "at"}}, "needs position"),
        ({"question": {"kind": "order", "entity": "a"}}, "takes no entity"),
        ({"arrays": {"size": 2}}, "nothing else"),
        ({"arrays": []}, "arrays: expected an object"),
    ],
)
def test_a_bad_field_is_named(fields, expected):
    with pytest.raises(InvalidError, match=expected):
        Program.parse(json.dumps({"entities": ["a", "b"], **fields}))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('{\n  "entities": ["a" "b"]\n}', "line 2, column 20: invalid JSON"),
        ("{“entities”: []}", "line 1, column 2: .*straight double quotes"),
        ('{"entities": ["a"], "entities": ["b"]}', "given twice"),
        (
            r'{"entities": ["\ud83d\ude42", "\\ud83d", "\ud83d"]}',
            "column 43: .*half of a character",
        ),
    ],
)
def test_bad_json_is_explained(source, expected):
    with pytest.raises(InvalidError, match=expected):
        Program.parse(source)
