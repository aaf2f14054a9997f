"""Horn chaining and its checker. Every array is a bytes object of native 32-bit integers."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int32_t

cimport vfr
cimport vfr_horn as horn
from support cimport limits_of, raise_for

from vfr_fast.errors import LimitError

_REMEDY = "give the rules fewer instances, with fewer variables or a narrower body"
_FLAWS = {
    horn.VFR_FLAW_MALFORMED: "malformed",
    horn.VFR_FLAW_UNJUSTIFIED: "unjustified",
    horn.VFR_FLAW_OMITTED: "omitted",
    horn.VFR_FLAW_NOT_CLOSED: "not_closed",
}


cdef horn.vfr_theory _theory(bytes arities, bytes facts, bytes rules) except *:
    return horn.vfr_theory(
        <const int32_t *><const char *>arities, len(arities) // sizeof(int32_t),
        <const int32_t *><const char *>facts, len(facts) // sizeof(int32_t),
        <const int32_t *><const char *>rules, len(rules) // sizeof(int32_t),
    )


cdef vfr.vfr_limits _limits(deadline, size_t memory) except *:
    cdef vfr.vfr_limits limits = limits_of(deadline)
    limits.memory_bytes = memory
    return limits


cdef int _raise_for(vfr.vfr_status status, deadline, size_t memory) except -1:
    if status == vfr.VFR_MEMORY_LIMIT:
        message = f"the rules need more than {memory >> 20:,} MiB of memory"
        raise LimitError("memory", message, _REMEDY)
    if status == vfr.VFR_SIZE_LIMIT:
        raise LimitError("size", "the rules, or what they derive, are too large", _REMEDY)
    return raise_for(status, deadline)


def chain(tuple theory not None, deadline, size_t memory):
    arities, facts, rules = theory
    cdef horn.vfr_theory c_theory = _theory(arities, facts, rules)
    cdef vfr.vfr_limits limits = _limits(deadline, memory)
    cdef horn.vfr_derivation derivation
    cdef vfr.vfr_status status
    with nogil:
        status = horn.vfr_chain(&c_theory, &limits, &derivation)
    try:
        if not derivation.circular:
            _raise_for(status, deadline, memory)
        return (
            PyBytes_FromStringAndSize(
                <char *>derivation.facts, derivation.fact_count * sizeof(horn.vfr_fact)
            ),
            PyBytes_FromStringAndSize(
                <char *>derivation.cells, derivation.cell_count * sizeof(int32_t)
            ),
            derivation.circular != 0,
        )
    finally:
        horn.vfr_derivation_free(&derivation)


def check(tuple theory not None, bytes facts not None, bytes cells not None, deadline, size_t memory):
    arities, stated, rules = theory
    cdef horn.vfr_theory c_theory = _theory(arities, stated, rules)
    cdef horn.vfr_derivation derivation = horn.vfr_derivation(
        <horn.vfr_fact *><char *>facts, len(facts) // sizeof(horn.vfr_fact),
        <int32_t *><char *>cells, len(cells) // sizeof(int32_t),
        0,
    )
    cdef vfr.vfr_limits limits = _limits(deadline, memory)
    cdef horn.vfr_flaw flaw
    cdef vfr.vfr_status status
    with nogil:
        status = horn.vfr_check_derivation(&c_theory, &derivation, &limits, &flaw)
    _raise_for(status, deadline, memory)
    return None if flaw.kind == horn.VFR_FLAW_NONE else (_FLAWS[flaw.kind], flaw.index)


def select(bytes facts not None, set predicates not None):
    cdef const horn.vfr_fact *listed = <const horn.vfr_fact *><const char *>facts
    cdef int32_t end = max(predicates, default=-1) + 1
    cdef bytes flags = bytes([predicate in predicates for predicate in range(end)])
    cdef const char *wanted = flags
    cdef size_t fact, count = len(facts) // sizeof(horn.vfr_fact) if end else 0
    found = []
    for fact in range(count):
        if 0 <= listed[fact].predicate < end and wanted[listed[fact].predicate]:
            found.append(fact)
    return found


def matching(bytes facts not None, bytes cells not None, bytes atom not None):
    cdef const horn.vfr_fact *listed = <const horn.vfr_fact *><const char *>facts
    cdef const int32_t *pattern = <const int32_t *><const char *>atom
    cdef const int32_t *args
    cdef Py_ssize_t column, arity = len(atom) // sizeof(int32_t) - 1
    cdef Py_ssize_t last_start = len(cells) // sizeof(int32_t)
    cdef size_t fact
    if arity < 0:
        raise ValueError("an atom starts with its predicate")
    last_start -= arity
    found = []
    for fact in range(len(facts) // sizeof(horn.vfr_fact)):
        if listed[fact].predicate != pattern[0] or not 0 <= listed[fact].start <= last_start:
            continue
        args = <const int32_t *><const char *>cells + listed[fact].start
        for column in range(arity):
            if 0 <= pattern[1 + column] != args[column]:
                break
        else:
            found.append(fact)
    return found
