/* What the tokenizer knows about single characters. */
#ifndef VFR_ROUTE_CHARACTERS_H
#define VFR_ROUTE_CHARACTERS_H

#include <stdbool.h>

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

#endif
