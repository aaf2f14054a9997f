"""General rules for a sentence, beside a board, whose words are not all known.

To change the puzzle it has to name a variant, point at a part of the board, state a rule or ask
for something. A sentence that does none of these is probably a title or small talk.
"""

import re

_VARIANT = (
    r"x|killer|jigsaw|irregular|squiggly|nonomino|hyper\w*|windo\w+|samurai|thermo\w*|arrows?"
    r"|sandwich|kropki|xv|anti\w*|non\w+|knights?|kings?|queens?|bishops?|chess|miracle|whispers?"
    r"|renban|palindrom\w+|disjoint|offset|toroidal|asterisk|girandola|argyle|skyscrapers?|nrc"
    r"|(?!sudoku\b)\w+[ou]ku|\w*shiki|kenken|kakuro|hitori|latin|magic|varia\w+|version|twist\w*|special"
    r"|modified|custom|unusual|matri\w+|determinant|table|minesweeper|maze"
)
_PART = (
    r"rows?|col(?:umn)?s?|box(?:es)?|blocks?|regions?|cells?|squares?|digits?|numbers?|values?"
    r"|entr(?:y|ies)|givens?|clues?|blanks?|gaps?|spaces?|dots?|zero\w*|diag\w*|cages?|corners?"
    r"|cent(?:er|re|ral)|middle|edges?|borders?|top|bottom|left|right|lines?|windows?|areas?"
    r"|zones?|shad\w+|colou?r\w*|circle\w*|gr[ae]y|mark\w*|letters?|symbols?|neighbo\w+|adjacent"
    r"|touch\w*|first|(?<!from )last|ones|(?:two|three|four|five|six|seven|eight|nine)(?:e?s)?"
)
_RULE = (
    r"rules?|constrain\w*|condition\w*|restrict\w*|requir\w+|must|should|may|ha(?:s|ve) to|allow\w*"
    r"|forbid\w*|also|too|extra|addition\w*|except|unless|instead|if|only|each|every|both|same"
    r"|differ\w*|distinct|repeat\w*|sums?|adds?|total|product|odd|even|prime|consecutive|equals?"
    r"|greater|less|\w+creas\w+|(?:small|larg|low|high)e(?:r|st)|symmetr\w+|ignore|assume|suppose"
    r"|swap\w*|replac\w+|chang\w+|remov\w+|rotat\w+|transpos\w+|mirror\w*|flip\w*|revers\w+|upside"
    r"|multipl\w+|divi[ds]\w+|subtract\w*|evens|odds|avoid\w*|apart|between"
    r"|backwards?|wrong\w*|mis(?:take|print|typ|cop)\w*|typos?|errors?|no|not|never|\w+n't|without"
)
_OTHER_TASK = (
    r"hints?|next|check\w*|verif\w+|valid\w*|correct\w*|\w*solvable|unique\w*|solutions|count"
    r"|candidates?|techniques?|moves?|how|why|wh(?:at|ich|ere|ether)|another|similar"
)
# Signs, numbers, letters that may map regions, and writing that these rules cannot judge.
_NOT_WORDS = r"[<>=+^]|\d\w*|([a-z])\1\1|\b[a-z]\W[a-z]\W[a-z]\b|[^\W\x00-\u024f]+"
_TELLING = re.compile(rf"\b(?:{_VARIANT}|{_PART}|{_RULE}|{_OTHER_TASK})\b|{_NOT_WORDS}")

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_INNOCENT = re.compile(
    rf"\b(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY})\b|\b\d\d?[/.]\d\d?[/.]\d{{2,4}}\b"
    r"|\b(?:19|20)\d\d\b|(?:#|\b(?:no\.?|page|issue|week|day|level|puzzle) )\d[\d,]*\b"
    r"|\b(?:\d+|two|three|four|five) (?:min(?:ute)?|hour|day|week|year|star)s?\b"
    r"|\b(?:last|every|each) (?:night|week(?:end)?|morning|evening|\w*day)\b|\btoo (?:hard|tough)\b"
    r"|\bno (?:luck|idea|rush|hurry)\b|\b(?:ca|could)n't (?:do|work|figure|get|seem|manage)\b"
    r"|\bif (?:you can|possible|you have time)\b"
)
_CLAUSE = re.compile(r"[;:!]|,(?!\d)|(?<!\bno)\.(?!\d)| - |\b(?:and|then|but|so)\b")
_ASKS = re.compile(r"\A(?:(?:please|now|just|(?:can|could|would|will) (?:you|\w+one)) )+")
_TO_SOLVE = re.compile(r"(?:solve|finish|complete|crack|help|fill|have a go|do (?:it|this))\b")
_COMMAND = re.compile(
    r"(?:find|give|show|tell|print|return|output|list|compute|calculate|make|use|put)\b"
    r"|(?!(?:\w+ed|\w+ing|found|got|saw|took|from|in|on|at|of|for|with|here's|i|love)\b)"
    r"[a-z]+ (?:it|this|these|them|the|me)\b"
)


def telling_word(words: str) -> str | None:
    """A word that shows that the sentence may bear on the puzzle."""
    found = _TELLING.search(_INNOCENT.sub(" ", words))
    return found and found[0]


def clauses(words: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE.split(words) if clause.strip()]


def asks_something_else(clause: str) -> bool:
    request = _ASKS.sub("", clause)
    if _TO_SOLVE.match(request):
        return False
    return request != clause or "?" in clause or _COMMAND.match(request) is not None
