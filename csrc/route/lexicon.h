/* The alphabet's words and suffixes, in chained hash tables.
 *
 * Whether a word is listed is too irregular to predict, so look-ups use masks in place of branches.
 * The tables are sparse: a chain seldom has a second entry. */
#ifndef VFR_ROUTE_LEXICON_H
#define VFR_ROUTE_LEXICON_H

#include "characters.h"

/* The last 16 bytes of a word in lower case, the very last one lowest, so a suffix is a mask. */
typedef struct {
    uint64_t low, high;
} word_key;

typedef struct {
    word_key key; /* For a suffix, `high` is the mask of its bytes. */
    uint16_t next;
    uint8_t bytes, token_class;
} entry;

#define ENDINGS 1024

/* Chains hold numbers of entries. Entry 0 has VFR_NO_CLASS, and stands for none. */
typedef struct {
    entry *entries;
    uint16_t *word_chains;
    size_t mask;
    uint16_t suffix_chains[ENDINGS]; /* by the last two bytes, longest first */
    uint8_t last_byte_classes[256];  /* for suffixes of one byte */
} lexicon;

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

static inline size_t word_chain(const lexicon *words, word_key key) {
    return (size_t)((key.low ^ key.low >> 29 ^ key.high) * 0x9E3779B97F4A7C15u >> 40) & words->mask;
}

static inline size_t suffix_chain(word_key key) { return (key.low ^ key.low >> 3) % ENDINGS; }

static inline uint8_t unless(bool ruled_out, uint8_t token_class) {
    return (uint8_t)(token_class | -ruled_out);
}

static inline uint8_t or_else(uint8_t token_class, uint8_t other) {
    return token_class & unless(token_class != VFR_NO_CLASS, other);
}

static inline uint8_t class_of_word(const lexicon *words, word_key key, size_t bytes) {
    for (const entry *held = words->entries + words->word_chains[word_chain(words, key)];;
         held = words->entries + held->next) {
        bool differs = (held->key.low ^ key.low) | (held->key.high ^ key.high) |
                       (held->bytes ^ bytes);
        if (!(held->next & -differs)) return unless(differs, held->token_class);
    }
}

/* The longest listed suffix wins. */
static inline uint8_t class_of_suffix(const lexicon *words, word_key key, size_t bytes) {
    uint8_t shortest = unless(bytes <= SHORTEST_STEM, words->last_byte_classes[key.low & 0xFF]);
    for (const entry *held = words->entries + words->suffix_chains[suffix_chain(key)];;
         held = words->entries + held->next) {
        bool differs = ((key.low & held->key.high) ^ held->key.low) |
                       (bytes < held->bytes + (size_t)SHORTEST_STEM);
        if (!(held->next & -differs)) return or_else(unless(differs, held->token_class), shortest);
    }
}

#endif
