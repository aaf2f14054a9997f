"""Settles the tokens whose meaning depends on their neighbours: x, a, !, ?, dashes, line ends."""

from dataclasses import replace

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
_DROPPED = "the"
_GAPS = ("blank", "what")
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
_EXPONENTS = frozenset({"#", "-", "minus", "negative", "(", "word"})
_SHORT_WORDS = ("a", "A", "I", "i")
_LIST_ENDINGS = {"added": "sum", "differ": "distance", "multiplied together": "product"}
_TOTALS = ("the total ", "the sum ", "the product ")  # of what, if there are several unknowns?
_DOMAINS = ("C", "N", "Q", "R", "Z")
_HEIGHTS = {"above": "more", "below": "fewer"}
_AMOUNTS = ("#", "-", "minus", "negative")
_INFIX_VERBS = {"add": "plus", "subtract": "minus", "multiply": "multiplied", "divide": "divided"}


def settle(tokens: list[Token], algebra: bool, doubts: list[str]) -> list[Token]:
    tokens = _without_units([token for token in tokens if token.key != _DROPPED], algebra)
    _open_asides(tokens)
    page = _Page(tokens, algebra, doubts)
    padded = [*tokens, EDGE, EDGE]
    kept = [EDGE]
    for at, token in enumerate(tokens):
        if token.key == "word":
            method = page.letter
        else:
            method = (
                page.word
                if (token.key[0].isalpha() or token.key == "#") and token.key not in _GAPS
                else page.mark
            )
        method(kept[-1], token, padded[at + 1], padded[at + 2])
        if token.key != _DROPPED:
            kept.append(token)
    return kept[1:] if algebra else _with_lists_opened(kept[1:])


class _Page:
    """What the whole text holds. Each method gives a token the key that it has in its place."""

    def __init__(self, tokens: list[Token], algebra: bool, doubts: list[str]) -> None:
        keys = [token.key for token in tokens]
        self.algebra = algebra
        self.doubts = doubts
        self.marks = keys.count("!")
        self.operators = any(key in SYMBOL_OPERATORS or key in WORD_OPERATORS for key in keys)
        self.verbs = sum(key in _INFIX_VERBS for key in keys)
        self.in_prose = not _PROSE.isdisjoint(keys)
        self.dividing = not {"/", "÷", "divide", "divided", "over", "into"}.isdisjoint(keys)
        self.adding = "add" in keys
        self.operands = _beside_operators(tokens)

    def mark(self, before: Token, token: Token, after: Token, following: Token) -> None:
        match token.key:
            case "\n" if before.key in _UNFINISHED or after.key in _CONTINUING:
                token.key = _DROPPED
            case "\n" if after.key in ("\n", ""):
                token.key = _DROPPED
            case "=" if before is EDGE and token.text == "=":
                token.key = _DROPPED
            case "!" if before.key in ("#", ")") and not token.spaced:
                token.key = "factorial"
                closing = after.key in ("", "\n") or after.key in _PROSE - FORMATS
                if closing and self.marks == 1 and (self.operators or self.algebra):
                    self.doubts.append("a final “!” may be a factorial or an exclamation mark")
                    token.key = "!" if self.in_prose else "factorial"
            case "!" if before.key == "factorial":
                token.key = "!!"
            case "%" if token.text == "%" and after.key in ("#", "("):
                token.key = "mod" if token.spaced == after.spaced else "%"
            case "." if not after.spaced and after.key in ("(", "#", "code"):
                token.key = "code"
            case ":" if before.key in ("#", ")") and after.key in ("#", "(", "code"):
                token.key = "time"
                if token.spaced and after.spaced:
                    self.doubts.append("“:” was read as division")
                    token.key = "÷"
            case "-":
                _settle_dash(before, token, after, self.doubts)
            case "what" if after.key == "word" and (
                following.text in ("solves", "satisfies") or before.key == "for"
            ):
                token.key = "which"
            case "?" | "blank" | "what" if _is_operand(before, token, after):
                token.key = "number"
            case "..." if before.key in _PROSE or before.key in ("=", "is"):
                token.key = ","

    def letter(self, before: Token, token: Token, after: Token, following: Token) -> None:
        match token.key:
            case "word" if token.text in ("x", "X"):
                _settle_times(before, token, after, following, self.algebra, self.doubts)
            case "word" if token.text in ("a", "A") and after.key == "noun":
                token.key = "filler"
            case "word" if (
                token.text in _SHORT_WORDS
                and token.text not in self.operands
                and after.text[:1].isalpha()
            ):
                token.key = "word" if after.key in ("and", "is") else "filler"
            case "word" if token.text in ("A", "Q") and after.key == ":":
                token.key = "filler" if before.key in ENDS or before is EDGE else "word"

    def word(self, before: Token, token: Token, after: Token, following: Token) -> None:
        match token.key:
            case "#" if after.text.lower() in (
                "equations",
                "unknowns",
                "variables",
                "linear",
                "simultaneous",
            ):
                token.key = "filler"
            case "#" if (
                after.text.lower() in ("numbers", "real numbers") and following.key == "word"
            ):
                token.key = "filler"
            case "to the" if after.key not in ("ordinal", "filler") and (
                self.adding or after.key not in _EXPONENTS
            ):
                token.key = "to"
            case "filler" if self.algebra and token.text.startswith(_TOTALS):
                token.key = "restriction"
            case "filler" if (
                token.text == "together" and before.key == "word" and after.key in ("?", "")
            ):
                token.key = "restriction"
            case "#" if token.text == "two" and after.text == "numbers" and not self.algebra:
                token.key = "filler"
            case "over" if after.text in _DOMAINS:
                token.key = "restriction"
            case "restriction" if (
                token.text.lower() == "positive" and after.key == "#" and not self.algebra
            ):
                token.key = _DROPPED
            case "filler" if (
                token.text in _HEIGHTS
                and before.key in ("#", "%")
                and after.key in _AMOUNTS
                and following.key not in SYMBOL_OPERATORS
            ):
                token.key = _HEIGHTS[token.text]
            case "how many" if after.key in ENDS | {"", "is", "auxiliary"}:
                token.key = "what"
            case "left" if not self.dividing and not self.algebra:
                token.key = "filler"
            case "left" if token.text.endswith(("when", "after", "if")):
                token.key = "remainder"
            case "number" if (
                token.text.startswith("wh")
                and after.key == "word"
                and len(after.text) == 1
                and following.key != "#"
            ):
                token.key = "which"
            case "number" if (
                not self.algebra
                and token.text.startswith("the")
                and not (before.key in WORD_OPERATORS or after.key in WORD_OPERATORS)
            ):
                token.key = "it"
            case "take" if before.key == "word" and after.key in ("?", "filler"):
                token.key = "filler"  # "What value does y take?"
            case "sum" if token.text == "total" and before.key == "ask" and after.key in (".", ""):
                token.key = "it"
            case "round" if after.key == "(" and not after.spaced:
                token.key = "round call"
            case "number" if after.key in ("#", "word") and token.text.startswith("the"):
                token.key = _DROPPED
            case "minus" if token.text == "take away" and before.key not in _OPERAND_ENDS:
                token.key = "subtract"
            case key if (
                key in _INFIX_VERBS and before.key in ("#", ")") and token.text != "take off"
            ):
                if any(ahead.key in ("it", "to", "from") for ahead in (after, following)):
                    self.doubts.append(f"“{token.text}” was read as the start of a new step")
                else:
                    token.key = _INFIX_VERBS[key]
                    after.key = _DROPPED if after.key == "by" else after.key
                    if self.operators or self.verbs > 1:
                        self.doubts.append(
                            f"“{token.text}” was read as an operator, not as a new step"
                        )
            case "ordinal" if after.text.lower() in ("root", "root of"):
                token.key, after.key = "root", _DROPPED
            case "roots" if not self.algebra and token.text.lower() in (
                "root",
                "root of",
                "the root of",
            ):
                token.key = "square root"


def _beside_operators(tokens: list[Token]) -> set[str]:
    """Where "a" or "I" is never an operand, it is English."""
    signs = SYMBOL_OPERATORS | WORD_OPERATORS | {"=", "is", "(", ")", "subscript"}
    return {
        token.text
        for before, token, after in zip([EDGE, *tokens], tokens, [*tokens[1:], EDGE], strict=False)
        if after.key in signs
        or before.key in signs - {"is"}
        or (before.key == "#" and not token.spaced)
    }


def _with_lists_opened(tokens: list[Token]) -> list[Token]:
    """ "7 and 8 added together" becomes "the sum of 7 and 8"."""
    opened: list[Token] = []
    run = 0  # of numbers and the marks between them
    for token in tokens:
        totals = token.text.lower() in ("make", "makes", "total", "together")
        key = "sum" if totals else _LIST_ENDINGS.get(token.key)
        if key and run > 2 and any(each.key == "and" for each in opened[-run:]):
            while opened[-run].key in (",", "and") and run > 1:
                run -= 1
            if run == len(opened) or opened[-run - 1].key not in PREFIXES:
                opened.insert(-run, replace(opened[-run], key=key))
                token.key = "filler"
        opened.append(token)
        run = run + 1 if token.key in ("#", "and", ",", "-") else 0
    return opened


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
        elif (
            "#" not in (before.key, after.key) or after.key in ("^", "squared", "cubed") or algebra
        ):
            kept.append(token)
    return kept


def _open_asides(tokens: list[Token]) -> None:
    """The brackets of "(show your work)", "find (x, y)" and "{x = 1, y = 2}" group no sum."""
    opened: list[Token] = []
    call = None  # the bracket of "solve("
    keys = ["", *(token.key for token in tokens), "", ""]
    for at, token in enumerate(tokens, 1):
        if token.key == "(":
            opened.append(token)
            call = token if keys[at - 1] == "ask" else call
            names = keys[at + 1 : at + 3] == ["word", ","] and keys[at - 1] in _PROSE | {"for"}
            if names or keys[at + 1] in _PROSE or keys[at + 1] in ("to", "for"):
                token.key = ","
        elif token.key == "=" and opened and (opened[-1].text == "{" or opened[-1] is call):
            opened[-1].key = ","
        elif token.key == ")" and opened and opened.pop().key == ",":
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
