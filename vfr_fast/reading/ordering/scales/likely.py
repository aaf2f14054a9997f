"""Guesses what a text orders by, for when the rules could read too little of it to tell."""

from collections import Counter

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.draft import Draft
from vfr_fast.reading.ordering.entities.mentions import Cast
from vfr_fast.reading.ordering.guessing.keywords import KEYWORDS, keys_of
from vfr_fast.reading.ordering.lines import ASKING
from vfr_fast.reading.ordering.words.poles import STACKED
from vfr_fast.reading.ordering.words.vocabulary import ARRANGEMENTS, DIRECTIONS, FIRST, direction_of

_SAME_AS_SEQUENCE = ("queue", "contest")
# "First", "highest" and "most" fit many scales, so they leave the choice to the other words.
_BORROWED = (FIRST.scale, "vertical", "amount")
# A word in the question counts for so many in other sentences.
_QUESTION_WEIGHT = 3


def likely_scale(draft: Draft) -> tuple[str, str]:
    """The scale of a finished draft, and the word for its position 1."""
    words = {word for passage in draft.passages for word in passage.tokens.words}
    scale = _scale_of(draft)
    return scale, direction_of(scale, words).first


def _scale_of(draft: Draft) -> str:
    roles = {line.role for line in draft.lines if ("scale", draft.scale) in line.topics}
    is_asked = not roles.isdisjoint(ASKING)
    if is_asked and ("clue" in roles or draft.scale not in _BORROWED):
        return draft.scale
    if draft.scale == "amount":
        # Its words fit any scale, so the question's own word says more.
        own = {name for line in draft.lines if line.role in ASKING for name in line.named("scale")}
        if len(own) == 1 and own != {"vertical"}:
            return own.pop()
    votes: Counter[str] = Counter()
    asked: set[str] = set()
    for passage, line in zip(draft.passages, draft.lines, strict=True):
        named = _scales_in(passage, draft.cast)
        votes.update(named)
        if line.role == "question" or passage.label or "?" in passage.closing:
            asked |= named
    asked = asked or _scales_in(draft.passages[-1], draft.cast)
    if "clue" in roles:
        # Of two scales, the unread question may want the one with fewer clues.
        rivals = [name for name in asked - ARRANGEMENTS if votes[name] > 1]
        return min(rivals) if rivals and draft.scale not in asked else draft.scale
    asked |= {draft.scale} if is_asked else set()
    for name in asked:
        votes[name] += (_QUESTION_WEIGHT - 1) * (name != "vertical" or len(asked) == 1)
    if draft.scale == "vertical" and any(
        STACKED.intersection(p.tokens.words) for p in draft.passages
    ):
        return draft.scale
    if draft.scale != FIRST.scale:
        del votes["quality"]  # "Best" is borrowed as readily as "most".
        measures = [name for name in votes if name in DIRECTIONS and name not in _BORROWED]
        return max(sorted(measures), key=votes.__getitem__, default=draft.scale)
    # Words of time turn up in idioms of every scale.
    votes[FIRST.scale] = _QUESTION_WEIGHT * (FIRST.scale in asked) + votes[FIRST.scale] // 2 - 1
    if is_asked:
        votes = Counter({name: n for name, n in votes.items() if name in (*ARRANGEMENTS, "age")})
    best = max(sorted(votes), key=lambda name: (votes[name], name == FIRST.scale))
    return best if votes[best] > 0 else FIRST.scale


def _scales_in(passage: Passage, cast: Cast) -> set[str]:
    names = {
        at for first, stop, *_ in cast.likely_hits(passage.tokens) for at in range(first, stop)
    }
    words = [word for at, word in enumerate(passage.tokens.words) if at not in names]
    keys = keys_of(words, frozenset())
    found = {key.value.scale for key in keys if key.kind in ("end", "relation")}
    found |= {FIRST.scale for key in keys if key.kind in ("ordinal", "idiom")}
    for word_class in ("MEASURE", "TOPIC"):
        found |= {KEYWORDS.values(word_class).get(word) for word in words} - {None}
    return {FIRST.scale if name in _SAME_AS_SEQUENCE else name for name in found}
