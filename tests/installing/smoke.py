"""Has an installed vfr-fast answer one problem of each kind that needs no model.

    python smoke.py [KIND ...]

It needs nothing but the package, so that it runs in a clean environment.
"""

import sys
from pathlib import Path

import vfr_fast as vfr

ROOT = Path(__file__).resolve().parents[2]

PROBLEMS = {
    "ordering": ((ROOT / "examples" / "race.txt").read_text("utf-8"), "Cleo"),
    "grid": (
        "There are 3 houses, numbered 1 to 3 from left to right.\n"
        "Names: Ann, Bob, Cy\nPets: cat, dog, fish\n"
        "1. Ann lives directly left of the dog owner.\n"
        "2. Cy is in the first house.\n"
        "3. Cy does not keep the fish.\n"
        "Who keeps the fish?",
        "Ann",
    ),
    "sudoku": (
        "530070000600195000098000060800060003400803001700020006060000280000419005000080079",
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
    ),
    "logic": ("Rex is a dog. Every dog is furry. Is Rex furry?", "yes"),
    "arithmetic": ("What is 12 * (3 + 4)?", "84"),
    "algebra": ("Solve x^2 = 5x - 6", "2, 3"),
}


def main(kinds):
    assert Path(vfr.__file__).is_relative_to(sys.prefix), f"{vfr.__file__} is not installed here"
    for kind in kinds:
        text, answer = PROBLEMS[kind]
        result = vfr.ask(text, reader="rules")
        assert (result.answer, result.trust) == (answer, "certified"), (kind, result)
        print(f"{kind}: {answer}")


if __name__ == "__main__":
    main(sys.argv[1:] or PROBLEMS)
