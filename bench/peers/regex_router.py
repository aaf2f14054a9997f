"""The baseline for routing: regular expressions, written out and not learned.

The patterns are compiled once. The text is put into lower case once, which is faster than
IGNORECASE, and the first test that decides ends the search.
"""

import re

_NUMBER_WORD = (
    r"zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen"
    r"|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million|half"
)
_OPERATION = (
    r"plus|minus|times|divided?|multipl(?:y|ied)|add(?:ed)?|subtract(?:ed)?|sum|product|quotient"
    r"|difference|squared?|cubed?|power|root|percent|twice|double|calculate|compute|evaluate"
    r"|simplify|work out|value of|take away|total of"
)

_SUDOKU = re.compile(r"sudoku|(?:[0-9._][\s|,+\[\]-]*){60}").search
_GRID = re.compile(
    r"\b(?:zebra|logic grid|grid puzzle|each (?:\w+ ){1,4}(?:a )?(?:different|unique)"
    r"|(?:a|with) different \w+(?:,| and)|no two \w+ (?:share|have|own))"
).search
_ORDER = re.compile(
    r"\b(?:before|after|ahead of|behind|(?:left|right) of|(?:left|right)most|next to|between"
    r"|above|below|precedes?|follows|finished|order|rank\w*|first|last|[a-z]+er than|[a-z]{3,}est)\b"
).search
_RULE = re.compile(
    r"\b(?:if (?:someone|something|somebody|anyone|anything)|true or false|true, false"
    r"|(?:things|people) are)\b|\bif\b[^.?]*\bthen\b|(?:^|\. )(?:all|every|each|no) [\w ,]+ (?:is|are) "
).search
_YES_OR_NO = re.compile(r"(?:^|[.:]\s+)(?:is|are|does|do) [^.?]*\?").search
_EQUATION = re.compile(r"=\s*[-−(\w]|\bequals\b|\bequal to\b").search
_UNKNOWN = re.compile(r"\d[a-z]\b|(?<![\w'’])[a-z]\s*[-+*/^=²]|\bsolve\b|\b[xyzn]\b").search
_AMOUNT = re.compile(r"\bhow (?:many|much|long|far|old)\b").search
_CALCULATION = re.compile(rf"[\d)]\s*[-+*/^×÷−x%]|√|\b(?:{_OPERATION})\b").search
_NUMBER = re.compile(rf"\d|\b(?:{_NUMBER_WORD})\b").search
_STORY = re.compile(
    r"[a-z]{2}[.?]\s+(?:\S+\s+){5}|\b(?:he|she|they|his|her|has|buys|costs?)\b"
).search


def route(text):
    text = text.lower()
    if _SUDOKU(text):
        return "sudoku"
    if _EQUATION(text) and _UNKNOWN(text):
        return "algebra"
    if _CALCULATION(text) and _NUMBER(text) and not _STORY(text):
        return "arithmetic"
    if _GRID(text):
        return "grid"
    if _AMOUNT(text):
        return "word"
    if _ORDER(text):
        return "ordering"
    if _RULE(text) or _YES_OR_NO(text):
        return "logic"
    return "word"
