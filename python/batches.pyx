"""The binding for solving many problems in one call."""

from libc.stdint cimport int32_t, int64_t, uint8_t

cimport vfr
from support cimport limits_of, raise_for
from unpacking cimport cells_of

from vfr_fast.errors import VerificationError


cdef int is_set(void *flag) noexcept nogil:
    return (<uint8_t *>flag)[0]


def solve_many(const int32_t[::1] sizes, const int64_t[::1] starts, bytes nodes not None,
               int32_t[:, ::1] orders, uint8_t[::1] counts, deadline, bytearray stop):
    cdef Py_ssize_t count = sizes.shape[0], width = orders.shape[1]
    if not count:
        return "complete"
    if not count == starts.shape[0] - 1 == orders.shape[0] == counts.shape[0]:
        raise ValueError("the arrays differ in length")
    if starts[count] > len(nodes) // <Py_ssize_t>sizeof(vfr.vfr_node):
        raise ValueError("the starts run past the nodes")
    cdef vfr.vfr_limits limits = limits_of(deadline)
    if stop is not None:
        limits.interrupted = is_set
        limits.context = <char *>stop
    cdef const vfr.vfr_node *packed = <const vfr.vfr_node *>cells_of(nodes)
    cdef const int32_t *first_size = &sizes[0]
    cdef const int64_t *first_start = &starts[0]
    cdef int32_t *rows = &orders[0, 0]
    cdef uint8_t *solutions = &counts[0]
    cdef vfr.vfr_status status
    with nogil:
        status = vfr.vfr_solve_many(count, first_size, first_start, packed, &limits, rows, width,
                                    solutions)
    if status == vfr.VFR_REJECTED:
        raise VerificationError("the solver gave an order that is not valid")
    if status == vfr.VFR_INTERRUPTED and stop is not None:
        return "stopped"
    raise_for(status, deadline)
    return "complete" if status == vfr.VFR_OK else "size"
