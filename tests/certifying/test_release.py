import re
from pathlib import Path

import pytest

import vfr_fast as vfr
from vfr_fast.certifying import Case, release
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program.findings import Findings
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.packing import int32s
from vfr_fast.program.reading import Reading, Sentence

PROGRAM = vfr.Program.parse("entities(a, b, c). before(a, b). before(b, c). ?- at(1).")


def released(orders, *sentences, doubts=()):
    case = Case()
    case.program = PROGRAM
    case.reading = Reading("One. Two.", PROGRAM, sentences, doubts=doubts)
    return release(case, Grounded(PROGRAM), Findings([*map(int32s, orders)], "test"), Deadline())


@pytest.mark.parametrize("wrong", [[1, 0, 2], [0, 1, 1], [0, 1], [0, 1, 3]])
def test_a_wrong_order_from_the_solver_is_never_released(wrong):
    for orders in ([wrong], [[0, 1, 2], wrong]):
        with pytest.raises(VerificationError):
            released(orders)


@pytest.mark.parametrize(
    ("origin", "doubts", "trust"),
    [
        ("rules", (), "certified"),
        ("confirmed", (), "certified"),
        ("model", (), "conditional"),
        ("rules", ("the entities are a model's",), "conditional"),
    ],
)
def test_trust_follows_the_reading(origin, doubts, trust):
    result = released([[0, 1, 2]], Sentence(vfr.Span(0, 4), "clue", origin=origin), doubts=doubts)
    assert (result.answer, result.trust) == ("a", trust)
    assert ("doubts" in result.evidence) == (trust == "conditional")


def test_an_unread_sentence_keeps_the_answer_back():
    result = released([[0, 1, 2]], Sentence(vfr.Span(5, 9), "unread", note="why"))
    assert (result.status, result.answer, result.trust, result.order) == (
        "unread",
        None,
        None,
        None,
    )
    assert result.evidence["unread"] == [{"text": "Two.", "note": "why"}]
    assert result.evidence["partial"] == {"status": "answered", "answer": "a"}


def test_only_one_module_sets_an_answer_or_a_trust():
    sources = Path(vfr.__file__).parent.rglob("*.py")
    setter = re.compile(r"\w\._(answer|trust) = ")
    assert [path.name for path in sources if setter.search(path.read_text())] == ["release.py"]
