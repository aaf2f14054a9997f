"""What stands round the clues is set aside, and what it states is held to."""

import pytest

import vfr_fast as vfr
from vfr_fast.reading.english.sentences import split_sentences
from vfr_fast.reading.ordering.reader import Gloss, draft_ordering

LIST = "Kim, Lee and Max raced."
FIRST, SECOND = "Kim finished before Lee.", "Lee finished before Max."
QUESTION = "Who finished first?"


def each(name, text):
    lines = text.strip().splitlines()
    cases = [case.strip().replace(r"\n", "\n") for line in lines for case in line.split("|")]
    return pytest.mark.parametrize(name, cases)


def ask(*sentences):
    return vfr.ask(" ".join(sentences))


@each(
    "opening",
    r"""
    Sorry to bother you again. | Three friends ran a 5k last Saturday. | Can you help me?
    Slot 1 is the earliest. | Question 3 (2 marks)\n | They are booked at 9, 10 and 11.
    We paid $20 each and met at 10:30. | Three runners ran two laps of the track.
    It was a close race, but nobody tied. | I lost the results sheet and can't remember much.
    """,
)
def test_scenery(opening):
    assert ask(opening, FIRST, SECOND, QUESTION).answer == "Kim"


@each(
    "remark",
    """
    That's all of them. | Nobody else ran. | These three were the whole field.
    Ties aren't possible. | We had ice cream afterwards. | I hope that makes sense.
    Kim takes after Max. | Nobody knows whether Max is taller than Kim.
    """,
)
def test_small_talk_among_the_clues(remark):
    assert ask(LIST, FIRST, remark, SECOND, QUESTION).answer == "Kim"


def test_small_talk_in_a_letter_brings_in_no_entity():
    result = ask("Hi Jo,\n\nThe printer is working again.", "The hake is cheaper than the cod.")
    assert result.program.entities == ("hake", "cod")


@each("ending", r"Ta, Phil | No need to explain. | \n\nBest regards,\nAnna Smith\nOffice Manager")
def test_a_sign_off_brings_in_no_entity(ending):
    result = ask(FIRST, SECOND, QUESTION, ending)
    assert (result.answer, result.trust) == ("Kim", "certified")


@each(
    "clue",
    """
    The sheet says: Kim finished before Lee. | Kim, our captain, finished before Lee.
    Kim finished before Lee because she trained hard. | There were no ties and Kim beat Lee.
    Someone said Lee finished before Kim, but that was wrong.
    Lee beat Kim - no wait, Kim beat Lee.
    Lee finished before Kim. Sorry, scratch that: Kim finished before Lee.
    I thought Lee beat Kim, but in fact Kim beat Lee. | Lee beat Kim. Sorry, other way round.
    """,
)
def test_a_clue_among_other_words_is_conditional(clue):
    result = ask(LIST, SECOND, clue, QUESTION)
    assert (result.answer, result.trust) == ("Kim", "conditional")


@each("remark", "Max also ran. | The other runner was Max. | The third entrant was Max.")
def test_a_remark_brings_in_an_entity_and_does_not_place_it(remark):
    result = ask("Three ran.", FIRST, remark, QUESTION)
    assert (result.status, len(result.program.constraints)) == ("ambiguous", 1)


@each(
    "text",
    r"""
    quick q - Kim beat Lee, Lee beat Max, who won? | (1) Kim beat Lee; (2) Lee beat Max. Who won?
    1. Kim beat Lee. 2. Lee beat Max. Who won? | Kim beat Lee. Lee beat Max. Given that, who won?
    In the sprint, Lee beat Kim. In the jump, Kim beat Lee. Who won the jump?
    Lee beat Kim in maths. In French, Kim beat Lee. Who won in French?
    """,
)
def test_run_on_sentences(text):
    assert vfr.ask(text).answer == "Kim"


@pytest.mark.parametrize(
    ("numbering", "answer"),
    [
        ("Seat 1 is on the left.", "Kim"),
        ("Seat 1 is on the right.", "Max"),
        ("The seats are numbered 1 (right) to 3 (left).", "Max"),
        ("Seats are numbered from the right.", "Max"),
    ],
)
@pytest.mark.parametrize("place", [1, 3])
def test_numbering_before_or_after_the_clues(numbering, answer, place):
    sentences = ["Kim, Lee and Max sit in a row.", "Kim is left of Lee.", "Lee is left of Max."]
    sentences.insert(place, numbering)
    assert ask(*sentences, "Who is in seat 1?").answer == answer


@each(
    "sentence",
    """
    Four people ran in the pouring rain. | It was a four-horse race. | Places run from 1 to 4.
    Of the five runners, Kim was the happiest. | They sat in a circle. | Ignore the first clue.
    """,
)
def test_no_model_can_set_aside_a_miscount_a_circle_or_a_retraction(sentence):
    text = " ".join([LIST, FIRST, SECOND, sentence, QUESTION])
    for glosses in ({}, {3: Gloss(None, [])}):
        line = draft_ordering(text, glosses).lines[3]
        assert (line.role, line.is_open()) == ("unread", False)


@each(
    "doubtful",
    """
    My brother is a habitual fibber. | An outsider took the title. | The names got mixed up.
    In the rehearsal, | At the bell, | Per the tabloids, | Example: | Could be,
    """,
)
def test_an_opening_that_may_matter_is_not_certified(doubtful):
    assert ask(doubtful, FIRST, SECOND, QUESTION).trust != "certified"


def test_small_talk_is_not_set_aside_if_it_may_be_the_question():
    assert ask(LIST, FIRST, SECOND, "Could you pick a number?").status == "unread"


@pytest.mark.parametrize(("bullets", "answer"), [(["-", "-"], "B"), (["1.", "2."], "2")])
def test_options_without_letters(bullets, answer):
    options = f"\n{bullets[0]} Lee won\n{bullets[1]} Kim won"
    assert ask(FIRST, SECOND, "Which is true?" + options).answer == answer


@each("sentence", "Symphony No. 2 is last. | J. K. Rao is first. | We met at 9 a.m. on Monday.")
def test_a_dot_inside_a_sentence(sentence):
    assert len(split_sentences(sentence)) == 1
