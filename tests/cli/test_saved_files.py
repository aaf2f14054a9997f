"""Files as Windows, spreadsheets and word processors save them: the right result, or the cause."""

import csv
import io
import json
import textwrap
import unicodedata
from pathlib import Path

import pytest

import vfr_fast as vfr
from vfr_fast.evaluation.problems.files import read_problems
from vfr_fast.evaluation.report.power_log import read_power_log

ORDER = """There are four runners: Zoé, Griffin, O'Hara and Clifford.
Zoé finished before Griffin.
O'Hara finished last.
Clifford finished before Zoé.
Who finished second?"""
GRID = """There are 3 houses in a row, numbered 1 to 3 from left to right.
Names: Ann, Clifford, Griffin
Pets: goldfish, rabbit, parrot
Griffin lives in the first house.
Ann has the goldfish.
The rabbit is in the third house.
Who has the parrot?"""
LOGIC = """Clifford is fluffy.
If something is fluffy, then it is friendly.
Is Clifford friendly?"""
PROBLEMS = {
    "order": (ORDER, "zoé"),
    "options": (ORDER + "\n(A) Griffin\n(B) Zoé", "b"),
    "grid": (GRID, "griffin"),
    "logic": (LOGIC, "yes"),
    "sum": ("Subtract fifteen from 1200 - 5.", "1180"),
    "equations": ("Solve for x.\nx + y = 1200\nx - y = 200", "700"),
    "board": ("12.4\n34..\n2.43\n4..1", "1234341221434321"),
}
PETS = """% Pets.
likes(tom, fish).
likes(rex, bone).
fed(X) :- likes(X, bone).
?- follows(fed(rex))."""
RECORD = '{"text": "Tom is a cat. Is Tom red?", "world": "closed", "answer": "no"}'


def in_a_column(text, separator=","):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=separator).writerows([line, "", ""] for line in text.splitlines())
    return sheet.getvalue()


def inside_words(mark):
    return lambda text: text.replace("if", f"i{mark}f", 2).replace("1200", f"12{mark}00") + mark


def each_line(text, before="", after=""):
    return "\n".join(before + line + after for line in text.splitlines())


FORMS = {
    "joined files": lambda text: each_line(text, "\ufeff"),
    "dos": lambda text: each_line(text, after="\r") + "\n\x1a",
    "cr": lambda text: text.replace("\n", "\r"),
    "line separators": lambda text: text.replace("\n", "\u2028") + "\n\f",
    "blank lines": lambda text: each_line(text, "\n", "  "),
    "autocorrect": lambda text: text.replace("'", "’").replace(" - ", " – ").replace("...", "…"),
    "special spaces": lambda text: text.replace(" ", "\u202f").replace("-", "−"),
    "soft hyphens": lambda text: text.replace("iff", "if\u00adf", 2) + "\u00ad",
    "zero width": inside_words("\u200b"),
    "ligatures": lambda text: text.replace("fi", "ﬁ", 2).replace("fl", "ﬂ", 1),
    "accents apart": lambda text: text.replace("é", unicodedata.normalize("NFD", "é"), 1),
    "title": lambda text: "Homework – week 2\n" + text,
    "heading": lambda text: "# Puzzle 3\n\n" + text,
    "underlined": lambda text: "Exercise 4\n==========\n\n" + text,
    "capitals": str.upper,
    "lower case": str.lower,
    "column": in_a_column,
    "column with semicolons": lambda text: in_a_column(text, ";"),
}


def saved(content):
    Path("saved").write_bytes(content if isinstance(content, bytes) else content.encode())
    return "saved"


@pytest.mark.parametrize("form", FORMS)
def test_a_problem_keeps_its_answer_and_its_spans(form):
    for name, (clean, answer) in PROBLEMS.items():
        text = FORMS[form](clean)
        result = vfr.ask(text, reader="rules")
        assert (str(result.answer).lower(), result.trust) == (answer, "certified"), name
        for sentence in result.evidence["sentences"]:
            assert text[slice(*sentence["span"])] == sentence["text"]


def test_wrapped_prose_keeps_its_quotes_and_line_numbers():
    clues = ["Griffin finished before Clifford.", "Clifford ﬁnished before Grif\u00adfin."]
    opening = "In a race, there were three runners: Ana, Griffin and Clifford. Ana finished last."
    text = textwrap.fill(" ".join([opening, *clues, "Who finished first?"]), 36)
    evidence = vfr.ask(text, reader="rules").evidence
    quoted = evidence["sentences"][2:4]
    assert [" ".join(sentence["text"].split()) for sentence in quoted] == clues
    lines = [text.count("\n", 0, sentence["span"][0]) + 1 for sentence in quoted]
    assert [item["line"] for item in evidence["conflict"]] == lines


@pytest.mark.parametrize(
    ("text", "answer", "trust"),
    [
        ("- Multiply 9 and 5.", "45", "certified"),
        ("\uf0b7\tWhat is 9 + 5?", "14", "certified"),
        ("- 5^3", "-125", "conditional"),
        ("Monday teaser\n9 + 5", "14", "conditional"),
        ("Opposite day\n" + LOGIC, "yes", "conditional"),
        ("Ties allowed\n" + GRID, "Griffin", "conditional"),
        ("Base 8\n7 + 5", None, None),
        ("Maths homework\n- 5 + 3", "-2", "conditional"),
        ("Myths\n" + LOGIC, "yes", "conditional"),
        ("Sudoku 3D\n" + PROBLEMS["board"][0], None, None),
        (each_line(PROBLEMS["board"][0], "\uf0b7\t"), PROBLEMS["board"][1], "certified"),
        ("1. 12.4\n2. 34..\n3. 2.43\n4. 4..1", PROBLEMS["board"][1], "certified"),
        (
            "There are three tasks: m, n, o.\no\tbefore m\nm\tbefore n\nWhich is first?",
            "o",
            "certified",
        ),
        ("Diagonal Sudoku 3\n" + PROBLEMS["board"][0], None, None),
        ("Sudoku\n1,2,,4\n3,4,,\n2,,4,3\n4,,,1\n", PROBLEMS["board"][1], "certified"),
        (ORDER + "\n1.\tGriffin does\n2.\tZoé does", "2", "conditional"),
    ],
)
def test_what_may_carry_meaning_is_kept(text, answer, trust):
    result = vfr.ask(text, reader="rules")
    assert (result.answer, result.trust) == (answer, trust)


@pytest.mark.parametrize(
    "rule",
    [
        "Tom is red if Tom is big\nand Tom is round.",
        "If Tom is round, Tom is cold,\nTom is red.",
        "IF\nTom is round\nTHEN\nTom is red",
        "If:\n- Tom is round\nThen:\n- Tom is red",
        "Either\nTom is round\nor\nTom is red.",
    ],
)
def test_a_rule_over_several_lines_is_not_certified_as_facts(rule):
    result = vfr.ask(f"Tom is big.\n{rule}\nIs Tom red?", reader="rules")
    assert result.trust == "conditional"
    assert "line break" in result.evidence["doubts"][0]


@pytest.mark.parametrize(
    ("title", "problem"),
    [
        ("Algebra 1", "equations"),
        ("Algebra test (Friday)", "equations"),
        ("Year 7 maths", "sum"),
        ("My fluffy dog", "logic"),
        ("Killer", "board"),
    ],
)
def test_a_title_that_stops_the_reading_is_quoted(title, problem):
    (gap,) = vfr.ask(f"{title}\r\n\r\n{PROBLEMS[problem][0]}", reader="rules").evidence["unread"]
    assert gap["text"] == title
    assert "is a title, remove it" in gap["note"]


ASK, SOLVE = ("ask", "--reader", "rules", "-f"), ("solve",)
BATCH, ROUTE = ("batch", "--reader", "rules"), ("route", "1 + 2", "--router")
VERIFY = ("verify", "race.txt")
SAYS = [
    (ASK, ORDER.encode("utf-16"), "save it as UTF-8"),
    (ASK, LOGIC.encode("utf-16-le"), "save it as UTF-8"),
    (ASK, ORDER.encode("cp1252"), "save it as UTF-8"),
    (ASK, b"PK\x03\x04\x14\x00", ".docx"),
    (ASK, "{\\rtf1 What is 1 + 2?}", ".rtf"),
    (ASK, "What is the value of 3 - (4 + 10)\n- (91 - 10)?", "line break"),
    (ASK, "Sudoku\n" + (PROBLEMS["board"][0] + "\n\n") * 2, "one board at a time"),
    (ASK, "What is 10 + \u00ad3?", "may stand for a minus"),
    (ASK, "Solve x\u00ady = 1 and x + y = 3.", "may stand for a minus"),
    (ASK, "What is 2\u200b1/2 + 1?", "from its fraction"),
    (SOLVE, PETS.replace("\nlikes(rex", "\n\u00adlikes(rex"), "may stand for a minus"),
    (SOLVE, PETS.replace("\n", "\u2028") + "\x1a", "Answer: yes"),
    (SOLVE, PETS.replace("bone", "bo\u00adne", 1), "Answer: yes"),
    (SOLVE, PETS.replace("\nlikes", "\nLikes"), "differ only by a capital"),
    (SOLVE, PETS.replace("\nlikes", "\n- likes"), "bullet"),
    (SOLVE, PETS.replace("bone", "ﬁsh", 1), "only look the same"),
    (SOLVE, PETS.upper(), "all is in capitals"),
    (SOLVE, PETS.lower(), "all is in lower case"),
    (SOLVE, PETS.replace(":-", ":–"), "en dash"),
    (SOLVE, "Puzzle 3\n" + PETS, "title"),
    (SOLVE, in_a_column(PETS), "spreadsheet"),
    (SOLVE, '{"Question": {"kind": "order"}}', "did you mean 'question'"),
    (BATCH, RECORD.replace("world", "World").replace("text", "Text"), '"answer": "no"'),
    (BATCH, "\n\ufeff" + RECORD + "\r\n\x1a", '"answer": "no"'),
    (BATCH, RECORD.replace('"text"', "“text”"), "straight double quotes"),
    (BATCH, RECORD.replace(": ", ":\u00a0"), "non-breaking space"),
    (BATCH, in_a_column(RECORD), "CSV"),
    (BATCH, f"[{RECORD}]", "not a JSON array"),
    (BATCH, json.dumps(json.loads(RECORD), indent=2), "indented JSON"),
    (BATCH, RECORD.encode("utf-16"), "save it as UTF-8"),
    (ROUTE, "{“format”: 1}", "straight double quotes"),
    (VERIFY, "Puzzle 3\r\n" + each_line("Dev\nCl\u00adeo\nAna\nBen", "\uf0b7\t"), "Valid"),
    (VERIFY, in_a_column("Dev > Cleo > Ana > Ben"), "Valid"),
    (VERIFY, "Dev > Cleo > Ana > Ben,", "Valid"),
    (SOLVE, in_a_column('entities(wash, "put away").'), "spreadsheet"),
    (VERIFY, "Cleo,", "Valid"),
    (VERIFY, "\u00ad12", "may stand for a minus"),
    (VERIFY, "- 12", "bullet or a minus"),
]


@pytest.mark.parametrize(("command", "content", "words"), SAYS, ids=range(len(SAYS)))
def test_a_file_gives_its_result_or_the_cause(run, command, content, words):
    assert words in " ".join(run(*command, saved(content)).output.split())


def test_the_files_of_an_evaluation():
    (problem,) = read_problems(saved(RECORD.title().replace("No", "N\u200bo") + "\r\n\x1a"))
    assert (problem.question.world, problem.answer) == ("closed", "No")
    (problem,) = read_problems(saved('{\r\n"Examples": [{"Input": "1 + 2", "Target": 3}]}\x1a'))
    assert (problem.question.text, problem.answer) == ("1 + 2", "3")
    log = "\ufeffTime;Watts\r\n100;5,5\u00a0W\r\n\ufeff101;6\r\n\x1a"
    assert read_power_log(Path(saved(log))) == [(100, 5.5), (101, 6)]
