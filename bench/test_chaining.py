"""Forward chaining against clingo's grounder, on the same facts and rules.

Our clock runs from a built `Program` through `vfr.solve`, so it includes the verifier's replay and
closure check. clingo's runs from a parsed program through `Control.ground` alone. Both are also
timed from the text.
"""

import pytest
import rule_bases
from peers import clingo_grounder
from results import figure

import vfr_fast as vfr
from vfr_fast.limits import Deadline
from vfr_fast.solving.grounding import ground

SHAPES = {
    "transitive closure": rule_bases.closure,
    "rules over individuals": rule_bases.individuals,
    "lines of descent": rule_bases.ancestors,
}
INSTANCES = {10_000: 9, 100_000: 5, 1_000_000: 3}
VERIFIED, ALONE, GROUNDER = "solve, verified", "chaining alone", "clingo grounder"


def answer(program):
    return vfr.solve(program).answer


def fact_count(program):
    return len(ground(program, Deadline()).derivation.predicates)


def time_ours(race, name, bases, **options):
    programs = [vfr.Program.parse(base.program) for base in bases]
    assert set(race.ours(name, answer, programs, **options)) == {"yes"}
    return programs


def time_clingo(race, bases, **options):
    texts = [base.statements for base in bases]
    parsed = [clingo_grounder.build(text) for text in texts]
    controls = race.peer(GROUNDER, None, clingo_grounder.solve, parsed, **options)
    for base, control in zip(bases[1:], controls, strict=True):
        assert clingo_grounder.holds(control, base.goal)
        assert clingo_grounder.facts(control) == base.stated + base.derived


@pytest.mark.parametrize("size", INSTANCES)
@pytest.mark.parametrize("shape", SHAPES)
def test_chaining(race, shape, size):
    count, drawn = race.size((INSTANCES[size], size), (1, size // 200))
    race.describe(f"chaining, {shape}", size, f"n is derived facts; instances: {count}")
    bases = [SHAPES[shape](1_000, count), *(SHAPES[shape](drawn, seed) for seed in range(count))]
    programs = time_ours(race, VERIFIED, bases)
    counts = race.ours(ALONE, fact_count, programs)
    assert counts == [base.stated + base.derived for base in bases[1:]]
    assert set(race.ours("solve from text", answer, [base.program for base in bases])) == {"yes"}
    time_clingo(race, bases)
    texts = [base.statements for base in bases]
    race.peer("clingo from text", clingo_grounder.build, clingo_grounder.solve, texts)
    race.target_ratio(5, VERIFIED, GROUNDER)
    race.target_ratio(5, ALONE, GROUNDER)


@pytest.mark.parametrize("shape", SHAPES)
def test_chaining_growth(race, shape):
    race.describe(f"chaining, growth, {shape}", max(INSTANCES), "per derived fact, verified")
    for size, count in INSTANCES.items():
        count, drawn = race.size((count, size), (1, size // 200))
        bases = [SHAPES[shape](drawn, 0)] * (count + 1)
        time_ours(race, f"{size:,} facts", bases, per=bases[0].derived)
    times = [series.typical for series in race.series.values()]
    measured = ", ".join(f"{figure(seconds * 1e9)} ns" for seconds in times)
    goal = "linear: a fact at 10^4, 10^5, 10^6 takes within 2x of the first"
    race.target(goal, measured, max(times) <= 2 * times[0])


def test_chaining_small(race):
    count = race.size(500, 10)
    race.describe("chaining, a small theory", 25, f"n is statements; instances: {count}")
    bases = [rule_bases.individuals(68, seed, rule_count=17) for seed in range(count + 1)]
    time_ours(race, VERIFIED, bases, together=10)
    time_clingo(race, bases, together=10)
    race.target_ratio(5, VERIFIED, GROUNDER)
