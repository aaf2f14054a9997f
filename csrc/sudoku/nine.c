/* Runs the form of the 9x9 solver that goes with the chosen kernels. */
#include "nine.h"

#include "nine_forms.h"
#include "order/kernels.h"

int vfr_nine_solve(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second) {
#if defined(__x86_64__)
    if (vfr_kernels_chosen() == vfr_kernels_avx2())
        return vfr_nine_solve_avx2(givens, limit, first, second);
#elif defined(__aarch64__)
    if (vfr_kernels_chosen() == vfr_kernels_neon())
        return vfr_nine_solve_neon(givens, limit, first, second);
#endif
    return vfr_nine_solve_portable(givens, limit, first, second);
}
