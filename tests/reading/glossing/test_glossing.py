"""Reading a sentence at a time, between the real rules and solver, with a scripted model."""

import pytest

import vfr_fast as vfr
from vfr_fast.models import Reply
from vfr_fast.reading.glossing import notation, speech

OPENING = "There are three friends: Ana, Bob and Cy. "
ODD = "Ana out-greybeards Bob. "
TEXT = f"{OPENING}{ODD}Cy is the youngest. Who is the oldest?"


class Phrasebook:
    """Knows some phrasings, whichever letters they are shown with."""

    name = "phrasebook"

    def __init__(self, known, is_reader=True):
        self.is_reader = is_reader
        self.asked = []
        self._known = known

    def complete(self, messages, **options):
        self.asked.append(messages)
        sentence = messages[-1].content.split("\n")[0]
        shown = notation.letters_in(sentence)
        own = dict(zip(shown, notation.LETTERS, strict=False))
        reading, margin = self.look_up(notation.renamed(sentence, own), shown)
        text = notation.renamed(reading, {letter: name for name, letter in own.items()})
        return Reply(speech.spoken(text, shown, "oldest"), 10, 3, margin=margin)

    def look_up(self, sentence, shown):
        found = self._known.get(sentence, "unclear")
        return found if isinstance(found, tuple) else (found, 9.0)


def ask(reading, text=TEXT, **options):
    return vfr.ask(text, model=Phrasebook({"X out-greybeards Y.": reading}), **options)


def test_only_what_the_rules_left_is_sent_without_names_and_with_the_scale():
    model = Phrasebook({"X out-greybeards Y.": "X before Y"})
    result = vfr.ask(TEXT, model=model)
    assert (result.answer, result.trust) == ("Ana", "conditional")
    assert [[message.content for message in call] for call in model.asked] == [
        ["X out-greybeards Y.\nOldest:"],
        ["Y out-greybeards X.\nOldest:"],
    ]
    sentence = result.evidence["sentences"][1]
    assert (sentence["reading"], sentence["origin"]) == (["before(Ana, Bob)"], "model")
    assert result.usage[1:] == ("phrasebook", 2, 20, 6)


def test_min_trust_withholds_it():
    result = ask("X before Y", min_trust="certified")
    assert (result.status, result.answer) == ("unread", None)
    assert result.evidence["withheld"]["trust"] == "conditional"


def test_another_model_is_shown_examples():
    model = Phrasebook({"X out-greybeards Y.": "X before Y"}, is_reader=False)
    assert vfr.ask(TEXT, model=model).answer == "Ana"
    assert len(model.asked[0]) > 10


def test_a_repeated_phrasing_is_read_once():
    model = Phrasebook({"X out-greybeards Y.": "X before Y"})
    engine = vfr.Engine(model)
    assert engine.ask(TEXT).answer == "Ana"
    result = engine.ask(f"{OPENING}Cy out-greybeards Ana. {ODD}Who is the oldest?")
    assert (result.answer, result.usage.model_calls, len(model.asked)) == ("Cy", 0, 2)


@pytest.mark.parametrize("reading", ["unclear", ("X before Y", 0.2), "X first"])
def test_doubt_leaves_the_sentence_unread(reading):
    result = ask(reading)
    assert (result.status, [gap["text"] for gap in result.evidence["unread"]]) == (
        "unread",
        [ODD.strip()],
    )


class Fickle(Phrasebook):
    """Turns its reading round under some namings."""

    def __init__(self, namings):
        super().__init__({})
        self._namings = namings

    def look_up(self, sentence, shown):
        return ("Y before X" if "".join(shown) in self._namings else "X before Y"), 9.0


def test_a_reading_that_follows_the_letters_is_not_used():
    assert vfr.ask(TEXT, model=Fickle({"YX"})).status == "unread"


@pytest.mark.parametrize(
    ("clue", "status"),
    [("Bob is older than Ana.", "unsat"), ("Cy is not the oldest.", "ambiguous")],
)
def test_a_conflict_or_a_gap_is_read_again_but_never_repaired(clue, status):
    text = f"{OPENING}{ODD}{clue} Who is the youngest?"
    steady = vfr.ask(text, model=Fickle(set()))
    assert (steady.status, steady.trust, steady.usage.model_calls) == (status, "conditional", 4)
    assert vfr.ask(text, model=Fickle({"YZ", "ZY"})).status == "unread"


def test_a_sentence_outside_the_conflict_is_not_read_again():
    text = f"{OPENING}{ODD}Cy is the youngest. Cy is the oldest. Who is the oldest?"
    result = vfr.ask(text, model=Fickle({"YZ", "ZY"}))
    assert (result.status, result.usage.model_calls) == ("unsat", 2)


def test_the_model_cannot_overrule_a_miscount():
    class Obliging(Phrasebook):
        def look_up(self, sentence, shown):
            return "none", 9.0

    text = "There are four friends: Ana, Bob and Cy. Ana is older than Bob. Who is the oldest?"
    assert vfr.ask(text, model=Obliging({})).status == "unread"


def test_it_reads_a_question_and_then_the_options():
    known = {
        "Which of these grobbles?": "which could",
        "X out-greybeards Y.": "X before Y",
    }
    text = f"{OPENING}Ana is the oldest. Which of these grobbles?\n(A) Bob out-greybeards Ana.\n"
    result = vfr.ask(text + "(B) Bob is the youngest.", model=Phrasebook(known))
    assert (result.answer, result.claim, result.trust) == ("B", "witness", "conditional")


@pytest.mark.parametrize(
    ("reading", "trust"), [("X before Y", "certified"), ("X then Y", "conditional")]
)
def test_with_every_clue_a_reading_that_matches_the_rules_is_confirmed(reading, trust):
    model = Phrasebook({"X is older than Y.": reading, "X is the youngest.": "X last"})
    result = vfr.ask(TEXT.replace(ODD, "Ana is older than Bob. "), model=model, reader="model")
    assert (result.answer, result.trust) == ("Ana", trust)


@pytest.mark.parametrize(
    ("reading", "constraints"),
    [
        ("Y then X", ["next(Bob, Ana)"]),
        ("X beside Y by 2", ["distance(Ana, Bob, 2)"]),
        ("X before Y by 2", ["before(Ana, Bob)", "distance(Ana, Bob, 2)"]),
        (
            "X second last, not Y end",
            ["position(Ana, 2)", "not(or(position(Bob, 1), position(Bob, 3)))"],
        ),
        ("X middle or Y first", ["or(position(Ana, 2), position(Bob, 1))"]),
        ("if not X first so Y last", ["implies(not(position(Ana, 1)), position(Bob, 3))"]),
    ],
)
def test_the_notation_means_what_it_says(reading, constraints):
    text = f"{OPENING}{ODD}Cy is not the oldest. Who is the oldest?"
    assert ask(reading, text).evidence["sentences"][1]["reading"] == constraints


def test_a_place_that_does_not_exist_is_the_models_fault_and_not_the_texts():
    assert ask("X eighth, Y first").status == "unread"


def test_a_letter_of_the_text_is_not_taken_for_a_name():
    model = Phrasebook({})
    assert (
        vfr.ask(TEXT.replace("greybeards Bob", "greybeards Bob on Z day"), model=model).trust
        is None
    )
    assert not model.asked


def test_clauses_are_read_one_by_one_unless_one_leans_on_another():
    known = {"X out-greybeards Y.": "X before Y"}
    text = f"{OPENING}Cy out-greybeards Ana, and Ana out-greybeards Bob. Who is the oldest?"
    assert vfr.ask(text, model=Phrasebook(known)).answer == "Cy"
    model = Phrasebook(known)
    assert vfr.ask(text.replace("Bob. Who", "Bob even so. Who"), model=model).status == "unread"
    assert len(model.asked) == 1


def test_the_model_sees_a_name_without_its_article_or_quotes():
    result = ask("X before Y", TEXT.replace(ODD, '"Ana" out-greybeards the Bob. '))
    assert result.answer == "Ana"
