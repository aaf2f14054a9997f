"""Turns cells as written into digits, with 0 for a blank."""

from collections import Counter
from string import ascii_uppercase

from vfr_fast.errors import InvalidError

_USUAL_BLANKS = {"", ".", "_"}
# Beside another kind of blank, one of these may mark a cell that is asked about or restricted.
_ODD_BLANKS = {"*", "X", "-", "?"}


def digits_of(rows: list[list[str]]) -> tuple[list[int], tuple[str, ...]]:
    """The cells, which may be past the side, and what was assumed. Raises InvalidError."""
    side = len(rows)
    cells = [cell.upper().removesuffix(".0") for row in rows for cell in row]
    cells = [str(int(cell)) if cell.isdecimal() else cell for cell in cells]
    seen = Counter(cells)
    letters = {cell for cell in seen if cell.isalpha()} if side > 9 else set()
    if letters == {"X"}:
        letters = set()
    blanks = (seen.keys() & (_USUAL_BLANKS | _ODD_BLANKS)) - letters
    alphabet = _alphabet(side, seen, bool(letters), bool(blanks))
    if "0" in seen and "0" not in alphabet:
        blanks.add("0")
    if len(blanks) > 1 and (odd := blanks & _ODD_BLANKS):
        message = f"{min(odd).lower()!r} is used beside another mark for a blank, so may mean more"
        raise InvalidError(message, suggestion="use one mark for every blank")

    values = {symbol: digit for digit, symbol in enumerate(alphabet, 1)} | dict.fromkeys(blanks, 0)
    for at, cell in enumerate(cells):
        if cell not in values and not (cell.isdecimal() and alphabet[-1].isdecimal()):
            raise InvalidError(f"r{at // side + 1}c{at % side + 1} holds {cell!r}, not a digit")
    meaning = f"{alphabet[0]} to {alphabet[-1]} stand for 1 to {side}"
    digits = [values[cell] if cell in values else int(cell) for cell in cells]
    return digits, (meaning,) if letters else ()


def _alphabet(side: int, seen: Counter[str], has_letters: bool, has_blanks: bool) -> list[str]:
    numbers = [str(digit) for digit in range(1, side + 1)]
    from_one = [*numbers[:9], *ascii_uppercase][:side] if has_letters else numbers
    may_start_at_zero = 0 < seen["0"] <= side and from_one[-1] not in seen
    if has_letters and not seen.keys() & set(numbers):
        return list(ascii_uppercase[:side])
    if may_start_at_zero and has_letters:
        return ["0", *from_one[:-1]]
    if may_start_at_zero and has_blanks:
        hint = f"use 1 to {side}, and one mark for every blank"
        raise InvalidError("0 may be a digit or a blank on this board", suggestion=hint)
    return from_one
