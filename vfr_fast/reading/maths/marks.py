"""Settles the tokens whose meaning depends on their neighbours: x, a, !, ?, dashes, line ends."""

from vfr_fast.reading.maths.lexicon import (
    ASKING,
    ENDS,
    FORMATS,
    FRAMING,
    PREFIXES,
    SYMBOL_OPERATORS,
    UNITS,
    WORD_OPERATORS,
)
from vfr_fast.reading.maths.tokens import Token

EDGE = Token("", "", 0, 0, True)
_PROSE = ASKING | FORMATS | FRAMING
_LINKS = SYMBOL_OPERATORS | {"of", "by", "from", "to", "and"}
_UNFINISHED = (
    _LINKS
    | PREFIXES - {"factorial"}
    | {"(", ":", "plus", "minus", "times", "multiplied", "divided"}
)
_CONTINUING = (_LINKS | WORD_OPERATORS | {"=", ")"}) - {"-"}
_OPERAND_ENDS = frozenset(
    {"#", ")", "%", "factorial", "word", "number", "squared", "cubed", "it", "|"}
)
_INFIX_VERBS = {"add": "plus", "subtract": "minus", "multiply": "multiplied", "divide": "divided"}


def settle(tokens: list[Token], algebra: bool, doubts: list[str]) -> list[Token]:
    tokens = _without_units([token for token in tokens if token.key != "the"], algebra)
    _open_asides(tokens)
    marks = sum(token.key == "!" for token in tokens)
    operators = sum(
        token.key in SYMBOL_OPERATORS or token.key in WORD_OPERATORS for token in tokens
    )
    verbs = sum(token.key in _INFIX_VERBS for token in tokens)
    in_prose = any(token.key in _PROSE for token in tokens)
    padded = [EDGE, *tokens, EDGE, EDGE]
    kept = [EDGE]
    for at, token in enumerate(tokens, 1):
        before, after = kept[-1], padded[at + 1]
        match token.key:
            case "\n" if before.key in _UNFINISHED or after.key in _CONTINUING:
                continue
            case "\n" if after.key in ("\n", ""):
                continue
            case "word" if token.text in ("x", "X"):
                _settle_times(before, token, after, padded[at + 2], algebra, doubts)
            case "word" if token.text in ("a", "A") and after.key == "noun":
                token.key = "filler"
            case "word" if token.text in ("A", "Q") and after.key == ":":
                token.key = "filler" if before.key in ENDS or before is EDGE else "word"
            case "number" if after.key in ("#", "word") and token.text.startswith("the"):
                continue
            case "!" if before.key in ("#", ")") and not token.spaced:
                token.key = "factorial"
                closing = after.key in ("", "\n") or after.key in _PROSE - FORMATS
                if closing and marks == 1 and (operators or algebra):
                    doubts.append("a final “!” may be a factorial or an exclamation mark")
                    token.key = "!" if in_prose else "factorial"
            case "!" if before.key == "factorial":
                token.key = "!!"
            case "%" if token.text == "%" and after.key in ("#", "("):
                token.key = "mod" if token.spaced == after.spaced else "%"
            case "." if not after.spaced and after.key in ("(", "#", "code"):
                token.key = "code"
            case ":" if before.key in ("#", ")") and after.key in ("#", "(", "code"):
                token.key = "time"
                if token.spaced and after.spaced:
                    doubts.append("“:” was read as division")
                    token.key = "÷"
            case "minus" if token.text == "take away" and before.key not in _OPERAND_ENDS:
                token.key = "subtract"
            case key if (
                key in _INFIX_VERBS and before.key in ("#", ")") and token.text != "take off"
            ):
                if any(ahead.key in ("it", "to", "from") for ahead in padded[at + 1 : at + 3]):
                    doubts.append(f"“{token.text}” was read as the start of a new step")
                else:
                    token.key = _INFIX_VERBS[key]
                    after.key = "the" if after.key == "by" else after.key
                    if operators or verbs > 1:
                        doubts.append(f"“{token.text}” was read as an operator, not as a new step")
            case "-":
                _settle_dash(before, token, after, doubts)
            case "?" | "blank" | "what" if _is_operand(before, token, after):
                token.key = "number"
            case "..." if before.key in _PROSE or before.key in ("=", "is"):
                token.key = ","
            case "ordinal" if after.text.lower() in ("root", "root of"):
                token.key, after.key = "root", "the"
            case "roots" if not algebra and token.text.lower() in (
                "root",
                "root of",
                "the root of",
            ):
                token.key = "square root"
            case "the":
                continue
        kept.append(token)
    return kept[1:]


def _without_units(tokens: list[Token], algebra: bool) -> list[Token]:
    """One unit throughout changes no number. A dollar sign may also be LaTeX's."""
    units = {UNITS[token.text.lstrip("\\").lower()] for token in tokens if token.key == "unit"}
    if len(units) != 1:
        return tokens
    kept = []
    for before, token, after in zip([EDGE, *tokens], tokens, [*tokens[1:], EDGE], strict=False):
        if token.key != "unit":
            kept.append(token)
        elif not token.text.isalpha():
            after.spaced |= token.spaced
            after.parts = ()
        elif before.key != "#" or after.key in ("^", "squared", "cubed") or algebra:
            kept.append(token)
    return kept


def _open_asides(tokens: list[Token]) -> None:
    """The brackets of "(show your work)" and "find (x, y)" group no sum."""
    opened: list[bool] = []
    keys = ["", *(token.key for token in tokens), "", ""]
    for at, token in enumerate(tokens, 1):
        if token.key == "(":
            names = keys[at + 1 : at + 3] == ["word", ","] and keys[at - 1] in _PROSE | {"for"}
            opened.append(names or keys[at + 1] in _PROSE or keys[at + 1] in ("to", "for"))
            token.key = "," if opened[-1] else "("
        elif token.key == ")" and opened and opened.pop():
            token.key = ","


def _settle_times(
    before: Token, token: Token, after: Token, following: Token, algebra: bool, doubts: list[str]
) -> None:
    if before.key not in _OPERAND_ENDS - {"it", "|"}:
        return
    apart = token.spaced and after.spaced
    if not algebra:
        signed = apart and after.key == "-" and not following.spaced
        hexadecimal = before.text == "0" and not token.spaced
        if before.key != "word" and not hexadecimal and (after.key in ("#", "(", "√") or signed):
            token.key = "*"
    elif apart and after.key in ("#", "?", "blank", "what", "number"):
        token.key = "*"
    elif apart and after.key in ("(", "word"):
        doubts.append("an “x” between spaces was read as times")
        token.key = "*"


def _settle_dash(before: Token, token: Token, after: Token, doubts: list[str]) -> None:
    if after.key in _PROSE:
        token.key = ","
    elif before.key in _PROSE and (after.spaced or not token.spaced or token.text == "—"):
        doubts.append("a dash after words may be a minus or punctuation")
        token.key = "-" if before.key == "ask" else ","


def _is_operand(before: Token, token: Token, after: Token) -> bool:
    """The gap in "5 + ? = 12" or "what times 3 is 12"."""
    if before.key in SYMBOL_OPERATORS or before.key in ("plus", "minus", "times", "divided", "of"):
        return True
    if token.key == "what" and after.key in WORD_OPERATORS:
        return True
    opening = before is EDGE or before.key in ENDS or before.key == ":"
    return opening and (after.key in SYMBOL_OPERATORS or after.text == "x")
