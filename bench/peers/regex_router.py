"""The baseline for routing: regular expressions, written out and not learned.

The patterns are compiled once. The text is put into lower case once, which is faster than
IGNORECASE; patterns start with a literal where they can; and the first test that decides ends
the search.
"""

import re


def _anywhere(*patterns):
    return re.compile("|".join(patterns)).search


def _words(*patterns):
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b").search


_SUDOKU = _anywhere(r"[0-9._](?:[\s|,;/+\[\]-]*[0-9._]){15}")
_BLANKS = _anywhere(r"0[\s|,;]+0\b|\b00|[._][\s|,]*[._]")
_EQUATION = _anywhere(
    r"= ?[-−(\w]|equals? (?:to )?[-−\d]|polynomial|solve |roots of|solutions of|zeros of"
)
_UNKNOWN = _anywhere(r"\d[a-z]\b|(?<![\w'’])(?:[b-hj-z]\b|[ai] ?[-+*/^=²])")
_CALCULATION = _anywhere(r"[\d)] ?(?:[-+*/^×÷−x] ?[-−(\d]|% of|[²³!])|√")
_OPERATION = _words(
    r"plus|minus|times|divided?|multipl(?:y|ied)|add(?:ed)?|subtract(?:ed)?|sum|product|quotient",
    r"difference|squared?|cubed?|power|root|percent of|twice|double|half|calculate|compute",
    r"evaluate|simplify|work out|value|take away|total of|average|result|combine|than -?[\d.]+",
)
_NUMBER = _anywhere(r"\d|two|three|four|five|six|seven|eight|nine|ten\b|twe|thirt|fift|hundred")
_STORY = _words(r"he|she|they|his|her|has|had|each|every|per|costs?|price|tip|old|we|there")
_RULE = _anywhere(
    r"true,? (?:or )?false|is it true|it follow|these follows|be proved|rules:|whoever|whenever",
    r"someone|something|somebody|everything|anyone|things are|people are",
)
_GRID = _anywhere(
    r"clues:|zebra|logic grid|houses|one who|person who|owner|drinker|(?:different|unique) (?!sl)"
)
_AMOUNT = _anywhere(r"how (?:many (?!order|way|arrang)|much|long|far|old)|[$%]|percent|total")
_ORDER = _words(
    r"before|after|ahead|behind|(?:left|right)(?: of|most)|next to|adjacent|between|above|below",
    r"precedes?|finished|orders?|rank\w*|sort|first|last|than|[a-z]{3,}est",
)
_YES_OR_NO = _anywhere(r"(?:^|[.:,]\s+)(?:is|are|does|do|can) [^.?]*\?")


def route(text):
    text = text.lower()
    if "sudoku" in text or (_SUDOKU(text) and _BLANKS(text)):
        return "sudoku"
    if _EQUATION(text) and _UNKNOWN(text):
        return "algebra"
    if len(text) < 200 and (
        (_CALCULATION(text) or (_NUMBER(text) and _OPERATION(text))) and not _STORY(text)
    ):
        return "arithmetic"
    if _RULE(text):
        return "logic"
    if _GRID(text):
        return "grid"
    if _AMOUNT(text):
        return "word"
    if "<" in text or ">" in text or _ORDER(text):
        return "ordering"
    return "logic" if _YES_OR_NO(text) else "word"
