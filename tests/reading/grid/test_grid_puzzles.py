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


ROW = "There are 3 houses in a row, numbered 1 to 3 from left to right.\n"
PETS = "Names: Ann, Bob, Cy\nPets: cat, dog, fish\n"
PLACED = "Ann is in house 1. Bob is in house 2. Ann has the cat. Bob has the dog.\n"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Which of the following people owns the dog?\nA) Ann\nB) Bob\nC) Cy", "B"),
        ("Who among the following owns the dog?\nA) Ann\nB) Bob\nC) Cy", "B"),
        ("Out of the options below, who owns the dog?\nA) Ann\nB) Bob\nC) Cy", "B"),
        ("Who owns the dog?\n- A. Ann\n- B. Bob", "B"),
        ("Which neighbour owns the dog?", "Bob"),
        ("Whose neighbour owns the cat?", "Bob"),
        ("Which householder owns the dog?", "Bob"),
        ("Which of them owns the dog?", "Bob"),
        ("Who owns the dog? Options: Ann, Bob, Cy", "Bob"),
        ("Using the clues above, answer the following question: who owns the dog?", "Bob"),
        ("Task: Find the house of the person who owns the dog.", "2"),
        ("In which house (1-3) does Bob live?", "2"),
        ("What does Cy own?", "fish"),
    ],
)
def test_a_question_has_its_answer(question, answer):
    assert ask(ROW + PETS + PLACED + question).answer == answer


@pytest.mark.parametrize(
    ("gloss", "is_usual"),
    [
        ('"Left" means a smaller house number, and "next to" means they differ by one.', True),
        ('"To the left of" does not necessarily mean immediately to the left.', True),
        ("Two houses are neighbours if their numbers differ by 1.", True),
        ('"Left" means a larger house number.', False),
        ('"Left of" means immediately to the left.', False),
        ('"Next to" means that the numbers differ by two.', False),
        ('"Next to" means directly to the left of.', False),
    ],
)
def test_only_a_usual_definition_is_set_aside(gloss, is_usual):
    result = ask(f"{ROW}{gloss}\n{PETS}{PLACED}Who owns the fish?")
    assert (result.answer, result.trust) == (("Cy", "conditional") if is_usual else (None, None))


def test_the_names_of_categories_are_no_category():
    lists = "The names are Ann, Bob and Cy. The pets are cat, dog and fish. "
    lists += "The drinks are tea, milk and cola. The jobs are cook, vet and judge.\n"
    text = f"{ROW}Each person has a different name, pet, drink and job. {lists}{PLACED}"
    result = ask(text + "Who owns the fish?")
    assert (result.answer, len(result.program.groups)) == ("Cy", 4)


def test_the_name_of_the_genre_is_no_pet():
    text = f"Solve the following zebra puzzle.\n{ROW}{PETS}{PLACED}Who owns the fish?"
    assert ask(text.replace("fish", "zebra")).answer == "Cy"


def test_numbered_clues_may_share_a_line():
    clues = "Clues: (1) Ann has the cat. (2) Bob has the dog.\n"
    assert ask(f"{ROW}{PETS}{clues}Who owns the fish?").answer == "Cy"


def test_a_request_to_match_is_for_the_whole_grid():
    result = ask(f"Work out which options belong together.\n{LISTS}{CLUES}")
    assert result.answer == "Ann | cat | 20\nBob | dog | 25\nCy | fish | 30"


def test_the_timeout_covers_both_readings():
    text = f"{ROW}{PETS}Ann is left of Bob. Cy is left of Ann. Bob has the cat.\nWho owns the dog?"
    assert vfr.ask(text, reader="rules").status == "ambiguous"
    assert vfr.ask(text, reader="rules", timeout=1e-9).status == "limit"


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
