"""Equations from Python's syntax, so that the solvers are tested apart from the reader."""

import ast
import re

from vfr_fast.certifying.maths import judge_solutions
from vfr_fast.limits import Deadline
from vfr_fast.program import Span
from vfr_fast.program.maths import Equation, Equations
from vfr_fast.solving.maths import solve_equations

_BINARY = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.Mod: "#mod"}
_CALLS = {"abs": ("|",), "sqrt": (1, 2, "/", "^")}


def _postfix(node):
    match node:
        case ast.BinOp(left, operator, right):
            return (*_postfix(left), *_postfix(right), _BINARY[type(operator)])
        case ast.UnaryOp(ast.USub(), operand):
            return (*_postfix(operand), "~")
        case ast.Call(ast.Name(name), [argument]):
            return (*_postfix(argument), *_CALLS[name])
        case ast.Name(name):
            return (name,)
    return (node.value,)


def expression(text):
    return _postfix(ast.parse(text.strip().replace("^", "**"), mode="eval").body)


def problem(text, wanted="x", **options):
    equations = [
        Equation(*map(expression, match[0].split("=")), Span(*match.span()))
        for match in re.finditer(r"[^\s,][^,\n]*", text)
    ]
    return Equations(tuple(equations), tuple(map(expression, wanted.split(","))), **options)


def verdict(text, wanted="x", timeout=60, **options):
    stated, deadline = problem(text, wanted, **options), Deadline(timeout)
    return judge_solutions(stated, solve_equations(stated, deadline), text, deadline)
