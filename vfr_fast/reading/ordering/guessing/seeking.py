"""Looks through the sentences that were not read as clues for what is asked."""

from collections.abc import Callable, Sequence

from vfr_fast.reading.ordering.asking.building import WHICH_MUST, Asked, is_general
from vfr_fast.reading.ordering.draft import Draft
from vfr_fast.reading.ordering.grammar.matching import Matcher
from vfr_fast.reading.ordering.guessing.claims import asks_for_verdict, guess_claim
from vfr_fast.reading.ordering.guessing.options import guess_option, take_mode
from vfr_fast.reading.ordering.guessing.questions import guess_direction, guess_question
from vfr_fast.reading.ordering.guessing.wording import Parse, Wording
from vfr_fast.reading.ordering.meanings import Meaning, core, mentions
from vfr_fast.reading.ordering.words.vocabulary import FIRST, LEXICON, Pole

# Offers a sentence, by its index, as the question: what it supposes and what it asks.
Offer = Callable[[int, Parse | None, Parse], bool]


class Seeker:
    def __init__(self, draft: Draft, matcher: Matcher) -> None:
        self._draft, self._matcher = draft, matcher
        self._scales = {name for line in draft.lines for name in line.named("scale")}
        self._prose = [at for at, passage in enumerate(draft.passages) if not passage.label]
        self._options = [self._wording(at) for at, p in enumerate(draft.passages) if p.label]

    def _wording(self, index: int) -> Wording:
        return Wording(self._draft.passages[index], self._draft.cast, self._matcher, self._scales)

    def option(self, label: str, kind: str) -> Parse | None:
        at = int(label) - 1 if label.isdecimal() else ord(label) - ord("A")
        return guess_option(self._options[at], kind)

    def find_question(self, offer: Offer, has_general: bool) -> bool:
        """The last sentence that can be taken to ask. `has_general` if one asks for the order."""
        after_clues = True
        for index in reversed(self._prose):
            line, is_marked = self._draft.lines[index], "?" in self._draft.passages[index].closing
            after_clues = after_clues and line.role != "clue"
            is_free = line.is_open() or (line.role in ("framing", "entities") and not has_general)
            if not is_free or not (is_marked or after_clues or index < 2):
                continue
            wording = self._wording(index)
            found = guess_question(wording, self._options)
            if line.role != "unread" and not is_marked and found == (None, ([WHICH_MUST], [])):
                return False  # The options say as much by themselves.
            if found and offer(index, *found):
                return True
            if line.role == "unread" and is_marked:
                return False
            if line.role == "framing" and after_clues and self._options:
                self._doubt_instruction(wording)
        return False

    def _doubt_instruction(self, wording: Wording) -> None:
        choosing = not {"choose", "pick", "select", "which"}.isdisjoint(wording.words)
        if choosing and take_mode(wording.words, of_claims=True)[0] not in ("", "must"):
            self._draft.doubts.append("the options were taken to ask which must be true")

    def find_claim(self, offer: Offer) -> bool:
        """A statement to be judged, beside "True or false?" or before such options."""
        draft, near = self._draft, self._prose[-5:]
        named = [at for at in near if draft.cast.likely_hits(draft.passages[at].tokens)]
        truths = {LEXICON.values("TRUTH").get(w) for each in self._options for w in each.words[:2]}
        has_truths = {"yes", "no"} <= truths
        nameless = [at for at in near if at not in named]
        asking = [at for at in nameless if asks_for_verdict(self._wording(at), has_truths)]
        if not named or not (asking or has_truths):
            return False
        index = named[-1]
        line, wording = draft.lines[index], self._wording(index)
        if asking and min(abs(index - at) for at in asking) > 1:
            return False
        if line.ruled_out or line.role == "question" or wording.is_marked:
            return False
        claim = guess_claim(wording, wording.words)
        if line.role == "clue" and line.source:
            claim = Parse(line.source.meanings, list(line.source.names))
            line.source.context.recent = line.source.recent
        if not claim or not offer(index, None, Parse([("holds", m) for m in claim[0]], claim[1])):
            return False
        for at in asking:
            draft.lines[at].set_aside("it asks whether the statement beside it is true")
        return True

    def reconsider(self, offer: Offer, asked: Asked) -> None:
        """A question that was parsed in parts may have lost "but one" or "from the right"."""
        index = self._index_of(asked)
        found = guess_question(self._wording(index), self._options)
        if found and not found[0] and _says_more(found[1].meanings[0], asked.meaning):
            offer(index, *found)
        elif (
            self._options
            and asked.meaning[:2] == ("who", "must")
            and not mentions(asked.meaning, "not")
        ):
            mode, _ = take_mode(self._wording(index).words, of_claims=False)
            if mode == "could":
                offer(index, None, Parse([("who", mode, asked.meaning[2])], list(asked.names)))

    def _index_of(self, asked: Asked) -> int:
        return next(at for at, line in enumerate(self._draft.lines) if line is asked.line)

    def set_aside_echoes(self, asked: Asked) -> None:
        """What only says how to answer: "Answer yes or no."."""
        for index in self._prose[-3:]:
            line, wording = self._draft.lines[index], self._wording(index)
            if line.is_open() and asked.meaning[0] == "holds" and asks_for_verdict(wording, False):
                line.set_aside("it only says how to answer")

    def find_direction(self, offer: Offer, asked: Asked) -> None:
        """As in "List them. Oldest first, please."."""
        lines, meaning = self._draft.lines, asked.meaning
        index = self._index_of(asked)
        if not is_general(meaning) and (meaning[0] != "where" or core(meaning[2])[1] != FIRST):
            return
        for at in range(index + 1, min(index + 3, len(lines))):
            if lines[at].is_open() and (start := guess_direction(self._wording(at))):
                turned = (*meaning[:-1], _starting(meaning[-1], start))
                if offer(index, None, Parse([turned], list(asked.names))):
                    lines[at].set_aside("it says which way the question counts")
                return


def _says_more(guessed: Meaning, parsed: Meaning) -> bool:
    if guessed[0] == "which" and guessed[1] != "must":
        return parsed[0] in ("order", "where") or parsed[:2] == WHICH_MUST
    if guessed[0] != parsed[0] or guessed[0] not in ("who", "where", "order"):
        return (guessed[0], parsed[0]) == ("order", "who")
    ours, theirs = core(guessed[-1]), core(parsed[-1])
    if ours[0] != "at" or theirs[0] != "at" or parsed[1] in ("could", "cannot", "false"):
        return False
    is_turned = theirs[1].scale == FIRST.scale and ours[1].first != theirs[1].first
    return bool(ours[2] != theirs[2] or is_turned)


def _starting(place: Sequence[object], start: Pole) -> Meaning:
    inner = place[-1]
    return (*place[:-1], _starting(inner, start)) if type(inner) is tuple else ("at", start, 1)
