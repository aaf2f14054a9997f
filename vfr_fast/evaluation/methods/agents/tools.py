"""Our rule readers and exact solvers, as the paper's three tools."""

import re

from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.evaluation.records import Failure
from vfr_fast.pipeline.chain import World
from vfr_fast.pipeline.engine import ask

# The categories that each takes. Puzzles count as logic, so that no solver is kept from an agent.
TOOLS = {
    "arithmetic": ("arithmetic",),
    "algebra": ("algebra",),
    "logic": ("logic", "ordering", "grid", "sudoku"),
}

_BARE_NUMBER = re.compile(r" *-?\d+(?:\.\d+)? *")
_FAULTS: dict[str, tuple[Failure, str]] = {
    "ambiguous": ("missing_answer", "there is more than one possible answer"),
    "unsat": ("unsatisfiable", "there is no solution"),
    "limit": ("limit", "that is too large to solve"),
}


def use_tool(tool: str, text: str, world: World | None, timeout: float) -> str:
    """What `--reader rules` answers, if the text is of this tool's kind. Raises StepError."""
    if tool == "arithmetic" and _BARE_NUMBER.fullmatch(text):
        return text.strip()
    result = ask(text, reader="rules", timeout=timeout, world=world)
    if result.status == "invalid":
        raise StepError("syntax", result.evidence["error"]["message"])
    if result.status == "unread" or (result.trust and result.category not in TOOLS[tool]):
        raise StepError("unsupported_rule", f"{tool} cannot read that")
    if result.answer is None:
        raise StepError(*_FAULTS[result.status])
    return result.answer
