"""Parses a sentence loosely.

Idioms are put into plain words (idioms/), asides are dropped, and fillers may stand among the words
that matter. Every name outside an aside must take part in some fact.

A line of an idiom file is `pattern => replacement` (see english/rewriting.py), or a comment after
`%`. The files apply in the order of their names. A replacement of `!` refuses the sentence.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from vfr_fast.reading.english.grammar import Grammar, Names, TooComplexError
from vfr_fast.reading.english.lexicon import DIGITS, DIGITS_TH, read_vocabulary
from vfr_fast.reading.english.rewriting import Rewriter
from vfr_fast.reading.ordering.loose.choosing import agreed
from vfr_fast.reading.ordering.loose.syntax import loose_grammar
from vfr_fast.reading.ordering.meanings import Meaning, core, during
from vfr_fast.reading.ordering.scales.margins import amounts_in
from vfr_fast.reading.ordering.words.genders import OF_PRONOUN
from vfr_fast.reading.ordering.words.vocabulary import LEXICON, NEGATIONS, ORDER_WORDS, UNSAFE_WORDS

_DOUBT = "a sentence was read by its idioms and key words, passing over its other words"
_REFUSED = "!"
_LONGEST = 60
_ASKING = frozenset({"who", "which", "what", "whos", "whats"})
_ABOUT_SOMEONE = _ASKING | {"he", "she", "him", "her"}
# "Do Kim first" is an order, so "do" is not among them.
_OPENING_A_QUESTION = _ASKING | {"is", "are", "was", "were", "does", "did", "where", "how", "why"}
_STATEMENTS = frozenset({"is", "and", "or", "xor", "not", "implies"})
_TIME_CLAUSES = frozenset({"until", "when", "while", "once", "without", "already", "needs"})
_LEXICON_CLASSES = (
    "NUMBER", "ORDINAL", "ADJECTIVE", "COMPARATIVE", "SUPERLATIVE", "RELATION", "BE", "END",
)  # fmt: skip
_CONTRACTED = {"ll": "will", "ve": "have", "re": "are", "m": "am"}
# Where "left" is a verb, the idioms have made it "departed".
_EVENTS = {**LEXICON.values("VERB"), "registered": "enrol", "left": "any"}
_MARKS = frozenset({",", ";", ":", "-", "—", "--", "(", ")"})


def parse_loosely(part: str, words: list[str], names: Names) -> list[Any]:
    """As `Grammar.parse`, for a "sentence", a "statement" or an "option"."""
    if len(words) > _LONGEST or not (names or (words and words[0] in _ABOUT_SOMEONE)):
        return []
    try:
        return loose_parser().parse(part, words, names)
    except TooComplexError:
        return []


class _LooseParser:
    def __init__(self) -> None:
        listed = read_vocabulary(Path(__file__).with_name("classes.toml"))
        classes = {name: frozenset(words.split()) for name, words in listed.items()}
        classes |= {name: LEXICON.words(name) for name in _LEXICON_CLASSES}
        classes["NOT"] = NEGATIONS
        self._alarming = (UNSAFE_WORDS | classes["REVERSING"]) - classes["HARMLESS"]
        self._ordering = (ORDER_WORDS | classes["ORDERING"]) - classes["HARMLESS"]
        self._meaningful = self._alarming | self._ordering | NEGATIONS | classes["NUMBER"]
        self._meaningful |= classes["JOINING"]
        self._reasons, self._units = classes["REASON"], classes["UNIT"]
        self.rewriter = Rewriter(classes, self._is_filler)
        for path in sorted(Path(__file__).with_name("idioms").glob("*.txt")):
            for line in path.read_text("utf-8").splitlines():
                if line and not line.startswith("%"):
                    pattern, replacement = line.split("=>")
                    self.rewriter.add(pattern, replacement)
        self._grammar: Grammar = loose_grammar(self._meaningful, self._is_filler)

    def parse(self, part: str, words: list[str], names: Names) -> list[Any]:
        marked, named = _mark_names(words, names)
        plain = self.rewriter.rewrite(marked)
        while plain and plain[-1] in _MARKS - {")"}:
            plain.pop()
        if _REFUSED in plain:
            return []
        asks = part == "sentence" and words[0] in _OPENING_A_QUESTION
        for attempt in self._shortenings(plain):
            spans = {at: [(at + 1, named[w])] for at, w in enumerate(attempt) if w in named}
            meanings = self._grammar.parse(part, attempt, spans)
            stated = [] if asks else [m for m in meanings if m[0] != "ask"]
            if meaning := agreed(stated or [m for m in meanings if m[0] == "ask"]):
                meaning = _with_gender(meaning, marked, named)
                if meaning[0] != "ask" and (amounts := tuple(amounts_in(marked, self._units))):
                    meaning = ("margins", amounts, meaning)
                meaning = _doubted(meaning, _event_of(plain))
                return [meaning] if meaning else []
        return []

    def _is_filler(self, word: str) -> bool:
        if word in self._meaningful or word in (DIGITS, DIGITS_TH, "?mark", "?end"):
            return False
        return word[0] in "?'" or word[0].isalpha()

    def _shortenings(self, words: list[str]) -> Iterator[list[str]]:
        """The words, and then the same without their asides."""
        yield words
        pieces: list[list[str]] = [[]]
        for word in words:
            if word in _MARKS or word in ("because", "since", "so"):
                pieces.append([])
            pieces[-1].append(word)
        kept = [word for piece in pieces[1:] if not self._is_aside(piece) for word in piece]
        if len(pieces[0] + kept) < len(words):
            yield pieces[0] + [word for word in kept if word != ")" or "(" in kept]

    def _is_aside(self, piece: list[str]) -> bool:
        """A reason may hold a name or a negation; another aside holds nothing that matters."""
        words = [word for word in piece if word not in _MARKS]
        if not words or not self._alarming.isdisjoint(words):
            return False
        if not self._ordering.isdisjoint(words):
            return False
        if words[0] in self._reasons:
            names = sum(word[0] == "@" for word in words)
            return names == 0 or (names == 1 and _TIME_CLAUSES.isdisjoint(words))
        if words[0] in ("and", "but", "who", "which", "though", "so") and len(words) > 2:
            words = words[1:]
        return piece[0] != ")" and all(map(self._is_filler, words))


@cache
def loose_parser() -> _LooseParser:
    return _LooseParser()


def _mark_names(words: list[str], names: Names) -> tuple[list[str], dict[str, Meaning]]:
    """Puts one word such as "@0" for the longest name at each place."""
    marked: list[str] = []
    named: dict[str, Meaning] = {}
    at = 0
    while at < len(words):
        word, stop = words[at], at + 1
        if at in names:
            stop, name = max(names[at])
            word = f"@{len(named)}"
            named[word] = name
            if marked[-1:] == ["the"]:
                marked.pop()
        marked += _expanded(word, words[stop : stop + 1])
        at = stop
    return marked, named


def _expanded(word: str, following: list[str]) -> list[str]:
    """Spells out a contraction such as "she'd"."""
    head, _, ending = word.partition("'")
    if ending == "d":
        return [head, "would" if following in (["be"], ["have"], ["rather"], ["like"]) else "had"]
    return [head, _CONTRACTED[ending]] if ending in _CONTRACTED else [word]


def _with_gender(meaning: Meaning, words: list[str], named: dict[str, Meaning]) -> Meaning:
    """In "Kim was ahead of her cousin Lee", it is Kim who is "she"."""
    genders = {OF_PRONOUN[word] for word in words if word in ("his", "her")}
    if words[0] not in named or len(genders) != 1 or core(meaning)[0] != "is":
        return meaning
    is_owner = any(w in ("his", "her") and after.isalpha() for w, after in pairwise(words))
    return ("gender", (named[words[0]], genders.pop()), meaning) if is_owner else meaning


def _event_of(plain: list[str]) -> str | None:
    """The event that the sentence orders, if it names one; None if it compares by several."""
    events = {_EVENTS[word] for word in plain if word in _EVENTS} - {"any"}
    if not events or not _TIME_CLAUSES.isdisjoint(plain):
        return "any"
    if len(events) > 1:
        return None if sum(word in ORDER_WORDS for word in plain) > 1 else "any"
    event: str = events.pop()
    # In "Kim goes on after Lee has finished", the order is not one of finishing.
    relation = next((at for at, word in enumerate(plain) if word in ORDER_WORDS), 0)
    return event if any(_EVENTS.get(word) == event for word in plain[:relation]) else "any"


def _doubted(meaning: Meaning, event: str | None) -> Meaning | None:
    if event is None:
        return None
    if core(meaning)[0] in _STATEMENTS:
        return ("doubt", _DOUBT, during(event, meaning))
    if meaning[0] == "place":
        return ("place", ("doubt", _DOUBT, meaning[1]))
    if meaning[0] == "ask" and meaning[2][0] in ("who", "holds", "where"):
        *asked, said = meaning[2]
        return (*meaning[:2], (*asked, ("doubt", _DOUBT, during(event, said))))
    return None
