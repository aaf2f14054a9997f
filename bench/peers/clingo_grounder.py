"""clingo's grounder, which alone derives all that follows from rules with stratified negation.

`build` parses the rules and facts. `solve` only grounds them: no search is run, and no model is
read back. It is not a peer for orders, so it takes program text and returns its `Control`.
"""

import clingo


def build(text):
    control = clingo.Control(["--warn=none"])
    control.add(text)
    return control


def solve(control):
    control.ground()
    return control


def facts(control):
    """How many atoms it derived, for checks that are not timed."""
    return len(control.symbolic_atoms)


def holds(control, atom):
    found = control.symbolic_atoms[clingo.parse_term(atom)]
    return found is not None and found.is_fact
