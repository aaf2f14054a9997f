/* Recognises one token, given the shape of the one before it. */
#ifndef VFR_ROUTE_TOKENS_H
#define VFR_ROUTE_TOKENS_H

#include "lexicon.h"

#define INLINE static inline __attribute__((always_inline))
#define BIT(shape) (1u << VFR_SHAPE_##shape)

typedef struct {
    const uint8_t *start, *past;
    uint8_t shape;
    uint8_t listed; /* the class that the lexicon gives it, or VFR_NO_CLASS */
} token;

INLINE bool among(uint8_t shape, uint32_t shapes) { return shapes >> shape & 1; }

INLINE bool opens_sentence(uint8_t previous) {
    return among(previous, BIT(LINE) | BIT(STOP) | BIT(QUESTION) | BIT(COLON) | BIT(OPTION) |
                               BIT(BULLET) | BIT(QUOTE));
}

typedef struct {
    word_key key;
    size_t bytes, characters;
    const uint8_t *past;
} spelling;

INLINE token classify_word(const lexicon *words, const uint8_t *at, spelling word, bool capital,
                           uint8_t previous) {
    static const uint8_t shapes[2][2] = {{VFR_SHAPE_WORD, VFR_SHAPE_WORD},
                                         {VFR_SHAPE_NAME, VFR_SHAPE_OPENING}};
    uint8_t shape = shapes[capital][opens_sentence(previous)];
    uint8_t listed = or_else(class_of_word(words, word.key, word.bytes),
                             unless(capital, class_of_suffix(words, word.key, word.bytes)));
    return (token){at, word.past, shape, listed};
}

/* `at` is neither a space nor the end. A text starts as if after a line break. */
token vfr_token_at(const lexicon *words, const uint8_t *at, const uint8_t *end, uint8_t previous);

#endif
