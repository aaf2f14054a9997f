"""Bindings for solving and verifying orders. An order is bytes, holding native 32-bit integers."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int32_t, uint8_t, uint64_t

cimport vfr
from support cimport limits_of, raise_for
from unpacking cimport cells_of, problem_of

MAX_SEARCH_ENTITIES = vfr.VFR_MAX_SEARCH_ENTITIES

# Below this many items, checking an order takes less time than letting go of the GIL.
cdef size_t QUICK = 200

cdef dict OUTCOMES = {
    vfr.VFR_OK: "complete",
    vfr.VFR_UNSAT: "complete",
    vfr.VFR_SIZE_LIMIT: "size",
    vfr.VFR_MEMORY_LIMIT: "memory",
    vfr.VFR_FAILURE_LIMIT: "failures",
}


def kernels():
    available = []
    while vfr.vfr_kernels_available(len(available)):
        available.append(vfr.vfr_kernels_available(len(available)).decode())
    return vfr.vfr_kernels_in_use().decode(), tuple(available)


def solve(packed, bint second, deadline, uint64_t failures):
    cdef vfr.vfr_problem problem = problem_of(packed)
    cdef vfr.vfr_limits limits = limits_of(deadline)
    cdef vfr.vfr_report report
    cdef vfr.vfr_status status
    limits.failures = failures
    order = PyBytes_FromStringAndSize(NULL, 4 * problem.size)
    other = PyBytes_FromStringAndSize(NULL, 4 * problem.size if second else 0)
    cdef int32_t *order_cells = cells_of(order)
    cdef int32_t *other_cells = cells_of(other) if second else NULL
    with nogil:
        status = vfr.vfr_solve(&problem, &limits, order_cells, other_cells, &report)
    raise_for(status, deadline)
    orders = [order, other] if report.solutions == 2 else [order] if report.solutions else []
    searched = report.engine == vfr.VFR_ENGINE_SEARCH
    return OUTCOMES[status], orders, report.obstacle if searched else None


def listed(bytes order not None, tuple names not None, bint reverse):
    cdef int32_t *cells = cells_of(order)
    cdef Py_ssize_t i, size = len(order) // 4
    entities = [names[cells[i]] if names else cells[i] for i in range(size)]
    if reverse:
        entities.reverse()
    return entities


def conflict(packed, deadline):
    cdef vfr.vfr_problem problem = problem_of(packed)
    cdef vfr.vfr_limits limits = limits_of(deadline)
    cdef vfr.vfr_status status
    cdef int minimal
    cdef bytearray flags = bytearray(problem.node_count + 1)
    cdef uint8_t *blamed = flags
    with nogil:
        status = vfr.vfr_conflict(&problem, &limits, blamed, &minimal)
    if status == vfr.VFR_INVALID or status == vfr.VFR_OK:
        return None
    raise_for(status, deadline)
    return [i for i in range(problem.node_count) if blamed[i]], bool(minimal)


def verify(packed, bytes order):
    cdef vfr.vfr_problem problem = problem_of(packed)
    cdef int32_t *cells = cells_of(order)
    cdef vfr.vfr_status status
    cdef size_t count
    if len(order) != 4 * problem.size:
        return None
    if problem.size + problem.node_count < QUICK:
        status = vfr.vfr_verify(&problem, cells, NULL, 0, &count)
    else:
        with nogil:
            status = vfr.vfr_verify(&problem, cells, NULL, 0, &count)
    if status == vfr.VFR_OK:
        return []
    if status == vfr.VFR_INVALID:
        return None
    raise_for(status, None)
    cdef size_t *broken = <size_t *>PyMem_Malloc(count * sizeof(size_t))
    if not broken:
        raise MemoryError()
    try:
        with nogil:
            status = vfr.vfr_verify(&problem, cells, broken, count, NULL)
        raise_for(status, None)
        return [broken[i] for i in range(count)]
    finally:
        PyMem_Free(broken)
