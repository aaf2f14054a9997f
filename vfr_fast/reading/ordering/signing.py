"""Finds where a letter signs off, so that its writer is not taken for an entity."""

from collections.abc import Sequence

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import Tokens
from vfr_fast.reading.ordering import patterns
from vfr_fast.reading.ordering.vocabulary import NEGATIONS, ORDER_WORDS, UNSAFE_WORDS

_NOT_IN_A_SIGNATURE = ORDER_WORDS | UNSAFE_WORDS | NEGATIONS | patterns.word_set("grave") | {"ps"}
_LONGEST_SIGNATURE = 4


def signature_start(passages: Sequence[Passage]) -> int:
    """The index of the sign-off of a letter, or else the number of sentences."""
    for index in range(len(passages) - 1, max(len(passages) - _LONGEST_SIGNATURE, 1) - 1, -1):
        passage = passages[index]
        words = passage.tokens.words
        if passage.label or passage.bullet or not 0 < len(words) <= 6 or "?" in passage.closing:
            break
        if length := patterns.prefix_length("signing_off", words):
            is_signed = words[length : length + 1] in ([], [","], ["-"], ["—"])
            if is_signed and _is_signature(passage.tokens, length + 1):
                return index
        if not _is_signature(passage.tokens, 0):
            break
    return len(passages)


def _is_signature(tokens: Tokens, start: int) -> bool:
    words = tokens.words[start:]
    is_name = len(words) == 1 or not any(word.islower() for word in tokens.written[start:])
    return is_name and _NOT_IN_A_SIGNATURE.isdisjoint(words)
