"""What the clues of a puzzle are about: its categories, and the row of places if it has one."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TypeAlias

from vfr_fast.program.terms import Group, Span
from vfr_fast.reading.english.kinds import root
from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.scales import Scale, scale_of
from vfr_fast.reading.grid.tokens import Token, key_of


class UnreadError(Exception):
    """A sentence was not understood. The message says why."""


@dataclass(eq=False, slots=True)
class Value:
    """`label` is as declared, and `name` differs from that of every other value."""

    label: str
    tokens: list[Token]
    category: "Category"
    index: int
    name: str = ""


@dataclass(eq=False, slots=True)
class Category:
    """`topic` has the keys of its name, and `cues` the roots of the words that point to it.

    `label` has the keys of its name as declared, in order."""

    name: str
    topic: frozenset[str]
    cues: frozenset[str]
    span: Span | None
    scale: Scale | None
    values: list[Value] = field(default_factory=list)
    described: bool = False
    label: tuple[str, ...] = ()


@dataclass(slots=True)
class Row:
    """`signs` say which way the numbers run in each sense that the text settles."""

    nouns: set[str] = field(default_factory=set)
    signs: dict[str, int] = field(default_factory=dict)
    stated: bool = False
    guessed: bool = False
    is_lateral: bool = False  # Some clue speaks of left or right.
    events: set[str] = field(default_factory=set)  # Those that the clues put in order.

    def sign(self, sense: str) -> tuple[int, bool]:
        """1 if the sense's greater side has the higher numbers, and whether that is sure."""
        if sense in self.signs:
            return self.signs[sense], True
        if sense == "vertical":
            return 1, not self.nouns.isdisjoint(v.STOREYS)
        if sense == "across":
            return 1, not self.signs
        if sense in ("sequence", "lead"):
            # The house behind is not the one to the right, nor is the first to arrive leftmost.
            is_crosswise = self.is_lateral and (sense == "lead" or bool(self.events))
            is_mixed = is_crosswise or len(self.events) > 1
            return 1, not is_mixed and (sense == "sequence" or not self.signs)
        return {"compass": 1, "meridian": -1, "merit": -1, "speed": -1}.get(sense, 0), False


@dataclass(slots=True)
class Puzzle:
    """The values of `fixed`, if there is one, name the positions, in the order they are held.

    Where some clue `says_directly`, a bare "left of" cannot be meant that way.
    `holders` are the text's own nouns for whatever has the values, such as "ships"."""

    categories: list[Category]
    row: Row | None
    fixed: Category | None
    says_directly: bool = False
    holders: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        values = [value for category in self.categories for value in category.values]
        names: Counter[str] = Counter()
        for category in self.categories:
            names[category.name] += 1
            if names[category.name] > 1:
                category.name += f" ({names[category.name]})"
        labels = Counter(value.label for value in values)
        for value in values:
            is_twin = labels[value.label] > 1
            value.name = f"{value.label} ({value.category.name})" if is_twin else value.label

    @property
    def width(self) -> int:
        return len(self.categories[0].values)

    def groups(self) -> tuple[Group, ...]:
        groups = []
        for category in self.categories:
            members = tuple(value.name for value in category.values)
            labels = tuple(value.label for value in category.values)
            groups.append(
                Group(
                    name=category.name,
                    members=members,
                    labels=() if labels == members else labels,
                    fixed=category is self.fixed,
                    span=category.span,
                )
            )
        return tuple(groups)


# What a phrase refers to: the holder of a value, or whoever is in one of some positions.
Term: TypeAlias = Value | frozenset[int]


def cue_of(word: str) -> str:
    return root(key_of(word))


def new_category(
    name: str, about: list[str], values: list[tuple[str, list[Token]]], span: Span | None
) -> Category:
    """`about` are the words that the text describes it with; a value is a label and its tokens."""
    topic = frozenset(map(key_of, about))
    shared = set.intersection(*({token.key for token in tokens} for _, tokens in values))
    scale = scale_of([tokens for _, tokens in values], topic)
    words = {*topic, *shared, *([scale.unit] if scale and scale.unit else [])}
    if len(topic) == 1 and topic <= v.PEOPLE and all(label[0].isupper() for label, _ in values):
        words.add("name")
    if all(tokens and tokens[0].word in v.COLOURS for _, tokens in values):
        words.add("color")
    are_origins = all(tokens and tokens[0].word in v.COUNTRY_OF for _, tokens in values)
    if are_origins and "language" not in topic:
        words.add("nationality")
    words |= {cue for names, cues in v.TOPICS if not names.isdisjoint(words) for cue in cues}
    category = Category(name, topic, frozenset(map(cue_of, words)), span, scale)
    category.values = [Value(*value, category, at) for at, value in enumerate(values)]
    return category
