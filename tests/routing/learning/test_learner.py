import json
import random
from pathlib import Path

import pytest
from real_model import small_model

from vfr_fast.errors import InvalidError
from vfr_fast.models import Reply
from vfr_fast.routing import Alphabet, TokenClass
from vfr_fast.routing.learning import Misroute, features, learn, misroutes
from vfr_fast.routing.learning.asking import ModelOracle

LABELLED = Path(__file__).parents[3] / "examples" / "labelled.jsonl"
EXAMPLES = [tuple(json.loads(line).values()) for line in LABELLED.read_text().splitlines()]
CONSISTENT = EXAMPLES[:-1]


class CapriciousModel:
    name = "capricious"

    def __init__(self, replies):
        self.asked = []
        self._replies = replies
        self._rng = random.Random(0)

    def complete(self, messages, **settings):
        self.asked.append(messages[-1].content)
        return Reply(self._rng.choice(self._replies), 1, 1)


@pytest.mark.parametrize("method", ["lstar", "rpni"])
def test_a_few_examples_are_all_routed_as_labelled(method):
    router = learn(CONSISTENT, method=method).router
    assert list(router.dfas) == ["logic", "algebra", "arithmetic", "ordering"]
    assert not misroutes(router, CONSISTENT)


def test_a_few_examples_carry_over_to_others_like_them():
    router = learn(CONSISTENT).router
    assert router.route("What is 8 / 2 - 1?") == "arithmetic"
    assert router.route("Solve 5z - 2 = 13 for z.") == "algebra"
    assert router.route("All dogs are nice. Rex is a dog. Is Rex nice?") == "logic"
    assert router.route("Di is older than Ed. Who is the youngest?") == "ordering"
    assert router.route("Kim sells 4 cakes at $3 each. How much does she earn?") == "word"


def test_the_order_of_the_examples_changes_nothing():
    assert learn(EXAMPLES).router.dfas == learn(EXAMPLES[::-1]).router.dfas


def test_examples_with_the_same_classes_vote_and_the_losers_name_a_twin():
    examples = [("1 + 2", "arithmetic"), ("3 + 4", "word"), ("5 + 6", "word"), ("x = 1", "algebra")]
    assert misroutes(learn(examples).router, examples) == [Misroute(0, "word", 1)]


def test_labels_that_no_weights_can_fit_are_kept_as_exceptions():
    examples = [("1 +", "arithmetic"), ("+ 1", "word"), ("1 + 1", "word"), ("1", "arithmetic")]
    assert misroutes(learn(examples, exceptions=False).router, examples)
    assert not misroutes(learn(examples).router, examples)


@pytest.mark.parametrize("category", ["word", "logic"])
def test_one_category_takes_everything(category):
    assert learn([("Hello there.", category)]).router.route("2 + 2") == category


@pytest.mark.parametrize("method", ["lstar", "rpni"])
def test_a_text_with_no_kept_token_is_an_example_like_any_other(method):
    examples = [("the", "logic"), ("2 + 2", "word")]
    assert not misroutes(learn(examples, method=method).router, examples)


@pytest.mark.parametrize("examples", [[], [("2 + 2", "sums")]])
def test_unusable_examples_are_refused(examples):
    with pytest.raises(InvalidError):
        learn(examples)


@pytest.mark.parametrize("budget", [0, 40, 400])
def test_a_capricious_model_is_asked_within_budget_and_the_labels_win(budget):
    model = CapriciousModel(["logic", "equation", "calculation", "order", "other", "nonsense"])
    learned = learn(CONSISTENT, model=model, budget=budget)
    assert len(model.asked) == len(set(model.asked)) == learned.model_queries <= budget
    assert bool(model.asked) == bool(budget)
    assert not misroutes(learned.router, CONSISTENT)


def test_the_budget_goes_on_long_sequences_and_is_shared(monkeypatch):
    asked = {}

    def opinions(self, words, category):
        asked[category] = words
        return {}

    monkeypatch.setattr(ModelOracle, "opinions", opinions)
    router = learn(CONSISTENT, model=CapriciousModel([]), budget=8).router
    assert list(asked) == list(router.dfas)
    counts = [len(words) for words in asked.values()]
    assert sum(counts) == 8
    assert max(counts) <= 3
    shortest = min(len(router.alphabet.classes_of(text)) for text, _ in CONSISTENT)
    assert all(len(word) >= shortest > 2 for words in asked.values() for word in words)


def test_agreement_with_the_classifier_is_counted():
    alphabet = Alphabet([TokenClass("number", "number"), TokenClass("sign", "operator")])
    examples = [("1 + 1", "arithmetic"), ("1", "word")]
    yes, no = (
        learn(examples, model=CapriciousModel([reply]), alphabet=alphabet)
        for reply in ("calculation", "other")
    )
    assert yes.model_agreements + no.model_agreements == yes.model_queries > 0


def test_a_repeated_example_counts_for_more():
    answers = {b"\0\0": True, b"\1\1": False}
    assert features.fit(2, answers, {b"\0\0": 50}).accepts(b"\0\1")
    assert not features.fit(2, answers, {b"\1\1": 50}).accepts(b"\0\1")


def test_the_model_decides_what_the_examples_leave_open():
    alphabet = Alphabet([TokenClass("number", "number"), TokenClass("sign", "operator")])
    examples = [("1 + 1", "arithmetic"), ("1", "word")]
    for reply, category in [("calculation", "arithmetic"), ("other", "word")]:
        router = learn(examples, model=CapriciousModel([reply]), alphabet=alphabet).router
        assert router.route("+") == category
        assert not misroutes(router, examples)


def test_the_classifier_finds_the_classes_that_matter():
    rng = random.Random(0)
    words = [bytes(rng.choices(range(4), k=rng.randrange(12))) for _ in range(600)]
    score = features.fit(4, {word: word.count(0) > word.count(1) for word in words[:400]})
    assert all(score.accepts(word) == (word.count(0) > word.count(1)) for word in words[400:])


@pytest.mark.model
def test_a_real_model_answers_within_the_grammar():
    learned = learn(CONSISTENT, model=small_model(), budget=4)
    assert learned.model_queries == 4
    assert not misroutes(learned.router, CONSISTENT)
