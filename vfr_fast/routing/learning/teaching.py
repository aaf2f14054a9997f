"""What L* is told about one category."""

from collections.abc import Callable, Mapping

from vfr_fast.routing.learning.features import Score
from vfr_fast.routing.learning.machines import Machine, Word

Opinion = Callable[[Word], bool | None]


class Teacher:
    """Membership is the model's `opinion` if it has one, and else the feature classifier's.

    The model is not asked about a labelled word, and no word is asked about twice.
    """

    def __init__(self, labels: Mapping[Word, bool], score: Score, opinion: Opinion | None) -> None:
        self._labels = labels
        self._score = score
        self._opinion = opinion
        self._answers: dict[Word, bool] = {}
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
            if self._opinion and word not in self._labels:
                answer = self._opinion(word)
            if answer is None:
                answer = self._score.accepts(word)
            self._answers[word] = answer
        return answer

    def refute(self, hypothesis: Machine) -> Word | None:
        """The shortest labelled example that the hypothesis gets wrong."""
        self.rounds += 1
        for word, label in self._tests:
            if hypothesis.accepts(word) != label == self.member(word):
                return word
        return None
