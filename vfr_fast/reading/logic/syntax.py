"""What the grammar makes of a sentence. A `number` is "one", "many", or empty for either."""

from typing import Any, NamedTuple, TypeAlias

Words: TypeAlias = tuple[str, ...]
Tree: TypeAlias = Any


class Noun(NamedTuple):
    """A noun phrase. `such` is its relative clause.

    `determiner` is "all", "any", "a", "some", "no", "only", "the", "that", "pronoun" or empty.
    """

    determiner: str
    words: Words
    number: str = ""
    such: Tree = None


class Predicate(NamedTuple):
    """`sort` is "is" (red), "kind" (a dog), "verb" or "after" (the dogs *in the yard*).

    `link` leads to the object: "afraid *of*".
    """

    sort: str
    words: Words
    link: Words = ()
    object: Tree = None
    such: Tree = None


class Tensed(NamedTuple):
    """`mood` is "present", "past", "did", "can", "must" or "may"."""

    mood: str
    number: str
    part: Tree


class Not(NamedTuple):
    part: Tree


class Joined(NamedTuple):
    """`word` is "and" or "or"."""

    word: str
    parts: tuple[Tree, ...]


class Clause(NamedTuple):
    subject: Tree
    predicate: Tree


class Conditional(NamedTuple):
    """`word` is "if", "only if", "iff" or "unless". `leads` if the condition is written first."""

    word: str
    condition: Tree
    result: Tree
    leads: bool


class NotUnderstoodError(Exception):
    """Says why a sentence stays unread."""
