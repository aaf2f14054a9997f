import pytest
from scripted_loop import SCENE, c

from vfr_fast.program import Question
from vfr_fast.program.reading import Direction
from vfr_fast.reading.formalizing.notation import Parser
from vfr_fast.reading.formalizing.task import Scene

TOP, BOTTOM = c("position", "oak", 1), c("position", "yew", 4)


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("oak nearer tallest than red elm", c("before", "oak", "red elm")),
        ("oak nearer shortest than red elm", c("before", "red elm", "oak")),
        ("oak just nearer shortest than fir", c("next", "fir", "oak")),
        ("oak #2 from tallest", c("position", "oak", 2)),
        ("oak #2 from shortest", c("position", "oak", 3)),
        ("oak distance 2 from fir", c("distance", "oak", "fir", 2)),
        ("oak between fir and yew", c("between", "fir", "oak", "yew")),
        ("not oak beside fir", c("not", c("adjacent", "oak", "fir"))),
        ("oak #1 from tallest or yew #1 from shortest", c("or", TOP, BOTTOM)),
        (
            "if oak #1 from tallest then not yew #4 from tallest",
            c("implies", TOP, c("not", BOTTOM)),
        ),
        ("oak #5 from tallest", None),
        ("oak #0 from tallest", None),
        ("ash #1 from tallest", None),
        ("oak #1 from tallest or", None),
        ("oak #1 from tallest then yew #1 from shortest", None),
        ("__import__('os')", None),
    ],
)
def test_claims(text, claim):
    assert Parser(SCENE).claim(text) == claim


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("ask who #2 from shortest", Question(kind="at", position=2, reverse=True)),
        ("ask where fir from tallest", Question(kind="where", entity="fir")),
        ("ask order from shortest", Question(kind="order", reverse=True)),
        ("ask whether oak #1 from tallest", Question(kind="holds", constraint=TOP)),
        ("ask which cannot", "cannot"),
        ("ask who #9 from shortest", None),
    ],
)
def test_questions(text, question):
    assert Parser(SCENE).line(text, "question").question == question


def test_names_may_hold_the_notations_words_and_symbols():
    parser = Parser(Scene(("now or never", "not yet", "C++", "C"), Direction("first", "last")))
    assert parser.claim("not yet beside now or never") == c("adjacent", "not yet", "now or never")
    assert parser.claim("C beside C++") == c("adjacent", "C", "C++")
