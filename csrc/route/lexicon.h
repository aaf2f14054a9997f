/* The alphabet's words and suffixes, in one hash table. */
#ifndef VFR_ROUTE_LEXICON_H
#define VFR_ROUTE_LEXICON_H

#include "characters.h"

/* The last 16 bytes of a word in lower case, the very last one lowest, so a suffix is a mask. */
typedef struct {
    uint64_t low, high;
} word_key;

typedef struct {
    word_key *keys; /* A free slot has a zero `low`, and VFR_NO_CLASS. */
    uint8_t *classes;
    size_t mask;
    uint8_t suffix_lengths[256]; /* Bit n - 1: some suffix of n bytes ends in this byte. */
} lexicon;

/* No word has these bytes, which UTF-8 never uses. */
#define SUFFIX_MARK UINT64_MAX
#define SHORTEST_STEM 3

/* Whatever the status, release the lexicon, which starts zeroed, with vfr_lexicon_free. */
vfr_status vfr_lexicon_fill(lexicon *words, const vfr_alphabet *alphabet);
void vfr_lexicon_free(lexicon *words);

static inline void append_byte(word_key *key, uint32_t byte) {
    key->high = key->high << 8 | key->low >> 56;
    key->low = key->low << 8 | byte;
}

/* Returns the number of bytes added. */
static inline size_t append_character(word_key *key, uint32_t code) {
    if (code < 0x80) return append_byte(key, code), 1;
    size_t more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    append_byte(key, (0xFF80u >> more & 0xFF) | code >> 6 * more);
    for (size_t i = more; i--;) append_byte(key, 0x80 | (code >> 6 * i & 0x3F));
    return more + 1;
}

static inline size_t slot_of(const lexicon *words, word_key key) {
    uint64_t mixed = (key.low ^ key.low >> 29 ^ key.high * 31) * 0x9E3779B97F4A7C15u;
    for (size_t slot = (size_t)(mixed >> 40);; slot++) {
        word_key held = words->keys[slot &= words->mask];
        if (!held.low | !((held.low ^ key.low) | (held.high ^ key.high))) return slot;
    }
}

static inline uint8_t class_of_word(const lexicon *words, word_key key, size_t bytes) {
    return bytes > VFR_MAX_WORD_BYTES ? VFR_NO_CLASS : words->classes[slot_of(words, key)];
}

/* The longest listed suffix wins. */
static inline uint8_t class_of_suffix(const lexicon *words, word_key key, size_t bytes) {
    unsigned lengths = words->suffix_lengths[key.low & 0xFF];
    while (lengths) {
        unsigned length = 32 - (unsigned)__builtin_clz(lengths);
        lengths ^= 1u << (length - 1);
        if (length + SHORTEST_STEM > bytes) continue;
        word_key suffix = {key.low & UINT64_MAX >> (64 - 8 * length), SUFFIX_MARK};
        uint8_t found = words->classes[slot_of(words, suffix)];
        if (found != VFR_NO_CLASS) return found;
    }
    return VFR_NO_CLASS;
}

#endif
