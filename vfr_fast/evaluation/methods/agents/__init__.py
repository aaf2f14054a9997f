"""The routing paper's baselines: a model decides when to call our solvers, and with what."""

from vfr_fast.evaluation.methods.agents.session import as_method
from vfr_fast.evaluation.methods.agents.strategies import (
    plan_and_solve,
    program_of_thought,
    react,
    tool_calling,
)
from vfr_fast.evaluation.records import Method

AGENTS: dict[str, Method] = {
    "tool-calling": as_method(tool_calling),
    "react": as_method(react),
    "program-of-thought": as_method(program_of_thought),
    "plan-and-solve": as_method(plan_and_solve),
}

__all__ = ["AGENTS"]
