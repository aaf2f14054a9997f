"""Walking a checked syntax tree."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence

from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.evaluation.methods.agents.interpreter.operations import (
    BINARY,
    COMPARISONS,
    FUNCTIONS,
    UNARY,
    formatted,
)
from vfr_fast.evaluation.methods.agents.interpreter.syntax import parse
from vfr_fast.evaluation.methods.agents.interpreter.values import Value, simplest, size_of

MAX_STEPS = 200_000


class Machine:
    """Every value that an expression gives is measured, and costs as many steps as its size.

    So no operation meets a value past the limits, and the steps bound both time and memory.
    """

    def __init__(
        self, variables: Mapping[str, Value], functions: Mapping[str, Callable[..., Value]]
    ) -> None:
        self.variables = dict(variables)
        self.printed: Value = None
        self._functions = {**FUNCTIONS, "print": self._print, **functions}
        self._steps = 0

    def run(self, source: str) -> None:
        """Raises StepError for any fault of the program's."""
        try:
            if self._block(parse(source).body):
                raise StepError("syntax", "break or continue is outside a loop")
        except RecursionError as error:  # The loops of one comprehension are not nested nodes.
            raise StepError("limit", "the program is nested too deeply") from error
        except (ArithmeticError, IndexError, TypeError, ValueError) as error:
            raise StepError("unclassified", str(error)) from error

    def _print(self, *values: Value) -> None:
        if values:
            self.printed = values[-1]

    def _charged(self, value: Value) -> Value:
        self._steps += size_of(value)
        if self._steps > MAX_STEPS:
            raise StepError("limit", f"the program takes more than {MAX_STEPS:,} steps")
        return simplest(value)

    def _block(self, statements: Sequence[ast.stmt]) -> ast.stmt | None:
        """The `break` or `continue` that ended it, if one did."""
        for statement in statements:
            self._charged(None)
            if jump := self._statement(statement):
                return jump
        return None

    def _statement(self, node: ast.stmt) -> ast.stmt | None:
        match node:
            case ast.Expr():
                self._value(node.value)
            case ast.Assign():
                value = self._value(node.value)
                for target in node.targets:
                    self._assign(target, value)
            case ast.AugAssign():
                old = self._value(node.target)
                new = self._charged(BINARY[type(node.op)](old, self._value(node.value)))
                if isinstance(old, list):  # Python changes a list in place.
                    old[:], new = new, old
                self._assign(node.target, new)
            case ast.If():
                return self._block(node.body if self._value(node.test) else node.orelse)
            case ast.For():
                for item in self._value(node.iter):
                    self._assign(node.target, item)
                    if isinstance(self._block(node.body), ast.Break):
                        break
            case ast.While():
                while self._value(node.test):
                    if isinstance(self._block(node.body), ast.Break):
                        break
            case ast.Break() | ast.Continue():
                return node
        return None

    def _assign(self, target: ast.expr, value: Value) -> None:
        self._charged(None)
        match target:
            case ast.Name():
                self.variables[target.id] = value
            case ast.Subscript():
                self._value(target.value)[self._value(target.slice)] = value
            case ast.Tuple() | ast.List():
                for part, item in zip(target.elts, tuple(value), strict=True):
                    self._assign(part, item)

    def _value(self, node: ast.expr | None) -> Value:
        return None if node is None else self._charged(self._unmeasured(node))

    def _unmeasured(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant():
                return node.value
            case ast.Name():
                return _look_up(node.id, self.variables)
            case ast.BinOp():
                return BINARY[type(node.op)](self._value(node.left), self._value(node.right))
            case ast.UnaryOp():
                return UNARY[type(node.op)](self._value(node.operand))
            case ast.BoolOp():
                for value in map(self._value, node.values):
                    if bool(value) == isinstance(node.op, ast.Or):
                        break
                return value
            case ast.Compare():
                return self._compare(node)
            case ast.IfExp():
                return self._value(node.body if self._value(node.test) else node.orelse)
            case ast.List():
                return list(map(self._value, node.elts))
            case ast.Tuple():
                return tuple(map(self._value, node.elts))
            case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper, step=step)):
                return self._value(node.value)[slice(*map(self._value, (lower, upper, step)))]
            case ast.Subscript():
                return self._value(node.value)[self._value(node.slice)]
            case ast.Call(func=ast.Name(id=name)):
                return _look_up(name, self._functions)(*map(self._value, node.args))
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node)
            case ast.JoinedStr():
                return "".join(map(self._value, node.values))
            case ast.FormattedValue(conversion=-1):
                return formatted(self._value(node.value), self._value(node.format_spec))
        raise StepError("unsupported_rule", f"this {type(node).__name__} is not supported")

    def _compare(self, node: ast.Compare) -> bool:
        left = self._value(node.left)
        for comparison, right in zip(node.ops, map(self._value, node.comparators), strict=True):
            if not COMPARISONS[type(comparison)](left, right):
                return False
            left = right
        return True

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> list[Value]:
        """Its variables are its own."""
        outer, self.variables = self.variables, dict(self.variables)
        items = [self._value(node.elt) for _ in self._bindings(node.generators)]
        self.variables = outer
        return items

    def _bindings(self, loops: Sequence[ast.comprehension]) -> Iterator[None]:
        if not loops:
            yield
            return
        for item in self._value(loops[0].iter):
            self._assign(loops[0].target, item)
            if all(map(self._value, loops[0].ifs)):
                yield from self._bindings(loops[1:])


def _look_up(name: str, known: Mapping[str, Value]) -> Value:
    if name not in known:
        raise StepError("unknown_entity", f"{name} is not defined")
    return known[name]
