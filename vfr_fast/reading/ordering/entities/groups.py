"""Groups of entities: how a text declares them, and how it speaks of all their members."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from vfr_fast.reading.english.kinds import common, is_adverb, is_past, is_plural, is_verb, root
from vfr_fast.reading.ordering.words.vocabulary import (
    ARTICLES,
    FUNCTION_WORDS,
    LEXICON,
    NEGATIONS,
    ORDER_WORDS,
)

Extent: TypeAlias = tuple[int, int]

_NUMBERS = LEXICON.words("NUMBER") | set("23456789")
_QUANTIFIERS = frozenset({"all", "every", "each", "any", "both", "either", "no", "none", "neither"})
_WHOEVER = frozenset({"anything", "everything", "anyone", "everyone", "nothing", "anybody"})
_GENERAL = LEXICON.words("THING") - {"other", "others"} | {
    "stuff",
    "member",
    "members",
    "step",
    "steps",
}
_CLAUSE_ENDS = frozenset({"", ",", ";", "and", "while", "but", "whereas", ")", "]"})
_PLACES = LEXICON.words("SLOT", "FLOOR", "END") - {"step", "steps"} | {
    "ends",
    "lead",
    "row",
    "lane",
}
# "Before the first test" is before all of them.
_BOUNDS = (["before", "the", "first"], ["after", "the", "last"], ["until", "the", "last"])
_SINGLING_OUT = ORDER_WORDS - LEXICON.words("RELATION", "TRANSITIVE", "TRAILS")
_SINGLING_OUT |= {"other", "one", "some", "which", "most"}
_LONGEST_LABEL = 3


class Declaration(NamedTuple):
    """The words of the label, and the extent of each member, within one sentence."""

    label: tuple[str, ...]
    members: list[Extent]


class Group(NamedTuple):
    """`words` are the roots of its label. An implied group is only a word that names share."""

    words: frozenset[str]
    members: tuple[str, ...]
    is_implied: bool = False


class GroupHit(NamedTuple):
    """`joint` joins the members as the sentence means them: "and", "or" or "nor"."""

    first: int
    stop: int
    members: tuple[str, ...]
    joint: str


def runs(words: list[str], names: Sequence[Extent]) -> Iterator[list[Extent]]:
    """The names, in order, cut into runs such as "a, the b and c"."""
    run: list[Extent] = []
    is_closed = False
    for name in names:
        between = (
            [word for word in words[run[-1][1] : name[0]] if word not in ARTICLES] if run else []
        )
        is_new = len(run) == 1 and between == [","] and _is_collective(words, run[0], name)
        if run and (
            is_closed
            or is_new
            or between not in ([","], ["and"], [",", "and"], ["/"], ["&"], ["+"])
        ):
            yield run
            run, between = [], []
        run.append(name)
        is_closed = "and" in between
    if run:
        yield run


def _is_collective(words: list[str], name: Extent, following: Extent) -> bool:
    """The girls are not one of the run in "the girls, Ann and Bea"."""
    is_plural_noun = _word(words, name[0] - 1) == "the" and is_plural(words[name[1] - 1])
    return (
        is_plural_noun and words[following[0] - 1] == "," and not is_plural(words[following[1] - 1])
    )


def declarations(words: list[str], names: Sequence[Extent]) -> Iterator[Declaration]:
    """As in "Kim and Lee are guests", "the tests are a and b", "tests (a, b)" and "Dry: a, b"."""
    for run in runs(words, names):
        first, stop = run[0][0], run[-1][1]
        first -= first > 0 and words[first - 1] in ARTICLES
        label = _label_before(words, first, stop, len(run)) or _label_after(words, first, stop)
        if label:
            yield Declaration(label, run)


def _word(words: list[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _label_before(words: list[str], first: int, stop: int, size: int) -> tuple[str, ...]:
    link = _word(words, first - 1)
    if link not in ("(", "[", ":", "are", "were", "is", ",", "-", "—", "being"):
        return ()
    if _word(words, stop) not in _CLAUSE_ENDS | {"-", "—"}:
        return ()
    start = first - 1
    start -= link == ":" and len(_word(words, start - 1)) == 1  # "Team A".
    while first - 1 - start < _LONGEST_LABEL and _is_label(_word(words, start - 1)):
        start -= 1
    is_counted = LEXICON.values("NUMBER").get(_word(words, start - 1)) == size
    is_apposed = (
        _word(words, start - 1) == "the" and is_plural(_word(words, first - 2)) and size > 1
    )
    if link in (",", "-", "—") and not (
        is_counted or (is_apposed and _word(words, stop) in ("", ","))
    ):
        return ()
    if link == "is" and _word(words, start - 1) not in ("the", "only", "one"):
        return ()
    return tuple(words[start : first - 1])


def _label_after(words: list[str], first: int, stop: int) -> tuple[str, ...]:
    if _word(words, stop) not in ("are", "were", "is", "was"):
        return ()
    if _word(words, first - 1) not in _CLAUSE_ENDS | {":", "today", "here", "them"}:
        return ()
    if words[stop] in ("is", "was") and _word(words, stop + 1) not in ("a", "an"):
        return ()
    start = stop + 1
    while _word(words, start) in ARTICLES | _NUMBERS | {"both", "all", "our", "on", "in", "from"}:
        start += 1
    end = start
    while end - start < _LONGEST_LABEL and _is_label(_word(words, end)):
        end += 1
    is_place = any(word.isdecimal() or word in _PLACES for word in words[start:end])
    return tuple(words[start:end]) if _word(words, end) in _CLAUSE_ENDS and not is_place else ()


def _is_label(word: str) -> bool:
    if word in ("ups", "ones"):  # "Grown-ups", "the wet ones".
        return True
    is_ordinary = word in FUNCTION_WORDS or word in ORDER_WORDS or word in _NUMBERS
    return word.isalnum() and not (is_ordinary or is_adverb(word) or is_verb(word))


def declared_groups(declared: Sequence[tuple[tuple[str, ...], Sequence[str]]]) -> list[Group]:
    """One group for each label, whether it was declared at once or a member at a time."""
    members: dict[frozenset[str], dict[str, None]] = {}
    for label, names in declared:
        if words := frozenset(root(word) for word in label if word not in _GENERAL):
            members.setdefault(words, {}).update(dict.fromkeys(names))
    return [Group(words, tuple(names)) for words, names in members.items()]


def implied_groups(names: Mapping[str, list[str]]) -> list[Group]:
    """The names that start or end with the same word, unless all of them do."""
    sharing: dict[str, list[str]] = {}
    for entity, words in names.items():
        for word in {root(words[0]), root(words[-1])} if len(words) > 1 else ():
            sharing.setdefault(word, []).append(entity)
    return [
        Group(frozenset({word}), tuple(members), True)
        for word, members in sharing.items()
        if 1 < len(members) < len(names) and word.isalpha() and word not in common("titles")
    ]


def group_hits(words: list[str], groups: Sequence[Group], taken: set[int]) -> Iterator[GroupHit]:
    """Phrases such as "all the tests", "any deploy step" and "anything wet"."""
    roots = ["" if at in taken else root(word) for at, word in enumerate(words)]
    at = 0
    while at < len(words):
        stop = at
        fitting = list(groups)
        while stop < len(words) and (narrower := [g for g in fitting if roots[stop] in g.words]):
            fitting, stop = narrower, stop + 1
        fitting = [group for group in fitting if not group.is_implied] or fitting
        is_word = stop > at and words[at] not in FUNCTION_WORDS
        if is_word and len(fitting) == 1 and (hit := _hit(words, at, stop, fitting[0], taken)):
            yield hit
            stop = hit.stop
        at = max(stop, at + 1)


def _hit(words: list[str], first: int, stop: int, group: Group, taken: set[int]) -> GroupHit | None:
    is_many = is_plural(words[stop - 1])
    following = _word(words, stop)
    if following in _GENERAL or (not is_many and _is_head(following, _word(words, first - 1))):
        is_many, stop = is_plural(following) or following == "stuff", stop + 1
    if _word(words, first - 1) in ("on", "in", "from") and _word(words, first - 2) in _WHOEVER:
        first -= 1
    if words[max(first - 2, 0) : first] in (["member", "of"], ["members", "of"]):
        first -= 2
    if words[max(first - 3, 0) : first] in _BOUNDS:
        return GroupHit(first - 2, stop, group.members, "and")
    size = LEXICON.values("NUMBER").get(_word(words, first - 1))
    if size and size != len(group.members):
        return None
    first -= bool(size)
    first -= _word(words, first - 1) in ("the", "our", "my")
    first -= _word(words, first - 1) == "of" and _word(words, first - 2) in _QUANTIFIERS | {"one"}
    first -= _word(words, first - 1) == "single"
    quantifier = _word(words, first - 1)
    if quantifier in _QUANTIFIERS or quantifier in _WHOEVER or quantifier in ("a", "an"):
        first -= 1
    elif quantifier in _SINGLING_OUT:
        return None
    elif not is_many and words[stop - 1] != "staff" and (group.is_implied or words[first] == "the"):
        return None  # "The test" is one of them.
    if _word(words, stop) == "(" and ")" in words[stop:]:
        stop = words.index(")", stop) + 1
    elif _word(words, stop) == "," and (named := _apposition(words, stop + 1, taken)):
        stop = named + (_word(words, named) == ",")
    stop += _word(words, stop) in ("all", "both", "each")
    return GroupHit(first, stop, group.members, _joint(words, first))


def _is_head(word: str, quantifier: str) -> bool:
    """The noun in "all dry goods", but not the verb in "every guest presents"."""
    if not _is_label(word) or is_past(word) or word in ("right", "straight"):
        return False
    return not is_plural(word) or quantifier in ("all", "the", "both")


def _apposition(words: list[str], first: int, taken: set[int]) -> int:
    """Where names that end "... and b" stop, as in "the boys, Tom and Sam"; or else 0."""
    stop = first
    while stop in taken or _word(words, stop) in ("the", "and", ","):
        if "and" in words[first:stop] and stop - 1 in taken and stop not in taken:
            break
        stop += 1
    return stop if "and" in words[first + 1 : stop] and _word(words, stop) in ("", ",") else 0


def singles_out(words: list[str], groups: Sequence[Group], taken: set[int]) -> str:
    """The noun in "which test" or "the first guest", whose order is not that of everyone."""
    labels = {word for group in groups for word in group.words}
    for at, (before, word) in enumerate(pairwise(words), 1):
        is_ranked = before in LEXICON.values("ORDINAL") or before in LEXICON.values("SUPERLATIVE")
        if (is_ranked or before in ("which", "what")) and at not in taken and root(word) in labels:
            return word
    return ""


def _joint(words: list[str], first: int) -> str:
    """After a negation, "any" is "or": "not before any test". But "not until any" is not."""
    if words[first] in ("no", "none", "neither", "nothing"):
        return "nor"
    is_any = words[first] in ("any", "either", "anything", "anyone", "anybody", "a", "an")
    is_denied = not NEGATIONS.isdisjoint(words[:first]) and "until" not in words[:first]
    return "or" if is_any and is_denied else "and"
