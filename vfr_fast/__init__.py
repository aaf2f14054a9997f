"""Problems in plain English, solved in C and checked by an independent verifier.

The names in `__all__` are the public interface. Each is imported when it is first used, so that
a command pays only for what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vfr_fast import sudoku
    from vfr_fast.certifying.result import Result
    from vfr_fast.certifying.violations import Violation
    from vfr_fast.errors import InvalidError, LimitError, ModelError, VfrError
    from vfr_fast.pipeline.batches import Batch, solve_many
    from vfr_fast.pipeline.counting import count, positions, sample
    from vfr_fast.pipeline.engine import Engine, ask
    from vfr_fast.pipeline.enumerating import orders
    from vfr_fast.pipeline.programs import penalty, solve, verify
    from vfr_fast.pipeline.proposing.attempt import Attempt
    from vfr_fast.pipeline.proposing.loop import certify
    from vfr_fast.program import (
        Atom,
        Constraint,
        Group,
        Membership,
        Option,
        Preference,
        Program,
        Question,
        Rule,
        Span,
        Var,
    )

__all__ = [
    "Atom", "Attempt", "Batch", "Constraint", "Engine", "Group", "InvalidError", "LimitError",
    "Membership", "ModelError", "Option", "Preference", "Program", "Question", "Result", "Rule",
    "Span", "Var", "VfrError", "Violation", "ask", "certify", "count", "orders", "penalty",
    "positions", "sample", "solve", "solve_many", "sudoku", "verify",
]  # fmt: skip

_NAMES_IN = {
    "certifying.result": "Result",
    "certifying.violations": "Violation",
    "errors": "InvalidError LimitError ModelError VfrError",
    "pipeline.batches": "Batch solve_many",
    "pipeline.counting": "count positions sample",
    "pipeline.engine": "Engine ask",
    "pipeline.enumerating": "orders",
    "pipeline.programs": "penalty solve verify",
    "pipeline.proposing.attempt": "Attempt",
    "pipeline.proposing.loop": "certify",
    "program": "Atom Constraint Group Membership Option Preference Program Question Rule Span Var",
}


def __getattr__(name: str) -> Any:
    if name == "sudoku":
        return import_module(f"{__name__}.sudoku")
    for module, names in _NAMES_IN.items():
        if name in names.split():
            globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
