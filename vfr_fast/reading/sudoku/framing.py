"""Decides whether a sentence beside a board leaves it a plain Sudoku to be solved.

Phrases that restate the usual rules are taken out, and it surely does if every word left is on a
list that cannot name a cell, a digit, a relation or a variant. Otherwise it is unread or, if it
passes for small talk, set aside with a doubt.
"""

import re
from typing import NamedTuple

from vfr_fast.inputs.titles import title_end
from vfr_fast.program.sudoku import BoardQuestion, Box
from vfr_fast.reading.sudoku.asides import asks_something_else, clauses, telling_word
from vfr_fast.reading.sudoku.layouts import ONE_AT_A_TIME
from vfr_fast.reading.sudoku.questions import split_question

NAME = re.compile(r"\b(?:s[uo][ -]?d[ou]k[uo]s?|shidoku|hexadoku|number[ -]place)\b", re.I)

_BOX = r"(?:box(?:es)?|blocks?|sub-?(?:grid|square|box)e?s?|regions?)"
_CELLS = (
    r"(?:blanks?|gaps?|(?:empty|blank|missing|unknown|unfilled)(?: (?:cell|square|space|value)s?)?)"
)
_BLANK = r"(?:(?:an?|the) )?(?:0'?s?|zero(?:e?s)?|dots?|periods?|underscores?|dash(?:es)?|[-._*?x])"
_MEANS = r"(?:is|are|=|for|as|(?:mean|mark|denote|represent|indicate)s?|stands? for)"
_NUMBERS = {"four": "4", "six": "6", "eight": "8", "nine": "9", "twelve": "12", "sixteen": "16"}

_SIZE = re.compile(rf"\b(\d\d?)[ -]?(?:x|\u00d7|by)[ -]?(\d\d?)\b( {_BOX})?")
_RANGE = re.compile(r"\b(?:from )?1 ?(?:-|to|through|\.\.) ?(\d\d?)\b")
_UNITS = re.compile(
    rf"\b(?:each|every|any|per|all|a) rows?,? (?:and |or )?(?:each |every )?columns?,? "
    rf"(?:and|or) (?:each |every )?{_BOX}"
)
_OF_THE_RULES = re.compile(
    r"\b(?:(?:no|without) (?:(?:digit|number)s? )?(?:repeat(?:s|ed|ing)?|repetition|duplicates)"
    r"|(?:exactly |only )?once|contains?|has|holds?|appears?|must|should|each|every|all)\b"
)
_HARMLESS_PHRASES = re.compile(
    rf"(?<!\w)(?:(?:where|in which) )?{_BLANK} {_MEANS} (?:an? |the )?{_CELLS}"
    rf"|{_CELLS} (?:are|is) (?:(?:marked|shown|written|represented) (?:as|with|by) )?{_BLANK}(?!\w)"
    r"|\bwhat(?:'s| is) (?:the|its) (?:solution|answer|(?:completed|solved) (?:grid|board))"
    r"|\b(?:can'?t|cannot) (?:solve|finish|crack|get (?:any )?further)|\brow by row\b"
    r"|\b(?:finished|completed|solved) rows\b|\b(?:this|that|newspaper|hard|easy) one\b"
    r"|(?:(?:\bno\.?|#|\b(?:grid|puzzle)) ?|\Asudoku )\d+\b(?=\W*\Z| \(| -)|\bin advance\b"
    r"|\b(?:fill(?:ed)?|filling) (?:it )?(?:in|out)\b|\bthank you\b|\bstuck (?:on|with)\b"
    r"|\b(?:board|grid|puzzle|sudoku) ?=\Z|\bleft to right\b|\bany (?:luck|ideas|help)\b"
    r"|\A(?:my|our|a) [a-z]+ (?:gave|sent|showed) (?:me|us) (?=this|it\b)"
    r"|\Asep=.?\Z|\b\d{4}-\d\d-\d\d\b"
)
_HARMLESS_WORDS = frozenset(
    """
    sudoku puzzle grid board array game solve solving solution answer complete completed finish
    finished solved fill crack find give show print return output provide work out help need want
    like try go please kindly thanks hi hello hey dear good morning can could would will you mind
    i i'm i'd i've am me my we us our it its this that these the a an following below above here
    here's is given blanks blank empty missing remaining cells squares digits numbers and so in of
    to for from with by on as using use just only standard classic normal usual regular ordinary
    rules apply easy medium hard harder hardest difficult expert evil fiendish tough tricky
    beginner simple very really world's mini small little big large daily today's today newspaper
    paper book magazine worksheet stuck typed copied found got have level difficulty rating
    monday tuesday wednesday thursday friday saturday sunday text txt csv json python
    app phone website online spreadsheet exported pasted rated giant monster tiny weekend kid kids
    son daughter friend homework classroom train been at hour hours someone anyone cheers gaps
    """.split()  # noqa: SIM905
)
_YES_OR_NO = re.compile(r"\b(?:is|have) (?:it|this|that|these|the|my|i)\b(?!.*:\Z)|\A\W*is\b")
# "The digits below" or "the given numbers" may be asked for, or related, in listed words alone.
_ABOUT_CELLS = re.compile(
    r"\b(?:small|little|big|large|above|below) (?:cells|squares|digits|numbers)"
    r"|\b(?:cells|squares|digits|numbers) (?:above|below|is)|\b(?:a|an) (?:blank|empty)"
    r"|\b(?:only|just) the (?!solution|answer|grid|digits|completed|finished|solved|\s)"
)
_CELLS_ALONE = re.compile(r"(?!\d+\.\d+\.\d+\Z)[\d._,;|\s]{9,}")  # but for a date
_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?|[^-\s.,;:!?'\"()*#_|]")


class Framing(NamedTuple):
    """`objection` is empty if the sentence can be set aside. `box` is a shape that it states."""

    objection: str = ""
    box: Box | None = None
    doubtful: bool = False
    question: BoardQuestion | None = None


def frame(sentence: str, side: int) -> Framing:
    if title_end(sentence):
        return Framing()
    if _CELLS_ALONE.fullmatch(sentence) and any(map(str.isdecimal, sentence)):
        return Framing(f"it may be part of another board; {ONE_AT_A_TIME}")
    words = NAME.sub("sudoku", " ".join(sentence.lower().split()))
    words = re.sub("|".join(rf"\b{name}\b" for name in _NUMBERS), lambda m: _NUMBERS[m[0]], words)
    words = re.sub(rf"({_BOX}) (?:of |are )?(\d\d? ?x ?\d\d?)", r"\2 \1", words)
    words, question = split_question(words, side)
    box = None
    for size in _SIZE.finditer(words):
        rows, columns = int(size[1]), int(size[2])
        if size[3] and rows * columns == side and min(rows, columns) > 1:
            box = Box(rows, columns)
        elif size[3] or not rows == columns == side:
            return Framing(f"{size[0]!r} does not fit a {side}x{side} board")
    for digits in _RANGE.finditer(words):
        if int(digits[1]) != side:
            return Framing(f"{digits[0]!r} does not fit a {side}x{side} board")

    words, restated = _UNITS.subn(" ", _SIZE.sub(lambda size: (size[3] or "").strip(), words))
    words = _RANGE.sub(" ", _HARMLESS_PHRASES.sub(" ", words))
    if restated:
        words = _OF_THE_RULES.sub(" ", re.sub(r"\b(?:digit|number)\b", " ", words))
    if box:
        words = re.sub(_BOX, " ", words)
    words = re.sub(rf"\b{side * side} (?:digits|numbers|cells)\b", " ", words)
    unknown = [clause for clause in clauses(words) if not _is_known(clause)]
    if word := next(filter(None, map(telling_word, unknown)), None):
        return Framing(f"{word!r} may change the rules or the question")
    asks_yes_or_no = _YES_OR_NO.search(words) and "here is" not in words
    if asks_yes_or_no or _ABOUT_CELLS.search(words) or any(map(asks_something_else, unknown)):
        return Framing("it asks for something other than the solution, a cell or uniqueness")
    return Framing(box=box, doubtful=not _is_known(words), question=question)


def _is_known(words: str) -> bool:
    return _HARMLESS_WORDS.issuperset(_TOKEN.findall(words))
