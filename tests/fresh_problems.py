"""Problems of every category and status, whose names and numbers differ with each `n`."""

from random import Random

_SYLLABLES = [consonant + vowel for consonant in "bdkmptvz" for vowel in "aiou"]
_SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


def names(n, count):
    """Invented names that no other `n` below four million has."""
    return [
        "".join(_SYLLABLES[(8 * n + index) >> 5 * place & 31] for place in range(5)).title() + "n"
        for index in range(count)
    ]


def _race(n, ending):
    a, b, c = names(n, 3)
    opening = f"There are three runners: {a}, {b}, and {c}. {a} finished before {b}. "
    return opening + ending.format(a=a, b=b, c=c) + " Who finished first?"


def _logic(n):
    who, kind, wider = names(n, 3)
    kind, wider = kind.lower(), wider.lower()
    return f"Every {kind} is a {wider}. {who} is a {kind}. Is {who} a {wider}?"


def _grid(n):
    a, b, c, *pets = names(n, 6)
    x, y, z = map(str.lower, pets)
    return (
        f"There are 3 houses, numbered 1 to 3 from left to right.\nNames: {a}, {b}, {c}\n"
        f"Pets: {x}, {y}, {z}\n1. {a} lives directly left of the {y} owner.\n"
        f"2. {c} is in the first house.\n3. {c} does not keep the {z}."
    )


def _sudoku(n):
    digits = "".join(Random(n).sample("123456789", 9))
    return _SUDOKU.translate(str.maketrans("123456789", digits))


# For each kind, the status that it must get, and its text.
KINDS = {
    "sum": ("answered", lambda n: f"What is {n} + 17 * {n + 3}?"),
    "sum in words": ("answered", lambda n: f"What is 15% of {n}?"),
    "linear": ("answered", lambda n: f"Solve for x: x + y = {3 * n}, x - y = {n}"),
    "nonlinear": ("answered", lambda n: f"Solve for x: x^3 = {(n + 2) ** 3}"),
    "order": ("answered", lambda n: _race(n, "{b} finished before {c}.")),
    "loose order": ("answered", lambda n: _race(n, "{c} trudged in some time after {b}.")),
    "logic": ("answered", _logic),
    "grid": ("answered", _grid),
    "sudoku": ("answered", _sudoku),
    "open order": ("ambiguous", lambda n: _race(n, "{c} finished before {b}.")),
    "cycle": ("unsat", lambda n: _race(n, "{b} finished before {a}.")),
    "no solution": ("unsat", lambda n: f"Solve for x: x + {n} = x + {n + 1}"),
    "unknown word": ("unread", lambda n: _race(n, "{b} wibbled {c}.")),
    "story": ("unread", lambda n: f"{names(n, 1)[0]} had {n} figs, and ate 2. How many are left?"),
    "zero divisor": ("invalid", lambda n: f"What is {n} / 0?"),
    "huge power": ("limit", lambda n: f"What is {n + 2} ^ 9999999?"),
}
