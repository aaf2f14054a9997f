"""The loop between the real rule reader and the real solver, with a scripted model."""

import random

from scripted_loop import ScriptedModel

import vfr_fast as vfr
from vfr_fast.models import Reply

NAMES = ("Ana", "Bob", "Cy", "Di")
CLUES = ("Ana is older than Bob.", "Cy is the second youngest.", "Di is the youngest.")
RIGHT = ("Ana, Bob: nearer oldest", "Cy: #2 from youngest", "Di: #1 from youngest")
TEXT = f"There are four friends: Ana, Bob, Cy and Di. {' '.join(CLUES)} Who is the oldest?"


def lines(readings, clues=CLUES):
    return "\n".join(f"{clue} => {read}" for clue, read in zip(clues, readings, strict=True))


def ask(*replies, text=TEXT):
    return vfr.ask(text, model=ScriptedModel(*replies), reader="model")


def test_a_confirmed_reading_is_certified_and_its_edits_are_in_the_evidence():
    result = ask(lines(("Bob, Ana: nearer oldest", "Cy: #2 from oldest", RIGHT[2])))
    assert (result.answer, result.trust, result.usage.model_calls) == ("Ana", "certified", 1)
    edits = [(edit["kind"], edit["text"]) for edit in result.evidence["repairs"]]
    assert edits == [("swap", CLUES[0]), ("wrong_end", CLUES[1])]


def test_the_rules_do_not_answer_for_a_model_that_fails():
    result = ask(*["I cannot help."] * 3)
    assert (result.status, result.answer, result.usage.model_calls) == ("unread", None, 3)
    assert [gap["text"] for gap in result.evidence["unread"]] == list(CLUES)


def test_a_reading_that_the_rules_cannot_judge_is_conditional():
    clues = ("Ana out-greybeards Bob.", *CLUES[1:])
    result = ask(lines(RIGHT, clues), text=TEXT.replace(CLUES[0], clues[0]))
    assert (result.answer, result.trust) == ("Ana", "conditional")


class Guesser:
    """Reads each clue rightly or at random."""

    name = "guesser"

    def __init__(self, rng):
        self._rng = rng

    def complete(self, messages, **options):
        readings = [self._rng.choice([right, self._guess()]) for right in RIGHT]
        return Reply(lines(readings), 0, 0)

    def _guess(self):
        (a, b), end = self._rng.sample(NAMES, 2), self._rng.choice(["oldest", "youngest"])
        place = f"{a}: #{self._rng.randint(1, 4)} from {end}"
        pair = f"{a}, {b}: nearer {end}"
        return self._rng.choice([place, pair, f"not {place}", f"{place} or {pair}", "none"])


def test_no_guess_leads_to_a_wrong_verdict():
    engine = vfr.Engine(Guesser(random.Random(0)), reader="model")
    verdicts = {(r.status, r.answer, r.trust) for r in map(engine.ask, [TEXT] * 200)}
    assert verdicts == {("answered", "Ana", "certified"), ("unread", None, None)}
