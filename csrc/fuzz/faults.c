#define _POSIX_C_SOURCE 200809L
#include "faults.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* ---- The clock: this copy of watch.c is linked in place of the library's ---- */

static int tick(struct timespec *time) {
    static long long nanoseconds;
    nanoseconds += (long long)(TICK_SECONDS * 1e9);
    *time = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
    return 0;
}

#define clock_gettime(clock, time) tick(time)
#include "watch.c"

/* ---- The library's allocations; libFuzzer's own threads have their own counts ---- */

static _Thread_local long countdown, in_use;
static _Thread_local bool failed;

void fail_allocation(int number) {
    countdown = number;
    failed = false;
}

bool allocation_failed(void) { return failed; }

long blocks_in_use(void) { return in_use; }

#ifdef WRAP_ALLOCATIONS
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static bool granted(bool is_new) {
    if (--countdown == 0) return !(failed = true);
    in_use += is_new;
    return true;
}

void *__wrap_malloc(size_t size) { return granted(true) ? __real_malloc(size) : NULL; }

void *__wrap_calloc(size_t count, size_t size) {
    return granted(true) ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    return granted(!block) ? __real_realloc(block, size) : NULL;
}

void __wrap_free(void *block) {
    in_use -= block != NULL;
    __real_free(block);
}

#define malloc __real_malloc
#define free __real_free
#endif

/* ---- The caller's buffers ---- */

enum { MOST_BUFFERS = 4096 };
static void *buffers[MOST_BUFFERS];
static int buffer_count;

void *buffer(size_t count, size_t item_size) {
    void *block = malloc(count * item_size);
    if (!block || buffer_count == MOST_BUFFERS) abort();
    return buffers[buffer_count++] = block;
}

void *copy_of(const void *items, size_t count, size_t item_size) {
    return count ? memcpy(buffer(count, item_size), items, count * item_size) : NULL;
}

void free_buffers(void) {
    while (buffer_count) free(buffers[--buffer_count]);
}
