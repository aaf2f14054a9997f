"""From labelled texts to a router, one DFA for each category."""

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
from vfr_fast.routing.learning.teaching import Opinion, Teacher

if TYPE_CHECKING:
    from vfr_fast.models import LanguageModel
    from vfr_fast.routing.learning.asking import ModelOracle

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
    """L* asks `model` at most `budget` times, and a feature classifier the rest of the time.

    With `exceptions`, an example that the oracle gets wrong is still routed as it is labelled.
    """
    if not examples:
        raise InvalidError("there are no examples to learn from")
    alphabet = alphabet or standard_alphabet()
    labelled = _labelled_words(examples, alphabet)
    categories = [each for each in PRIORITY if each in labelled.values()]
    oracle = None
    if model is not None:
        from vfr_fast.routing.learning.asking import ModelOracle

        oracle = ModelOracle(model, alphabet, [*categories, DEFAULT_CATEGORY], budget)
    dfas, queries, rounds = {}, 0, 0
    for category in categories:
        labels = {word: label == category for word, label in labelled.items()}
        if method == "rpni":
            machine = rpni(len(alphabet), labels)
        else:
            score = features.fit(len(alphabet), labels)
            teacher = Teacher(labels, score, _opinion(oracle, category) if oracle else None)
            machine = lstar(len(alphabet), teacher.member, teacher.refute, MOST_LEARNED_STATES)
            queries, rounds = queries + teacher.queries, rounds + teacher.rounds
            if exceptions:
                machine = with_exceptions(machine, labels, MOST_STATES)
        dfas[category] = _dfa(minimal(machine))
        # Later DFAs are never shown what this one takes, which leaves them less to tell apart.
        labelled = {word: label for word, label in labelled.items() if label != category}
    router = Router(alphabet, dfas, DEFAULT_CATEGORY)
    return Learned(router, queries, rounds, len(oracle.answers) if oracle else 0)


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


def _labelled_words(examples: Iterable[Example], alphabet: Alphabet) -> dict[Word, str]:
    """Examples with the same classes vote, and a tie goes to the category of higher priority."""
    votes: defaultdict[Word, Counter[str]] = defaultdict(Counter)
    for text, category in examples:
        if category not in CATEGORIES:
            raise InvalidError(f"unknown category {category!r}")
        votes[bytes(alphabet.classes_of(text))][category] += 1
    ranked = (*PRIORITY, DEFAULT_CATEGORY)
    return {word: max(ranked, key=votes[word].__getitem__) for word in sorted(votes)}


def _opinion(oracle: "ModelOracle", category: str) -> Opinion:
    def belongs(word: Word) -> bool | None:
        answer = oracle.category(word)
        return None if answer is None else answer == category

    return belongs


def _dfa(machine: Machine) -> Dfa:
    return Dfa(machine.table, (state for state, yes in enumerate(machine.accepting) if yes))
