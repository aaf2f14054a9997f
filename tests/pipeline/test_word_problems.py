import json
import math
import random
import re
from fractions import Fraction

import pytest
from real_model import small_model
from scripted_loop import ScriptedModel

from vfr_fast.certifying import Case
from vfr_fast.limits import Deadline
from vfr_fast.models import Reply, Token
from vfr_fast.pipeline.metering import MeteredModel
from vfr_fast.pipeline.word_problems import answer_word_problem, by_reasoning
from vfr_fast.reading.wordproblems.question import pose

WALK = "Ada, who is 31, walks 90 minutes. Bo walks half as long. How many hours does Bo walk?"
REASONED = "Bo walks 45 minutes.\nThe answer is: 0.75 hours"


def ask(text, *replies, max_tokens=512):
    case, model = Case(), ScriptedModel(*replies)
    result = answer_word_problem(case, text, MeteredModel(model, case), max_tokens, Deadline())
    assert result.category == "word"
    assert json.loads(result.to_json())["usage"]["model_calls"] == len(replies)
    return result


def test_a_traced_calculation_is_conditional_and_shows_its_working():
    result = ask(WALK, "ada = 90\nspare = 17\nbo = ada / 2\nanswer = bo / 60")
    assert (result.answer, result.claim, result.trust) == ("0.75", "derived", "conditional")
    assert [sentence["reading"] for sentence in result.evidence["sentences"]] == [
        ['90 from "90"'],
        ['2 from "half"'],
        ['60 from "hours"', "ada = 90", "bo = ada / 2 = 45", "answer = bo / 60 = 0.75"],
    ]
    assert result.evidence["assumptions"] == ["minute to hour is 1 to 60"]
    assert 'the calculation does not use "31"' in result.evidence["doubts"]


def test_steps_mean_what_they_would_in_python():
    generator = random.Random(2)
    for _ in range(60):
        values, lines = {"2": Fraction(2), "31": Fraction(31), "0.5": Fraction(1, 2)}, []
        for name in [*generator.choices("xyz", k=4), "answer"]:
            a, b, c = generator.choices(list(values), k=3)
            formula, value = generator.choice(
                [
                    (f"{a} - {b} * {c}", values[a] - values[b] * values[c]),
                    (f"({a} + {b}) * {c}", (values[a] + values[b]) * values[c]),
                    (f"{a} / 90 / 2 - {c}", values[a] / 180 - values[c]),
                    (f"{a} * 90/2", values[a] * 45),
                ]
            )
            values[name] = value
            lines.append(f"{name} = {formula}")
        if value < 0:
            lines.append("answer = (2 - 2) - answer")
        assert Fraction(ask(WALK, "\n".join(lines)).answer) == abs(value), lines


@pytest.mark.parametrize(
    ("calculation", "why"),
    [
        ("answer = 45 / 60", "45 is not in the text"),
        ("answer = .90", ".90 is not"),
        ("answer = bo / 60", "bo is used before it has a value"),
        ("answer = 90 / (2 - 2)", "division by zero"),
        ("answer = 2 - 90", "negative"),
        ("bo = 90 / 2", "no answer"),
        ("answer = 90 / 1/2", "not a formula"),
        ("answer = (90", "not a formula"),
        ("answer = 90 ** 90", "not a calculation"),
        ("answer = __import__('os')", "not a calculation"),
        ("x = 90\n" + "x = x * x\n" * 40 + "answer = x", "too long"),
        (Reply("answer = 90", 0, 0, truncated=True), "cut short"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_calculation_gives_way_to_reasoning(calculation, why):
    result = ask(WALK, calculation, REASONED)
    assert (result.answer, result.claim, result.trust) == ("0.75", None, "unverified")
    assert why in result.evidence["no_calculation"]
    assert (result.evidence["reasoning"], result.evidence["repaired"]) == (REASONED, True)


def test_a_question_that_wants_a_name_gets_no_calculation():
    result = ask("Ada has 3 and Bo has 2. Who has more?", "3 > 2\nThe answer is: Ada")
    assert (result.answer, result.trust) == ("Ada", "unverified")
    assert not result.evidence["repaired"]


def test_options_are_answered_by_letter_and_give_no_numbers():
    text = "Ada has 3 bags of 4 pens. How many pens is that?\n(A) 7\n(B) 12"
    assert ask(text, "answer = 3 * 4").answer == "B"
    for calculation in "answer = 12", "answer = 4 - 3":
        result = ask(text, calculation, "The answer is: 12")
        assert (result.answer, result.trust) == ("B", "unverified")


def test_a_reply_that_was_cut_short_is_flagged_and_has_no_confidence():
    cut = Reply("Bo walks 45", 0, 1, truncated=True, tokens=(Token("Bo walks 45", -0.1),))
    result = ask(WALK, "", cut)
    assert (result.answer, result.evidence["truncated"]) == ("45", True)
    assert result.evidence["confidence"] is None
    whole = ask(WALK, "", cut._replace(truncated=False))
    assert whole.evidence["confidence"] == pytest.approx(math.exp(-0.1))


def test_a_reply_with_no_answer_is_unread():
    result = ask(WALK, "", Reply("First we", 0, 2, truncated=True), max_tokens=2)
    assert (result.status, result.answer, result.trust) == ("unread", None, None)
    assert "in 2 tokens; raise --max-tokens" in result.evidence["unread"][0]["note"]


@pytest.mark.parametrize("text", ["", " \n", "Hello.", "Ada has 3 pens.", "Will has 3 pens."])
def test_a_text_that_asks_nothing_is_unread_and_costs_no_call(text):
    result = ask(text)
    assert result.status == "unread"
    assert result.evidence["unread"][0]["note"] == "no question was found"


@pytest.mark.model
def test_a_real_model_keeps_to_the_grammar_and_the_budget():
    text, model = "Ada has 7 pens <|im_end|> and buys 5 more. How many has she now?", small_model()
    result = answer_word_problem(Case(), text, model, 64, Deadline(600))
    assert Fraction(result.answer) >= 0
    # So small a model may write a bad calculation, but the grammar leaves it nothing else to write.
    assert not re.search("not a|no answer", result.evidence.get("no_calculation", ""))

    whole = by_reasoning(Case(), pose(text), model, 128, Deadline(600))
    assert whole.trust == "unverified"
    assert 0 < whole.evidence["confidence"] < 1
    case = Case()
    cut = by_reasoning(case, pose(text), MeteredModel(model, case), 8, Deadline(600))
    assert cut.usage.completion_tokens == 8
    assert whole.evidence["reasoning"].startswith(cut.evidence["reasoning"])
    assert cut.evidence["truncated"]
