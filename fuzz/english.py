"""Problems in English, through the router and through every rule reader."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from fuzz import TIMEOUT, Kind, seeds
from fuzz.results import check_result
from vfr_fast import Engine, InvalidError, LimitError
from vfr_fast.program.reading import Reading
from vfr_fast.reading.grid import read_grid
from vfr_fast.reading.logic import read_logic
from vfr_fast.reading.maths import read_algebra, read_arithmetic, reader
from vfr_fast.reading.maths.plain import plain_algebra, plain_arithmetic
from vfr_fast.reading.ordering import read_ordering
from vfr_fast.reading.sudoku import read_sudoku
from vfr_fast.routing import Router

Reader = Callable[[str], Reading | None]

# The engine stops at the first reader that succeeds, and another router may try them in any order.
_READERS: tuple[Reader, ...] = (
    *(read_ordering, read_grid, read_sudoku, read_arithmetic, read_algebra),
    lambda text: read_logic(text, "closed"),
)
_ENGINE = Engine(reader="rules", timeout=TIMEOUT)


def kinds() -> dict[str, Kind]:
    """A kind only groups the seeds that are worth mixing. Every text goes to every reader."""
    written = list(map(json.loads, seeds.lines("training/routing/written.jsonl")))
    tuning = map(json.loads, seeds.lines("training/problems/tuning.jsonl"))
    logic = seeds.lines("tests/reading/logic/wordings.txt")
    found = {
        "ordering": [
            *seeds.files("examples/*.txt"),
            *(record["text"] for record in tuning),
            *seeds.strings("tests/reading/ordering/*.py"),
        ],
        "grid": list(_grids()),
        "logic": [line.partition(" | ")[2].replace("\\n", "\n") for line in logic],
        "algebra": list(seeds.strings("tests/solving/maths/test_algebra.py")),
        "arithmetic": list(seeds.strings("tests/reading/maths/test_maths_wordings.py")),
        "sudoku": list(seeds.strings("tests/reading/test_sudoku_reading.py")),
        "word": seeds.code_blocks(),
    }
    for record in written:
        found[record["category"]].append(record["text"])
    return {name: Kind(check, seeds.distinct(texts, shortest=8)) for name, texts in found.items()}


def _grids() -> Iterator[str]:
    for puzzle in seeds.files("tests/reading/grid/puzzles.txt")[0].split("\n== ")[1:]:
        yield puzzle.partition("\n")[2]
    for part in seeds.files("tests/reading/grid/wordings.txt")[0].split("\n\n"):
        scene = "".join(f"{line[3:]}\n" for line in part.splitlines() if line.startswith("== "))
        clues = [line.partition(" => ")[0] for line in part.splitlines() if " => " in line]
        yield from (scene + "\n".join(clues[at : at + 3]) for at in range(0, len(clues), 3))


def check(text: str) -> None:
    alphabet = Router.shipped().alphabet
    assert sum(token.kept for token in alphabet.tokens_of(text)) == len(alphabet.classes_of(text))
    check_result(_ENGINE.ask(text))
    if not text.strip():  # The engine refuses it before any reader.
        return
    for read in _READERS:
        if reading := _reading(read, text):
            for sentence in reading.sentences:
                assert 0 <= sentence.span.start <= sentence.span.end <= len(text)
    for plain, algebra in ((plain_arithmetic, False), (plain_algebra, True)):
        if quick := _reading(plain, text):
            full = _reading(partial(reader.read, algebra=algebra), text)
            assert full is not None and not full.doubts, "the short cut reads a doubtful text"
            assert quick.problem == full.problem, "the short cut and the grammar differ"


def _reading(read: Reader, text: str) -> Reading | None:
    try:
        return read(text)
    except (InvalidError, LimitError):
        return None
