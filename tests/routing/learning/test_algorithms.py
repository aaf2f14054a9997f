"""L*, RPNI and the operations on automata, against AALpy and brute force."""

import itertools
import random
import zlib

import pytest
from aalpy import SUL, Oracle, run_Lstar, run_RPNI

from vfr_fast.routing.learning.lstar import lstar
from vfr_fast.routing.learning.machines import Machine, minimal, with_exceptions
from vfr_fast.routing.learning.rpni import rpni

SYMBOLS = 3
WORDS = [bytes(w) for n in range(8) for w in itertools.product(range(SYMBOLS), repeat=n)]
seeds = pytest.mark.parametrize("seed", range(15))


def random_machine(seed, states=5):
    rng = random.Random(seed)
    table = [[rng.randrange(states) for _ in range(SYMBOLS)] for _ in range(states)]
    return Machine(table, [rng.random() < 0.5 for _ in table])


def language(machine):
    return {word for word in WORDS if machine.accepts(word)}


def refuter(member, words=WORDS):
    return lambda guess: next((w for w in words if guess.accepts(w) != member(w)), None)


def converted(dfa):
    """Our form of an AALpy automaton, with a sink for the edges that it lacks."""
    states = sorted(dfa.states, key=lambda state: state is not dfa.initial_state)
    sink, numbers = len(states), {state: n for n, state in enumerate(states)}
    table = [[numbers.get(s.transitions.get(a), sink) for a in range(SYMBOLS)] for s in states]
    return Machine([*table, [sink] * SYMBOLS], [*(bool(s.is_accepting) for s in states), False])


def learned_by_aalpy(target):
    class Target(SUL):
        def pre(self):
            self.word = b""

        def post(self):
            pass

        def step(self, letter):
            self.word += b"" if letter is None else bytes([letter])
            return target.accepts(self.word)

    class Exhaustive(Oracle):
        def find_cex(self, hypothesis):
            word = refuter(target.accepts)(converted(hypothesis))
            return None if word is None else tuple(word)

    letters, system = list(range(SYMBOLS)), Target()
    return converted(run_Lstar(letters, system, Exhaustive(letters, system), "dfa", print_level=0))


@seeds
def test_lstar_finds_the_minimal_dfa_that_aalpy_finds(seed):
    target = random_machine(seed)
    ours = lstar(SYMBOLS, target.accepts, refuter(target.accepts), 100)
    assert minimal(ours) == minimal(learned_by_aalpy(target)) == minimal(target)
    assert len(ours.table) == len(minimal(target).table)


@pytest.mark.parametrize("most_states", [1, 2, 30])
def test_lstar_stops_on_an_oracle_that_answers_at_random(most_states):
    def noise(word):
        return zlib.crc32(word) % 7 < 3

    assert len(lstar(SYMBOLS, noise, refuter(noise), most_states).table) <= most_states


@seeds
def test_rpni_recovers_the_dfa_from_a_complete_sample_as_aalpy_does(seed):
    target = random_machine(seed, states=3)
    answers = {word: target.accepts(word) for word in WORDS if len(word) <= 5}
    data = [(tuple(word), answer) for word, answer in answers.items()]
    theirs = converted(run_RPNI(data, "dfa", print_info=False))
    assert minimal(rpni(SYMBOLS, answers)) == minimal(theirs) == minimal(target)


@seeds
def test_rpni_agrees_with_any_sample(seed):
    rng = random.Random(seed)
    answers = {word: rng.random() < 0.5 for word in rng.sample(WORDS, 80)}
    machine = rpni(SYMBOLS, answers)
    assert {word: machine.accepts(word) for word in answers} == answers


@seeds
def test_minimising_keeps_the_language_and_leaves_no_twins(seed):
    machine = random_machine(seed, states=7)
    small = minimal(machine)
    assert language(small) == language(machine)
    access = {small.state_after(word): word for word in WORDS}
    futures = {tuple(small.accepts(a + w) for w in WORDS[:1093]) for a in access.values()}
    assert len(futures) == len(small.table)


@seeds
def test_exceptions_change_those_words_alone(seed):
    machine, rng = random_machine(seed), random.Random(seed)
    flipped = {b"", *rng.sample(WORDS[:200], 12)}
    answers = {word: machine.accepts(word) != (word in flipped) for word in WORDS[:300]}
    assert language(with_exceptions(machine, answers, 1000)) == language(machine) ^ flipped
    assert len(with_exceptions(machine, answers, 12).table) <= 12
