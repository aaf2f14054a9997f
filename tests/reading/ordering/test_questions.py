"""Each way of asking gets its answer, and one that was only guessed is not certified."""

import random

import pytest

import vfr_fast as vfr
from vfr_fast.reading.ordering.guessing.keywords import KEYWORDS

RACE = "Kim finished before Lee. Lee finished before Max. Max finished before Ned."
AGES = "Kim is older than Lee. Lee is older than Max. Max is older than Ned."
PRICES = "The mug is cheaper than the jug. The jug is cheaper than the pot."
ROW = "Kim is left of Lee. Lee is left of Max. Max is left of Ned."
FLOORS = "Kim lives below Lee. Lee lives below Max. Max lives below Ned."
# Kim is first and Ned last; Lee and Max may be either way round.
OPEN = "Kim is before Lee and Max. Ned is after Lee and Max."
FORWARD, BACKWARD = "Kim > Lee > Max > Ned", "Ned > Max > Lee > Kim"


def cases(clues, table):
    rows = [line.strip().rsplit(" = ", 1) for line in table.strip().splitlines()]
    return [(clues, question.replace(" (", "\n("), answer) for question, answer in rows]


ANSWERED = [
    *cases(RACE, f"""
    Who took bronze? = Max
    Who got the wooden spoon? = Ned
    Could you remind me who ended up second? = Lee
    Of the four, who reached the gate last? = Ned
    Counting from the back, who is second? = Max
    Who came last but one? = Max
    Who has exactly two people ahead of them? = Max
    Who has nobody behind them? = Ned
    Who finished right behind the winner? = Lee
    Who finished ahead of everyone else? = Kim
    Who finished directly after Lee? = Max
    Who finished right before Lee? = Kim
    Who crossed the finish straight after Kim? = Lee
    Who finished two places behind Kim? = Max
    Who finished between Kim and Max? = Lee
    Who finished directly after Ned? = nobody
    Who was next to Ned? = Max
    How many finished ahead of Max? = 2
    How many runners are behind Ned? = 0
    How many people finished between Kim and Ned? = 2
    Who finished first, Max or Lee? = Lee
    Which of Lee and Ned finished later? = Ned
    Where did Max finish? = 3
    Whereabouts in the results is Max? = 3
    What was Lee's finishing position? = 2
    Counting from the back, what number is Lee? = 3
    Be a star and jot down the results for me. = {FORWARD}
    I'd be grateful for the full order. = {FORWARD}
    Give the order in which the four got to the top. = {FORWARD}
    Rank them by who finished first. = {FORWARD}
    Who came in right behind the runner-up? = Max
    What's the order, ending with the winner? = {BACKWARD}
    Put them in order, earliest at the top. = {FORWARD}
    Who came first, second, third and fourth? = {FORWARD}
    Who won the last race? = Kim
    Can I have the four as a timetable, earliest at the top? = {FORWARD}
    Where on the list does that leave Max? = 3
    Give the results backwards. = {BACKWARD}
    List them from last to finish to first. = {BACKWARD}
    List them from first to finish to last. = {FORWARD}
    List them, last place first. = {BACKWARD}
    List them, with the winner last. = {BACKWARD}
    What is the order? Start with the last. = {BACKWARD}
    Work out the order. Who was third? = Max
    Rank them 4th to 1st. = {BACKWARD}
    What place did each finish in? = {FORWARD}
    Who did Kim finish directly ahead of? = Lee
    Did Kim beat Ned? Answer yes or no. = yes
    My friend says Ned won. Is that true? = no
    So Kim won? = yes
    Kim beat Ned. (A) Definitely true (B) Definitely false = A
    Ned beat Kim. If the others are true, the last statement is (A) true (B) false = B
    Who won? (A) Lee won (B) Kim won = B
    What was the order? (A) Lee → Kim → Max → Ned (B) Kim → Lee → Max → Ned = B
    Please check whether Kim finished ahead of Max. = yes
    Did Ned stroll home before Lee? = no
    Kim beat Ned, didn't she? = yes
    Did Lee finish before Kim or not? = no
    True or false: Max finished second. = no
    Lee finished before Ned. True or false? = yes
    Is the following statement true or false? Ned finished before Lee. = no
    Statement: Ned beat Lee. (A) True (B) False (C) Uncertain = B
    Who took silver? (A) Kim (B) Lee (C) none of these = B
    Who took silver? (A) Kim (B) Max (C) None of the above = C
    Who was directly behind Lee? (A) Kim (B) Lee (C) Max = C
    How many finished ahead of Ned? (A) one (B) two (C) three = C
    Where did Lee finish? (A) first (B) 2nd place (C) last = B
    Which is the correct order? (A) Lee, Kim, Max, Ned (B) Kim, Lee, Max, Ned = B
    Which lists them from last to first? (A) Kim, Lee, Max, Ned (B) Ned - Max - Lee - Kim = B
    Did Lee beat Max? (A) Yes, he did (B) No, he did not (C) There is no way to tell = A
    """),
    *cases(OPEN, """
    Who is second? (A) Lee (B) Max (C) It is impossible to say = C
    Lee is before Max. Is this true, false or uncertain? (A) true (B) false (C) uncertain = C
    Is the following true or false? Ned is before Kim. (A) True (B) False (C) Unknown = B
    Given that, the claim "Kim is before Ned" is: (A) true (B) false (C) unknown = A
    Who could be third? (A) Kim (B) Lee (C) Ned = B
    Who cannot be second? (A) Lee (B) Max (C) Ned = C
    Which of the following CANNOT be third? (A) Kim (B) Lee (C) Max = A
    Each of the following could be second EXCEPT: (A) Lee (B) Kim (C) Max = B
    Each of these could be one of the first two EXCEPT: (A) Lee (B) Ned = B
    Who could take the second turn of the evening? (A) Kim (B) Lee = B
    Who works the second shift? (A) Kim (B) Lee = ambiguous
    Who must be last? (A) Lee (B) Ned = B
    In which position could Lee be? (A) first (B) third (C) fourth = B
    Which position is impossible for Lee? (A) 1 (B) 2 (C) 3 = A
    Which of these is a possible order? (A) Lee, Kim, Max, Ned (B) Kim, Max, Lee, Ned = B
    Which order is NOT allowed? (A) Kim, Lee, Max, Ned (B) Kim, Lee, Ned, Max = B
    Which could be the order, first to last? (A) Kim, Max, Lee, Ned (B) Ned, Lee, Max, Kim = A
    Which of these is ruled out? (A) Lee is second (B) Lee is last = B
    Which of these is not necessarily true? (A) Kim is first (B) Lee is second = B
    Which of these is NOT true? (A) Kim is first (B) Ned is second = B
    Which of the following must be true about Lee? (A) Lee is second (B) Lee is before Ned = B
    What do we know for sure? (A) Lee is second (B) Lee is before Ned = B
    Choose an option that doesn't contradict the notes. (A) Lee is second (B) Lee is last = A
    All of these are impossible EXCEPT: (A) Lee is second (B) Lee is last = A
    Which must be true? (A) Lee is second (B) Max is second (C) None of these = C
    If Lee is second, who is third? = Max
    If Lee is second then which one must be true? (A) Max is third (B) Ned is third = A
    Suppose that Max is second. Who is third? = Lee
    Assuming Max is second, who would be third? = Lee
    Who is third if Max is before Lee? = Lee
    Max is before Lee, so who gets the third turn? = Lee
    Who is third? Oh, and Max is before Lee. = Lee
    """),
    *cases(AGES, f"""
    Youngest to oldest, please. = {BACKWARD}
    Name the four from eldest down. = {FORWARD}
    Sort them by age, youngest first. = {BACKWARD}
    Sort them in ascending order of age. = {BACKWARD}
    List them. Youngest first, please. = {BACKWARD}
    Put them in order of birth. = {FORWARD}
    Who is the youngest but one? = Max
    List them from young to old. = {BACKWARD}
    The youngest is: (A) Kim (B) Ned = B
    Who was born last? = Ned
    Who is younger, Kim or Max? = Max
    Who is the tallest? = ambiguous
    If they line up from youngest to oldest, who is second? = Max
    Who is third in order of age, youngest first? = Lee
    Who is older than Max but younger than Kim? = Lee
    """),
    *cases(PRICES, """
    Which has the lowest price? = mug
    Which would cost me the most? = pot
    What's the middle-priced item? = jug
    Order them by price, high to low. = pot > jug > mug
    priciest? = pot
    """),
    *cases(ROW, f"""
    Who has the right-hand end? = Ned
    Who ends up in seat 3? = Max
    Starting from the right, who comes first? = Ned
    Who sits immediately to the left of Max? = Lee
    Who is on Lee's right? = Max
    Could you caption the photo from right to left? = {BACKWARD}
    Reading from right to left, who is second? = Max
    Help me get them into the right order. = {FORWARD}
    """),
    *cases(FLOORS, f"""
    Who has the bottom storey? = Kim
    Who would I find on level 3? = Max
    Who lives directly above Lee? = Max
    List the tenants from the top down. = {BACKWARD}
    List them from floor 4 down to floor 1. = {BACKWARD}
    Which floor does Lee call home? = 2
    """),
]  # fmt: skip


@pytest.mark.parametrize(("clues", "question", "answer"), ANSWERED)
def test_a_question_gets_its_answer(clues, question, answer):
    result = vfr.ask(f"{clues} {question}", reader="rules")
    assert (result.answer or result.status) == answer


@pytest.mark.parametrize(
    "question",
    [
        "Who did not finish first?",
        "Who could finish first?",
        "Why did Kim finish first?",
        "Who finished first, according to Sam?",
        "Who finished first? Who finished last?",
        "Who finished first and who finished last?",
        "Who were the first two?",
        "Who finished in the top three?",
        "Who finished second or third?",
        "List the first three in order.",
        "Who missed the podium by one place?",
        "How long did Kim take?",
        "Who upset Kim?",
        "Who won? If Kim is last, who won?",
        "How many different orders are there?",
        "Which of the three finished first?",
    ],
)
def test_a_question_that_asks_something_else_is_not_guessed(question):
    assert vfr.ask(f"{RACE} {question}", reader="rules").status == "unread"


def test_an_opening_question_gives_way_to_the_closing_one():
    result = vfr.ask(f"Who won? {RACE} Who finished second?", reader="rules")
    assert (result.answer, result.trust) == ("Lee", "conditional")


@pytest.mark.parametrize(
    "question", ["Who pocketed the silver, roughly speaking?", "Who finished after Kim?"]
)
def test_a_guess_is_conditional(question):
    result = vfr.ask(f"{RACE} {question}", reader="rules")
    assert (result.answer, result.trust) == ("Lee", "conditional")


def test_any_jumble_of_key_words_is_read_or_left_unread():
    rng = random.Random(3)
    phrases = [
        " ".join([word, *entry.rest]) for word, each in KEYWORDS.entries.items() for entry in each
    ]
    common = "Kim|Lee|,|first|last|second|the|to|from|who|is|2|before|left|oldest|or|'s|he"
    options = ["", "\n(A) Kim\n(B) Lee", "\n(A) true\n(B) false", "\n(A) Kim won\n(B) {}"]
    statuses = set()
    for _ in range(300):
        words = [rng.choice(rng.choice([phrases, common.split("|")])) for _ in range(9)]
        jumble = " ".join(words[: rng.randint(1, 9)])
        asked = f"{jumble}{rng.choice('?.')}{rng.choice(options).format(words[-1])}"
        statuses.add(vfr.ask(f"{rng.choice([RACE, AGES])} {asked}", reader="rules").status)
    assert {"answered", "unread"} <= statuses
