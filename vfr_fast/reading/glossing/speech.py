"""The notation as a model speaks it: `X after Y directly`, or `X taller Y`.

Names come in the order of the sentence, and the direction is one word of the scale's own. A small
model learns that far sooner than it learns which name to put first.
"""

import re
from collections.abc import Sequence

from vfr_fast.reading.glossing.notation import LETTERS, ORDINALS

_DIRECTIONS = {
    "first": ("before", "after"),
    "leftmost": ("left", "right"),
    "lowest": ("below", "above"),
    "oldest": ("older", "younger"),
    "cheapest": ("cheaper", "expensive"),
    "tallest": ("taller", "shorter"),
    "longest": ("longer", "shorter"),
    "heaviest": ("heavier", "lighter"),
    "largest": ("larger", "smaller"),
    "fastest": ("faster", "slower"),
    "best": ("better", "worse"),
}
_NAME = f"([{LETTERS}])"


def _directions(first: str) -> tuple[str, str]:
    return _DIRECTIONS.get(first, ("more", "less"))


def spoken(reading: str, letters: Sequence[str], first: str) -> str:
    """`letters` are the sentence's placeholders in order, and `first` names position 1."""
    forwards, backwards = _directions(first)

    def pair(match: re.Match[str]) -> str:
        relation, given = match[2], (match[1], match[3])
        one, other = sorted(given, key=letters.index)
        if relation == "beside":
            return f"{one} beside {other}"
        word = forwards if one == given[0] else backwards
        return f"{one} {word} {other}{' directly' if relation == 'then' else ''}"

    text = re.sub(rf"{_NAME} (before|then|beside) {_NAME}", pair, reading)
    return " " + re.sub(rf"not {_NAME}", r"\1 not", text)


def heard(reply: str, first: str) -> str:
    """The inverse of `spoken`."""
    forwards, backwards = _directions(first)

    def pair(match: re.Match[str]) -> str:
        one, other = (match[1], match[3]) if match[2] == forwards else (match[3], match[1])
        return f"{one} {'then' if match[4] else 'before'} {other}"

    text = re.sub(rf"{_NAME} not", r"not \1", reply.strip())
    return re.sub(rf"{_NAME} ({forwards}|{backwards}) {_NAME}( directly)?", pair, text)


def grammar(letters: Sequence[str], first: str) -> str:
    """GBNF for what may be said of a sentence that holds these placeholders."""
    rules = [
        'root ::= " none" | " unclear" | " who" place | " order" " reverse"? | " which" mode'
        + (' | " where" name | " whether" fact | clause ("," clause){0,5}' if letters else ""),
        f"mode ::= {_any_of(('must', 'could', 'cannot'))}",
        f'place ::= ({_any_of(ORDINALS)}) " last"? | " last" | " middle"',
    ]
    if letters:
        rules += [
            'clause ::= " if" fact " so" fact | fact (" or" fact){0,2}',
            'fact ::= name " not"? (place | " end" | " between" name name | beside | ordered)',
            'beside ::= " beside" name gap?',
            f'ordered ::= ({_any_of(_directions(first))}) name (" directly" | gap)?',
            'gap ::= " by " [2-9]',
            f"name ::= {_any_of(letters)}",
        ]
    return "\n".join(rules) + "\n"


def is_grammatical(reply: str, letters: Sequence[str], first: str) -> bool:
    """Whether `grammar` allows the reply, apart from any space round it."""
    place = f"(?: (?:{'|'.join(ORDINALS)})(?: last)?| last| middle)"
    forms = f" none| unclear| who{place}| order(?: reverse)?| which (?:must|could|cannot)"
    if letters:
        name, gap = f" [{''.join(letters)}]", " by [2-9]"
        ordered = f" (?:{'|'.join(_directions(first))}){name}(?: directly|{gap})?"
        beside = f" beside{name}(?:{gap})?"
        fact = f"{name}(?: not)?(?:{place}| end| between{name}{name}|{beside}|{ordered})"
        clause = f"(?: if{fact} so{fact}|{fact}(?: or{fact}){{0,2}})"
        forms += f"| where{name}| whether{fact}|{clause}(?:,{clause}){{0,5}}"
    return bool(re.fullmatch(forms, " " + reply.strip()))


def _any_of(words: Sequence[str]) -> str:
    return " | ".join(f'" {word}"' for word in words)
