"""Automata while they are being learned."""

from collections.abc import Mapping
from typing import NamedTuple

# A sequence of token classes, one a byte.
Word = bytes


class Machine(NamedTuple):
    """A complete DFA that starts in state 0."""

    table: list[list[int]]
    accepting: list[bool]

    def state_after(self, word: Word) -> int:
        state, table = 0, self.table
        for symbol in word:
            state = table[state][symbol]
        return state

    def accepts(self, word: Word) -> bool:
        return self.accepting[self.state_after(word)]


def with_exceptions(machine: Machine, answers: Mapping[Word, bool], most_states: int) -> Machine:
    """The same language but for the words in `answers`, as many of them as there is room for.

    Each word that needs it gets a path of its own, made of copies of the states it went through.
    """
    wrong = [word for word, answer in answers.items() if machine.accepts(word) != answer]
    table = [[target + 1 for target in row] for row in (machine.table[0], *machine.table)]
    accepting = [machine.accepting[0], *machine.accepting]
    shared = len(table)
    for word in sorted(wrong, key=len):
        if len(table) + len(word) > most_states:
            break
        state = 0
        for symbol in word:
            target = table[state][symbol]
            if target < shared:
                table[state][symbol] = len(table)
                table.append(table[target].copy())
                accepting.append(accepting[target])
            state = table[state][symbol]
        accepting[state] = answers[word]
    return Machine(table, accepting)


def minimal(machine: Machine) -> Machine:
    """The smallest DFA for the language, by Moore's refinement, numbered breadth first."""
    blocks, count = list(map(int, machine.accepting)), 0
    while count != (count := len(set(blocks))):
        names: dict[tuple[int, ...], int] = {}
        blocks = [
            names.setdefault((block, *map(blocks.__getitem__, row)), len(names))
            for block, row in zip(blocks, machine.table, strict=True)
        ]
    kept, numbers = [0], {blocks[0]: 0}
    for state in kept:  # Grows as it is walked.
        for target in machine.table[state]:
            if blocks[target] not in numbers:
                numbers[blocks[target]] = len(kept)
                kept.append(target)
    return Machine(
        [[numbers[blocks[target]] for target in machine.table[state]] for state in kept],
        [machine.accepting[state] for state in kept],
    )
