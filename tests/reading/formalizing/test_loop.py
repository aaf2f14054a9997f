import pytest
from scripted_loop import FIR, OAK, ScriptedModel, bare, c, drafted, reply, rules_reading

from vfr_fast.limits import Deadline
from vfr_fast.models import Reply
from vfr_fast.reading.formalizing import read_with_model
from vfr_fast.reading.formalizing.account import account

RIGHT = (OAK, "oak, red elm: nearer tallest"), (FIR, "fir: #2 from shortest")
WRONG_FIR = (FIR, "fir: #1 from shortest")
DWARFS = ("The fir dwarfs the yew.", "unread")


def read(rules, *replies, **options):
    model = ScriptedModel(*replies)
    return read_with_model(rules, model, Deadline(), **options), model


def verdicts(reading):
    return [(sentence.role, sentence.origin) for sentence in reading.sentences]


def test_a_right_reading_is_confirmed_in_one_call_with_spans():
    reading, model = read(rules_reading(OAK, FIR), reply(*RIGHT))
    program = reading.program
    assert verdicts(reading) == [("clue", "confirmed")] * 2
    assert [program.quote(one.span) for one in program.constraints] == [OAK[0], FIR[0]]
    assert (len(model.requests), reading.repairs, reading.doubts) == (1, (), ())


def test_the_program_holds_the_models_constraint_not_the_rules():
    reading, _ = read(rules_reading(OAK), reply((OAK, "not oak, red elm: nearer shortest")))
    assert bare(reading.program.constraints) == [c("not", c("before", "red elm", "oak"))]


def test_a_repair_needs_no_second_call():
    turned = (OAK, "red elm, oak: nearer tallest"), (FIR, "fir: #2 from tallest")
    reading, _ = read(rules_reading(OAK, FIR), reply(*turned))
    assert [edit.kind for edit in reading.repairs] == ["swap", "wrong_end"]
    assert bare(reading.program.constraints) == [OAK[2], FIR[2]]


def test_only_the_diagnostic_and_its_sentence_go_back():
    reading, model = read(rules_reading(OAK, FIR), reply(RIGHT[0], WRONG_FIR), reply(RIGHT[1]))
    second = model.requests[1] + model.options[1]["grammar"]
    assert FIR[0] in second and "position(fir, 4)" in second
    assert OAK[0] not in second and "position(fir, 3)" not in second
    assert verdicts(reading) == [("clue", "confirmed")] * 2


@pytest.mark.parametrize("budget", [1, 3])
def test_past_the_budget_a_sentence_is_unread_and_the_rules_do_not_stand_in(budget):
    replies = reply(RIGHT[0], WRONG_FIR), *[reply(WRONG_FIR)] * 5
    reading, model = read(rules_reading(OAK, FIR), *replies, max_calls=budget)
    assert len(model.requests) == budget
    assert verdicts(reading) == [("clue", "confirmed"), ("unread", "model")]
    assert "position(fir, 4)" in reading.sentences[1].note
    assert bare(reading.program.constraints) == [OAK[2]]


@pytest.mark.parametrize("bad", ["", "I cannot help.", Reply(reply(*RIGHT), 0, 0, truncated=True)])
def test_an_empty_stray_or_truncated_reply_gives_nothing(bad):
    reading, _ = read(rules_reading(OAK, FIR), bad, max_calls=1)
    assert verdicts(reading) == [("unread", "model")] * 2
    assert not reading.program.constraints


def test_a_repeated_sentence_keeps_both_its_spans():
    reading, _ = read(rules_reading(OAK, OAK), reply(RIGHT[0], RIGHT[0]))
    assert [one.span for one in reading.program.constraints] == [s.span for s in reading.sentences]


def test_the_model_is_not_pressed_to_guess():
    reading, model = read(rules_reading(DWARFS), reply((DWARFS, "unclear")))
    assert (len(model.requests), reading.sentences[0].role) == (1, "unread")


def test_skipping_the_check_confirms_no_mistake():
    assert verdicts(account(*drafted(WRONG_FIR))) == [("clue", "model")]


def test_the_model_reads_a_question_and_its_options():
    lines = [
        (("Which might be so?", "unread"), "ask which could"),
        (("(A) The yew tops them all", "unread"), "yew: #1 from tallest"),
        (("(B) The red elm tops them all", "unread"), "red elm: #1 from tallest"),
    ]
    rules = rules_reading(OAK, *(part for part, _ in lines), question=None)
    reading, _ = read(rules, reply(RIGHT[0], *lines))
    question = reading.program.question
    assert (question.kind, [option.label for option in question.options]) == ("could", ["A", "B"])
    assert question.options[1].constraint.args == ("red elm", 1)
    assert bare(reading.program.constraints) == [OAK[2]]


BREAD = ("Baking wants mixing done.", "unread"), ("What goes first?", "unread")


def test_the_model_finds_the_entities_at_the_price_of_a_doubt():
    written = reply((BREAD[0], "mixing, Baking: nearer first"), (BREAD[1], "ask who #1 from first"))
    scene = "Items: Baking, mixing\nEnds: first, last"
    reading, _ = read(rules_reading(*BREAD, scene=None), scene, written)
    assert bare(reading.program.constraints) == [c("before", "mixing", "Baking")]
    assert reading.program.question.position == 1 and reading.doubts


@pytest.mark.parametrize(
    "scene",
    [
        "none",
        "Items: Baking, frying\nEnds: first, last",
        "Items: Baking, baking\nEnds: first, last",
        "Items: Baking, mixing\nEnds: hottest, coldest",
    ],
)
def test_a_scene_that_the_text_lacks_is_refused(scene):
    rules = rules_reading(*BREAD, scene=None)
    assert read(rules, scene)[0] is rules
