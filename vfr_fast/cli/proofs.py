"""The grounds of an answer in rule logic, as lines for a person."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from vfr_fast.cli.sections import first_few

_MOST_STEPS = 50
_WORLDS = {
    "open": "what cannot be derived is unknown",
    "closed": "what cannot be derived is false",
}


def proof_section(evidence: Mapping[str, Any]) -> Iterator[str]:
    """Nothing, unless the evidence is that of a `follows` question."""
    if "world" not in evidence:
        return
    yield from _steps(evidence.get("proof", ()))
    yield ""
    if verdict := evidence.get("verdict"):
        yield f"Verdict: {verdict}"
    if underived := evidence.get("underived"):
        yield f"Not derivable: {first_few(underived)}"
    if evidence.get("closure_checked"):
        yield "Checked: no rule gives anything beyond the facts that were derived"
    yield f"World: {evidence['world']} ({_WORLDS[evidence['world']]})"
    yield f"Meaning: {evidence['meaning']}"


def _steps(steps: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """A long proof keeps its start and its conclusion."""
    if not steps:
        return
    numbers = {step["fact"]: number for number, step in enumerate(steps, 1)}
    hidden = range(_MOST_STEPS // 2 + 1, len(steps) - _MOST_STEPS // 2 + 1)
    width = len(str(len(steps)))
    yield from ("", "Proof:")
    for number, step in enumerate(steps, 1):
        if number not in hidden:
            yield f"  {number:>{width}}. {step['fact']}  <- {_reason(step, numbers)}"
        elif number == hidden.start:
            yield f"  ... {len(hidden):,} more; --json lists them all"


def _reason(step: Mapping[str, Any], numbers: Mapping[str, int]) -> str:
    if step["statement"] is None:
        return "one of the individuals"
    source = " ".join((step["text"] or step["statement"]).split())
    parts = ["stated" if source.rstrip(".") == step["fact"] else f'"{source}"']
    if step["premises"]:
        parts.append(f"from {', '.join(str(numbers[each]) for each in step['premises'])}")
    if step["absent"]:
        parts.append(f"as nothing gives {' or '.join(step['absent'])}")
    return " ".join(parts)
