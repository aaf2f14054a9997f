import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from routing_model import random_text

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.routing import CATEGORIES, Alphabet, Dfa, Router, TokenClass

ALPHABET = Alphabet(TokenClass(shape, shape) for shape in ("word", "number", "operator", "letter"))


def random_router(rng):
    def dfa(size):
        table = [rng.choices(range(size), k=len(ALPHABET)) for _ in range(size)]
        return Dfa(table, [state for state in range(size) if rng.random() < 0.25])

    categories = rng.sample(CATEGORIES, rng.randint(0, len(CATEGORIES)))
    dfas = {category: dfa(rng.choice([1, 3, 300])) for category in categories}
    return Router(ALPHABET, dfas, rng.choice(CATEGORIES))


def first_to_accept(router, text):
    classes = router.alphabet.classes_of(text)
    return next((name for name, dfa in router.dfas.items() if dfa.accepts(classes)), router.default)


def test_the_first_dfa_to_accept_wins():
    rng = random.Random(0)
    for _ in range(60):
        router, texts = random_router(rng), [random_text(rng) for _ in range(30)]
        expected = [first_to_accept(router, text) for text in texts]
        assert list(map(router.route, texts)) == router.route_many(iter(texts)) == expected
        assert pickle.loads(pickle.dumps(router)).route_many(texts) == expected


def test_threads_share_a_router_and_a_list():
    rng, router = random.Random(1), Router.shipped()
    texts = [random_text(rng) + "\udc80" * (n % 2) for n in range(2_500)]
    unchanged, expected = list(texts), list(map(router.route, texts))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(router.route_many, [texts] * 8)) == [expected] * 8
    assert texts == unchanged
    assert len(set(expected)) > 1


def test_only_texts_are_routed():
    router = Router(ALPHABET, {})
    assert router.route_many([]) == []
    with pytest.raises(TypeError, match="not bytes"):
        router.route_many(["1 + 1", b"2"])
    with pytest.raises(TypeError, match="several texts"):
        router.route_many("1 + 1")


@pytest.mark.parametrize(
    ("table", "accepting"),
    [([], []), ([[]], []), ([[0], [0, 0]], []), ([[1]], []), ([[0]], [1]), ([[-1]], []), ([0], [])],
)
def test_an_ill_formed_dfa_is_refused(table, accepting):
    with pytest.raises(InvalidError):
        Dfa(table, accepting)


def test_too_many_states():
    with pytest.raises(LimitError, match="65,535 states"):
        Dfa([[0]] * 65_536, [])
