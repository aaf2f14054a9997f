"""What L* is told about one category."""

import zlib
from collections.abc import Mapping

from vfr_fast.routing.learning.features import Score
from vfr_fast.routing.learning.machines import Machine, Word


class Teacher:
    """Membership is a model's opinion if it gave one, and else the feature classifier's."""

    def __init__(
        self, labels: Mapping[Word, bool], score: Score, opinions: Mapping[Word, bool]
    ) -> None:
        self._labels = labels
        self._score = score
        self._answers = dict(opinions)
        # An example that the classifier gets wrong would make L* spend a state and a column on
        # each of its tokens, to learn nothing general. The caller adds those as exceptions.
        tests = {word: label for word, label in labels.items() if score.accepts(word) == label}
        self._tests = sorted(tests.items(), key=lambda test: len(test[0]))
        # Examples pass through few of the lowest and highest scores, so L* would merge those, and
        # then misjudge a long text. Rearranged, with the evidence against them first, they do.
        rearranged = {
            bytes(sorted(word, key=score.weights.__getitem__, reverse=not label)): label
            for word, label in self._tests
        }
        self._tests += [
            (turned, label)
            for word, label in rearranged.items()
            for turned in (word, word[::-1])
            if score.accepts(turned) == label
        ]
        self.rounds = 0

    @property
    def queries(self) -> int:
        return len(self._answers)

    def member(self, word: Word) -> bool:
        answer = self._answers.get(word)
        if answer is None:
            answer = self._answers[word] = self._score.accepts(word)
        return answer

    def doubts(self, count: int) -> list[Word]:
        """The unlabelled words asked about so far on which a second opinion is worth most.

        They are as long as a shortish example, and as near as can be to the classifier's threshold.
        """
        lengths = sorted(map(len, self._labels))
        shortest, longest = lengths[len(lengths) // 4], lengths[len(lengths) // 2]
        words = [
            word
            for word in self._answers
            if shortest <= len(word) <= longest and word not in self._labels
        ]
        # L* asks about many near twins in a row, so a hash breaks the ties.
        words.sort(key=lambda word: (abs(self._score.points(word) - 0.5), zlib.crc32(word)))
        return words[:count]

    def refute(self, hypothesis: Machine) -> Word | None:
        """The shortest labelled example that the hypothesis gets wrong."""
        self.rounds += 1
        for word, label in self._tests:
            if hypothesis.accepts(word) != label == self.member(word):
                return word
        return None
