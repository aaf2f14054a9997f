"""The router's tokenizer again, in plain Python, for the characters in `PIECES`."""

import re

from vfr_fast.routing.alphabet import Token

SPACE = r"[ \t\0\u00a0\ufeff]"
BLANK = r"[ \t\0\u00a0\ufeff\r\n]"
LETTER = r"[A-Za-zÉéΔδŁł語]"
WORD = re.compile(rf"{LETTER}+(?:['’]{LETTER}+)*")
GAP = r"(?:[ \t\r\n|/;\[\]\u00a0\ufeff│{}]|[-+=]{{2,}})*"
MARKS = {
    "operator": "+-*/^×−²–",
    "equals": "=",
    "comparison": "<>≤",
    "open": "([",
    "close": ")]",
    "percent": "%",
    "currency": "$€",
    "comma": ",",
    "colon": ":;",
    "stop": ".!",
    "question": "?",
    "quote": "\"'“’",
    "bullet": "•",
    "number": "½",
}
OPENERS = {"line", "stop", "question", "colon", "option", "bullet", "quote"}
SIGNS = {"operator", "equals", "comparison"}
AFTER_VARIABLE = re.compile(
    "and|or|is|if|in|be|was|has|must|when|where|plus|minus|times|equals|before|after|given|comes"
    "|can|cannot"
)
PIECES = (
    *"".join(MARKS.values()),
    *"aAIixXBeδÉ語_#|│🙂\0\t\n\u00a0\ufeff",
    *("\r\n", "(A)", "b)", "1.", "<=", "->", "...", "---", "st", "th", "er", "est", "n't", "s"),
    *("the", "THE", "is", "and", "tall", "taller", "tallest", "Émile", "éclair", "Łuk", "can’t"),
    *("sevenss", "eighteen", "multiplication", "counterclockwise", "anticounterclockwise"),
    *("0", "7", "12", "2500", "1234567", ",000", ":30", "3.5", "53..7....", "004300209"),
    *("0 0 4 0 ", "1, 2, 3, 4, 5, 6, 7, 8, 9,", "_ 5 . ", "0 12 "),
)


def random_text(rng):
    gaps = rng.choice([("",), (" ",), ("", " ")])
    pieces = rng.choice([PIECES, rng.sample(PIECES, 6)])
    return "".join(rng.choice(pieces) + rng.choice(gaps) for _ in range(rng.randrange(30)))


def tokens(alphabet, text):
    found, kept = [], []
    for spelling, shape in shapes(text):
        if len(kept) == alphabet.cut:
            break
        owner = class_of(alphabet, spelling, shape)
        keeps = owner is not None and is_kept(owner, kept)
        kept += [owner] * keeps
        found.append(Token(spelling, shape, owner and owner.name, keeps))
    return found


def is_kept(owner, kept):
    if isinstance(owner.keep, int):
        return kept.count(owner) < owner.keep
    return owner.keep == "all" or (owner.keep == "collapse" and kept[-1:] != [owner])


def class_of(alphabet, spelling, shape):
    def listing(field, entry):
        return next((c for c in alphabet.classes if entry in getattr(c, field).split()), None)

    key = spelling.lower().replace("’", "'")
    if len(set(key)) == 1 and not key.isalnum() and shape != "cells":
        key = key[0]
    is_word = shape in ("word", "opening", "name")
    if (is_word or not key[0].isalnum()) and (owner := listing("words", key)):
        return owner
    for start in range(len(key)) if shape == "word" else ():
        if len(key[:start].encode()) >= 3 and (owner := listing("suffixes", key[start:])):
            return owner
    return listing("shapes", shape)


def shapes(text):
    text = text.rstrip(" \t\0\r\n")
    at, previous = re.match(f"{BLANK}*", text).end(), "line"
    while (at := at + re.match(f"{SPACE}*", text[at:]).end()) < len(text):
        length, previous = next_token(text[at:], text[at - 1 : at], previous)
        yield text[at : at + length], previous
        at += length


def next_token(rest, before, previous):
    if word := WORD.match(rest):
        if len(word[0]) == 1:
            return lone_letter(rest, previous)
        capitalised = "opening" if previous in OPENERS else "name"
        return word.end(), capitalised if rest[0].isupper() else "word"
    attached = previous != "line" and before.isascii() and before.isalnum()
    numeric = rest[0] in "0123456789" or (rest[0] == "." and not attached)
    if (numeric or rest[0] == "_") and (length := cells(rest)):
        return length, "cells"
    whole = r"(?=[0-9.])[0-9]*(?:,[0-9]{3}(?![0-9]))*"
    number = rf"(?=\.?[0-9])(?>{whole}(?:\.[0-9]+)?)"
    hyphenated = attached and previous in ("word", "opening", "name", "number")
    rules = (
        (True, rf"[\r\n]{BLANK}*", "line"),
        (previous == "line", rf"[-*–](?={SPACE}+{LETTER})|[0-9]{{1,2}}[.)](?={SPACE})", "bullet"),
        (numeric, r"[0-9]{1,2}:[0-9]{2}(?![0-9])", "time"),
        (numeric, rf"{number}[eE][0-9]+", "number"),
        (numeric, rf"{number}[A-Za-z](?![0-9]|{LETTER})", "term"),
        (numeric, rf"{number}(?i:st|nd|rd|th)(?!{LETTER})", "ordinal"),
        (numeric, number, "number"),
        (not attached and previous not in SIGNS, rf"\([a-jA-J]\)(?={SPACE})", "option"),
        (hyphenated, r"[-–](?=[A-Za-z]{2}.)", "symbol"),
        (True, r"[<>!]=|[-=]>", "comparison"),
    )
    for applies, pattern, shape in rules:
        if applies and (found := re.match(pattern, rest, re.DOTALL)):
            return found.end(), shape
    shape = next((shape for shape, marks in MARKS.items() if rest[0] in marks), "symbol")
    return re.match(r"([.*=_?!])\1*|.", rest).end(), shape


def lone_letter(rest, previous):
    if previous == "number" and re.match(rf"[xX]{SPACE}*[0-9]", rest):
        return 1, "operator"
    if code := re.match(r".[0-9]+", rest):
        return code.end(), "code"
    marks = ".)" if previous == "line" else ")"
    if previous not in {*SIGNS, "open"} and re.match(rf"[a-jA-J][{marks}]{SPACE}", rest):
        return 2, "option"
    gap = re.match(rf"[aAiI]{SPACE}+", rest)
    if gap and previous not in SIGNS and (rest[0] != "A" or previous in OPENERS):
        following = WORD.match(rest, gap.end())
        word = following[0].lower() if following else ""
        if len(word) > 1 and (rest[0] in "iI" or not AFTER_VARIABLE.fullmatch(word)):
            return 1, "word"
        if rest[0] in "aA" and re.match("[0-9½$€]", rest[gap.end() :]):
            return 1, "word"
    return 1, "capital" if rest[0].isupper() else "letter"


def cells(rest):
    groups, end, at, two_digits = [], 0, 0, False
    while found := re.match("[0-9._]+", rest[at:]):
        group = found[0]
        if groups and len(groups[0]) == 1 and re.fullmatch("[0-9]{2}", group):
            group, two_digits = "0*" if group[0] == "0" else "1", True
        elif groups and len(group) != len(groups[0]):
            break
        groups.append(group)
        end = at + found.end()
        at = end + re.match(GAP.format("" if len(group) == 3 else ","), rest[end:]).end()
    leading_zero = any(re.match(r"0(?!\.)", group) for group in groups)
    joined, width = "".join(groups).replace("0*", "1"), len(groups[0])
    size, blanks = len(joined), len(re.findall("[._]", joined))
    underscore = any("_" in (group[0], group[-1]) for group in groups)
    signs = (
        underscore and 4 * blanks >= size,
        blanks > (1 if width == 1 else max(len(groups), 2)),
        leading_zero and 4 * joined.count("0") >= size and (size >= 16 or width == 9),
        size >= 27 and not blanks and not two_digits and width in (1, 9),
    )
    return end if size >= 64 or (size >= 9 and blanks < size and any(signs)) else 0
