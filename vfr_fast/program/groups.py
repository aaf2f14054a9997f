"""The checks on a grid's groups."""

from collections.abc import Sequence

from vfr_fast.errors import InvalidError
from vfr_fast.program.spelling import shortened
from vfr_fast.program.terms import Group


def members_of(groups: Sequence[Group], source: str | None) -> tuple[str, ...]:
    """Every member, group by group. Raises InvalidError unless the groups make a grid."""
    owners: dict[str, Group] = {}
    names: set[str] = set()
    for group in groups:
        if fault := _fault(group, groups[0], names) or _twin(group, owners):
            raise InvalidError.at(source, group.span and group.span.start, *fault)
        names.add(group.name)
    return tuple(owners)


def _fault(group: Group, first: Group, names: set[str]) -> tuple[str, str] | None:
    name, width = _shown(group.name), len(group.members)
    if group.name in names:
        return f"there are two groups called {name}", "list a group's members in one statement"
    if not width:
        return f"the group {name} has no members", "write group(NAME, MEMBER, MEMBER, ...)"
    if width != len(first.members):
        sizes = f"{_shown(first.name)} has {len(first.members)} member(s) and {name} has {width}"
        return f"the groups differ in size: {sizes}", "give each group one member for each position"
    if group.labels and len(group.labels) != width:
        return f"the group {name} has {len(group.labels)} label(s)", f"give it {width}, or none"
    if len(set(group.labels)) < len(group.labels):
        return f"two members of {name} have the same label", "label each differently"
    return None


def _twin(group: Group, owners: dict[str, Group]) -> tuple[str, str] | None:
    for member in group.members:
        if (owner := owners.get(member)) is group:
            return f"{_shown(member)} is listed twice in {_shown(group.name)}", "list it once"
        if owner is not None:
            both = f"{_shown(owner.name)} and {_shown(group.name)}"
            hint = "give one a name of its own; red_car: red is named red_car and shown as red"
            return f"{_shown(member)} is in two groups, {both}", hint
        owners[member] = group
    return None


def _shown(name: str) -> str:
    return repr(shortened(name))
