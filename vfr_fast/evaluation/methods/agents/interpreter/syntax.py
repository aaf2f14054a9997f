"""Parsing a program, and refusing all of it if any part is outside the subset."""

import ast
import warnings

from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.evaluation.methods.agents.interpreter.operations import BINARY, COMPARISONS, UNARY
from vfr_fast.evaluation.methods.agents.interpreter.values import exact_decimal

MAX_CHARACTERS = 20_000
MAX_DEPTH = 100

_ALLOWED = {
    *BINARY, *COMPARISONS, *UNARY,
    ast.Module, ast.Expr, ast.Assign, ast.AugAssign, ast.If, ast.For, ast.While, ast.Break,
    ast.Continue, ast.Pass, ast.Constant, ast.Name, ast.Load, ast.Store, ast.BinOp, ast.UnaryOp,
    ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp, ast.List, ast.Tuple, ast.Subscript,
    ast.Slice, ast.Call, ast.ListComp, ast.GeneratorExp, ast.comprehension, ast.JoinedStr,
    ast.FormattedValue,
}  # fmt: skip


def parse(source: str) -> ast.Module:
    """A decimal in the tree is the exact number that was written, not the nearest float."""
    if len(source) > MAX_CHARACTERS:
        raise StepError("limit", f"the program is longer than {MAX_CHARACTERS:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        raise StepError("syntax", str(error)) from error
    except (RecursionError, MemoryError) as error:
        raise StepError("limit", "the program is nested too deeply") from error
    _check(tree, source.encode().splitlines(), 0)
    return tree


def _check(node: ast.AST, lines: list[bytes], depth: int) -> None:
    if depth > MAX_DEPTH:
        raise StepError("limit", "the program is nested too deeply")
    if not _is_allowed(node):
        raise StepError("unsupported_rule", f"this {type(node).__name__} is not supported")
    if isinstance(node, ast.Constant) and isinstance(node.value, float):
        written = lines[node.lineno - 1][node.col_offset : node.end_col_offset]
        node.value = exact_decimal(_spelling(node.value, written))
    for child in ast.iter_child_nodes(node):
        _check(child, lines, depth + 1)


def _spelling(value: float, written: bytes) -> str:
    """Python 3.11 can misplace a number that stands inside an f-string."""
    try:
        return written.decode() if float(written) == value else repr(value)
    except ValueError:
        return repr(value)


def _is_allowed(node: ast.AST) -> bool:
    match node:
        case ast.Name(id=name):
            return not name.startswith("__")
        case ast.Constant(value=value):
            return value is None or isinstance(value, int | float | str)
        case ast.Call(func=function):
            return isinstance(function, ast.Name)
        case ast.For(orelse=[_, *_]) | ast.While(orelse=[_, *_]) | ast.comprehension(is_async=1):
            return False
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Store()):
            return False
    return type(node) in _ALLOWED
