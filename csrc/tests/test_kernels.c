/* Each vector kernel equals the portable one bit for bit, and the right form is in use. */
#include "check.h"
#include "order/kernels.h"
#include "vfr.h"

static word draw_word(int density) {
    if (density == 0) return below(8) ? 0 : bit(below(64));
    if (density == 1) return bit(below(64));
    if (density == 2) return below(2) ? ~(word)0 : ~bit(below(64));
    word bits = 0;
    for (int i = 0; i < 4; i++) bits = bits << 16 | (word)below(1 << 16);
    return bits;
}

/* One word into its allocation, since columns are not aligned for vectors, and with nothing after
 * it, so that a sanitizer sees any overrun. */
static word *new_column(int count) { return (word *)calloc((size_t)count + 1, sizeof(word)) + 1; }

static void compare(const vfr_kernels *form, int count) {
    const vfr_kernels *portable = vfr_kernels_portable();
    word *column = new_column(count), *sizes = new_column(count), *expected = new_column(count);
    int density = below(4);
    for (int i = 0; i < count; i++) {
        column[i] = draw_word(density);
        sizes[i] = expected[i] = draw_word(3);
    }
    vfr_cover cover = form->cover(column, count), reference = portable->cover(column, count);
    CHECK(cover.once == reference.once && cover.twice == reference.twice);
    for (int kind = 0; kind < 4 && count <= 64; kind++) {
        word mask = draw_word(kind);
        CHECK(form->holders(column, count, mask) == portable->holders(column, count, mask));
    }
    form->add_sizes(column, count, sizes);
    portable->add_sizes(column, count, expected);
    CHECK(!memcmp(sizes, expected, (size_t)count * sizeof *sizes));
    free(column - 1);
    free(sizes - 1);
    free(expected - 1);
}

static void test_it_equals_the_portable_form(const vfr_kernels *form) {
    const vfr_kernels *portable = vfr_kernels_portable();
    CHECK(form->cover != portable->cover && form->holders != portable->holders &&
          form->add_sizes != portable->add_sizes);
    for (int i = 0; i < 4000; i++) {
        reseed((uint64_t)i);
        compare(form, VFR_COLUMN_STEP * (1 + below(i % 8 ? 64 / VFR_COLUMN_STEP : 140)));
    }
}

static void test_the_portable_form(void) {
    const vfr_kernels *portable = vfr_kernels_portable();
    word column[] = {3, 6, 0, bit(63)}, sizes[] = {10, 0, 0, 0};
    vfr_cover cover = portable->cover(column, 4);
    CHECK(cover.once == (7 | bit(63)) && cover.twice == 2);
    CHECK(portable->holders(column, 4, 4 | bit(63)) == 10);
    portable->add_sizes(column, 4, sizes);
    CHECK(sizes[0] == 12 && sizes[1] == 2 && sizes[2] == 0 && sizes[3] == 1);
}

static const char *best_form(void) {
#if defined(__aarch64__)
    return "neon";
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2") ? "avx2" : "portable";
#else
    return "portable";
#endif
}

static void test_the_best_form_is_used_unless_another_is_named(void) {
    const char *named = getenv("VFR_KERNELS");
    const char *expected = named && !strcmp(named, "portable") ? named : best_form();
    CHECK(!strcmp(vfr_kernels_in_use(), expected));
    CHECK(!strcmp(vfr_kernels_available(0), "portable"));
    /* CMakeLists.txt runs the tests under the portable form and the best, so these must be all. */
    CHECK(vfr_kernels_available(2) == NULL);
}

int main(void) {
    test_the_best_form_is_used_unless_another_is_named();
    test_the_portable_form();
    const vfr_kernels *forms[] = {vfr_kernels_avx2(), vfr_kernels_neon()};
    for (size_t i = 0; i < COUNT(forms); i++)
        if (forms[i]) test_it_equals_the_portable_form(forms[i]);
    return exit_status();
}
