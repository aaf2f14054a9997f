"""Bindings for search with a hint, a predicate or preferences."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, uint64_t, uintptr_t

cimport vfr
cimport vfr_optimising as c
from support cimport limits_of, raise_for
from unpacking cimport cells_of, problem_of

cdef dict OUTCOMES = {
    vfr.VFR_OK: "complete",
    vfr.VFR_UNSAT: "complete",
    vfr.VFR_TIME_LIMIT: "time",
    vfr.VFR_SIZE_LIMIT: "size",
    vfr.VFR_MEMORY_LIMIT: "memory",
    vfr.VFR_FAILURE_LIMIT: "failures",
}


cdef c.vfr_guide guide_of(int32_t size, bytes hint, predicate) except *:
    cdef c.vfr_guide guide = c.vfr_guide(NULL, NULL, NULL)
    if hint is not None:
        if len(hint) != 4 * <Py_ssize_t>size:
            raise ValueError("a hint has a cell for each entity")
        guide.hint = cells_of(hint)
    if predicate is not None:
        guide.predicate = <c.predicate_function><uintptr_t>predicate.address
        guide.context = <void *><uintptr_t>predicate.context
    return guide


def solve(packed, bint second, deadline, uint64_t failures, bytes hint, predicate):
    cdef vfr.vfr_problem problem = problem_of(packed)
    cdef c.vfr_guide guide = guide_of(problem.size, hint, predicate)
    cdef vfr.vfr_limits limits = limits_of(deadline)
    cdef vfr.vfr_report report
    cdef vfr.vfr_status status
    limits.failures = failures
    order = PyBytes_FromStringAndSize(NULL, 4 * problem.size)
    other = PyBytes_FromStringAndSize(NULL, 4 * problem.size if second else 0)
    cdef int32_t *order_cells = cells_of(order)
    cdef int32_t *other_cells = cells_of(other) if second else NULL
    with nogil:
        status = c.vfr_solve_guided(&problem, &guide, &limits, order_cells, other_cells, &report)
    if status == c.VFR_BAD_PREDICATE:
        raise predicate.error()
    raise_for(status, deadline)
    searched = report.engine == vfr.VFR_ENGINE_SEARCH
    orders = [order, other][: report.solutions]
    return OUTCOMES[status], orders, report.obstacle if searched else None


def optimise(packed, bytes weights, tie, deadline, uint64_t failures, bytes hint, predicate):
    cdef vfr.vfr_problem problem = problem_of(packed)
    cdef c.vfr_guide guide = guide_of(problem.size, hint, predicate)
    cdef c.vfr_preferences wishes = c.vfr_preferences(cells_of(weights), len(weights) // 4, 0, 0)
    cdef vfr.vfr_limits limits = limits_of(deadline)
    cdef c.vfr_optimum optimum
    cdef vfr.vfr_status status
    limits.failures = failures
    if tie is not None:
        wishes.enough, wishes.too_much = tie, tie + 1
    order = PyBytes_FromStringAndSize(NULL, 4 * problem.size)
    cdef int32_t *cells = cells_of(order)
    with nogil:
        status = c.vfr_optimise(&problem, &wishes, &guide, &limits, cells, &optimum)
    if status == c.VFR_BAD_PREDICATE:
        raise predicate.error()
    if status != vfr.VFR_TIME_LIMIT:
        raise_for(status, deadline)
    orders = [order] if optimum.penalty >= 0 else []
    return OUTCOMES[status], orders, optimum.penalty, optimum.lower_bound
