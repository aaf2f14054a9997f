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
        self._tests = [
            word for word in sorted(labels, key=len) if score.accepts(word) == labels[word]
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
        wrong = (word for word in self._tests if hypothesis.accepts(word) != self._labels[word])
        return next(wrong, None)
