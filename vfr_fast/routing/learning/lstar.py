"""Angluin's L*, with Rivest and Schapire's handling of counterexamples."""

from collections.abc import Callable

from vfr_fast.routing.learning.machines import Machine, Word

Membership = Callable[[Word], bool]
Equivalence = Callable[[Machine], Word | None]


def lstar(symbols: int, member: Membership, refute: Equivalence, most_states: int) -> Machine:
    """The first hypothesis that `refute` has no counterexample to.

    `member` must give one answer to one word, and a counterexample is a word on which the
    hypothesis differs from it. The language need not be regular: every round adds a state, and
    the last hypothesis of at most `most_states` is returned.
    """
    table = _Table(symbols, member)
    hypothesis = Machine([[0] * symbols], [member(b"")])
    while table.close(most_states):
        hypothesis = table.hypothesis()
        counterexample = refute(hypothesis)
        if counterexample is None:
            break
        table.add_suffix(_telling_suffix(counterexample, hypothesis, table.access, member))
    return hypothesis


class _Table:
    """The observation table. A row is an int, with a bit for each suffix.

    Access words have distinct rows, so the table is always consistent.
    """

    def __init__(self, symbols: int, member: Membership) -> None:
        self._letters = [bytes([symbol]) for symbol in range(symbols)]
        self._member = member
        self._suffixes = [b""]
        self._rows: dict[Word, int] = {}
        self.access = [b""]

    def add_suffix(self, suffix: Word) -> None:
        bit = 1 << len(self._suffixes)
        self._suffixes.append(suffix)
        for word in self._rows:
            if self._member(word + suffix):
                self._rows[word] |= bit

    def close(self, most_states: int) -> bool:
        known = set(map(self._row, self.access))
        for word in self.access:  # Grows as it is walked.
            for letter in self._letters:
                row = self._row(word + letter)
                if row not in known:
                    if len(self.access) == most_states:
                        return False
                    known.add(row)
                    self.access.append(word + letter)
        return True

    def hypothesis(self) -> Machine:
        rows = self._rows
        states = {rows[word]: state for state, word in enumerate(self.access)}
        return Machine(
            [[states[rows[word + letter]] for letter in self._letters] for word in self.access],
            [bool(rows[word] & 1) for word in self.access],
        )

    def _row(self, word: Word) -> int:
        if word not in self._rows:
            self._rows[word] = sum(
                self._member(word + suffix) << bit for bit, suffix in enumerate(self._suffixes)
            )
        return self._rows[word]


def _telling_suffix(
    counterexample: Word, hypothesis: Machine, access: list[Word], member: Membership
) -> Word:
    """A suffix that tells apart two words which the hypothesis takes to one state.

    Swapping ever more of the counterexample for its state's access word changes the answer
    somewhere, and bisection finds where in a logarithmic number of queries.
    """
    answer = member(counterexample)
    same, changed = 0, len(counterexample)
    while changed - same > 1:
        middle = (same + changed) // 2
        swapped = access[hypothesis.state_after(counterexample[:middle])] + counterexample[middle:]
        if member(swapped) == answer:
            same = middle
        else:
            changed = middle
    return counterexample[changed:]
