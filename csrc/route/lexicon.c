#include "lexicon.h"

#include <stdlib.h>
#include <string.h>

#define MOST_ENTRIES (1u << 20)

static size_t entries_in(const char *list) {
    size_t count = 0;
    for (; list && *list; list++) count += list[0] != ' ' && (list[1] == ' ' || !list[1]);
    return count;
}

static bool add(lexicon *words, word_key key, size_t bytes, bool suffix, uint8_t token_class) {
    if (bytes > (suffix ? VFR_MAX_SUFFIX_BYTES : VFR_MAX_WORD_BYTES)) return false;
    if (suffix) {
        key.high = SUFFIX_MARK;
        words->suffix_lengths[key.low & 0xFF] |= (uint8_t)(1u << (bytes - 1));
    }
    size_t slot = slot_of(words, key);
    if (words->keys[slot].low) return false;
    words->keys[slot] = key;
    words->classes[slot] = token_class;
    return true;
}

static bool add_list(lexicon *words, const char *list, bool suffix, uint8_t token_class) {
    if (!list) return true;
    const uint8_t *at = (const uint8_t *)list, *end = at + strlen(list);
    while (at < end) {
        word_key key = {0, 0};
        size_t bytes = 0;
        for (character c; at < end && *at != ' '; at += c.length)
            bytes += append_character(&key, (c = character_at(at, end)).folded);
        if (bytes && !add(words, key, bytes, suffix, token_class)) return false;
        at += at < end;
    }
    return true;
}

vfr_status vfr_lexicon_fill(lexicon *words, const vfr_alphabet *alphabet) {
    size_t count = 0, slots = 1;
    for (size_t c = 0; c < alphabet->class_count; c++)
        count += entries_in(alphabet->classes[c].words) + entries_in(alphabet->classes[c].suffixes);
    if (count > MOST_ENTRIES) return VFR_SIZE_LIMIT;
    while (slots <= 4 * count) slots *= 2; /* Sparse, so that one probe usually decides. */
    words->mask = slots - 1;
    words->keys = calloc(slots, sizeof *words->keys);
    words->classes = malloc(slots);
    if (!words->keys || !words->classes) return VFR_NO_MEMORY;
    memset(words->classes, VFR_NO_CLASS, slots);
    for (size_t c = 0; c < alphabet->class_count; c++)
        if (!add_list(words, alphabet->classes[c].words, false, (uint8_t)c) ||
            !add_list(words, alphabet->classes[c].suffixes, true, (uint8_t)c))
            return VFR_INVALID;
    return VFR_OK;
}

void vfr_lexicon_free(lexicon *words) {
    free(words->keys);
    free(words->classes);
}
