"""Brute force: the meaning of a program without rules, sharing no code with the package.

An order is a tuple of names. For a grid it holds the order of each group in turn.
"""

from itertools import permutations, product


def holds(constraint, place, members):
    """`place` maps each entity to its position, and `members` each type to its entities."""
    op, args = constraint.op, constraint.args
    if op in ("not", "and", "or", "xor", "implies"):
        truths = [holds(arg, place, members) for arg in args]
        return {
            "not": not truths[0],
            "and": all(truths),
            "or": any(truths),
            "xor": sum(truths) == 1,
            "implies": not truths[0] or truths[-1],
        }[op]
    if op == "type_before":
        firsts, seconds = (members[str(arg)] for arg in args)
        return all(place[a] < place[b] for a in firsts for b in seconds)
    a = place[str(args[0])]
    if op == "position":
        return a == args[1]
    b = place[str(args[1])]
    if op == "distance":
        return abs(a - b) == args[2]
    if op in ("same", "offset"):
        return b - a == (args[2] if op == "offset" else 0)
    if op == "between":
        c = place[str(args[2])]
        return a < b < c or c < b < a
    return {"before": a < b, "after": a > b, "next": b == a + 1, "adjacent": abs(a - b) == 1}[op]


def meets(program, constraints, order):
    members = {}
    for membership in program.types:
        members.setdefault(membership.type, []).append(membership.entity)
    place = places(program, order)
    return all(holds(constraint, place, members) for constraint in constraints)


def width_of(program):
    return len(program.groups[0].members if program.groups else program.entities)


def places(program, order):
    width = width_of(program)
    return {name: cell % width + 1 for cell, name in enumerate(order)}


def rows_of(program, order):
    shown = {}
    for group in program.groups:
        shown.update(zip(group.members, group.labels or group.members, strict=True))
    width = width_of(program)
    return [[shown[name] for name in order[place::width]] for place in range(width)]


def arrangements(program):
    if not program.groups:
        return permutations(program.entities)
    ways = [[g.members] if g.fixed else permutations(g.members) for g in program.groups]
    return (sum(orders, ()) for orders in product(*ways))


def valid_orders(program, constraints=None):
    constraints = program.constraints if constraints is None else constraints
    return [order for order in arrangements(program) if meets(program, constraints, order)]


def answer_in(program, order):
    """The answer that one order gives to a question without options."""
    question = program.question
    if question.kind == "holds":
        return "yes" if meets(program, [question.constraint], order) else "no"
    if program.groups:
        return _answer_in_grid(program, order)
    listed = list(order[::-1] if question.reverse else order)
    if question.kind == "order":
        return " > ".join(listed)
    if question.kind == "at":
        return listed[question.position - 1]
    return str(listed.index(question.entity) + 1)


def _answer_in_grid(program, order):
    question, rows = program.question, rows_of(program, order)
    listed = rows[::-1] if question.reverse else rows
    if question.kind == "order":
        return "\n".join(" | ".join(row) for row in listed)
    if question.kind == "where":
        place = places(program, order)[question.entity]
        return str(len(rows) + 1 - place if question.reverse else place)
    column = [group.name for group in program.groups].index(question.group)
    if question.kind == "at":
        return listed[question.position - 1][column]
    return rows[places(program, order)[question.entity] - 1][column]


def verdicts(program, orders):
    found = {}
    for option in program.question.options:
        if option.constraint is None:
            found[option.label] = "undetermined"
            continue
        truths = [meets(program, [option.constraint], order) for order in orders]
        found[option.label] = "must" if all(truths) else "could" if any(truths) else "cannot"
    return found


def expected(program, orders=None):
    """The status and the answer. Without a question any valid order will do, so it is None."""
    orders = valid_orders(program) if orders is None else orders
    question = program.question
    if not orders:
        return "unsat", None
    if question is None:
        return "answered", None
    if question.options:
        found = verdicts(program, orders)
        wanted = {question.kind, "must"} if question.kind == "could" else {question.kind}
        if question.kind == "must" and "must" not in found.values() and "could" in found.values():
            wanted = {"undetermined"}
        answers = {label for label, verdict in found.items() if verdict in wanted}
    else:
        answers = {answer_in(program, order) for order in orders}
    return ("answered", answers.pop()) if len(answers) == 1 else ("ambiguous", None)
