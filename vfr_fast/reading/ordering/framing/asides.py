"""Sets aside the lead-ins, tails and remarks that share a sentence with a clue or a name."""

from collections.abc import Sequence

from vfr_fast.reading.ordering.framing.counting import counts_in
from vfr_fast.reading.ordering.framing.parts import Part, is_remark
from vfr_fast.reading.ordering.framing.restricting import might_matter
from vfr_fast.reading.ordering.framing.scene import Scene
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.vocabulary import LEXICON

_INTERJECTIONS = patterns.word_set("interjection") | patterns.word_set("filler") | {",", "-"}
_PLACING = patterns.word_set("placing")
_NOT_BEFORE_A_CLUE = LEXICON.words("ANSWER") | {"or", "whether", "why", "who", "which", "if"}
_HEADINGS = LEXICON.words("CLAIM", "SETTING") | {"note", "given"}
_REQUESTS = LEXICON.words("REQUEST") - {"in"}


class Asides:
    """Each method raises NotUnderstoodError for words that may matter."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.occasion: list[str] = []  # Of the clue that was last led in by one.

    def take_remark(self, masked: list[str]) -> bool:
        """Whether a whole sentence, with its names masked, orders nothing."""
        is_plain = is_remark(masked) or patterns.fits("greeting", masked)
        is_plain = is_plain or patterns.fits("unreal", masked)
        if not (is_plain or self._scene.completes_cast(masked)):
            rest = patterns.without("aside", masked)
            if not patterns.prefix_length("aside", masked) or patterns.SOMEONE in rest:
                return False
            self._check_placing(masked)
            self._scene.take_words(rest[: -1 if rest[-1:] == ["before"] else None], False)
        self._scene.census.check_unread(masked)
        self._scene.doubt("a remark on an entity was taken to order nothing")
        return True

    def take(self, parts: Sequence[Part]) -> None:
        """Takes those of the parts that have no meaning."""
        self.occasion = []
        read = [at for at, part in enumerate(parts) if part.meanings]
        for at, part in enumerate(parts):
            is_number = part.words[-1].isdecimal() and [p.mark for p in parts[at + 1 : at + 2]] == [
                ")"
            ]
            if (
                part.meanings
                or _INTERJECTIONS.issuperset(part.words)
                or (is_number and len(part.words) == 1)
            ):
                continue
            if read and patterns.fits("concession", part.masked):
                self._scene.doubt(f'"{" ".join(part.words)}" was taken to add nothing to the order')
                continue
            if patterns.SOMEONE in part.masked and self.take_remark(part.masked):
                continue
            if not read:
                self._check_placing(part.words)
                self._scene.take_words(part.masked, False, beside_clue=True)
            elif at < read[0]:
                self._take_lead_in(part.words, parts[read[0]].asks())
            else:
                self._take_tail(part, parts[read[-1]].asks())
        if len(read) > 1 or (read and not parts[-1].meanings and not parts[read[-1]].asks()):
            self._scene.doubt("the parts of a sentence were read one by one")

    def _take_lead_in(self, words: list[str], of_question: bool) -> None:
        """As in "In the final, ..." and "The card says: ..."."""
        scene, opening = self._scene, self._scene.opening
        if source := patterns.find("source", words):
            scene.doubt(f'"{source}" was taken to bring in a fact')
            words = patterns.without("source", words)
        while words and words[0] in _INTERJECTIONS:
            words = words[1:]
        if not words:
            return
        if of_question and patterns.fits("before_a_question", words):
            return
        framing = scene.take_words(words, opening and not of_question, beside_clue=True)
        if framing.counts and (opening or not framing.unfamiliar):
            return
        is_plain = not (framing.unfamiliar or framing.suspect)
        if not of_question:
            if not is_plain or len(words) < 4:
                self._note_occasion(words)
            for word in filter(_NOT_BEFORE_A_CLUE.__contains__, words):
                raise might_matter(word)
        if phrase := patterns.find("narrowing", words):
            if not (opening and words[0] in ("of", "among")):
                raise might_matter(phrase)
            scene.doubt(f'"{" ".join(words)}" was taken to mean every entity')
        is_heading = not _HEADINGS.isdisjoint(words) and words[0] not in _REQUESTS
        if is_plain and is_heading:
            return
        if not opening:
            self._check_placing(words)
        scene.doubt(f'"{" ".join(words)}" was taken only to lead in')

    def _take_tail(self, part: Part, of_question: bool) -> None:
        self._scene.doubt(f'"{" ".join(part.words)}" was taken to add nothing to the order')
        words = patterns.without("margin", patterns.without("source", part.masked))
        while words and words[0] in _INTERJECTIONS and not patterns.prefix_length("reason", words):
            words = words[1:]
        if not words or patterns.fits("courtesy", words):
            return
        if part.mark == "()" and not of_question and patterns.prefix_length("by_the_by", words):
            return
        if length := patterns.prefix_length("reason", words):
            self._scene.take_words(patterns.without("need", words[length:]), False)
            return
        if phrase := patterns.find("narrowing", words):
            raise might_matter(phrase)
        self._check_placing(words)
        framing = self._scene.take_words(words, False, beside_clue=True)
        is_apposition = part.mark in ("(", "()") and not of_question
        if not (framing.counts or is_apposition or patterns.prefix_length("tail", words)):
            raise might_matter(framing.unfamiliar or words[0])
        # "No one else" closes the cast, but "with no one else in the way" closes a gap.
        closes_cast = words[0] not in ("with", "in", "on", "at") and len(words) <= 4
        phrase = patterns.find("tightening", words)
        if phrase and not (any(counts_in(words)) or (closes_cast and phrase in ("else", "others"))):
            raise might_matter(phrase)

    def _check_placing(self, words: list[str]) -> None:
        for word in filter(_PLACING.__contains__, patterns.without("idiom", words)):
            raise might_matter(word)

    def _note_occasion(self, words: list[str]) -> None:
        occasion = patterns.find("occasion", words)
        self.occasion = occasion.split()
        if occasion.startswith(("last", "next", "yesterday")) and not self._scene.opening:
            raise might_matter(occasion)
