"""Reads a sentence that is not an option: as a clue, the question, framing, or several at once."""

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.asking.inquiry import Inquiry
from vfr_fast.reading.ordering.asking.requests import read_request
from vfr_fast.reading.ordering.context import Context
from vfr_fast.reading.ordering.draft import Draft, Line
from vfr_fast.reading.ordering.entities.casting import Entities
from vfr_fast.reading.ordering.entities.mentions import Hit
from vfr_fast.reading.ordering.framing.asides import Asides
from vfr_fast.reading.ordering.framing.correcting import Corrector, turn_round, withdraw
from vfr_fast.reading.ordering.framing.occasions import keep_one_occasion
from vfr_fast.reading.ordering.framing.parts import (
    Parse,
    Part,
    Splitter,
    masked,
    round_a_list,
    trimmed,
)
from vfr_fast.reading.ordering.framing.restricting import refuse_outright
from vfr_fast.reading.ordering.framing.scene import Scene
from vfr_fast.reading.ordering.grammar.matching import Matcher
from vfr_fast.reading.ordering.interpreting import Interpreter
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, RuledOutError
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.vocabulary import LEXICON, UNSAFE_WORDS

_QUESTION_WORDS = frozenset({"who", "whos", "which", "what", "whats", "where", "how"})
_SINGLING_OUT = frozenset({"who", "whos", "whom", "whose", "which", "where", "order"})
_WANTING_MORE = frozenset({"how", "when", "what", "whats"})
_REQUESTS = [[word] for word in ("list", "rank", "sort", "order", "arrange", "put", "name")]
_INTRODUCING = patterns.word_set("member") | {"other", "remaining"}
_ORDINALS = LEXICON.words("ORDINAL")
_ASKING = patterns.word_set("asking")
_TAKING_BACK = UNSAFE_WORDS | patterns.word_set("taking_back")
_ORDERS_NOTHING = "it names an entity, and orders nothing"

# Taking a sentence apart costs many parses, so a text may have only so many that need it.
_MOST_TAKEN_APART = 200


class Prose:
    """Each method that reads raises NotUnderstoodError to leave its sentence unread."""

    def __init__(
        self,
        entities: Entities,
        matcher: Matcher,
        context: Context,
        draft: Draft,
        inquiry: Inquiry,
        scene: Scene,
    ) -> None:
        self._entities, self._matcher, self._context = entities, matcher, context
        self._draft, self._passages, self._inquiry = draft, draft.passages, inquiry
        self._scene, self._asides = scene, Asides(scene)
        self._corrections: set[int] = set()
        self._occasions: dict[int, list[str]] = {}
        self._may_ask: list[Line] = []
        self._taken_apart = 0

    def has_read(self, index: int) -> bool:
        """Whether the sentence was read together with the one before it."""
        return index in self._corrections

    def read_list(self, index: int, line: Line) -> None:
        line.role = "entities"
        if index == self._entities.listed_in[0]:
            self._take_list(self._passages[index], *self._entities.around_list, line)

    def _take_list(self, passage: Passage, before: list[str], after: list[str], line: Line) -> None:
        parts = self._parts_after_list(passage, after) if len(after) > 2 else []
        self._scene.take_list(passage, before, [] if parts else after)
        line.role = "entities"
        if parts:
            self._take_parts(parts, passage, line)

    def _parts_after_list(self, passage: Passage, after: list[str]) -> list[Part]:
        """The clues or the question that a list runs on into."""
        start = len(passage.tokens.words) - len(after)
        hits = self._entities.cast.likely_hits(passage.tokens)
        hits = [(h[0] - start, h[1] - start, h[2], h[3]) for h in hits if h[0] >= start]
        if not hits and "?" not in passage.closing and _QUESTION_WORDS.isdisjoint(after):
            return []
        meanings, names = self._parse(trimmed(after))
        whole = [Part(after, [], "", meanings, names)] if meanings else []
        parts = whole or Splitter(after, hits, self._parse).split()
        if hits and not parts:
            self._scene.opening = False
            raise NotUnderstoodError("what follows the list was not understood")
        return parts if hits or any(part.meanings for part in parts) else []

    def read_sentence(self, index: int, line: Line) -> None:
        passage = self._passages[index]
        words = passage.tokens.words
        if self._is_preamble(index):
            self._read_framing(index, False, line)
            return
        meanings, names = self._parse(words)
        is_loose = not meanings or meanings[0][0] == "doubt"
        may_ask = "?" in passage.closing or (passage is self._passages[-1] and "who" in words)
        # "Lee beat Max, who won?" asks; it does not say that Max won.
        if meanings and meanings[0][0] != "ask" and may_ask and self._read_parts(index, line, True):
            return
        if is_loose and not _TAKING_BACK.isdisjoint(words) and self._read_correction(index, line):
            return
        if is_loose and self._context.has_clues and patterns.find("contrast", words):
            raise RuledOutError("it may be about another occasion than the clues before it")
        may_introduce = not (_INTRODUCING.isdisjoint(words) and _ORDINALS.isdisjoint(words[1:2]))
        if (is_loose or may_introduce) and self._read_remark(index, line):
            return
        if meanings:
            if is_loose:
                self.check_unread(index)
            self._take(meanings, names, passage, line)
            return
        hits = self._names_in(index)
        may_have_parts = hits or self._names_in_part(index) or not _ASKING.isdisjoint(words)
        if may_have_parts and self._read_parts(index, line, "?" in passage.closing and bool(hits)):
            return
        if around := self._round_a_list(words, hits):
            self._scene.doubt("a sentence that names every entity was taken only to list them")
            self._take_list(passage, *around, line)
        else:
            self._read_framing(index, bool(hits), line)

    def _is_preamble(self, index: int) -> bool:
        """A heading, or a sentence before the list, needs no parse unless it names or asks."""
        passage, listed_in = self._passages[index], self._entities.listed_in
        words, cast = passage.tokens.words, self._entities.cast
        if not (listed_in and index < listed_in[0]) and (len(words), passage.closing) != (1, ":"):
            return False
        asks = "?" in passage.closing or not _ASKING.isdisjoint(words[:2])
        return not (asks or cast.groups or cast.hits(words))

    def _read_remark(self, index: int, line: Line) -> bool:
        words, hits = self._passages[index].tokens.words, self._names_in(index)
        if not (hits and self._asides.take_remark(masked(words, hits, 0, len(words)))):
            return False
        line.set_aside(_ORDERS_NOTHING)
        self._context.recent = [entity for _, _, entity, _ in hits]
        return True

    def _read_parts(self, index: int, line: Line, must_ask: bool) -> bool:
        self._taken_apart += 1
        if self._taken_apart > _MOST_TAKEN_APART:
            return False
        passage, hits = self._passages[index], self._names_in(index)
        parts = Splitter(passage.tokens.words, hits, self._parse).split(must_ask)
        if not parts or not (hits or any(part.meanings for part in parts)):
            return False
        self._take_parts(parts, passage, line)
        if self._asides.occasion:
            self._occasions[index] = self._asides.occasion
        return True

    def _round_a_list(
        self, words: list[str], hits: list[Hit]
    ) -> tuple[list[str], list[str]] | None:
        size = len(self._context.entities)
        names_all = size > 2 and len({hit[2] for hit in hits[:size]}) == size
        return round_a_list(words, hits[:size]) if names_all else None

    def _read_framing(self, index: int, is_named: bool, line: Line) -> None:
        passage = self._passages[index]
        words = passage.tokens.words
        asks = "?" in passage.closing or not _QUESTION_WORDS.isdisjoint(words[:1])
        asks_late = asks and not self._scene.opening
        try:
            if is_named or self._names_in_part(index):
                raise NotUnderstoodError(self._matcher.explain(words))
            if asks_late and not _SINGLING_OUT.isdisjoint(words):
                raise NotUnderstoodError
            is_plain = self._scene.take_sentence(passage)
        except NotUnderstoodError as error:
            if asks_late and not isinstance(error, RuledOutError):
                self._draft.has_unread_question = True
                raise NotUnderstoodError("the question was not understood") from None
            raise
        if asks and self._scene.is_asked and not _WANTING_MORE.isdisjoint(words):
            self._scene.doubt("one of two questions was set aside")
        if asks or words[:1] in _REQUESTS or not (is_plain or self._scene.opening):
            self._may_ask.append(line)
        line.set_aside("it names no entity and restricts nothing")

    def _read_correction(self, index: int, line: Line) -> bool:
        corrector = Corrector(self._matcher, self._entities.cast)
        correction = corrector.read(self._passages[index : index + 2])
        if index and not correction:
            correction = corrector.amends(*self._passages[index - 1 : index + 1])
        self._taken_apart += correction is not None
        if correction is None or self._taken_apart > _MOST_TAKEN_APART:
            return False
        for meanings, names in correction.clues:
            self.take_clue(meanings, names, self._passages[index], line)
        if not correction.clues:
            turn_round(self._draft.lines[:index], line)
        elif correction.retracts and index - 1 not in self._corrections:
            withdraw(self._draft.lines[:index], line.constraints)
        self._scene.doubt("a correction was taken to replace what it corrects")
        self._corrections.add(index)
        if correction.runs_on:
            self._corrections.add(index + 1)
            self._draft.lines[index + 1].set_aside("it was read with the sentence before it")
        return True

    def _parse(self, words: list[str]) -> Parse:
        meanings, names = self._matcher.parse("sentence", words)
        if not meanings and (request := read_request(words)):
            is_named = names and any(hit[3] for hit in self._entities.cast.hits(words))
            return ([] if is_named else [("ask", None, request)]), names
        return meanings, names

    def _take_parts(self, parts: list[Part], passage: Passage, line: Line) -> None:
        self._asides.take(parts)
        asks = any(part.asks() for part in parts)
        if line.role == "unread":
            line.set_aside(_ORDERS_NOTHING)
        for part in parts:
            meanings, names = [*part.meanings], [*part.names]
            if meanings and asks and meanings[0][0] != "ask":
                self._add_facts(meanings, names, line)  # The question mark is the question's.
            elif meanings:
                self._take(meanings, names, passage, line)

    def _take(
        self, meanings: list[Meaning], names: list[str], passage: Passage, line: Line
    ) -> None:
        if meanings[0][0] != "ask":
            self.take_clue(meanings, names, passage, line)
            return
        if passage.tokens.words[:3] in (["of", "the", "others"], ["among", "the", "others"]):
            raise RuledOutError("it is not clear who the others are")
        self._inquiry.take_question(meanings, names, passage, line)
        self._scene.is_asked = self._context.has_clues

    def take_clue(
        self, meanings: list[Meaning], names: list[str], passage: Passage, line: Line
    ) -> None:
        if "?" in passage.closing:
            raise NotUnderstoodError("it is not clear whether this is stated or asked")
        self._add_facts(meanings, names, line)

    def _add_facts(self, meanings: list[Meaning], names: list[str], line: Line) -> None:
        self._scene.opening, self._context.has_clues = False, True
        line.constraints += self._draft.interpret(
            self._context, meanings, names, line, Interpreter.facts
        )
        line.role, line.note = "clue", ""

    def _names_in(self, index: int) -> list[Hit]:
        tokens, listed_in = self._passages[index].tokens, self._entities.listed_in
        hits = self._entities.cast.likely_hits(tokens)
        if not listed_in or index > listed_in[0]:
            return hits
        # Until it is introduced as a name, an everyday word is just that.
        return [hit for hit in hits if hit[3] or hit[2].istitle()]

    def _names_in_part(self, index: int) -> bool:
        """Whether a sentence may name an entity by a word such as its surname, or by its group."""
        if self._scene.opening:
            return False
        words = self._passages[index].tokens.words
        is_of_group = self._entities.cast.groups and self._entities.cast.group_hits(words)
        return bool(is_of_group) or not self._entities.name_parts.isdisjoint(words)

    def check_unread(self, index: int) -> None:
        """Raises RuledOutError for what must hold whatever a model makes of the sentence."""
        tokens = self._passages[index].tokens
        words = masked(tokens.words, self._entities.cast.likely_hits(tokens), 0, len(tokens.words))
        if words and not self._passages[index].label:
            self._scene.census.check_unread(words, index in self._entities.listed_in[:1])
            refuse_outright(words)

    def finish(self) -> None:
        self._refuse_hidden_question()
        self._scene.doubt_gaps(each for line in self._draft.lines for each in line.constraints)
        keep_one_occasion(self._draft, self._occasions)

    def _refuse_hidden_question(self) -> None:
        """If nothing else asks, what was taken for small talk may be the question."""
        draft = self._draft
        if self._may_ask and not any(x.role in ("question", "unread") for x in draft.lines):
            is_marked = any("?" in p.closing for p in self._passages if not p.label)
            if is_marked or draft.question is None:
                draft.refuse(self._may_ask[-1], "it may be the question", ruled_out=False)
                draft.question, draft.has_unread_question = None, True
