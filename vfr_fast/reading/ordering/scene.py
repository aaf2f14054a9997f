"""Sets aside the words around the clues, and keeps what they establish.

A word of no known kind is let through only in the opening, where a text sets its scene: up to its
list of entities or its first clue. Each method raises NotUnderstoodError for words that may matter.
"""

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import Tokens
from vfr_fast.reading.ordering.casting import Entities
from vfr_fast.reading.ordering.framing import Framing, check_framing, might_matter, take_direction
from vfr_fast.reading.ordering.interpreting import Context, miscount
from vfr_fast.reading.ordering.meanings import RuledOutError
from vfr_fast.reading.ordering.syntax import GRAMMAR
from vfr_fast.reading.ordering.vocabulary import FIRST, FUNCTION_WORDS, LEXICON, Pole

_REFERRING = LEXICON.words("CLAIM", "REFERRING")
_CLAIMS = LEXICON.words("CLAIM")
_VAGUE_COUNTS = LEXICON.words("VAGUE_COUNT")
_COMPANY = LEXICON.words("COMPANY")
_ORDER = LEXICON.words("ORDER", "OUTCOME")
_NUMBERS = LEXICON.values("NUMBER")
_BEFORE_A_PREDICATE = LEXICON.words("BE", "VERB", "AUXILIARY") | {"and"}
_NOT_BEFORE_A_CLUE = LEXICON.words("CONJUNCTION", "ANSWER") - {"and", "that", "what"}
_INDEFINITE = frozenset({"a", "an", "some", "no", "unknown", "random", "any"})
_PLACING = frozenset({"in", "on", "at", "for", "among", "during", "of"})
_DETERMINERS = frozenset({"a", "an", "the", "this", "our"})


class Scene:
    def __init__(self, entities: Entities, context: Context) -> None:
        self._entities, self._context = entities, context
        self._doubts: list[str] = list(entities.doubts)
        # Doubts about who the entities are, which a stated count settles.
        self._doubts_of_cast = list(entities.doubts_of_cast)
        self._counted = False
        self._signing = False
        self.opening = True

    def doubts(self) -> list[str]:
        return self._doubts if self._counted else self._doubts + self._doubts_of_cast

    def take_list(self, passage: Passage) -> None:
        """The sentence that lists the entities."""
        before, after = self._entities.around_list
        words = [*before, ",", *after]
        opening, self.opening = self.opening, False
        if self._entities.flaw:
            raise RuledOutError(self._entities.flaw)
        if ".." in passage.closing or "…" in words or _calls_it_part(after):
            raise RuledOutError("the list may be incomplete")
        if "numbered" not in words and (take_direction(words)[0] or _calls_it_order(before, after)):
            raise RuledOutError("the list may itself be in order")
        self._take(words, opening)
        self._check_company(passage.tokens)

    def take_sentence(self, passage: Passage) -> None:
        """A sentence that names no entity."""
        words = passage.tokens.words
        signing, self._signing = self._signing, False
        if not any(map(str.isalnum, words)) and set("".join(words)) <= set("=-—_#~"):
            return  # A line drawn across the page.
        if words == ["best"] and passage.closing == ",":
            words = ["best", "wishes"]
        framing = self._take(words, self.opening)
        self._signing = passage.closing[:1] == "," and not framing.unfamiliar
        if not framing.unfamiliar or (signing and len(words) <= 2):
            return
        if not self.opening:
            raise might_matter(framing.unfamiliar)
        if not framing.counts and not _REFERRING.isdisjoint(words):
            self._doubts.append(f'a sentence with "{framing.unfamiliar}" was set aside')
        self._check_company(passage.tokens)
        if passage.closing:  # In a title, any word may have a capital.
            self._doubt_strangers(passage.tokens)

    def take_lead_in(self, words: list[str], opening: bool, of_clue: bool) -> None:
        """The words before a clue or question, as in "In the final, ..." or "Clues: ..."."""
        framing = self._take(words, opening and not _NUMBERS.keys().isdisjoint(words))
        if of_clue and not framing.counts:
            for word in filter(_NOT_BEFORE_A_CLUE.__contains__, words):
                raise might_matter(word)
        if not framing.unfamiliar or (opening and framing.counts):
            return
        if not opening:
            raise might_matter(framing.unfamiliar)
        placing = words[0] in _PLACING and not _DETERMINERS.isdisjoint(words[1:2])
        if "'s" in words or not (placing or words[0] == "per"):
            self._doubts.append(f'a phrase with "{framing.unfamiliar}" was set aside')

    def _take(self, words: list[str], opening: bool) -> Framing:
        """Takes what framing may state: a count, a direction, and a noun for all the entities."""
        numbering = None
        if "to" in words and (opening or not self._context.has_clues):
            numbering, words = take_direction(words)
        framing = check_framing(words)
        size = len(self._context.entities)
        for count in framing.counts:
            if count != size:
                raise RuledOutError(miscount(count, size))
            self._counted = True
        if not self._entities.is_complete and _CLAIMS.isdisjoint(words):
            for word in filter(_VAGUE_COUNTS.__contains__, words):
                self._doubts_of_cast.append(f'"{word}" was taken to bring in no other entity')
        if numbering:
            self._number_from(numbering)
        if framing.counts or (opening and ":" in words):
            self._context.nouns.update(_nouns_for_all(words))
        return framing

    def _number_from(self, end: Pole) -> None:
        if end.scale in (FIRST.scale, "queue", "contest"):
            if not end.first:
                raise RuledOutError("it reverses the usual order")
        elif self._context.numbering not in (None, end):
            raise RuledOutError("another direction was given before")
        else:
            self._context.numbering = end

    def _check_company(self, tokens: Tokens) -> None:
        """In "they ran against Zoe" or "with a friend", there may be one entity more."""
        words = tokens.words
        if _COMPANY.isdisjoint(words):
            return
        for at, word in enumerate(words[:-1]):
            if word in _COMPANY and words[at + 1] not in ("no", "one", "each"):
                if self._is_stranger(tokens, at + 1):
                    raise RuledOutError(f'"{tokens.written[at + 1]}" may be another entity')
                self._doubts_of_cast.append(f'"{word}" was taken to bring in no other entity')

    def _doubt_strangers(self, tokens: Tokens) -> None:
        """A proper name in the framing may be an entity that no clue mentions."""
        if self._counted or not self._context.entities[0][0].isupper():
            return
        words = tokens.words
        for at in range(len(words)):
            is_subject = not _BEFORE_A_PREDICATE.isdisjoint(words[at + 1 : at + 2])
            unlisted = at and not self._entities.is_complete
            if (is_subject or unlisted) and self._is_stranger(tokens, at):
                self._doubts_of_cast.append(f'"{tokens.written[at]}" was taken not to be an entity')

    def _is_stranger(self, tokens: Tokens, at: int) -> bool:
        word = tokens.words[at]
        if not tokens.written[at][0].isupper() or word in GRAMMAR.known:
            return False
        return not self._entities.cast.begins_name(word)


def _calls_it_part(after: list[str]) -> bool:
    """As in "... were among the runners" and "... are three of them"."""
    return "among" in after[:3] or (after[2:3] == ["of"] and after[1] in _NUMBERS)


def _calls_it_order(before: list[str], after: list[str]) -> bool:
    """As in "Results: ..." and "... finished in order", but not "in a fixed order: ..."."""
    if _ORDER.isdisjoint(before) and _ORDER.isdisjoint(after):
        return False
    heading = [word for word in before if word.isalnum() and word not in LEXICON.values("BE")]
    asks = heading and heading[0] in LEXICON.values("REQUEST") and heading[0] != "in"
    if heading and heading[-1] in _ORDER and (len(heading) == 1 or not asks):
        return _INDEFINITE.isdisjoint(heading[-4:-1])
    return any(
        word in _ORDER and words[at - 1] == "in"
        for words in ([] if asks else before, after)
        for at, word in enumerate(words)
    )


def _nouns_for_all(words: list[str]) -> list[str]:
    """The words after the count ("five old birds") or before the list ("the runners are: ...").

    There are none if they are joined to others, as in "five boys and girls".
    """
    nouns = []
    counted = False
    for word in words:
        if word in _NUMBERS or word.isdecimal():
            counted = True  # Any other count than the entities' was refused, but for "one each".
        elif counted and word in ("and", "or"):
            return []
        elif word in FUNCTION_WORDS or not word.isalpha():
            counted = False
        elif counted:
            nouns.append(word)
    if nouns or ":" not in words or "and" in words:
        return nouns
    return [word for word in words[: words.index(":")] if word not in FUNCTION_WORDS][-1:]
