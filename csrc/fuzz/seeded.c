/* Stands in for libFuzzer in an ordinary test build: feeds a target seeded random bytes. */
#include "input.h"
#include "tests/check.h"

enum { INPUTS = 1000, MOST_BYTES = 400 };

int main(void) {
    for (uint64_t number = 0; number < INPUTS; number++) {
        reseed(number);
        uint8_t bytes[MOST_BYTES];
        size_t count = (size_t)below(MOST_BYTES);
        for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)below(256);
        LLVMFuzzerTestOneInput(bytes, count);
    }
    return EXIT_SUCCESS;
}
