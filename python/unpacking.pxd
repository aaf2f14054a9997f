# Views of a Packed program's bytes. They are valid for as long as the caller holds it.

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int32_t

cimport vfr


cdef inline int32_t *cells_of(bytes data) noexcept:
    return <int32_t *>PyBytes_AS_STRING(data)


cdef inline vfr.vfr_problem problem_of(packed) except *:
    cdef bytes nodes, starts, members
    cdef vfr.vfr_problem problem
    if not isinstance(packed, tuple):
        raise TypeError("a Packed program is needed")
    problem.size, nodes, starts, members, problem.group_count = <tuple>packed
    problem.nodes = <const vfr.vfr_node *>cells_of(nodes)
    problem.node_count = len(nodes) // sizeof(vfr.vfr_node)
    problem.type_starts = cells_of(starts)
    problem.type_members = cells_of(members)
    problem.type_count = max(len(starts) // 4 - 1, 0)
    if problem.type_count and problem.type_starts[problem.type_count] != len(members) // 4:
        raise ValueError("the types do not match their members")
    return problem
