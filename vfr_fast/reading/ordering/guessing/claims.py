"""Statements that are asked about, supposed, or offered as an option."""

from vfr_fast.reading.ordering.guessing.keywords import KEYWORDS, NAME, without
from vfr_fast.reading.ordering.guessing.places import find_place, find_relation
from vfr_fast.reading.ordering.guessing.wording import MARKS, ONE, OTHER, Parse, Wording
from vfr_fast.reading.ordering.meanings import negated
from vfr_fast.reading.ordering.words.vocabulary import LEXICON, NEGATIONS, UNSAFE_WORDS

INVERTED = LEXICON.words("BE", "DENIABLE_AUXILIARY") | {"would", "might"}

_AROUND = KEYWORDS.words("ABOUT_A_CLAIM", "VERDICT") | MARKS
_OPEN_QUESTION = frozenset({"who", "which", "what", "where", "when", "how", "why"})
_REPORTING = frozenset({"says", "claims", "thinks", "reckons", "believes", "insists", "bets"})
_DENIALS = LEXICON.words("DENIAL") | {"not"}
_TAGS = (["or", "not"], ["yes", "or", "no"], ["true", "or", "false"], ["then"], [",", "right"])


def guess_statement(wording: Wording, written: list[str]) -> Parse | None:
    """By the grammar, or else as one name at a place, or one relation between two."""
    if parse := wording.parse("statement", written):
        return parse
    words, names = wording.blank(written)
    denials = [word for word in words if word in NEGATIONS]
    if len(denials) > 1 or not _DENIALS.issuperset(denials) or not UNSAFE_WORDS.isdisjoint(words):
        return None
    if not {"or", "and", "but"}.isdisjoint(words):
        return None
    words = [word for word in words if word not in denials]
    said = None
    if len(names) == 1:
        said = find_place(wording.keys(words), wording.size)
    elif len(names) == 2:
        inner = words[words.index(NAME) + 1 :]
        said = find_relation(inner, wording.keys(inner), OTHER)
    return Parse([("is", ONE, negated(said) if denials else said)], names) if said else None


def guess_claim(wording: Wording, written: list[str]) -> Parse | None:
    """A statement, perhaps with words about its truth round it: "True or false: ..."."""
    said_at = next((at for at, word in enumerate(written) if word in _REPORTING), 0)
    start = next((first for first, _, _ in wording.hits(written) if first >= said_at), None)
    if start is None or ("false" in written and "true" not in written):
        return None
    lead = next((at for at in range(start, 0, -1) if _is_about_truth(written[:at])), 0)
    reported = [at for at in range(start) if written[at] in _REPORTING]
    body = written[max(lead, reported[-1] + 1 if reported else 0) :]
    body = body[1:] if body[0] in ("that", ":") else body
    cuts = [at for at in range(len(body), 1, -1) if _is_about_truth(body[at:])]
    stretches = [_untagged(body[:cut]) for cut in cuts]
    parses = (wording.parse("statement", each) for each in stretches)
    guesses = (guess_statement(wording, each) for each in stretches)
    return next(filter(None, parses), None) or next(filter(None, guesses), None)


def guess_yes_or_no(wording: Wording, written: list[str]) -> Parse | None:
    """The statement that a question asks about. The words must hold a name."""
    for _, stop in reversed(KEYWORDS.find("WHETHER", written)):
        if claim := guess_claim(wording, written[stop:]):
            return claim
    if written[-3:-2] == [","] and written[-2] in _DENIALS:  # "..., isn't it?"
        return guess_statement(wording, written[:-3])
    for at, word in enumerate(written[: next(wording.hits(written))[0]]):
        if word in _OPEN_QUESTION:
            return None
        opens = at == 0 or written[at - 1] in MARKS or written[at - 1] in ("so", "and")
        if opens and word in INVERTED and (claim := _uninverted(wording, _untagged(written[at:]))):
            return claim
    if wording.is_marked and wording.words[0] == "so" and _OPEN_QUESTION.isdisjoint(written):
        return guess_claim(wording, written)
    is_judged = KEYWORDS.find("VERDICT", written) and _OPEN_QUESTION.isdisjoint(written)
    return guess_claim(wording, written) if is_judged and _judges(wording, written) else None


def _judges(wording: Wording, written: list[str]) -> bool:
    """ "Right" and "no" are too common to show that a statement is put up for judgement."""
    return wording.is_marked or not {"true", "yes"}.isdisjoint(written)


def asks_for_verdict(wording: Wording, has_truths: bool) -> bool:
    """As "Is the following true?" does, but not "The statements are true."."""
    words = wording.words
    if has_truths and not {"statement", "claim", "conclusion"}.isdisjoint(words):
        return NEGATIONS.isdisjoint(without("VERDICT", words))
    if not words or not _is_about_truth(words):
        return False
    verdicts = len(KEYWORDS.find("VERDICT", words))
    if verdicts > 1 or wording.is_marked:
        return "false" not in words if verdicts == 1 else verdicts > 1 or "follow" in words
    return False


def _is_about_truth(words: list[str]) -> bool:
    return _AROUND.issuperset(without("VERDICT", words))


def _uninverted(wording: Wording, written: list[str]) -> Parse | None:
    verb, *rest = written
    stops = [stop for _, stop, _ in wording.hits(rest)]
    if not stops or "or" in rest or not NEGATIONS.isdisjoint(rest):
        return None
    if not _OPEN_QUESTION.isdisjoint(rest[: stops[0]]):
        return None
    verb = verb if verb in LEXICON.values("BE") else "does"
    turned = (wording.parse("statement", [*rest[:at], verb, *rest[at:]]) for at in stops[:2])
    return next(filter(None, turned), None) or guess_statement(wording, rest)


def _untagged(words: list[str]) -> list[str]:
    for tag in _TAGS:
        if words[-len(tag) :] == tag:
            words = words[: -len(tag)]
    while words and words[-1] in MARKS:
        words = words[:-1]
    return words
