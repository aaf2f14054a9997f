import pytest
from scripted_loop import SCENE, c

from vfr_fast.program import Question
from vfr_fast.program.reading import Direction
from vfr_fast.reading.formalizing import prompts
from vfr_fast.reading.formalizing.notation import ARROW, Parser
from vfr_fast.reading.formalizing.task import Scene

TOP, BOTTOM = c("position", "oak", 1), c("position", "yew", 4)


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("oak, red elm: nearer tallest", c("before", "oak", "red elm")),
        ("oak, red elm: nearer shortest", c("before", "red elm", "oak")),
        ("oak, fir: just nearer shortest", c("next", "fir", "oak")),
        ("oak: #2 from tallest", c("position", "oak", 2)),
        ("oak: #2 from shortest", c("position", "oak", 3)),
        ("oak, fir: distance 2", c("distance", "oak", "fir", 2)),
        ("oak, fir, yew: between", c("between", "fir", "oak", "yew")),
        ("not oak, fir: adjacent", c("not", c("adjacent", "oak", "fir"))),
        ("oak: #1 from tallest or yew: #1 from shortest", c("or", TOP, BOTTOM)),
        (
            "if oak: #1 from tallest then not yew: #4 from tallest",
            c("implies", TOP, c("not", BOTTOM)),
        ),
        ("oak: #5 from tallest", None),
        ("oak: #0 from tallest", None),
        ("ash: #1 from tallest", None),
        ("oak: #1 from tallest or", None),
        ("oak: #1 from tallest then yew: #1 from shortest", None),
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
        ("ask whether oak: #1 from tallest", Question(kind="holds", constraint=TOP)),
        ("ask which cannot", "cannot"),
        ("ask who #9 from shortest", None),
    ],
)
def test_questions(text, question):
    assert Parser(SCENE).line(text, "question").question == question


def test_names_may_hold_the_notations_words_and_symbols():
    parser = Parser(Scene(("now or never", "not yet", "C++", "C"), Direction("first", "last")))
    assert parser.claim("not yet, now or never: adjacent") == c(
        "adjacent", "not yet", "now or never"
    )
    assert parser.claim("C, C++: adjacent") == c("adjacent", "C", "C++")


def test_the_prompts_examples_are_in_the_notation():
    turns = [*prompts.CLUES[1:], *prompts.HARDER, *prompts.QUESTIONS]
    for request, reply in zip(turns[::2], turns[1::2], strict=True):
        items, ends = (row.split(": ")[1].split(", ") for row in request.content.split("\n")[:2])
        parser = Parser(Scene(tuple(items), Direction(*ends)))
        for row in reply.content.split("\n"):
            assert not parser.line(row.partition(ARROW)[2], "either").malformed
