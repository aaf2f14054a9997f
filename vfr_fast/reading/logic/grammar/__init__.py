"""The grammar of facts, rules and questions. Any word that is not closed may be a noun, a verb, an
adjective or a name; position and agreement say which."""

from functools import cache, lru_cache

from vfr_fast.reading.english.grammar import Grammar, TooComplexError
from vfr_fast.reading.english.lexicon import Lexicon
from vfr_fast.reading.logic.grammar.nouns import add_nouns
from vfr_fast.reading.logic.grammar.predicates import add_complements, add_verbs
from vfr_fast.reading.logic.grammar.sentences import add_questions, add_statements
from vfr_fast.reading.logic.syntax import Tree, Words
from vfr_fast.reading.logic.words import listed

_MOST_TREES = 300


@lru_cache(maxsize=4096)
def parses(part: str, words: Words) -> list[Tree]:
    """Every tree of the words as a "statement" or a "question"."""
    try:
        trees = _grammar().parse(part, list(words), {}) if words else []
    except TooComplexError:
        return []
    return trees if len(trees) <= _MOST_TREES else []


@cache
def _grammar() -> Grammar:
    closed = listed("closed", "prepositions")
    grammar = Grammar(Lexicon(), is_filler=lambda key: key not in closed and _may_be_open(key))
    add_nouns(grammar)
    add_complements(grammar)
    add_verbs(grammar)
    add_statements(grammar)
    add_questions(grammar)
    return grammar


def _may_be_open(key: str) -> bool:
    return key[0].isalpha() or key in ("?word", "?er", "?est", "?mark")
