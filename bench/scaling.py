"""Does ten times the input cost about ten times as much? Every reader and parser, in many shapes.

python bench/scaling.py [--size CHARACTERS] [PATTERN]

Prints the CPU time at a tenth of the size, at the size, and their ratio. Exits with 1 if a ratio
is too high. PATTERN is a regular expression that picks cases by name.
"""

import argparse
import gc
import io
import re
import sys
import time
from contextlib import suppress
from functools import cache, partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import vfr_fast as vfr
from vfr_fast.cli.rendering import render
from vfr_fast.evaluation.methods.agents import calls
from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.inputs.records import read_records
from vfr_fast.limits import DEFAULT_TIMEOUT
from vfr_fast.pipeline.chain import read_by_rules
from vfr_fast.pipeline.proposing.checking import check
from vfr_fast.reading.replies import answers
from vfr_fast.reading.replies.board import read_board
from vfr_fast.reading.replies.marks import Speller
from vfr_fast.reading.replies.orders import read_order
from vfr_fast.reading.replies.rows import read_rows
from vfr_fast.reading.wordproblems.quantities import quantities
from vfr_fast.reading.wordproblems.question import pose
from vfr_fast.routing import Router

HIGHEST_RATIO = 20
# A ratio of shorter times is noise, or the step from a short cut to the general path.
SHORTEST_TIME = 0.002


def english(text):
    read_by_rules(text, Router.shipped().route(text), None)


def word_problem(text):
    pose(text)
    quantities(text)


def order(text):
    read_order(text, Speller(["Ann", "Bob", "Cy"]))


def rows(text):
    read_rows(text, [Speller(["Ann", "Bob", "Cy"]), Speller(["cat", "dog", "fish"])], 3)


def board(text):
    read_board(text, 9)


def answer(text):
    for form in (answers.numbers, answers.option_among({"A": "Ann", "B": "Bob"})):
        answers.read_answer(text, form)


def agent_reply(text):
    for read in (calls.read_program, calls.read_plan, calls.read_call):
        with suppress(StepError):
            read(text)


def printed(text):
    """The whole way: a long conflict, proof or list of unread sentences quotes its source."""
    result = vfr.solve(text) if text.startswith("%") else vfr.ask(text, reader="rules")
    result.to_json()
    list(render(result))


def verified(text):
    check(*text.split("\n\n"), DEFAULT_TIMEOUT, None)


def json_lines(text):
    list(read_records(io.StringIO(text)))


def router_file(text):
    with TemporaryDirectory() as folder:
        path = Path(folder, "router.json")
        path.write_text(text, encoding="utf-8")
        Router.load(path)


def route(text):
    Router.shipped().route(text)


def program(text):
    vfr.Program.parse(text)


RACE = "There were three runners: Ann, Bob, and Cy. Ann finished before Bob. "
WHO = " Who finished first?"
HOUSES = "There are 3 houses in a row.\nNames: Ann, Bob, Cy\nPets: cat, dog, fish\n"
CLUES = "1. Ann lives directly left of the dog owner.\n2. Cy is in the first house.\n"
WOLVES = "Wolves are canines. Akela is a wolf. "
ASKED = " Is Akela a canine?"
BOARD = "53..7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n"
BOARD += "...419..5\n....8..79\n"
ABC = "entities(a, b, c).\n"

# In a template, «...» is repeated to fill the size. Within it ① and ② are this repeat's name and
# the next one's, ⓐ and ⓑ the same in lower case, and № counts from 1. Outside it, ⓞ and ⓩ are
# the first ⓐ and the last ⓑ.
SHAPES = {
    english: {
        "ordering, many clues": RACE + "«Bob finished before Cy. »" + WHO,
        "ordering, many entities": "The runners are «①, »and Zed. «① finished before ②. »" + WHO,
        "ordering, no list": "«① finished before ②. »" + WHO,
        "ordering, no list, things": "«The ⓐ is left of the ⓑ. »Which is leftmost?",
        "ordering, tasks": "«Task № must be done before the ⓐ job. »What is done first?",
        "ordering, long list": "The runners are «①, »and Zed. Zed finished last." + WHO,
        "ordering, bulleted list": "The runners are:\n«- ①\n»- Zed\nZed finished last." + WHO,
        "ordering, shared surname": "The runners are «① Lee, »and Zed. «① beat ②. »" + WHO,
        "ordering, shared noun": "There are «a ⓐ book, »and a red book. "
        "«The ⓐ book is left of the ⓑ book. »Which is leftmost?",
        "ordering, positions": "The runners are «①, »and Zed. «① is in position №. »" + WHO,
        "ordering, everyone": "The runners are «①, »and Zed. Zed beat everyone else." + WHO,
        "ordering, types": "«① is a teacher. »Zed is a pupil. "
        "«Every teacher arrives before every pupil. »Who arrives last?",
        "ordering, pronouns": RACE + "«Bob finished second. He finished before Cy. »" + WHO,
        "ordering, many options": RACE + "Which is true?\n«(A) Ann won\n(B) Bob won\n»",
        "ordering, bulleted options": RACE + "Which is true?\n«- Ann finished first\n»",
        "ordering, many questions": RACE + "«Who finished first? »",
        "ordering, one sentence": RACE + "«Ann finished before Cy, and »Bob finished last." + WHO,
        "ordering, no punctuation": "«① finished before ② »who finished first",
        "ordering, lines": "«① finished before ②\n»who finished first",
        "ordering, signs": "«① > ②, »Zed > Yan. Who is first?",
        "ordering, unread": RACE + "«Ann waved at ① near the ⓐ. »" + WHO,
        "ordering, loose": RACE + "«Ann ⓐed the line well before Bob did. »" + WHO,
        "ordering, story": "«The ⓐ was lovely that day. »" + RACE + WHO,
        "ordering, corrections": RACE + "«Actually, Bob finished before Cy. »" + WHO,
        "ordering, measures": "«① is № years old. »Who is the oldest?",
        "ordering, long name": "The runners are Ann, Bob, and «① »Lee. Ann beat Bob." + WHO,
        "ordering, long word": "The runners are Ann, Bob, and C«y». C«y» beat Bob." + WHO,
        "ordering, many lists": "«There are three runners: ①, ②, and Zed. »" + WHO,
        "grid, many clues": HOUSES + "«Cy does not keep the fish.\n»",
        "grid, one clue": HOUSES + CLUES + "«Cy does not keep the fish and »Ann has the cat.",
        "grid, many values": "Names: «①, »Zed\nPets: «①s, »cats\nClues:\n«① has the ②s.\n»",
        "grid, many categories": HOUSES + "«①: ⓐa, ⓐb, ⓐc\n»" + CLUES,
        "grid, bulleted values": "Names:\n«- ①\n»Pets:\n«- ⓐa\n»" + CLUES,
        "grid, in prose": "There are 3 houses. «The ⓐs are a ⓐa, a ⓐb and a ⓐc. »" + CLUES,
        "grid, not listed": "There are 5 houses in a row. «The ① keeps ⓐas. The ② drinks ⓐb. »",
        "grid, story": "«The ⓐ was lovely that day. »" + HOUSES + CLUES,
        "logic, many facts": WOLVES + "«① is a wolf. »" + ASKED,
        "logic, many qualities": WOLVES + "«Akela is ⓐ. »" + ASKED,
        "logic, many kinds": WOLVES + "«Every ⓐ is a ⓑ. »" + ASKED,
        "logic, many rules": WOLVES + "«If someone is ⓐ and not big then they are ⓑ. »" + ASKED,
        "logic, many relations": WOLVES + "«The ⓐ chases the ⓑ. ① ⓐs ②. »" + ASKED,
        "logic, many denials": WOLVES + "«No ⓐ is a ⓑ. ① is not a ⓐ. »" + ASKED,
        "logic, long names": WOLVES + "«The big ⓐ owl is a wolf. »" + ASKED,
        "logic, pronouns": WOLVES + "«① is red. She is ⓐ. »" + ASKED,
        "logic, talk": WOLVES + "«Read the following facts and rules. »" + ASKED,
        "logic, one sentence": WOLVES + "Akela is «ⓐ and »red." + ASKED,
        "logic, many questions": WOLVES + "«Is ① a canine? »",
        "maths, long sum": "What is «№ + »1?",
        "maths, sum in words": "What is «twenty plus »one?",
        "maths, list": "What is the mean of «№, »and 1?",
        "maths, brackets": "What is «(№ + 1) * »1?",
        "maths, many sums": "«What is № + 1? »",
        "maths, many steps": "Start with 5. «Add №. »What is the result?",
        "maths, many equations": "«x№ + y = №\n»Find y.",
        "maths, definitions": "«Let x№ = № + 1. »What is x1?",
        "maths, long equation": "Solve «№x + »1 = 0",
        "maths, long numbers": "What is «7» + «3» + «1»?",
        "maths, long decimal": "What is 0.«7» + 0.«3» + 0.«1»?",
        "maths, number words": "What is «one hundred »plus one?",
        "maths, LaTeX": "Evaluate $«\\frac{1}{№} + »1$",
        "maths, options": "What is 1 + 1?\n«(A) №\n(B) 2\n»",
        "sudoku, many boards": f"«{BOARD}\n»",
        "sudoku, much talk": "«Please solve this puzzle. »\n" + BOARD,
    },
    program: {
        "constraints": "entities(«ⓐ, »«ⓐx, »z).\n«before(ⓐ, ⓑ).\n»«% №\n»",
        "connectives": ABC + "«or(before(a, b), not(adjacent(b, c))).\n»",
        "one connective": ABC + "or(«before(a, b), »before(b, c)).",
        "entities": "«entities(ⓐ).\n»",
        "types": "«entities(ⓐ). type(ⓐ, ⓐs). type_before(ⓐs, ⓐs).\n»",
        "groups": "«group(ⓐ, ⓐa, ⓐb). same(ⓐa, ⓐb).\n»",
        "members": "group(g, «ⓐ, »y). group(h, «①, »z).",
        "preferences": ABC + "«prefer(before(a, b), №).\n»",
        "options": ABC + "?- must(«before(a, b), »before(b, c)).",
        "facts": "«ⓐ(ⓑ, №).\n»?- follows(p(a)).",
        "rules": "«ⓐ(X) :- ⓑ(X), \\+ q(X).\n»?- follows(p(a)).",
        "arguments": "p(«①, »Z) :- q(«①, »Z).\n?- follows(p(a)).",
        "negations": "p(X) :- «\\+ ⓐ(X), »q(X).\n?- follows(p(a)).",
        "unused predicates": ABC + "«ⓐ(a).\n»",
        "mistyped name": "entities(«ab»c, d). before(«ba», d).",
        "mistyped among many": "entities(«ⓐ, »d). before(zzzz, d).",
        "JSON constraints": '{"entities": ["a", "b"], "constraints": ['
        '«{"op": "before", "args": ["a", "b"]}, »{"op": "after", "args": ["b", "a"]}]}',
        "JSON arrays": '{"arrays": {"size": 1000000, "before": [«[0, №], »[0, 1]]}}',
        "JSON faults": '{"entities": ["a"], "constraints": [«{"op": "ⓐ", "args": [[]]}, »1]}',
        "JSON fields": '{«"ⓐ": 1, »"entities": ["a"]}',
    },
    printed: {
        "clues": RACE + "«Bob finished before Cy.\n»" + WHO,
        "unread": RACE + "«Ann waved at Bob.\n»" + WHO,
        "cycle": "%\nentities(«ⓐ, »ⓩ).\n«before(ⓐ, ⓑ).\n»before(ⓩ, ⓞ).",
        "proof": "%\nⓞ(a).\n«ⓑ(X) :- ⓐ(X).\n»?- follows(ⓩ(a)).",
    },
    verified: {
        "violations": "entities(«ⓐ, »z).\n«before(z, ⓐ).\n»\n«ⓐ > »z",
        "strangers": "entities(«ⓐ, »z).\n\n«ⓐs > »z",
    },
    order: {
        "many orders": "«The order is Ann, Bob, Cy. »",
        "numbered": "«№. Ann\n»",
        "many numbered": "«1. Ann\n2. Bob\nor\n»",
        "JSON": '[«"①", »"Ann"]',
    },
    rows: {
        "many rows": "«Ann | cat\n»",
        "many tables": "«Ann | cat\nBob | dog\nCy | fish\nor\n»",
        "wide": "«Ann | »cat\n«Bob | »dog\n",
        "JSON": '[{«"ⓐ": "Ann", »"b": 1}«, {"b": "cat"}»]',
    },
    board: {"many boards": f"«{BOARD}or\n»"},
    answer: {"many answers": "«The answer is №. »"},
    word_problem: {"story": "«① has № pears and half a dozen figs. »How many pears are there?"},
    agent_reply: {"steps": "«№. arithmetic(\n```\n»"},
    json_lines: {"records": '«{"id": №, "text": "1 + 1"}\n»', "fields": '{«"ⓐ": 1, »"text": ""}'},
    router_file: {
        "states": '{"format": "vfr-router", "version": 1, "default": "word", "cut": 8, "classes": '
        '[], "dfas": [{"category": "grid", "accepting": [«№, »0], "table": [«[№], »[0]]}]}'
    },
}

# What makes a careless regular expression or grammar quadratic. Each run is put in each setting.
RUNS = {
    "spaces": " ", "newlines": "\n", "tabs": "\t", "digits": "1", "numbers": "1 ", "letters": "a",
    "commas": ",", "quotes": '"', "apostrophes": "a'", "opening": "(", "brackets": "(a) ",
    "squares": "[", "dashes": "-", "hyphens": "a-", "dots": ".", "stops": ". ", "marks": "?",
    "colons": "a: ", "stars": "*", "bars": "| ", "one word": "the ", "ands": "a and ",
    "nots": "no ", "blanks": "x", "capitalised": "① ", "initials": "A. ",
    "accents": "é\u00a0",
}  # fmt: skip
SETTINGS = {
    english: {
        "alone": "x {} x",
        "ordering": RACE + "Bob finished {} before Cy." + WHO,
        "grid": HOUSES + CLUES + "Each has a different {} drink.",
        "logic": WOLVES + "Akela is {} red." + ASKED,
        "maths": "What is 1 + {} 2?",
        "sudoku": "Solve this {} Sudoku.\n" + BOARD,
    },
    program: {"name": "entities(a, {} b)."},
    order: {"list": "Ann, Bob {} Cy"},
    rows: {"row": "Ann | cat\nBob {} dog"},
    board: {"row": "1 2 {} x"},
    answer: {"announced": "The answer is 1 {} x"},
    word_problem: {"story": "Ann has 3 {} pears. How many {} are there?"},
    agent_reply: {"call": "answer( {} x"},
    json_lines: {"text": '{"text": "{}"}'},
    route: {"text": "x {} x"},
}


@cache
def _name(number):
    """No English word, and all are of one length."""
    consonants, vowels = "bdfgklmnprtvz", "aiou"
    name = ""
    for letters in (consonants, vowels, consonants, vowels, consonants):
        number, at = divmod(number, len(letters))
        name += letters[at]
    return f"K{vowels[number % 4]}{name}"


def _repeat(unit, number):
    this, following = _name(number), _name(number + 1)
    marks = {"①": this, "②": following, "ⓐ": this.lower(), "ⓑ": following.lower()}
    return unit.translate(str.maketrans({**marks, "№": str(number + 1)}))


def filled(template, size):
    """A text of about that size. All its parts are repeated equally often."""
    parts = re.split("[«»]", template)
    units, room = parts[1::2], size - sum(map(len, parts[::2]))
    if set("①②ⓐⓑ№").isdisjoint(template):
        parts[1::2] = [unit * (room // sum(map(len, units))) for unit in units]
        return "".join(parts)
    repeats = []
    for number in count():
        row = [_repeat(unit, number) for unit in units]
        if (room := room - sum(map(len, row))) < 0:
            break
        repeats.append(row)
    parts[1::2] = map("".join, zip(*repeats, strict=True))
    ends = {"ⓞ": _name(0).lower(), "ⓩ": _name(len(repeats)).lower()}
    return "".join(parts).translate(str.maketrans(ends))


def cases():
    for read, shapes in SHAPES.items():
        for name, template in shapes.items():
            yield f"{read.__name__}: {name}", read, partial(filled, template)
    for read, settings in SETTINGS.items():
        for place, setting in settings.items():
            for name, run in RUNS.items():
                template = setting.replace("{}", f"«{run}»")
                yield f"{read.__name__}: {place}, run of {name}", read, partial(filled, template)


def seconds(read, text):
    gc.collect()
    gc.freeze()  # Or the collector's passes over earlier cases would be charged to this one.
    start = time.process_time()
    with suppress(vfr.InvalidError, vfr.LimitError):
        read(text)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--size", type=int, default=20_000)
    arguments = parser.parse_args()
    failed = 0
    for name, read, make in cases():
        if re.search(arguments.pattern, name):
            seconds(read, make(500))  # Imports, and tables that are built at first use.
            short, long = (seconds(read, make(arguments.size // part)) for part in (10, 1))
            is_high = long > HIGHEST_RATIO * max(short, SHORTEST_TIME)
            failed += is_high
            times = f"{short * 1e3:8.1f} ms {long * 1e3:8.1f} ms {long / short:6.1f}"
            print(f"{name:50} {times}{'  too high' * is_high}", flush=True)
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
