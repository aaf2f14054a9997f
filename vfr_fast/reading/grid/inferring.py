"""Categories for a puzzle that lists none, from the way its clues speak of each value."""

from collections.abc import Iterator

from vfr_fast.limits import in_time
from vfr_fast.reading.english.kinds import root
from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.lines import Line
from vfr_fast.reading.grid.puzzle import Category, new_category
from vfr_fast.reading.grid.scene import stated_count
from vfr_fast.reading.grid.tokens import Token, family_of, is_verbal

# The kind of value that follows a verb, or stands before its agent or its passive.
_KIND_OF_ROOT = {
    root(word): kind
    for kind, words in {
        "drink": "drink drinker drunk drank",
        "smoke": "smoke smoker",
        "pet": "keep keeper kept rear raise breed",
        "car": "drive driver drove driven",
        "food": "eat eater ate eaten",
        "game": "play player",
        "clothing": "wear wearer wore worn",
        "plant": "grow grower grew grown",
        "language": "speak speaker spoke",
        "subject": "study teach",
        "book": "read reader",
    }.items()
    for word in words.split()
}
_STOPS = v.PLAIN | v.KEYWORDS | v.GRAVE | {",", "left", "right", "next", "his", "her", "certain"}
_NOT_NAMES = v.SETTING | v.KEYWORDS | v.GRAVE | {"when", "next", "left", "right"}
_LONGEST_VALUE = 3
_FEWEST_VALUES = 3


def infer_categories(lines: list[Line], text: str, declared: list[Category]) -> list[Category]:
    """The categories that are not `declared`. A value that is never named gets a stand-in."""
    counts = (stated_count(line.tokens) for line in lines)
    width = len(declared[0].values) if declared else next(filter(None, counts), 0)
    if width < _FEWEST_VALUES:
        return []
    known = {family_of(t.key) for c in declared for value in c.values for t in value.tokens}
    kinds: dict[str, dict[str, list[Token]]] = {}
    for line in in_time(lines):
        found = list(_values(line.tokens))
        is_general = not {"each", "every", "different", "there"}.isdisjoint(line.words[:2])
        if (is_general and "between" not in line.words) or "different" in line.words:
            continue
        for kind, tokens in found:
            if (key := family_of(tokens[0].key)) not in known:
                key += "".join(token.key for token in tokens[1:]) if kind == "drink" else ""
                kinds.setdefault(kind, {}).setdefault(key, tokens)
    # A capitalised word is a name only if it was never seen as something else.
    taken = {key for kind, values in kinds.items() if kind != "name" for key in values}
    kinds["name"] = {key: each for key, each in kinds.get("name", {}).items() if key not in taken}
    categories = []
    for kind, values in kinds.items():
        if max(2, width - 2) <= len(values) <= width or (values and len(values) == width - 1):
            listed = [(text[each[0].start : each[-1].end], each) for each in values.values()]
            listed += [(f"unnamed {kind} {at + 1}", []) for at in range(width - len(listed))]
            categories.append(new_category(kind, [kind], listed, None))
    return categories


def _values(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    taken: set[int] = set()
    for at, token in enumerate(tokens):
        kind = _KIND_OF_ROOT.get(root(token.word))
        if kind is None:
            continue
        is_passive = (
            at > 1 and tokens[at - 1].word in ("is", "are") and not token.word.endswith("ing")
        )
        if is_passive or token.word in v.AGENTS:
            value = _run(tokens[: at - is_passive][::-1])[::-1]
        else:
            rest = tokens[at + 1 :]
            value = _run(rest[1:] if rest and rest[0].word in v.ARTICLES else rest)
        if value:
            taken.update(each.start for each in value)
            yield kind, value
    for at, token in enumerate(tokens):
        if token.start in taken:
            continue
        if token.word in v.COLOURS:
            yield "color", [token]
        elif token.word in v.COUNTRY_OF:
            yield "nationality", [token]
        elif token.key in v.ANIMALS or token.word in v.ANIMALS:
            yield "pet", [token]
        elif token.text.istitle() and token.word not in _NOT_NAMES and token.number is None:
            following = tokens[at + 1].word if at + 1 < len(tokens) else ""
            if at or is_verbal(following) or following in ("and", "'s"):
                yield "name", [token]


def _run(tokens: list[Token]) -> list[Token]:
    run: list[Token] = []
    for token in tokens[:_LONGEST_VALUE]:
        if token.word in _STOPS or token.number is not None or (run and is_verbal(token.text)):
            break
        run.append(token)
    return run
