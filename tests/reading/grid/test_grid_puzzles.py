import json
import random
from collections import Counter
from pathlib import Path

import pytest
from zebra_puzzles import puzzle

import vfr_fast as vfr
from vfr_fast.certifying.evidence import gaps_of
from vfr_fast.reading.grid import read_grid

BLOCKS = Path(__file__).with_name("puzzles.txt").read_text("utf-8").split("\n== ")[1:]
PUZZLES = [(*block.split("\n", 1)[0].split(" => "), block.split("\n", 1)[1]) for block in BLOCKS]

TYPINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "curly quotes": lambda text: text.replace("'", "\u2019"),
    "no-break spaces": lambda text: "\ufeff" + text.replace(" the ", "\u00a0the "),
    "lower case": str.lower,
    "upper case": str.upper,
    "a title": lambda text: f"Puzzle of the week\n\n{text}",
    "blank lines": lambda text: text.replace("\n", "  \n\n"),
}


def ask(text):
    return vfr.ask(text, reader="rules")


def records(shared_data, name):
    lines = (shared_data / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize(("title", "expected", "text"), PUZZLES, ids=[each[0] for each in PUZZLES])
def test_a_puzzle_has_its_answer_and_trust(title, expected, text):
    result = ask(text)
    outcome = (result.answer or result.status).replace("\n", " / ")
    assert outcome + (" ?" if result.trust == "conditional" else "") == expected


def test_generated_puzzles_are_answered():
    for seed in range(40):
        text, answer = puzzle(seed)
        result = ask(text)
        assert (result.answer, result.category) == (str(answer), "grid")


@pytest.mark.parametrize("typing", TYPINGS)
def test_typing_changes_no_answer(typing):
    for seed in range(8):
        text, answer = puzzle(seed)
        assert ask(TYPINGS[typing](text)).answer == str(answer), text


def test_either_or_is_exclusive_only_with_a_doubt():
    lists = "Names: Ann, Bob\nPets: cat, dog\nDrinks: tea, milk\n"
    result = ask(lists + "Ann has the cat. Ann is either the cat owner or the tea drinker.")
    assert (result.answer, result.trust) == ("Ann | cat | milk\nBob | dog | tea", "conditional")


LISTS = "Names: Ann, Bob, Cy\nPets: cat, dog, fish\nAges: 20, 25, 30\n"
CLUES = "Ann has the cat. Bob has the dog. Ann is 20. Bob is 25.\n"


@pytest.mark.parametrize(
    "scene",
    [
        "Each person owns two pets.",
        "Some people have several pets.",
        "The ages go up along the street.",
        "Half of the clues are fibs.",
        "The row wraps around.",
        "House numbers increase to the left.",
    ],
)
def test_a_scene_that_may_restrict_is_not_certified(scene):
    assert ask(f"{LISTS}{CLUES}").trust == "certified"
    assert ask(f"{scene}\n{LISTS}{CLUES}").trust != "certified"


@pytest.mark.parametrize(
    "question",
    [
        "How many people have the cat?",
        "Is the solution unique?",
        "Who could own the cat?",
        "Who owns the zebra?",
        "Who is the second oldest?",
    ],
)
def test_a_question_of_another_kind_is_unread(question):
    assert ask(LISTS + CLUES + question).status == "unread"


def test_damaged_puzzles_are_read_without_error():
    rng = random.Random(0)
    for _, _, text in PUZZLES * 4:
        words = text.split(" ")
        for _ in range(3):
            words[rng.randrange(len(words))] = rng.choice([*words, "", ":", "(", "0", "|", "\n"])
        reading = read_grid(" ".join(words))
        assert reading is None or len(reading.program.groups) > 1


def test_a_grid_past_the_limit_is_refused():
    lists = "\n".join(f"{c}: " + ", ".join(f"{c}{c * n}" for n in range(21)) for c in "xy")
    assert ask(f"{lists}\nClues:\n1. xx is yy.").status == "limit"


@pytest.mark.parametrize(("name", "least"), [("bigbench_logic_grid", 1), ("gridpuzzle", 0.95)])
def test_public_grids(shared_data, name, least):
    outcomes = Counter()
    for record in records(shared_data, name)[::2]:
        answer = ask(record["text"]).answer
        outcomes[answer and answer == record["answer"]] += 1
    assert not outcomes[False]
    assert outcomes[True] >= least * outcomes.total()


@pytest.mark.parametrize(
    "name", ["ar_lsat_dev", "bbh_logical_deduction", "everyday_ordering", "ruletaker_pararules"]
)
def test_other_problems_get_no_whole_reading(shared_data, name):
    for record in records(shared_data, name)[::4]:
        reading = read_grid(record["text"])
        assert reading is None or gaps_of(reading), record["text"]
