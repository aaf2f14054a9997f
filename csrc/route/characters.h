/* What the tokenizer knows about single characters. */
#ifndef VFR_ROUTE_CHARACTERS_H
#define VFR_ROUTE_CHARACTERS_H

#include <stdbool.h>
#include <string.h>

#include "vfr.h"

/* A character's kind is the shape that it has alone, or one of these. */
enum { KIND_SPACE = VFR_SHAPE_COUNT, KIND_DASH };

typedef struct {
    uint32_t folded; /* in lower case; every apostrophe is the plain one */
    uint8_t kind, length;
} character;

extern const uint8_t vfr_ascii_kinds[128];

/* A byte that starts no well-formed sequence is a symbol of its own. */
character vfr_wide_character(const uint8_t *at, const uint8_t *end);

static inline bool is_digit(uint8_t byte) { return (uint8_t)(byte - '0') < 10; }
static inline bool is_ascii_letter(uint8_t byte) { return (uint8_t)((byte | 32) - 'a') < 26; }

static inline bool is_letter(character c) {
    return c.kind == VFR_SHAPE_LETTER || c.kind == VFR_SHAPE_CAPITAL;
}

/* The end of the text reads as a line break of no length. */
static inline character character_at(const uint8_t *at, const uint8_t *end) {
    if (at == end) return (character){'\n', VFR_SHAPE_LINE, 0};
    if (*at >= 128) return vfr_wide_character(at, end);
    return (character){is_ascii_letter(*at) ? *at | 32u : *at, vfr_ascii_kinds[*at], 1};
}

static inline const uint8_t *past_spaces(const uint8_t *at, const uint8_t *end) {
    for (character c; (c = character_at(at, end)).kind == KIND_SPACE;) at += c.length;
    return at;
}

#define EACH_BYTE(value) (0x0101010101010101u * (value))

static inline uint64_t four_bytes(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

/* The next eight bytes, the first one highest, with zeros past the end. Near the end the loads
 * overlap, which spares a loop. */
static inline uint64_t eight_bytes(const uint8_t *at, const uint8_t *end) {
    ptrdiff_t left = end - at;
    if (__builtin_expect(left >= 8, 1)) {
        uint64_t bytes;
        memcpy(&bytes, at, sizeof bytes);
        return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? bytes : __builtin_bswap64(bytes);
    }
    if (left >= 4) return four_bytes(at) << 32 | four_bytes(end - 4) << (64 - 8 * left);
    if (!left) return 0;
    return (uint64_t)at[0] << 56 | (uint64_t)at[left / 2] << (56 - 8 * (left / 2)) |
           (uint64_t)end[-1] << (64 - 8 * left);
}

/* How many of the bytes, from the highest, lie in a range of ASCII: at most seven. They are
 * turned round because some processors count trailing zeros much faster than leading ones. */
static inline unsigned leading_within(uint64_t bytes, unsigned first, unsigned last) {
    bytes = __builtin_bswap64(bytes);
    uint64_t ascii = bytes & EACH_BYTE(127);
    uint64_t within = (ascii + EACH_BYTE(128 - first)) & ~(ascii + EACH_BYTE(127 - last)) & ~bytes;
    return (unsigned)__builtin_ctzll((~within & EACH_BYTE(128)) | 1ull << 63) / 8;
}

static inline unsigned leading_letters(uint64_t bytes) {
    return leading_within(bytes | EACH_BYTE(32), 'a', 'z');
}

static inline unsigned leading_digits(uint64_t bytes) { return leading_within(bytes, '0', '9'); }

#endif
