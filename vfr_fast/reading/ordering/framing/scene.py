"""Sets aside the words around the clues, and keeps what they establish.

A word of no known kind is taken as scenery in the opening, where a text sets its scene: up to its
list of entities or its first clue. Later it brings a doubt. Each method raises NotUnderstoodError
for words that may matter.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from vfr_fast.program.terms import Constraint
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import Tokens
from vfr_fast.reading.ordering.context import Context
from vfr_fast.reading.ordering.entities.casting import Entities
from vfr_fast.reading.ordering.framing.counting import Census, counts_in
from vfr_fast.reading.ordering.framing.introducing import check_list
from vfr_fast.reading.ordering.framing.numbering import is_about_numbers, take_numbering
from vfr_fast.reading.ordering.framing.restricting import Framing, check_framing, might_matter
from vfr_fast.reading.ordering.grammar.syntax import GRAMMAR
from vfr_fast.reading.ordering.meanings import NotUnderstoodError, RuledOutError
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.vocabulary import (
    FIRST,
    FUNCTION_WORDS,
    LEXICON,
    NEGATIONS,
    Pole,
)

_REFERRING = LEXICON.words("CLAIM", "REFERRING")
_CLAIMS = LEXICON.words("CLAIM")
_VAGUE_COUNTS = LEXICON.words("VAGUE_COUNT")
_COMPANY = LEXICON.words("COMPANY")
_NUMBERS = LEXICON.values("NUMBER")
_BEFORE_A_PREDICATE = LEXICON.words("BE", "VERB", "AUXILIARY") | {"and", "also", "too"}
_PLACING, _CHATTY = patterns.word_set("placing"), patterns.word_set("chatty")
_SUGGESTIVE, _CROWDED = patterns.word_set("suggestive"), patterns.word_set("crowded")
_TEXT = LEXICON.words("TEXT")
_NEIGHBOURING = patterns.word_set("cue_of_neighbours")
_MEETING, _SIBLINGS = patterns.word_set("meeting"), patterns.word_set("siblings")
_LONGEST_TITLE = 8
_LANDMARKS = patterns.word_set("landmark")
_PRONOUNS = frozenset({"he", "she", "it", "his", "her", "hers", "hes", "shes"})


class Scene:
    def __init__(self, entities: Entities, context: Context, passages: Sequence[Passage]) -> None:
        self._entities, self._context, self._passages = entities, context, passages
        self.census = Census(len(context.entities), passages, context.nouns)
        self._doubts: list[str] = list(entities.doubts)
        # Doubts about who the entities are, which a stated count settles.
        self._doubts_of_cast = list(entities.doubts_of_cast)
        self._doubts_of_cast += () if entities.is_complete else _landmarks(entities)
        self.opening = True
        self.is_asked = False
        self.is_numbered_late = False

    def doubts(self) -> list[str]:
        return self._doubts if self.census.is_counted else self._doubts + self._doubts_of_cast

    def doubt(self, reason: str) -> None:
        self._doubts.append(reason)

    def doubt_gaps(self, constraints: Iterable[Constraint]) -> None:
        """With no list, whoever stands between two that are places apart may go unnamed."""
        if not self._entities.is_complete and any(each.op == "distance" for each in constraints):
            self._doubts_of_cast.append("the places between were taken to hold only those named")

    def completes_cast(self, masked: list[str]) -> bool:
        """As "the fifth entrant was Pru" does, where there are five."""
        if len(self._context.entities) not in map(LEXICON.values("ORDINAL").get, masked):
            return False
        in_row = self._is_row and not self._context.numbering
        return patterns.fits("completing", masked) or (
            in_row and patterns.fits("completing_a_row", masked)
        )

    @cached_property
    def _is_row(self) -> bool:
        """Whether places go by left and right alone, so that a bare ordinal has no direction."""
        words = {word for passage in self._passages for word in passage.tokens.words}
        return {"left", "right"} <= words and not is_about_numbers([*words])

    def take_list(self, passage: Passage, before: list[str], after: list[str]) -> None:
        """The sentence that lists the entities, with the framing on either side of the names."""
        words = [*before, ",", *after]
        opening, self.opening = self.opening, False
        if self._entities.flaw:
            raise RuledOutError(self._entities.flaw)
        if doubt := check_list(passage, before, after):
            self.doubt(doubt)
        self.take_words(words, opening, is_listed=not self.census.has_count(before))
        self._check_company(passage.tokens)
        self._check_host(before)
        tokens = passage.tokens
        for at in range(len(tokens.words) - len(after), len(tokens.words)):
            if self._is_stranger(tokens, at):
                self._doubts_of_cast.append(f'"{tokens.written[at]}" was taken not to be an entity')

    def take_sentence(self, passage: Passage) -> bool:
        """A sentence that names no entity. Says whether it is plainly harmless."""
        words = passage.tokens.words
        if not any(map(str.isalnum, words)) and set("".join(words)) <= set("=-—_#~"):
            return True  # A line drawn across the page.
        self._check_neighbours(words)
        framing = self.take_words(words, self.opening, is_listed=not self.opening)
        if not (framing.unfamiliar or framing.suspect):
            is_echo = len(words) < 4 and not (self.opening or self.is_asked or framing.counts)
            if (
                is_echo
                and ":" not in passage.closing
                and ("?" in passage.closing or _TEXT.isdisjoint(words))
            ):
                self.doubt("a short remark was taken not to be about the clue before it")
            return True
        if not self.opening:
            self._check_late(passage.tokens, framing)
        if not (self.opening and self._is_scenery(passage, framing)):
            self.doubt(f'a sentence with "{framing.suspect or framing.unfamiliar}" was set aside')
        self._check_company(passage.tokens)
        if passage.closing:  # In a title, any word may have a capital.
            self._doubt_strangers(passage.tokens)
        return False

    def take_words(
        self, words: list[str], opening: bool, beside_clue: bool = False, is_listed: bool = False
    ) -> Framing:
        """Takes what framing may state: a count, a direction, and a noun for all the entities."""
        numbering = None
        if opening or not (
            beside_clue or (self._context.has_clues and not is_about_numbers(words))
        ):
            numbering, words = take_numbering(words, len(self._context.entities))
        try:
            framing = check_framing(words, beside_clue)
        except NotUnderstoodError:
            if not any(count.value == len(self._context.entities) for count in counts_in(words)):
                raise
            framing = check_framing(patterns.without("setting", words), beside_clue)
            self.doubt("a word of order was taken to be about the setting")
        if framing.counts and (doubt := self.census.check_framing(framing.counts, is_listed)):
            self.doubt(doubt)
        suggestive = _SUGGESTIVE.intersection(words) if framing.unfamiliar else ()
        if suspect := framing.suspect or min(suggestive, default=""):
            self.doubt(f'"{suspect}" was taken not to bear on the order')
        if not self._entities.is_complete and _CLAIMS.isdisjoint(words):
            for word in filter(_VAGUE_COUNTS.__contains__, words):
                self._doubts_of_cast.append(f'"{word}" was taken to bring in no other entity')
        for word in filter(_CROWDED.__contains__, words):
            self._doubts_of_cast.append(f'"{word}" was taken to bring in no other entity')
        if numbering:
            self._number_from(numbering)
        if len(framing.counts) > 1:
            size = len(self._context.entities)
            self._context.nouns.update(c.noun for c in framing.counts if c.value == size)
        elif framing.counts or (opening and ":" in words):
            self._context.nouns.update(_nouns_for_all(words))
        return framing

    def take_glossed(self, words: list[str], is_list: bool) -> None:
        """What a sentence still establishes when a model finds that it restricts nothing."""
        size = len(self._context.entities)
        may_number = is_list or self.opening or is_about_numbers(words)
        if may_number and (numbering := take_numbering(words, size)[0]):
            self._number_from(numbering)
        self._context.nouns.update(c.noun for c in counts_in(words) if c.value == size)
        self.opening &= not is_list

    def _check_neighbours(self, words: list[str]) -> None:
        """In "the twins sit side by side", some of the entities are placed."""
        if _NEIGHBOURING.isdisjoint(words) or not (phrase := patterns.find("neighbouring", words)):
            return
        size = len(self._context.entities)
        of_all = words[0] in ("they", "we", "all") or any(c.value == size for c in counts_in(words))
        if not of_all or not NEGATIONS.isdisjoint(words[: words.index(phrase.split()[0])]):
            raise might_matter(phrase)

    def _is_scenery(self, passage: Passage, framing: Framing) -> bool:
        """Whether an opening sentence cannot be about the clues, nor bring in another entity."""
        words = passage.tokens.words
        if framing.counts or (self._context.numbering and is_about_numbers(words)):
            return True
        if not _REFERRING.isdisjoint(words):
            return False
        is_title = passage.closing[:1] in ("", ",", ":") and len(words) <= _LONGEST_TITLE
        return is_title or not _TEXT.isdisjoint(words) or bool(self.census.agreeing)

    def _check_late(self, tokens: Tokens, framing: Framing) -> None:
        """Among the clues, a sentence may be about an entity that it does not name."""
        words = tokens.words
        literal = patterns.without("idiom", words)
        for word in filter(_PLACING.__contains__, literal):
            raise might_matter(word)
        if self.is_asked or not literal:
            return
        is_idle = words[0] == "it" and words[2:3] in (["a"], ["all"], ["just"], ["only"], ["been"])
        if words[0] in _PRONOUNS and self._context.recent and not (is_idle or framing.counts):
            raise might_matter(words[0])
        if self.census.agreeing or is_idle:
            return
        for at, word in enumerate(words[:-1]):
            if words[at + 1] in _BEFORE_A_PREDICATE and self._is_stranger(tokens, at):
                raise might_matter(word)
        if not self._entities.is_complete and _CHATTY.isdisjoint(words):
            raise might_matter(framing.suspect or framing.unfamiliar)

    def _number_from(self, end: Pole) -> None:
        if end.scale in (FIRST.scale, "queue", "contest"):
            if not end.first:
                raise RuledOutError("it reverses the usual order")
        elif self._context.numbering not in (None, end):
            raise RuledOutError("another direction was given before")
        else:
            self.is_numbered_late |= self._context.has_clues and not self._context.numbering
            self._context.numbering = end

    def _check_company(self, tokens: Tokens) -> None:
        """In "they ran against Zoe" or "with a friend", there may be one entity more."""
        words = tokens.words
        if _COMPANY.isdisjoint(words):
            return
        for at, word in enumerate(words[:-1]):
            if word in _COMPANY and words[at + 1] not in ("no", "one", "each"):
                if (
                    self._is_stranger(tokens, at + 1)
                    and not self.census.agreeing
                    and word != "with"
                ):
                    raise RuledOutError(f'"{tokens.written[at + 1]}" may be another entity')
                self._doubts_of_cast.append(f'"{word}" was taken to bring in no other entity')

    def _check_host(self, before: list[str]) -> None:
        """Zoe is one more in "Zoe raced Kim and Lee", and in the family of "Zoe's two sisters"."""
        is_met = len(before) > 1 and before[-1] in _MEETING and not self.census.has_count(before)
        if is_met or (not _SIBLINGS.isdisjoint(before) and "family" in self._context.words):
            self.doubt("only those in the list were taken to be in the order")

    def _doubt_strangers(self, tokens: Tokens) -> None:
        """A proper name in the framing may be an entity that no clue mentions."""
        if self.census.is_counted or not self._context.entities[0][0].isupper():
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


def _landmarks(entities: Entities) -> list[str]:
    """As in "before lunch" and "taller than 6ft"."""
    return [
        f'"{name}" was taken to be an entity'
        for name, words in entities.cast.words.items()
        if len(words) == 1 and (words[0] in _LANDMARKS or words[0][0].isdecimal())
    ]


def _nouns_for_all(words: list[str]) -> list[str]:
    """The words after the count ("five old birds") or before the list ("the runners are: ...").

    There are none if they are joined to others, as in "five boys and girls".
    """
    nouns = []
    counted = False
    for word in words:
        if word in _NUMBERS or word.isdecimal():
            counted = True
        elif counted and word in ("and", "or"):
            return []
        elif word in FUNCTION_WORDS or not word.isalpha():
            counted = False
        elif counted:
            nouns.append(word)
    if nouns or ":" not in words or "and" in words:
        return nouns
    return [word for word in words[: words.index(":")] if word not in FUNCTION_WORDS][-1:]
