"""The program: its models, its text and JSON forms, and its checks."""

from vfr_fast.program.program import Program
from vfr_fast.program.question import Option, Question
from vfr_fast.program.terms import Atom, Constraint, Group, Membership, Preference, Rule, Span, Var

__all__ = [
    "Atom",
    "Constraint",
    "Group",
    "Membership",
    "Option",
    "Preference",
    "Program",
    "Question",
    "Rule",
    "Span",
    "Var",
]
