"""Who the entities are, and where they are mentioned, whether or not the clues are understood."""

import random

import pytest

import vfr_fast as vfr
from vfr_fast.reading.english.sentences import split_sentences
from vfr_fast.reading.ordering.entities.casting import find_entities
from vfr_fast.reading.ordering.entities.variants import is_slip


def cases(text):
    rows = [line.strip().split(" => ") for line in text.strip().splitlines()]
    return [(problem.replace(" / ", "\n"), wanted) for problem, wanted in rows]


def ask(text):
    return vfr.Engine(reader="rules").ask(text)


@pytest.mark.parametrize(
    ("text", "names"),
    cases("""
    Ada pipped Bo, and Cy trounced Dee. Edda lagged. Who won? => Ada|Bo|Cy|Dee|Edda
    Hi Tom, / Ada pipped Bo. Bo pipped Cy. Who won? / Thanks, / Eve => Ada|Bo|Cy
    ada pipped bo, bo thrashed cy. only 3 of us. who won => ada|bo|cy
    The oak dwarfs the ash. The ash towers over the silver birch. => oak|ash|silver birch
    The tug of war precedes the sack race. The relay rounds it off. => tug of war|sack race|relay
    The Oslo flight dawdles behind the Riga flight. => Oslo flight|Riga flight
    Dr. de Wit outran Inés. Lt. Roe outran Till & Son. => Dr. de Wit|Inés|Lt. Roe|Till & Son
    Ada beat Bo. Bo beat Cy. Consider the claim "Cy won". Is it true? => Ada|Bo|Cy
    Jan van der Berg outgrew Matilda the Wise. => Jan van der Berg|Matilda the Wise
    "Last Orders" eclipses "Me and You". => Last Orders|Me and You
    War and Peace is longer than Lord of the Flies. => War and Peace|Lord of the Flies
    Version 2.10 superseded version 2.9. => Version 2.10|version 2.9
    The 9:15 train overtakes the 10:30 train. => 9:15 train|10:30 train
    St Olave's is older than the mill. The mill predates the inn. => St Olave's|mill|inn
    Kim's is before Lee's. Max's is after Lee's. => Kim|Lee|Max
    The vet sees a cat, a dog and a rat. The cat is first. The rat is last. => cat|dog|rat
    The tuner does the bank before the inn. He does the inn before the zoo. => bank|inn|zoo
    On the pole the raven perches on the bear. The frog props up the bear. => raven|bear|frog
    The scouts march ahead of the band. The rose ached more than the band. => scouts|band|rose
    Four guests left. Three had gone when Al woke. Bo nagged little Cy. Di lagged. => Al|Bo|Cy|Di
    Kim, Lee and Max sit down. Seat 1 is leftmost. Kim is left of Lee. => Kim|Lee|Max
    Room 1 is louder than Room 2. Room 3 is louder than Room 1. => Room 1|Room 2|Room 3
    Gems: jade, onyx and opal in some order. The opal is left of the jade. => jade|onyx|opal
    The barn is older than the well. The well is older than the inn. => barn|well|inn
    In French, Al outscored Bo and Cy. Who came top in French? => Al|Bo|Cy
    The vet's note says the pill precedes the spray. => pill|spray
    Three lockers. Al has locker 1. Bo is next to Cy. Who has locker 2? => Al|Bo|Cy
    Al missed Bo at the gym: he had gone. Cy trailed Al. => Al|Bo|Cy
    Chair's Remarks opens. Pensions precedes Dividends. => Chair's Remarks|Pensions|Dividends
    C++ is older than C#. => C++|C#
    build runs before build-docs. web.ui needs build-docs. => build|build-docs|web.ui
    Pixo undercuts Pixo Max. Pixo Max undercuts Pixo Max 2. => Pixo|Pixo Max|Pixo Max 2
    On Monday Hal overtook his wife Ivy. Ivy overtook Tilly. => Hal|Ivy|Tilly
    Kim's car outran Lee's car. Lee's car outran Max's car. => Kim|Lee|Max
    Abbot Fulk succeeded Abbot Hugh. Otto succeeded Fulk. => Abbot Fulk|Abbot Hugh|Otto
    Margaret beat Bo. Cy beat Margret. Which of the three won? => Margaret|Bo|Cy
    Five swimmers, Al, Bo, Cy, Di and Ed, raced. Al pipped Bo. => Al|Bo|Cy|Di|Ed
    Talks: intro; deep dive; demo. The demo trails the intro. => intro|deep dive|demo
    Today is squats, rows, planks. Squats trail planks. => squats|rows|planks
    """),
)
def test_entities_are_found_without_understanding_the_clues(text, names):
    assert find_entities(split_sentences(text)).cast.entities == tuple(names.split("|"))


@pytest.mark.parametrize(
    ("sentence", "names"),
    cases("""
    Leave the spray for the pink one. => nasal spray|pink capsule
    Once you have kneaded, fetch Rao. => knead the dough|Priya Rao
    Kneading the dough bores Priya's cat. => knead the dough|Priya Rao
    Margret ate a plum. => Margaret|plums
    Nothing about nasal care matters. => none
    Mr Rao and Priya Shah are strangers. => none
    """),
)
def test_short_and_varied_mentions(sentence, names):
    listing = "Six: nasal spray, pink capsule, knead the dough, Priya Rao, Margaret, plums."
    passages = split_sentences(f"{listing} The plums are first. {sentence}")
    hits = find_entities(passages).cast.likely_hits(passages[-1].tokens)
    assert ("|".join(entity for _, _, entity, _ in hits) or "none") == names


CHAIN = "Kim is before Lee. Max is before Ned. Who is third?"


@pytest.mark.parametrize(
    ("text", "answer"),
    cases(f"""
    Kim and Lee are guests. Max and Ned are hosts. Every guest is before every host. {CHAIN} => Max
    The guests are Kim and Lee; the hosts are Max and Ned. Hosts are before guests. {CHAIN} => Kim
    Two cooks (Kim, Lee) and two maids (Max, Ned). No cook is before any maid. {CHAIN} => Kim
    Red: Kim, Lee / Blue: Max, Ned / The red ones are before the blue ones. {CHAIN} => Max
    Team A: Kim, Lee / Team B: Max, Ned / Everyone on Team B is before Team A. {CHAIN} => Kim
    The boys, Max and Ned, are after the girls, Kim and Lee. {CHAIN} => Max
    Jobs: unit test, smoke test, ship. Ship is after all the tests. What is last? => ship
    Staff: / - Kim, the baker / - Lee (a vet) / - Max / Kim beat Lee. Lee beat Max. Who won? => Kim
    I must call mum, pay the rent and walk the dog. Paying the rent is first. \
Walking is last. What is second? => call mum
    Runners: Priya Rao, Tom Webb, Ana Ruiz. Rao beat Webb. Ana beat Priya. Who won? => Ana Ruiz
    Four people race. Kim is first. Lee is directly after Kim. Max is last. Who is second? => Lee
    """),
)
def test_a_likely_reading_is_answered_but_not_certified(text, answer):
    result = ask(text)
    assert (result.answer, result.trust) == (answer, "conditional")


@pytest.mark.parametrize(
    "ending",
    ["Which host is first?", "Some guest is before Max. Who won?", "All three guests are last."],
)
def test_part_of_a_group_is_not_taken_for_all_of_it(ending):
    groups = "Kim and Lee are guests. Max and Ned are hosts. Every guest is before every host."
    assert ask(f"{groups} {ending}").status == "unread"


@pytest.mark.parametrize(
    "text",
    [
        "Margaret beat Bo. Cy beat Margret. Who won?",
        "Kim beat Lee. Leee beat Max. Who won?",
        "The bus is older than the hills. The van is newer than the bus. Which is oldest?",
        "Salt and Pepper played before Gone. What played first?",
        "The nasal spray is before the pill. The drops are before the spray. What is last?",
        "Kim outlived Lee, who had buried Max. Who died first?",
    ],
)
def test_names_that_may_be_one_are_not_certified(text):
    assert ask(text).trust != "certified"


def test_a_slip_is_one_edit_or_one_swap():
    def edits(word):
        for at in range(len(word) + 1):
            head, tail = word[:at], word[at:]
            yield from (head + tail[1:], head + tail[1::-1] + tail[2:])
            yield from (head + letter + rest for letter in "ab" for rest in (tail, tail[1:]))

    rng = random.Random(3)
    for _ in range(2000):
        one, other = ("".join(rng.choices("ab", k=rng.randint(4, 6))) for _ in range(2))
        assert is_slip(one, other) == (one != other and other in edits(one)), (one, other)


@pytest.mark.parametrize("kind", ["release", "release task", "big release task"])
def test_a_group_of_one_may_be_declared_straight_after_the_list(kind):
    text = (
        f"There are three tasks: ship, fetch and scrub. Ship is a {kind}. "
        f"Fetch and scrub are data tasks. All data tasks come before all {kind}s. "
        "Fetch comes before scrub. What is the order?"
    )
    assert vfr.ask(text).answer == "fetch > scrub > ship"
