"""The tree that the grammar builds, and its postfix form."""

from dataclasses import dataclass
from fractions import Fraction

from vfr_fast.errors import LimitError
from vfr_fast.program.maths import MAX_STEPS, Expression


@dataclass(slots=True, eq=False)
class Node:
    """`shape` is how it was written, where that matters: "percent", "fraction", "closed", ...

    A node may be shared ("multiply it by itself"), so `size` counts the steps of its postfix form.
    """

    step: int | Fraction | str
    operands: tuple["Node", ...] = ()
    size: int = 1
    has_unknown: bool = False
    shape: str = ""

    @property
    def is_name(self) -> bool:
        return self.has_unknown and not self.operands

    @property
    def is_open_sum(self) -> bool:
        return self.step in ("+", "-") and self.shape != "closed"

    @property
    def literal(self) -> int | Fraction | None:
        return None if isinstance(self.step, str) else self.step

    def shaped(self, shape: str) -> "Node":
        return Node(self.step, self.operands, self.size, self.has_unknown, shape)

    def postfix(self) -> Expression:
        steps = []
        waiting = [self]
        while waiting:
            node = waiting.pop()
            steps.append(node.step)
            waiting += node.operands
        return tuple(reversed(steps))


def number(value: int | Fraction, shape: str = "") -> Node:
    return Node(value.numerator if value.denominator == 1 else value, shape=shape)


def unknown(name: str) -> Node:
    return Node(name, has_unknown=True)


def apply(operator: str, *operands: Node | int | Fraction) -> Node:
    nodes = tuple([each if isinstance(each, Node) else number(each) for each in operands])
    size = check_size(1 + sum([node.size for node in nodes]))
    return Node(operator, nodes, size, nodes[0].has_unknown or nodes[-1].has_unknown)


def negated(node: Node) -> Node:
    negative = apply("~", node) if node.literal is None else number(-node.literal)
    return negative.shaped(node.shape)


def check_size(steps: int) -> int:
    if steps > MAX_STEPS:
        message = f"the problem has more than {MAX_STEPS:,} numbers and operators"
        raise LimitError("size", message, "split it")
    return steps
