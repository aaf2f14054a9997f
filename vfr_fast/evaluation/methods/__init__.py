"""The methods that `vfr eval` compares, by name. None is shown the gold answer."""

from vfr_fast.evaluation.methods import ablations, answering, formal, proposing, routed
from vfr_fast.evaluation.methods.agents import AGENTS
from vfr_fast.evaluation.records import Method

METHODS: dict[str, Method] = {
    "direct": answering.direct,
    "cot": answering.cot,
    "self-consistency": answering.self_consistency,
    "adaptive": answering.adaptive,
    "basic-solver": formal.basic_solver,
    "trace-filter": formal.trace_filter,
    "vfr": formal.vfr,
    "rules": routed.rules,
    "auto": routed.auto,
    "text-order": ablations.text_order,
    "precedence-only": ablations.precedence_only,
    **AGENTS,
    "pvs": proposing.pvs,
}

# `auto` uses a model only if there is one.
NEEDS_MODEL = frozenset(METHODS) - {"rules", "auto", "text-order", "precedence-only"}
