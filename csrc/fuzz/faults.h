/* Makes the library's allocations fail on demand, and gives it a clock that repeats exactly. */
#ifndef VFR_FUZZ_FAULTS_H
#define VFR_FUZZ_FAULTS_H

#include <stdbool.h>
#include <stddef.h>

/* The clock moves on by this much at each reading: enough for a call of `interrupted`. */
#define TICK_SECONDS 0.0625

/* The number-th allocation from now fails, counting from 1; with 0, none does. Without a linker
 * that has --wrap, none ever does. */
void fail_allocation(int number);

/* Since the last fail_allocation. */
bool allocation_failed(void);

/* Allocations less frees. */
long blocks_in_use(void);

/* Never fails, is not counted, and has no spare byte, so that the sanitizer sees any spill. */
void *buffer(size_t count, size_t item_size);
void *copy_of(const void *items, size_t count, size_t item_size); /* NULL for no items. */
void free_buffers(void);

#endif
