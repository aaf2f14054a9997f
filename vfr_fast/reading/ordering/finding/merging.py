"""Merges candidates that are two ways of writing one name."""

from vfr_fast.reading.english.kinds import root
from vfr_fast.reading.ordering.entities.variants import is_slip
from vfr_fast.reading.ordering.finding.candidates import Candidate, Key
from vfr_fast.reading.ordering.words.vocabulary import ARTICLES

# Merging is quadratic, and nobody writes a problem with more than this and no list.
_MOST = 60
_RELATIVES = frozenset({"cousin", "uncle", "aunt", "auntie", "grandma", "grandpa"})
_EMPTY = ARTICLES | {"one", "ones"}


def merge_variants(found: dict[Key, Candidate], count: int) -> None:
    """The spray is the nasal spray, unless one sentence has both or the count needs both."""
    if len(found) > _MOST:
        return
    roots = {key: [root(word) for word in key if word not in _EMPTY] or [""] for key in found}
    for short in sorted(found.values(), key=lambda c: (len(c.key), c.weight, -c.met_at[0])):
        others = [other for other in found.values() if other is not short]
        if any(_is_told_from(short, other) for other in others):
            continue
        fuller = [o for o in others if _shortens(short, roots[short.key], o, roots[o.key])]
        strong = sum(each.weight >= 1 for each in found.values())
        if not fuller and 0 < count < strong and short.times == 1:
            apart = [other for other in others if short.sentences.isdisjoint(other.sentences)]
            fuller = [other for other in apart if is_slip(short.name, other.name)]
        if len(fuller) == 1 and not _stands_alone(short, fuller[0], count, strong):
            _absorb(fuller[0], found.pop(short.key))


def _is_told_from(short: Candidate, other: Candidate) -> bool:
    """As in "The Nova is cheaper than the Nova Max"."""
    is_part = short.key in (other.key[: len(short.key)], other.key[-len(short.key) :])
    are_names = short.is_proper() and other.is_proper() and short.is_compared and other.is_compared
    return (
        is_part and are_names and other.key[-1] != "." and bool(short.sentences & other.sentences)
    )


def _stands_alone(short: Candidate, full: Candidate, count: int, strong: int) -> bool:
    if short.key == ("i",) or full.key[:-1] == short.key and full.key[-1] == ".":
        return False
    if full.name.islower() and full.key[0] in _RELATIVES:
        return False
    is_needed = count >= strong and min(short.weight, full.weight) >= 1 and short.is_compared
    is_in_use = short.is_parsed and full.is_parsed and short.times > 1 and not short.is_proper()
    return short.is_listed or is_needed or (is_in_use and not 0 < count < strong)


def _absorb(full: Candidate, short: Candidate) -> None:
    full.weight += short.weight
    full.sentences |= short.sentences
    full.is_compared |= short.is_compared
    full.is_option |= short.is_option
    full.is_parsed |= short.is_parsed
    full.in_clues |= short.in_clues
    full.met_at = min(full.met_at, short.met_at)


def _shortens(short: Candidate, part: list[str], full: Candidate, whole: list[str]) -> bool:
    """`part` and `whole` are the roots of their words."""
    if full.key == (*short.key, ".") or (short.key, full.key) == (("i",), ("me",)):
        return True  # An initial shares its dot with the end of a sentence.
    are_compared = short.is_compared and full.is_compared and short.sentences & full.sentences
    is_sure = short.key[-1] == "one" or (full.name.islower() and full.key[0] in _RELATIVES)
    is_sure |= part == whole and short.name.endswith("ing") != full.name.endswith("ing")
    if (are_compared and not is_sure) or (short.in_options and full.in_options):
        return False
    if part == whole:
        return not short.is_proper() and not short.is_option
    parts = (whole[: len(part)], whole[-len(part) :], [whole[0], whole[-1]])
    if len(part) >= len(whole) or part not in parts:
        return False
    # "Kestrel II", "Pixo 5" and "build-docs" are named to tell them from the shorter name.
    last = full.name.split()[-1]
    if "-" in last or last.isupper() or not all(w.isalpha() and len(w) > 1 for w in full.key):
        return False
    if full.is_proper():
        return short.is_proper()
    is_given = full.is_option or full.is_listed or not ARTICLES.isdisjoint(full.key)
    return is_given or short.key[-1] == "one" or (full.met_at < short.met_at and full.weight > 0.5)
