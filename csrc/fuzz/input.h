/* Reads a fuzzer's bytes as choices. Random ones follow, which the first two bytes seed. */
#ifndef VFR_FUZZ_INPUT_H
#define VFR_FUZZ_INPUT_H

#include <string.h>

#include "faults.h"
#include "vfr.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ONE_OF(array) (array)[take_below(COUNT(array))]
#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))

/* Each target defines this. */
void fuzz(void);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

_Noreturn void give_up(const char *condition, const char *file, int line);

size_t bytes_left(void);
uint8_t take_byte(void);

/* `bound` is from 1 to 65536. */
int32_t take_below(size_t bound);

/* True for one byte in `odds`. */
bool one_in(int odds);

/* A number at an edge: of 32 bits, of zero or of `bound`. */
int32_t take_extreme(int32_t bound);

/* For bulk, which would use up the input. */
int32_t random_below(size_t bound);

/* Always with a time limit, so that every call is short. */
vfr_limits take_limits(void);

/* False if the call was cut short, which it may be only by a limit or fault that it was given. */
bool finished(vfr_status status, const vfr_limits *limits);

#endif
