"""What the sentences of one text hand on to those after them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.scales.margins import Margin
from vfr_fast.reading.ordering.words.vocabulary import Pole


@dataclass(slots=True)
class Context:
    """What earlier sentences established.

    `numbering` is the end that the text says is first, `nouns` are the words that it uses for all
    the entities, and `recent` are those named in the last clause, subject first.
    `genders` holds the pronoun that has been used for an entity, and `ordered` the pairs that a
    clue has compared, lower position first.
    """

    entities: tuple[str, ...]
    numbering: Pole | None = None
    nouns: set[str] = field(default_factory=set)
    recent: Sequence[str] = ()
    passages: Sequence[Passage] = ()
    _words: set[str] | None = None
    margins: dict[int, list[Margin]] = field(default_factory=dict)  # By where each is stated.
    genders: dict[str, str] = field(default_factory=dict)
    ordered: set[tuple[str, str]] = field(default_factory=set)
    has_clues: bool = False
    constraints_made: int = 0

    @property
    def words(self) -> set[str]:
        if self._words is None:
            self._words = {word for passage in self.passages for word in passage.tokens.words}
        return self._words
