"""The bindings for Sudoku."""

from libc.stdint cimport int32_t, uint8_t

cimport vfr
from support cimport limits_of, raise_for
from vfr_sudoku cimport (
    VFR_SUDOKU_MAX_SIDE, vfr_box, vfr_fault, vfr_sudoku_solve, vfr_sudoku_solve_many,
    vfr_sudoku_verify, vfr_sudoku_verify_many,
)

from vfr_fast.errors import VerificationError

cdef enum:
    MOST_CELLS = VFR_SUDOKU_MAX_SIDE * VFR_SUDOKU_MAX_SIDE
    MOST_FAULTS = 4 * MOST_CELLS

cdef tuple FAULT_KINDS = ("blank", "range", "changed", "row", "column", "box")


cdef vfr_box box_of(box, Py_ssize_t cells, Py_ssize_t other_cells) except *:
    rows, columns = box
    if not cells == other_cells == (rows * columns) ** 2:
        raise ValueError("a grid has the wrong number of cells")
    return vfr_box(rows, columns)


def solve(box, bytes givens not None, bytes hint, bint second, deadline):
    cdef Py_ssize_t cells = len(givens)
    cdef vfr_box shape = box_of(box, cells, cells if hint is None else len(hint))
    cdef vfr.vfr_limits limits = limits_of(deadline)
    cdef const uint8_t *stated = givens
    cdef const uint8_t *liked = NULL
    if hint is not None:
        liked = hint
    cdef uint8_t[2][MOST_CELLS] grids
    cdef uint8_t *other = &grids[1][0] if second else NULL
    cdef int32_t found = 0
    cdef vfr.vfr_status status
    with nogil:
        status = vfr_sudoku_solve(shape, stated, liked, &limits, grids[0], other, &found)
    raise_for(status, deadline)
    return tuple([(<char *>grids[i])[:cells] for i in range(found)])


def verify(box, bytes givens not None, bytes candidate not None):
    cdef vfr_box shape = box_of(box, len(givens), len(candidate))
    cdef vfr_fault[MOST_FAULTS] faults
    cdef size_t count = 0
    cdef vfr.vfr_status status = vfr_sudoku_verify(shape, givens, candidate, faults, MOST_FAULTS,
                                                   &count)
    raise_for(status, None)
    if status == vfr.VFR_OK:
        return None
    return [(FAULT_KINDS[faults[i].kind], faults[i].cell, faults[i].other) for i in range(count)]


def solve_many(box, const uint8_t[:, ::1] givens, uint8_t[:, ::1] solved, uint8_t[::1] counts,
               deadline):
    cdef vfr_box shape = box_of(box, givens.shape[1], solved.shape[1])
    cdef Py_ssize_t count = givens.shape[0]
    if not count == solved.shape[0] == counts.shape[0]:
        raise ValueError("the arrays differ in length")
    if not count:
        return
    cdef vfr.vfr_limits limits = limits_of(deadline)
    cdef const uint8_t *stated = &givens[0, 0]
    cdef uint8_t *grids = &solved[0, 0]
    cdef uint8_t *solutions = &counts[0]
    cdef vfr.vfr_status status
    with nogil:
        status = vfr_sudoku_solve_many(shape, count, stated, &limits, grids, solutions)
    if status == vfr.VFR_REJECTED:
        raise VerificationError("the solver gave a grid that is not valid")
    raise_for(status, deadline)


def verify_many(box, const uint8_t[:, ::1] givens, const uint8_t[:, ::1] candidates,
                uint8_t[::1] valid):
    cdef vfr_box shape = box_of(box, givens.shape[1], candidates.shape[1])
    cdef Py_ssize_t count = givens.shape[0]
    if not count == candidates.shape[0] == valid.shape[0]:
        raise ValueError("the arrays differ in length")
    if not count:
        return
    cdef const uint8_t *stated = &givens[0, 0]
    cdef const uint8_t *grids = &candidates[0, 0]
    cdef uint8_t *verdicts = &valid[0]
    cdef vfr.vfr_status status
    with nogil:
        status = vfr_sudoku_verify_many(shape, count, stated, grids, verdicts)
    raise_for(status, None)
