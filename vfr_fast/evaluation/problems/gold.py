"""The gold reading that a record states in `entities`, `constraints` and `ask`."""

from typing import Any

from vfr_fast.errors import InvalidError
from vfr_fast.program import Program
from vfr_fast.program.spelling import quoted

_ASKS = '{"order": "forward"}, {"order": "reverse"}, {"at": 2} or {"options": {"A": "..."}}'


def stated_reading(fields: dict[str, Any]) -> Program | None:
    """`entities` is known to be a count, a list of names, or absent."""
    entities, constraints = fields.get("entities"), fields.get("constraints")
    if constraints is None:
        return None
    if not isinstance(constraints, list) or not all(isinstance(c, str) for c in constraints):
        raise InvalidError('"constraints" must be a list of strings, such as ["before(a, b)"]')
    if not isinstance(entities, list):
        raise InvalidError('"constraints" needs the list of names in "entities"')
    statements = [f"entities({', '.join(map(quoted, entities))})", *constraints]
    if fields.get("ask") is not None:
        statements.append(f"?- {_question(fields['ask'])}")
    try:
        return Program.parse("\n".join(f"{s.strip().removesuffix('.')}." for s in statements))
    except InvalidError as error:
        message = f"the gold reading is ill-formed: {error.message}"
        raise InvalidError(message, suggestion=error.suggestion) from None


def _question(ask: object) -> str:
    match ask:
        case {"order": "forward"}:
            return "order"
        case {"order": "reverse"}:
            return "order(reverse)"
        case {"at": int(position)}:
            return f"at({position})"
        case {"options": dict(options)}:
            listed = (f"{quoted(label)}: {claim}" for label, claim in options.items())
            return f"must({', '.join(listed)})"
    raise InvalidError('"ask" is not understood', suggestion=f"write {_ASKS}")
