"""Where a noun phrase in lower case starts and stops."""

from vfr_fast.reading.english.kinds import (
    common,
    is_participle,
    is_past,
    is_plural,
    is_verb,
    may_be_verb,
)
from vfr_fast.reading.ordering.finding.pieces import NUMBERS
from vfr_fast.reading.ordering.finding.sentence import (
    COMPARING,
    DETERMINERS,
    OPENS_CLAUSE,
    Sentence,
)
from vfr_fast.reading.ordering.words.vocabulary import FUNCTION_WORDS, LEXICON, UNSAFE_WORDS

_LONGEST = 4
_STARTS_OBJECT = DETERMINERS | {"me", "us", "you", "him", "them", "it"}
_UNSAFE = UNSAFE_WORDS - {"forecast", "version", "estimate", "change", "strike", "theory", "legend"}
_SUBJECTS = frozenset({"i", "we", "you", "they", "he", "she", "it", "who", "which"})
_AFTER_A_PLURAL = frozenset({"are", "were", "have", "do", "can", "must", "will", "and", "-"})
_MODIFIERS = frozenset({"little", "big", "old", "new", "hot", "cold", "sweet", "long", "short"})
_MAY_OPEN_CLAUSE = frozenset(
    {"before", "after", "until", "till", "til", "as", "than", "time", "since", "what", "whatever"}
)
# After "before the ...", these are verbs more often than plural nouns.
_EVENTS = frozenset(
    {"lands", "ends", "opens", "closes", "runs", "passes", "ships", "dries", "sets", "cools"}
    | {"boils", "plays", "stops", "clears", "signs", "kicks", "rises", "pushes", "fires", "wraps"}
    | {"turns", "shows", "returns", "launches", "moves", "airs", "blooms", "charges", "loads"}
)


def noun_stop(s: Sentence, start: int, stop: int) -> int:
    """Takes in the nouns from `stop` on, of a phrase that began at `start`."""
    limit = stop + _LONGEST - 1
    while stop < limit and _continues(s, start, stop):
        stop += 1
    return stop


def _continues(s: Sentence, start: int, at: int) -> bool:
    piece, last, following = s[at], s[at - 1], s[at + 1]
    word = piece.word
    if piece.quoted or piece.is_closed() or word in NUMBERS or word in _UNSAFE:
        return False
    if word[0].isdecimal():
        return s.is_label(at) and not is_plural(last.word)
    if piece.capital:
        return len(word) == 1 or last.is_adjective() or piece.shouted
    if word == "well":
        return following.is_finite() or following.is_mark()
    if piece.is_finite() or is_participle(word):  # "The long wait is ...".
        is_noun = last.is_adjective() and last.word not in ("last", "first")
        is_plural_noun = is_plural(word) and following.word in ("come", "go", "are", "follow")
        return following.is_finite() and (is_noun or (is_plural_noun and not piece.is_closed()))
    if piece.is_adjective() or word in ("back", "left", "front", "top", "bottom"):
        return (
            (last.is_adjective() or word in _MODIFIERS)
            and s.is_noun(at + 1)
            and not following.capital
        )
    if last.is_adjective():
        return True
    return not (word.endswith("er") and following.word == "than") and not _is_verb(s, start, at)


def _is_verb(s: Sentence, start: int, at: int) -> bool:
    """Whether a word that could be a further noun is more likely the verb."""
    word, last, following, before = s[at].word, s[at - 1], s[at + 1], s[start - 1].word
    has_object = following.word in _STARTS_OBJECT or following.capital
    is_subject = s.opens_clause(start)
    if is_subject and following.word in ("more", "less"):
        return True
    if is_plural(word):
        has_verb = following.is_finite() and following.word not in ("last", "left")
        if following.word in _AFTER_A_PLURAL or (has_verb and not is_plural(following.word)):
            return False
        if is_subject:
            return bool(following.word) and (may_be_verb(word) or not following.is_mark())
        return has_object or (before in _MAY_OPEN_CLAUSE and word in _EVENTS)
    if is_plural(last.word) and (not last.capital or following.word in ("up", "out", "off")):
        goes_on = is_subject and following.word in (
            "ahead",
            "behind",
            "in",
            "directly",
            "first",
            "up",
        )
        return (may_be_verb(word) or has_object or goes_on) and not following.is_finite()
    if word.endswith("ing"):
        return has_object or following.word in ("in", "up", "out", "off")
    return has_object and is_subject


def starts_bare(s: Sentence, at: int) -> bool:
    """Whether a noun phrase with no determiner starts there."""
    piece, before, word = s[at], s[at - 1].word, s[at].word
    if not piece.capital and (word in ("left", "right", "home") or before == "'s"):
        return False
    if word in ("will", "may") and s[at + 1].word in ("is", "was", "came", "finished"):
        return True
    if word == "well" and not s[at + 1].is_finite():
        return False
    if piece.is_closed() or word in UNSAFE_WORDS:
        return _is_name_in_ly(s, at)
    has_object = s[at + 1].word in _STARTS_OBJECT or s[at + 1].word.startswith("you'")
    if piece.capital and (has_object or (s[at + 1].capital and s[at + 1].word != "i")):
        return False  # "Caption the photo".
    if is_plain_subject(s, at):
        return True
    if (is_past(word) and not piece.capital) or is_verb(word) or is_participle(word):
        return False
    if may_be_verb(word) or word.endswith("ing") or is_past(word):
        return _verb_is_noun(s, at)
    if piece.is_adjective() or (word.endswith(("er", "est")) and s[at + 1].word == "than"):
        return (before in OPENS_CLAUSE or before in COMPARING) and s.is_noun(at + 1)
    if before in LEXICON.values("BE") or before in ("more", "less", "most"):
        is_item = before in ("are", "were") and s[noun_stop(s, at, at + 1)].word in (",", "and")
        return is_item or s.role_of(at, at + 1) == "subject"
    subject = at - 1 - (before in ("only", "just", "also", "always", "still"))
    follows_noun = s.is_noun(subject) and not may_be_verb(s[subject].word)
    return before not in _SUBJECTS and not (follows_noun and is_plural(word))


def _verb_is_noun(s: Sentence, at: int) -> bool:
    before, following = s[at - 1].word, s[at + 1]
    if following.word in _STARTS_OBJECT or following.word == "all":
        return False
    if is_plural(s[at].word) and before == "," and following.word in COMPARING:
        return False  # The verb after an aside.
    if s[at].word.endswith("ing") and following.word in (",", "and") and before in (",", "of", ":"):
        return True  # An item of a list.
    if s.role_of(at, at + 1) == "compared" or before in ("on", "with", "for"):
        return True
    opens = before in OPENS_CLAUSE and not following.capital
    return opens and s.ends_subject(noun_stop(s, at, at + 1), strictly=True)


def is_plain_subject(s: Sentence, at: int) -> bool:
    """Whatever stands before "is" or "goes" at the start of a clause is its subject."""
    piece, following = s[at], s[at + 1]
    opens = piece.capital or (s[at - 1].word in OPENS_CLAUSE and not is_past(piece.word))
    is_graded = piece.is_adjective() and piece.word not in common("adjectives")
    has_verb = following.is_finite() and following.word != "left"
    return opens and has_verb and not is_graded and piece.word not in ("last", "right", "left")


def _is_name_in_ly(s: Sentence, at: int) -> bool:
    """A name such as "Tilly" or "Molly" looks like an adverb."""
    word = s[at].word
    is_common = word in common("particles") or word in UNSAFE_WORDS or word in FUNCTION_WORDS
    if is_common or not s[at].capital or not word.endswith("ly"):
        return False
    return s[at + 1].word in ("'s", "and") or s.ends_subject(at + 1, strictly=True)
