# What every binding does around a C call: limits in, and an exception out.

cimport vfr


cdef extern from "Python.h":
    # Declared without `except`, so that KeyboardInterrupt stays pending until C has returned.
    int check_signals "PyErr_CheckSignals" ()


cdef inline int interrupted(void *context) noexcept nogil:
    with gil:
        return check_signals() != 0


cdef inline vfr.vfr_limits limits_of(deadline) except *:
    """The time left of a Deadline, and Ctrl-C."""
    return vfr.vfr_limits(deadline.remaining(), 0, 0, interrupted, NULL)


cdef inline int raise_for(vfr.vfr_status status, deadline) except -1:
    """Raises for the statuses that mean the same in every call; the caller handles the rest."""
    if status == vfr.VFR_INTERRUPTED:
        return -1  # The signal handler's exception is already set.
    if status == vfr.VFR_TIME_LIMIT:
        raise deadline.error()
    if status == vfr.VFR_NO_MEMORY:
        raise MemoryError()
    if status == vfr.VFR_INVALID:
        raise ValueError("the C library was given ill-formed arguments")
    return 0
