"""The router's choice costs time at most: any choice gives the same result."""

import json

import pytest

import vfr_fast as vfr
from vfr_fast.models import Reply
from vfr_fast.routing import CATEGORIES, Router

STORY = "A baker has 12 rolls and sells 5 of them. How many rolls are left?"

PROBLEMS = [
    ("What is 7 times 6?", "arithmetic", "42"),
    ("Solve 3x - 4 = 11.", "algebra", "5"),
    ("Wrens are birds. Pip is a wren. Is Pip a bird?", "logic", "yes"),
    ("Ida is taller than Bo. Bo is taller than Cy. Is Ida taller than Cy?", "ordering", "yes"),
]


@pytest.fixture(scope="module")
def misrouting(tmp_path_factory):
    """For each category, an engine whose router sends everything there."""
    engines = []
    for category in CATEGORIES:
        path = tmp_path_factory.mktemp("routers") / "router.json"
        Router(Router.shipped().alphabet, {}, default=category).save(path)
        engines.append(lambda path=path, **settings: vfr.Engine(router=path, **settings))
    return engines


class Untouched:
    name = "untouched"

    def complete(self, messages, **options):
        raise AssertionError("the model was called")


class Reasoner:
    name = "reasoner"

    def complete(self, messages, *, grammar=None, **options):
        return Reply("" if grammar else "Five are gone. The answer is: 7", 1, 1)


@pytest.mark.parametrize(("text", "category", "answer"), PROBLEMS)
def test_every_rule_reader_comes_before_a_model(misrouting, text, category, answer):
    for engine in misrouting:
        result = engine(model=Untouched()).ask(text)
        assert (result.category, result.answer, result.trust) == (category, answer, "certified")


def test_a_misrouted_word_problem_still_reaches_the_model(misrouting):
    for engine in misrouting:
        result = engine(model=Reasoner()).ask(STORY)
        assert (result.category, result.answer, result.trust) == ("word", "7", "unverified")


@pytest.mark.parametrize("settings", [{}, {"model": Untouched(), "reader": "rules"}])
def test_without_a_model_a_word_problem_says_how_to_get_one(settings):
    result = vfr.ask(STORY, **settings)
    assert (result.status, result.category) == ("unread", "word")
    assert "vfr model pull" in result.evidence["unread"][0]["note"]


def test_an_unverified_answer_can_be_withheld():
    result = vfr.ask(STORY, model=Reasoner(), min_trust="conditional")
    assert (result.status, result.answer) == ("unread", None)


@pytest.mark.parametrize("tokens", [0, -1, 2.5, "9"])
def test_max_tokens_is_a_positive_whole_number(tokens):
    with pytest.raises(vfr.InvalidError, match="max_tokens"):
        vfr.Engine(max_tokens=tokens)


def records(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_no_story_is_answered_by_rules(shared_data):
    engine = vfr.Engine(reader="rules")
    assert {
        engine.ask(each["text"]).status for each in records(shared_data / "gsm8k_train.jsonl")
    } == {"unread"}


def test_the_pitfalls_are_right_however_they_are_routed(misrouting, shared_data):
    pitfalls = records(shared_data / "pitfalls.jsonl")
    for engine in misrouting:
        for each in pitfalls:
            result = engine(reader="rules").ask(each["text"])
            refused = "refused" if result.status in ("invalid", "unread") else None
            assert each["answer"] in (result.answer, result.status, refused), each["text"]


def test_an_order_that_is_read_in_part_is_not_taken_for_a_word_problem(misrouting):
    text = "Three friends, Ida, Bo and Cy, raced. Ida blorfed Bo. Bo blorfed Cy. Who finished last?"
    for engine in misrouting:
        result = engine(reader="rules").ask(text)
        assert (result.status, result.category) == ("unread", "ordering")


def test_a_story_that_compares_is_still_a_word_problem():
    text = "Ida is 4 years older than Bo. If Bo is 9 years old, how old will Ida be next year?"
    assert vfr.ask(text, model=Reasoner()).category == "word"
