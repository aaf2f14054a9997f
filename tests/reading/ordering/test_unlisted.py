"""Entities that no list names, and that are not plain names either."""

import pytest

import vfr_fast as vfr
from vfr_fast.reading.english.sentences import split_sentences
from vfr_fast.reading.ordering.entities.screening import entities_of

CASES = """
Sand before you prime. Prime before you paint. => sand|prime|paint
Chop first. Fry after you boil. Don't serve until you fry. => chop|fry|boil|serve
Before you answer, note that Al beat Bo. Bo beat Cy. => al|bo|cy
Mary J. spoke before Mary K., and Tom B. spoke after Mary K. => mary j.|mary k.|tom b.
I got there before Kim. Lee turned up after Kim. => i|kim|lee
I visited Oslo before Riga. I visited Rome after Riga. => oslo|riga|rome
Fish and chips costs more than the pie. The pie costs more than tea. => fish and chips|pie|tea
The call with Jo is before the gym. The gym is before yoga. => call with jo|gym|yoga
The Nova costs less than the Nova Max. The Nova SE undercuts the Nova. => nova|nova max|nova se
The tent is lighter than the stove. The stove is lighter than the cooler. => tent|stove|cooler
Al beat Bo. Bo nagged Cy into third. Di kept all three waiting. Who won? => al|bo|cy|di
Al is older than Bo. Cy is older than the lot of them. => al|bo|cy
results: al got beaten by bo, bo got beaten by cy, and di came last of the 4. => al|bo|cy|di
Oil waits for wax. Of oil, wax, dye and paint, which is third? => oil|wax|dye|paint
The mill is first. The postman reaches the inn after the barn. => mill|inn|barn
The oak dwarfs the ash. The elm would break the bank next to the oak. => oak|ash|elm
JP got in before KT. KT got in before A.J. Who was last? => jp|kt|a.j.
Sam wrongly claimed that Al beat Bo. Bo beat Cy. Al beat Cy. => al|bo|cy
Contrary to belief, Al beat Bo. Bo beat Cy. => al|bo|cy
Gate 3 precedes Pier 9. He sets out by calling at Shed 5. => gate 3|pier 9|shed 5
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_entities(case):
    text, names = case.split(" => ")
    found = entities_of(split_sentences(text)).cast.entities
    assert {name.lower() for name in found} == set(names.split("|"))


def ask_with(sentence):
    text = f"Three runners: Al, Bo and Cy. {sentence} Al beat Bo. Bo beat Cy. Who was last?"
    return vfr.Engine(reader="rules").ask(text)


def test_one_may_join_a_counted_list():
    result = ask_with("Di joined at the last minute and finished behind Cy.")
    assert (result.answer, result.trust) == ("Di", "conditional")


@pytest.mark.parametrize("sentence", ["Di finished behind Cy.", "Di never joined, but trailed Cy."])
def test_a_stranger_does_not_join_unannounced(sentence):
    assert ask_with(sentence).trust is None


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Rice is left of oats. Rice is left of barley. Which is leftmost?", "rice"),
        ("Kim is left of Lee. Kim is left of Max. Who is leftmost?", "Kim"),
        ("Rex is left of the cat. Rex is left of the hen. Who is leftmost?", "Rex"),
    ],
)
def test_a_capital_that_only_opens_sentences_is_dropped_among_common_nouns(text, answer):
    assert vfr.ask(text).answer == answer
