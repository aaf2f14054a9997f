#include "vfr.h"

const char *vfr_status_text(vfr_status status) {
    switch (status) { /* With no default, so that the compiler names a status that is left out. */
    case VFR_OK: return "success";
    case VFR_UNSAT: return "the constraints are not satisfied";
    case VFR_TIME_LIMIT: return "the time limit was reached";
    case VFR_SIZE_LIMIT: return "the problem is too large";
    case VFR_MEMORY_LIMIT: return "the memory limit was reached";
    case VFR_FAILURE_LIMIT: return "the limit on dead ends was reached";
    case VFR_INTERRUPTED: return "interrupted";
    case VFR_INVALID: return "the arguments are ill-formed";
    case VFR_NO_MEMORY: return "out of memory";
    case VFR_REJECTED: return "the verifier rejected a solution";
    case VFR_BAD_PREDICATE: return "the predicate reported an error";
    }
    return "unknown status";
}
