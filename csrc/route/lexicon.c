#include "lexicon.h"

#include <stdlib.h>
#include <string.h>

#define CHAINS_PER_ENTRY 16

static size_t entries_in(const char *list) {
    size_t count = 0;
    for (; list && *list; list++) count += list[0] != ' ' && (list[1] == ' ' || !list[1]);
    return count;
}

/* Puts an entry into a chain, after any longer ones. False if it is there already. */
static bool insert(entry *entries, uint16_t *place, uint16_t number) {
    entry *added = &entries[number];
    for (; *place && entries[*place].bytes >= added->bytes; place = &entries[*place].next)
        if (!memcmp(&entries[*place].key, &added->key, sizeof added->key)) return false;
    added->next = *place;
    *place = number;
    return true;
}

static bool add_word(lexicon *words, uint16_t number) {
    uint16_t *chain = &words->word_chains[word_chain(words, words->entries[number].key)];
    return insert(words->entries, chain, number);
}

static bool add_suffix(lexicon *words, uint16_t number) {
    entry *added = &words->entries[number];
    if (added->bytes > VFR_MAX_SUFFIX_BYTES) return false;
    added->key.high = UINT64_MAX >> (64 - 8 * added->bytes);
    if (added->bytes > 1)
        return insert(words->entries, &words->suffix_chains[suffix_chain(added->key)], number);
    if (words->last_byte_classes[added->key.low] != VFR_NO_CLASS) return false;
    words->last_byte_classes[added->key.low] = added->token_class;
    return true;
}

static bool add_list(lexicon *words, const char *list, bool (*add)(lexicon *, uint16_t),
                     size_t token_class, uint16_t *last) {
    if (!list) return true;
    for (const uint8_t *at = (const uint8_t *)list, *end = at + strlen(list); at < end;) {
        word_key key = {0, 0};
        size_t bytes = 0;
        for (character c; at < end && *at != ' '; at += c.length)
            bytes += append_character(&key, (c = character_at(at, end)).folded);
        at += at < end;
        if (!bytes) continue;
        if (bytes > VFR_MAX_WORD_BYTES) return false;
        words->entries[++*last] = (entry){key, 0, (uint8_t)bytes, (uint8_t)token_class};
        if (!add(words, *last)) return false;
    }
    return true;
}

vfr_status vfr_lexicon_fill(lexicon *words, const vfr_alphabet *alphabet) {
    size_t count = 0, chains = 1;
    for (size_t c = 0; c < alphabet->class_count; c++)
        count += entries_in(alphabet->classes[c].words) + entries_in(alphabet->classes[c].suffixes);
    if (count > VFR_MAX_LISTED) return VFR_SIZE_LIMIT;
    while (chains < CHAINS_PER_ENTRY * count) chains *= 2;
    words->mask = chains - 1;
    words->entries = calloc(count + 1, sizeof *words->entries);
    words->word_chains = calloc(chains, sizeof *words->word_chains);
    if (!words->entries || !words->word_chains) return VFR_NO_MEMORY;
    words->entries[0].token_class = VFR_NO_CLASS;
    memset(words->last_byte_classes, VFR_NO_CLASS, sizeof words->last_byte_classes);
    uint16_t last = 0;
    for (size_t c = 0; c < alphabet->class_count; c++)
        if (!add_list(words, alphabet->classes[c].words, add_word, c, &last) ||
            !add_list(words, alphabet->classes[c].suffixes, add_suffix, c, &last))
            return VFR_INVALID;
    return VFR_OK;
}

void vfr_lexicon_free(lexicon *words) {
    free(words->entries);
    free(words->word_chains);
}
