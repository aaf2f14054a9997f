import json
import random
from contextlib import suppress

import pytest

import vfr_fast as vfr
from vfr_fast.cli.boards import drawn
from vfr_fast.cli.rendering import render
from vfr_fast.reading.sudoku import read_sudoku

LINE = "..92.....4...7..1.2....8..6.5...3.9...7...4...3.1...8.9..6....2.1..4...7.....58.."
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]
GIVENS = bytes(int(cell) for cell in LINE.replace(".", "0"))
NUMBERS = [list(GIVENS[at : at + 9]) for at in range(0, 81, 9)]
BOARD = "\n".join(ROWS)
DRAWN = "\n".join(drawn(NUMBERS, (3, 3)))
ENGINE = vfr.Engine(reader="rules")


def table(gap, blank=".", rows=ROWS, left="", right=""):
    return "\n".join(left + gap.join(row).replace(".", blank) + right for row in rows)


def markdown(header, blank=" "):
    return f"{header}\n{'|---' * 9}|\n" + table(" | ", blank, left="| ", right=" |")


def labelled(gap, labels, header, blank="."):
    rows = table(gap, blank).split("\n")
    return "\n".join([header, *(a + gap + b for a, b in zip(labels, rows, strict=True))])


def pattern(height, width, symbols, blank):
    side, rng = height * width, random.Random(1)
    full = [(r % height * width + r // height + c) % side for r in range(side) for c in range(side)]
    givens = [0 if rng.random() < 0.3 else digit + 1 for digit in full]
    cells = [symbols[digit - 1] if digit else blank for digit in givens]
    return bytes(givens), [cells[at : at + side] for at in range(0, side * side, side)]


FORMS = [
    *(LINE.replace(".", blank) for blank in ".0_*x-?"),
    *(table(gap, blank) for gap in ("", " ", ",", ", ", "\t", ";", "|") for blank in ".0_*x-?"),
    *(table(gap, "") for gap in ",;\t"),
    table('","', "", left='"', right='"'),
    "Sudoku,,,,,,,,\n" + table(",", "") + "\n,,,,,,,,\n,,,,,,,,\n",
    "\ufeff" + table("\u00a0").replace("\n", "\r\n\r\n"),
    BOARD.replace("...", "…"),
    " ".join(LINE),
    "sep=;\n" + table(";", "", right=";"),
    "," * 9 + "\n" + table(",", "", left=","),
    ",".join(LINE).replace(".", ""),
    *(gap.join(ROWS) for gap in ("/", " / ", "; ", " ")),
    DRAWN,
    DRAWN.replace(".", " "),
    DRAWN.replace(".", "-"),
    DRAWN.translate(str.maketrans("|-+.", "│─┼·")),
    markdown("|   " * 9 + "|"),
    markdown("| " + " | ".join("ABCDEFGHI") + " |", "."),
    markdown("| " + " | ".join(f"c{n}" for n in range(1, 10)) + " |"),
    labelled(" ", "ABCDEFGHI", "  1 2 3 4 5 6 7 8 9"),
    labelled(",", "123456789", ",1,2,3,4,5,6,7,8,9", ""),
    "\n".join(f"Row {n}: {row}" for n, row in enumerate(ROWS, 1)),
    str(NUMBERS),
    str(list(GIVENS)),
    str(NUMBERS).replace("0", "None"),
    str(NUMBERS).replace("],", "]\n").replace(",", ""),
    json.dumps(NUMBERS, indent=2),
    json.dumps([list(row) for row in ROWS]),
    json.dumps(ROWS),
    f"Solve this: {NUMBERS}",
    f"Solve {LINE}.",
    f'Can you solve this 9x9 sudoku? "{LINE}" Thanks!',
    f"Grid 01\n{BOARD}",
    f"SUDOKU No. 2841\n\n```\n{BOARD}\n```\nDots are empty cells. What's the answer?",
    f"Fill the grid so that each row, column and 3x3 box contains the digits 1-9.\n{BOARD}",
    f"Solve this Sudoku, in which 0 is a blank.\n{table(' ', '0')}",
]


@pytest.mark.parametrize("text", FORMS, ids=range(len(FORMS)))
def test_every_form_of_a_board_reads_alike(text):
    reading = read_sudoku(text)
    assert reading.problem == ((3, 3), GIVENS)
    assert {sentence.role for sentence in reading.sentences} <= {"clue", "framing"}
    result = ENGINE.ask(text)
    assert (result.category, result.trust) == ("sudoku", "certified")


@pytest.mark.parametrize(
    ("box", "symbols", "blank", "gap"),
    [
        ((2, 2), "1234", ".", ""),
        ((2, 3), "123456", "0", " "),
        ((3, 4), [*map(str, range(1, 13))], "", ","),
        ((4, 4), [*map(str, range(1, 17))], "0", " "),
        ((4, 4), "123456789ABCDEFG", "0", ""),
        ((4, 4), "0123456789abcdef", ".", ""),
        ((4, 4), "ABCDEFGHIJKLMNOP", "-", " "),
        ((5, 5), "ABCDEFGHIJKLMNOPQRSTUVWXY", ".", ""),
    ],
)
@pytest.mark.parametrize("flat", [False, True])
def test_other_sizes(box, symbols, blank, gap, flat):
    givens, rows = pattern(*box, symbols, blank)
    text = "Sudoku:\n" + (gap if flat else "\n").join(map(gap.join, rows))
    assert read_sudoku(text).problem == (box, givens)


@pytest.mark.parametrize("box", [(2, 3), (3, 2), (4, 2), (4, 3)])
def test_a_drawing_or_a_sentence_gives_the_shape_of_a_box(box):
    givens, rows = pattern(*box, range(1, 13), 0)
    assert read_sudoku("\n".join(drawn(rows, box))).problem == (box, givens)
    lines = [*drawn(rows, box)][1:]
    spaced = "\n".join("" if "+" in line else line.replace("|", "") for line in lines)
    assert read_sudoku(spaced).problem == (box, givens)
    reading = read_sudoku("Sudoku with {}x{} boxes: {}".format(*box, rows))
    assert reading.problem == (box, givens)
    assert "boxes of {} rows by {} columns".format(*box) in reading.assumptions


@pytest.mark.parametrize(
    "sentence",
    [
        "Both diagonals also hold 1 to 9.",
        "Killer sudoku",
        "Sudoku X",
        "X-Sudoku",
        "Is this solution valid?",
        "Is this the solution?",
        "Anti-knight Sudoku",
        "Wordoku",
        "The corners are even.",
        "My gran says the diagonals count too.",
        "Transpose it.",
        "Find the rank of this.",
        "Give me a hint.",
        "Could you rate it?",
        "Solve this and multiply everything by ten.",
        "If a 5 is in r1c2, what goes in r3c4?",
        "What goes in r1c1? What goes in r1c2?",
        "What is the missing number?",
        "Give only the missing digits.",
        "Each row and column holds 1 to 9.",
        "Digits may repeat in any row, column or box.",
        "Use the digits 0-8.",
        "r1c1 = 5",
        "Solve this 6x6 sudoku.",
        "How many solutions are there?",
        "Do not solve it.",
        "The 2 is a blank.",
        "(A) 5\n(B) 6",
    ],
)
def test_a_sentence_that_may_change_the_problem_is_never_dropped(sentence):
    for text in (f"{sentence}\n{BOARD}", f"{LINE}\n{sentence}", f"{sentence}\n{table(', ')}"):
        result = ENGINE.ask(text)
        assert (result.status, result.category) == ("unread", "sudoku")


@pytest.mark.parametrize(
    ("sentence", "trust"),
    [
        ("My gran gave me this one, could you finish it?", "certified"),
        ("The Courier, 12 March 2024", "conditional"),
        ("Evening Sudoku No. 4,512", "conditional"),
        ("Coffee break teaser", "conditional"),
        ("Saw this in a cafe last night and it's driving me mad.", "conditional"),
        ("I've spent 2 hours on it with no luck. Can you help?", "conditional"),
        ("Here is a Sudoku from my dentist's waiting room. Please solve it.", "conditional"),
    ],
)
def test_small_talk_is_set_aside(sentence, trust):
    for text in (f"{sentence}\n{BOARD}", f"{LINE}\n{sentence}"):
        result = ENGINE.ask(text)
        assert (result.answer, result.trust) == (ENGINE.ask(LINE).answer, trust)
        assert bool(result.evidence.get("doubts")) == (trust == "conditional")


@pytest.mark.parametrize(
    ("board", "question", "answer"),
    [
        (LINE, "Does it have a unique solution?", "yes"),
        (LINE, "Solve it. Is the solution unique?", "yes"),
        (".2.4 .4.2 2143 4321", "Does this Sudoku have exactly one solution?", "no"),
        (LINE, "What goes in row 1, column 1?", "5"),
        (LINE, "What is the value of r1c3? Thanks!", "9"),
        (".2.4 .4.2 2.43 4321", "In this Sudoku, which digit goes in r3c2?", "1"),
    ],
)
def test_questions_about_a_board(board, question, answer):
    for text in (f"{question} {board}", f"{board}\n{question}"):
        result = ENGINE.ask(text)
        assert (result.answer, result.trust) == (answer, "certified")
    assert vfr.certify(text, lambda attempt: ENGINE.ask(LINE).answer).answer == answer


def test_a_cell_that_is_not_forced_lists_all_its_digits():
    result = ENGINE.ask("Sudoku: 1... .... .... ....\nWhat goes in r1c2?")
    assert result.evidence["possible_answers_complete"]
    assert "Possible answers: 2; 3; 4" in render(result)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINE[:-1], "has 80 cells"),
        (f"{BOARD}\nWhat goes in r10c1?", "no r10c1"),
        (LINE.replace(".", "0") + "0", "has 82 cells"),
        ("\n".join(ROWS[:8]), "8 rows of 9"),
        (table(" ", rows=[*ROWS[:3], ROWS[3][1:], ROWS[4] + ".", *ROWS[5:]]), "row 4 has 8 cells"),
        (table(",", "", [*ROWS[:6], ROWS[6] + "1", *ROWS[7:]]), "row 7 has 10 cells"),
        (table("|", rows=[ROWS[0], ROWS[1][:5], *ROWS[2:]]), "row 2 has 5 cells"),
        (table(", ", "*", [*ROWS[:8], "12"]), "row 9 has 2 cells"),
        (f"{LINE}\n{LINE}", "2 rows of 81"),
        (BOARD.replace(".", "?", 1), "'?' is used beside"),
        ("Sudoku:\n1..5\n....\n....\n....", "r1c4 holds 5"),
        (DRAWN.replace("| . . 9 | 2 . .", "| . . | 9 2 . ."), "bars"),
    ],
)
def test_an_ill_formed_board_is_invalid(text, message):
    result = ENGINE.ask(text)
    assert result.status == "invalid"
    assert message in result.evidence["error"]["message"]


@pytest.mark.parametrize(
    "text",
    [
        "1234341221434321",
        "1000000000000000",
        "1" + "0" * 80,
        str(7**95),
        "0." + "142857" * 13 + "1",
        "-".join("123412341") + "-1" * 32,
        "*".join("12341234") + "1",
        "1000 + 2000 + 3000 + 4000",
        "Add these:\n1000\n2000\n3000\n4000",
        "Find the determinant of [[1, 0, 0, 2], [0, 3, 0, 0], [0, 0, 1, 0], [4, 0, 0, 1]]",
        "Sort 1, 2, 3, 4, 0, 0, 1, 2, 4, 3, 2, 1, 0, 0, 0, 1",
        "Ana solved a sudoku before Bob. Who was first?",
    ],
)
def test_numbers_and_sums_are_not_boards(text):
    assert read_sudoku(text) is None


def test_any_text_gives_a_reading_or_a_clear_error():
    rng = random.Random(0)
    for _ in range(500):
        text = list(rng.choice(FORMS))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text))
            text[at : at + rng.choice([0, 1, 1, 9])] = rng.choice(["", *"\n|,[]07.-x A²٣║"])
        with suppress(vfr.InvalidError):
            if reading := read_sudoku("".join(text)):
                assert len(reading.problem.givens) == reading.problem.side**2
                assert max(reading.problem.givens) <= reading.problem.side
