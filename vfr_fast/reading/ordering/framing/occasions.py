"""Keeps apart clues that are led in by different occasions: "On Monday, ...", "On Tuesday, ..."."""

from collections.abc import Mapping

from vfr_fast.reading.ordering.draft import Draft
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.vocabulary import FUNCTION_WORDS, LEXICON


def keep_one_occasion(draft: Draft, lead_ins: Mapping[int, list[str]]) -> None:
    """`lead_ins` are by sentence. An occasion lasts until the next is named."""
    keys = {index: frozenset(words) - FUNCTION_WORDS for index, words in lead_ins.items()}
    if not keys:
        return
    for index in _bygone(draft, lead_ins):
        draft.lines[index].set_aside("it is about an earlier occasion than the rest")
        draft.doubts.append("clues about another occasion were set aside")
        del keys[index]
    keys = dict(sorted({**_named_in_tails(draft, lead_ins), **keys}.items()))
    if len(set(keys.values())) < 2:
        return
    shared = frozenset.intersection(*keys.values())
    asking = [p for p, x in zip(draft.passages, draft.lines, strict=True) if x.role == "question"]
    spoken = {word for passage in asking for word in passage.tokens.words} - shared
    asked = {key for key in keys.values() if not spoken.isdisjoint(key)}
    current = None
    for index, line in enumerate(draft.lines):
        current = keys.get(index, current)
        if line.role != "clue" or current is None or asked == {current}:
            continue
        if len(asked) == 1:
            line.set_aside("it is about another occasion than the question")
            draft.doubts.append("clues about another occasion were set aside")
        elif current != next(iter(keys.values())):
            draft.refuse(line, "it may be about another occasion")


def _bygone(draft: Draft, lead_ins: Mapping[int, list[str]]) -> list[int]:
    """The clues of "last year", where the next sentence turns to "this year"."""
    said = [passage.tokens.words for passage in draft.passages]
    asking = [words for words, x in zip(said, draft.lines, strict=True) if x.role == "question"]
    if any(patterns.find("the_past", words) for words in asking):
        return []
    return [
        index
        for index, words in lead_ins.items()
        if patterns.find("the_past", words)
        and draft.lines[index].role == "clue"
        and any(patterns.find("the_present", each) for each in said[index + 1 : index + 2])
    ]


def _named_in_tails(draft: Draft, lead_ins: Mapping[int, list[str]]) -> dict[int, frozenset[str]]:
    """Beside "In French, ...", a clue that ends "in maths" names an occasion too."""
    prepositions = {words[0] for words in lead_ins.values() if len(words) == 2}
    found = {}
    for index, (passage, line) in enumerate(zip(draft.passages, draft.lines, strict=True)):
        tail = passage.tokens.words[-2:]
        is_placed = line.role == "clue" and tail[0] in prepositions
        if is_placed and tail[-1] not in LEXICON.entries and not draft.cast.hits(tail):
            found[index] = frozenset(tail[1:])
    return found
