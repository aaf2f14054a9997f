"""Keeps the fuzz targets working, without atheris."""

import random
from pathlib import Path

import pytest

MOST_SEEDS = {"programs": 60, "english": 4, "replies": 3}


@pytest.mark.parametrize("target", MOST_SEEDS)
def test_seeds_and_their_mutants_pass(target, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    from fuzz import TARGETS, kinds_of
    from fuzz.mutating import mutate

    assert set(TARGETS) == set(MOST_SEEDS)
    rng = random.Random(0)
    for name, (check, seeds) in kinds_of(target).items():
        assert seeds, name
        for seed in rng.sample(seeds, min(len(seeds), MOST_SEEDS[target])):
            check(seed)
            check(mutate(seed, seeds, rng))
