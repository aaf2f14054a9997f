"""A last resort for chatty prose about attributes: keeps the attributes and drops the rest.

"Anyone feeling cold is bound to act nice" becomes "cold things are nice". Every guess is a doubt.
"""

from collections import Counter
from itertools import pairwise

from vfr_fast.program.terms import Var
from vfr_fast.reading.english.kinds import common, is_adverb, may_be_verb
from vfr_fast.reading.logic.forms import looks_plural, plain_verbs
from vfr_fast.reading.logic.lines import Line
from vfr_fast.reading.logic.meanings import Argument, Concept, Implication, Individual, Literal
from vfr_fast.reading.logic.words import listed

# Fewer than this many attributes, each used twice, is no evidence of a vocabulary.
_FEWEST_ATTRIBUTES = 3
_X = Var(var="X")


def guess(lines: list[Line]) -> None:
    """Reads all the unread statements of a text, or none."""
    asked = [it for line in lines if line.query for case in line.query.proofs for it in case]
    unread = [line for line in lines if line.part == "unread"]
    if len(asked) != 1 or not _is_attribute(asked[0]) or len(unread) < 2:
        return
    if not all(line.words for line in unread):
        return
    if any(line.label or line.asks for line in unread):
        return
    prose = [line for line in lines if line.part in ("statement", "unread")]
    attributes = _attributes(prose) | {asked[0].concept.words[0]}
    if len(attributes) < _FEWEST_ATTRIBUTES or any(_reverses(line, attributes) for line in unread):
        return
    names = _names(lines)
    if any(len(names.intersection(map(str.lower, line.words))) > 1 for line in unread):
        return
    guesses = []
    topic = None
    for line in prose:
        topic = next((word.lower() for word in line.words if word.lower() in names), topic)
        literals = [it for body, head in line.implications for it in (*body, head)]
        is_plain = all(_is_attribute(it) and _fits(it, attributes) for it in literals)
        if line.part == "unread" or not is_plain:
            guesses.append((line, _implications(line, attributes, names, topic)))
    if 3 * sum(not found for _, found in guesses) > len(guesses):
        return
    for line, found in guesses:
        line.part, line.implications = "statement", found
        line.doubts = [f'only the attributes were read in "{" ".join(line.words)}"']


def _is_attribute(literal: Literal) -> bool:
    return literal.concept.sort != "verb" and len(literal.args) == 1


def _fits(literal: Literal, attributes: set[str]) -> bool:
    words = set(literal.concept.words) - listed("persons", "things")
    return words <= attributes and (len(words) < 2 or literal.concept.selects)


def _attributes(lines: list[Line]) -> set[str]:
    """The words that stand where only an adjective does, and come up more than once."""
    leading, persons = listed("before_adjectives"), listed("persons")
    sentences = [[word.lower() for word in line.words] for line in lines]
    counts = Counter(word for words in sentences for word in set(words))
    placed, listed_together = set(), set()
    for words in sentences:
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            ends = after in ("", ",", "and", "but", "yet", "then", "will", "are", "is", "they")
            if (before in leading and ends) or after in persons:
                placed.add(word)
            elif before in leading or before in (",", "and") or after in (",", "and"):
                listed_together.add(word)
    candidates = placed | (listed("common_adjectives") & set(counts))
    candidates |= {word for word in listed_together if counts[word] > 2}
    return {word for word in candidates if _may_be_adjective(word)}


def _may_be_adjective(word: str) -> bool:
    if word in common("adjectives") or word in listed("common_adjectives"):
        return word not in ("single", "little", "certain", "real")
    is_other = word in listed("closed", "prepositions", "persons", "things", "before_adjectives")
    is_inflected = looks_plural(word) or bool(plain_verbs(word)) or is_adverb(word)
    return word.isalpha() and not (is_other or is_inflected or may_be_verb(word))


def _reverses(line: Line, attributes: set[str]) -> bool:
    """Whether it has a word that would be unsafe to drop."""
    words = [word.lower() for word in line.words]
    if words[:1] and words[0] in ("some", "few", "many", "most", "only", "no"):
        return True
    if not listed("never_dropped").isdisjoint(words):
        return True
    if "if" in words and not attributes.isdisjoint(words[: words.index("if")]):
        return True
    marked = [b for a, b in pairwise(words) if a in ("or", "no", "only", "less", "more")]
    marked += (
        w for at, it in enumerate(words) if it in ("not", "never") for w in words[at : at + 5]
    )
    return not attributes.isdisjoint(marked)


def _names(lines: list[Line]) -> set[str]:
    names = {word.lower() for line in lines for word in line.words[1:] if word[0].isupper()}
    openings = (line.words for line in lines if line.words[1:2] in (("is",), ("was",), ("has",)))
    names |= {words[0].lower() for words in openings}
    heads = [head for line in lines for _, head in line.implications if head.args]
    named = [it.args[0] for it in heads if isinstance(it.args[0], Individual)]
    names |= {it.words[0] for it in named if len(it.words) == 1 and not it.determiner}
    return names - listed("closed", "persons", "things")


def _implications(
    line: Line, attributes: set[str], names: set[str], topic: str | None
) -> list[Implication]:
    words = [word.lower().removesuffix("'s") for word in line.words]
    words = [part for word in words for part in word.split("-")]
    found = [at for at, word in enumerate(words) if word in attributes]
    named = next((word for word in words if word in names), None)
    is_general = not listed("persons", "generalising").isdisjoint(words)
    if named is None and not is_general and {"he", "she", "his", "her", "him"} & set(words):
        named = topic
    if named is not None:
        subject = Individual("", (named,))
        return [Implication((), _literal(words[at], subject)) for at in found]
    if len(found) < 2:
        return []
    # The conclusion is the last attribute, with any that "and" joins to it.
    first = len(found) - 1
    while first > 1 and set(words[found[first - 1] + 1 : found[first]]) <= {",", "and"}:
        first -= 1
    if first == 1 and set(words[found[0] + 1 : found[1]]) <= {",", "and"}:
        first = len(found) - 1
    body = tuple(_literal(words[at], _X) for at in found[:first])
    return [Implication(body, _literal(words[at], _X)) for at in found[first:]]


def _literal(word: str, subject: Argument) -> Literal:
    return Literal(Concept("is", (word,), number="one"), (subject,))
