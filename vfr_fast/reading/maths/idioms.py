"""Set phrases with two operands, such as "how much more is A than B"."""

from typing import NamedTuple


class Idiom(NamedTuple):
    """After its opening come an operand, one of `links`, and another operand."""

    links: tuple[str, ...]
    operator: str
    reverse: bool = False
    unsigned: bool = False


IDIOMS = {
    "excess": Idiom(("than", "exceed"), "-"),  # how much more is A than B
    "excess over": Idiom(("is",), "-", reverse=True),  # how much more than B is A
    "excess later": Idiom(("than",), "-"),  # how much more A is than B
    "shortfall": Idiom(("than",), "-", reverse=True),
    "shortfall from": Idiom(("is",), "-"),
    "addend": Idiom(("=",), "-", reverse=True),  # what must be added to A to get B
    "subtrahend": Idiom(("=",), "-"),
    "how far from": Idiom(("is",), "-", unsigned=True),
    "ratio": Idiom(("than",), "/"),  # how many times bigger is A than B
}
