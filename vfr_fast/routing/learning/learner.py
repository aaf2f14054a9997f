"""From labelled texts to a router, one DFA for each category."""

import math
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from vfr_fast.errors import InvalidError
from vfr_fast.routing import CATEGORIES, Alphabet, Dfa, Router
from vfr_fast.routing.learning import features
from vfr_fast.routing.learning.lstar import lstar
from vfr_fast.routing.learning.machines import Machine, Word, minimal, with_exceptions
from vfr_fast.routing.learning.rpni import rpni
from vfr_fast.routing.learning.teaching import Teacher

if TYPE_CHECKING:
    from vfr_fast.models import LanguageModel

CLASSES_FILE = Path(__file__).parents[1] / "classes.toml"
# Each DFA sets one kind apart from those after it, so the most distinct kinds come first.
PRIORITY = ("sudoku", "logic", "algebra", "arithmetic", "grid", "ordering")
DEFAULT_CATEGORY = "word"
DEFAULT_BUDGET = 150
# For each DFA: where L* stops, and where no more examples are added as exceptions.
MOST_LEARNED_STATES = 250
MOST_STATES = 4_000

Example = tuple[str, str]  # A text and its category.


class Learned(NamedTuple):
    router: Router
    membership_queries: int
    equivalence_queries: int
    model_queries: int
    model_agreements: int  # How many of its answers were the classifier's too.


class Misroute(NamedTuple):
    """`twin` is any example of the category `routed` that has the same token classes."""

    example: int
    routed: str
    twin: int | None


def standard_alphabet() -> Alphabet:
    return Alphabet.from_dict(tomllib.loads(CLASSES_FILE.read_text(encoding="utf-8")))


def learn(
    examples: Sequence[Example],
    *,
    method: Literal["lstar", "rpni"] = "lstar",
    model: "LanguageModel | None" = None,
    budget: int = DEFAULT_BUDGET,
    alphabet: Alphabet | None = None,
    exceptions: bool = True,
) -> Learned:
    """L* asks a feature classifier, and `model` about at most `budget` of its closest calls.

    With `exceptions`, an example that the oracle gets wrong is still routed as it is labelled.
    """
    if not examples:
        raise InvalidError("there are no examples to learn from")
    alphabet = alphabet or standard_alphabet()
    labelled, repeats = _labelled_words(examples, alphabet)
    categories = [each for each in PRIORITY if each in labelled.values()]
    oracle = None
    if model is not None:
        from vfr_fast.routing.learning.asking import ModelOracle

        oracle = ModelOracle(model, alphabet, [*categories, DEFAULT_CATEGORY])
    dfas, queries, rounds, asked, agreed = {}, 0, 0, 0, 0
    for done, category in enumerate(categories):
        labels = {word: label == category for word, label in labelled.items()}
        if method == "rpni":
            machine = rpni(len(alphabet), labels)
        else:
            score = features.fit(len(alphabet), labels, repeats)
            machine, teacher = _taught(labels, score, {})
            if oracle:
                # The first run shows what L* asks. The second has the model's answers to the most
                # doubtful of those, within this DFA's share of what is left of the budget.
                doubts = teacher.doubts(math.ceil((budget - asked) / (len(categories) - done)))
                opinions = oracle.opinions(doubts, category)
                asked += len(doubts)
                agreed += sum(score.accepts(word) == yes for word, yes in opinions.items())
                machine, teacher = _taught(labels, score, opinions)
            queries, rounds = queries + teacher.queries, rounds + teacher.rounds
            if exceptions:
                machine = with_exceptions(machine, labels, MOST_STATES)
        dfas[category] = _dfa(minimal(machine))
        # Later DFAs are never shown what this one takes, which leaves them less to tell apart.
        labelled = {word: label for word, label in labelled.items() if label != category}
    router = Router(alphabet, dfas, DEFAULT_CATEGORY)
    return Learned(router, queries, rounds, asked, agreed)


def misroutes(router: Router, examples: Sequence[Example]) -> list[Misroute]:
    words = [router.alphabet.classes_of(text) for text, _ in examples]
    first: dict[tuple[tuple[int, ...], str], int] = {}
    for number, (_, category) in enumerate(examples):
        first.setdefault((words[number], category), number)
    return [
        Misroute(number, routed, first.get((words[number], routed)))
        for number, (text, category) in enumerate(examples)
        if (routed := router.route(text)) != category
    ]


def _labelled_words(
    examples: Iterable[Example], alphabet: Alphabet
) -> tuple[dict[Word, str], dict[Word, int]]:
    """Each word's category and its votes. A tie goes to the category of higher priority."""
    votes: defaultdict[Word, Counter[str]] = defaultdict(Counter)
    for text, category in examples:
        if category not in CATEGORIES:
            raise InvalidError(f"unknown category {category!r}")
        votes[bytes(alphabet.classes_of(text))][category] += 1
    ranked = (*PRIORITY, DEFAULT_CATEGORY)
    labelled = {word: max(ranked, key=votes[word].__getitem__) for word in sorted(votes)}
    return labelled, {word: votes[word][label] for word, label in labelled.items()}


def _taught(
    labels: dict[Word, bool], score: features.Score, opinions: dict[Word, bool]
) -> tuple[Machine, Teacher]:
    teacher = Teacher(labels, score, opinions)
    return lstar(len(score.weights), teacher.member, teacher.refute, MOST_LEARNED_STATES), teacher


def _dfa(machine: Machine) -> Dfa:
    return Dfa(machine.table, (state for state, yes in enumerate(machine.accepting) if yes))
