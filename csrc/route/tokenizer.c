#include "tokenizer.h"

#include <string.h>

#include "tokens.h"

/* A short cut to what vfr_token_at gives for most of a text: a word of 2 to 14 ASCII letters. */
INLINE bool plain_word(const lexicon *words, const uint8_t *at, const uint8_t *end,
                       uint8_t previous, token *found) {
    uint64_t bytes = eight_bytes(at, end);
    unsigned count = leading_letters(bytes);
    if (count < 2) return false;
    spelling word = {{(bytes | EACH_BYTE(32)) >> (64 - 8 * count), 0}, count, count, at + count};
    uint8_t next = (uint8_t)(bytes >> (56 - 8 * count));
    if (is_ascii_letter(next)) {
        count = leading_letters(bytes = eight_bytes(word.past, end));
        word.key.high = word.key.low >> (64 - 8 * count);
        word.key.low = word.key.low << 8 * count | (bytes | EACH_BYTE(32)) >> (64 - 8 * count);
        word.bytes += count;
        word.past += count;
        next = (uint8_t)(bytes >> (56 - 8 * count));
    }
    if (next >= 'A' || next == '\'') return false;
    *found = classify_word(words, at, word, *at < 'a', previous);
    return true;
}

#define SIGN(byte) (1ull << (byte))
#define RULINGS (SIGN('+') | SIGN('-') | SIGN('='))
#define LONERS (SIGN('+') | SIGN('/') | SIGN(')') | SIGN('$') | SIGN(',') | SIGN('*'))

INLINE bool is_one_of(uint8_t byte, uint64_t signs) { return (byte < 64) & signs >> (byte & 63); }

/* The same for a sign that is a token by itself: nothing touches its right, or joins with it. */
INLINE bool plain_mark(const tokenizer *rules, const uint8_t *at, const uint8_t *end,
                       uint8_t previous, token *found) {
    uint8_t next = end - at > 1 ? at[1] : 0;
    if ((*at > '?') | ((next > ' ') & !(is_one_of(*at, LONERS) & (next != *at)))) return false;
    uint8_t shape = vfr_ascii_kinds[*at];
    /* A point might be a blank cell, and a dash a bullet. */
    if (previous == VFR_SHAPE_LINE || (*at == '.' && end - at > 1 && !is_ascii_letter(at[-1])) ||
        among(shape, BIT(NUMBER) | BIT(LINE) | 1u << KIND_SPACE))
        return false;
    *found = (token){at, at + 1, shape, rules->marks[*at]};
    return true;
}

/* The same for a whole number of a few digits, when what follows cannot lead on to more cells. */
INLINE bool plain_number(const uint8_t *at, const uint8_t *end, uint8_t previous, token *found) {
    uint64_t bytes = eight_bytes(at, end);
    unsigned count = leading_digits(bytes);
    if (count - 1 > 4) return false;
    bool spaced = (uint8_t)(bytes >> (56 - 8 * count)) == ' ';
    uint64_t rest = bytes << 8 * (count + spaced);
    uint8_t next = (uint8_t)(rest >> 56), second = (uint8_t)(rest >> 48);
    bool word = is_ascii_letter(next);
    bool sign = is_one_of(next, SIGN(0) | SIGN('?') | SIGN('*') | SIGN('%') | SIGN('('));
    bool ruling = is_one_of(next, RULINGS), another = is_one_of(second, RULINGS);
    bool ends = (spaced & word) | sign | (ruling & !another) |
                ((next == ')') & (previous != VFR_SHAPE_LINE)) |
                ((next == '.') & (end - at == count + 1));
    if (!ends) return false;
    *found = (token){at, at + count, VFR_SHAPE_NUMBER, VFR_NO_CLASS};
    return true;
}

/* The same for a variable before a sign. */
INLINE bool plain_letter(const uint8_t *at, const uint8_t *end, token *found) {
    if ((uint8_t)(*at - 'a') >= 26 || end - at < 3) return false;
    uint8_t next = at[1 + (at[1] == ' ')];
    if (!is_one_of(next, RULINGS | SIGN('*') | SIGN('/') | SIGN('?'))) return false;
    *found = (token){at, at + 1, VFR_SHAPE_LETTER, VFR_NO_CLASS};
    return true;
}

typedef struct {
    const uint8_t *at, *end;
    uint8_t previous; /* shape */
} scanner;

/* Blank lines at either end change nothing. */
INLINE scanner scanner_of(const char *text, size_t length) {
    const uint8_t *at = (const uint8_t *)(length ? text : ""), *end = at + length;
    while (end > at && end[-1] <= ' ') end--;
    while (at < end) {
        character c = character_at(at, end);
        if (c.kind != KIND_SPACE && c.kind != VFR_SHAPE_LINE) break;
        at += c.length;
    }
    return (scanner){at, end, VFR_SHAPE_LINE};
}

INLINE bool advance(const tokenizer *rules, scanner *scan, token *found) {
    const uint8_t *at = scan->at, *end = scan->end;
    if (at == end) return false;
    at += *at == ' '; /* Never the last byte, since the text is trimmed. */
    if (!plain_word(&rules->words, at, end, scan->previous, found) &&
        !plain_mark(rules, at, end, scan->previous, found) &&
        !plain_number(at, end, scan->previous, found) && !plain_letter(at, end, found)) {
        if ((at = past_spaces(at, end)) == end) return false;
        *found = vfr_token_at(&rules->words, at, end, scan->previous);
    }
    scan->at = found->past;
    scan->previous = found->shape;
    return true;
}

INLINE uint8_t class_of(const tokenizer *rules, token found) {
    return or_else(found.listed, rules->shapes[found.shape]);
}

/* Applies each class's rule for repeats. Free of branches, as the lexicon is. */
INLINE unsigned keep(const tokenizer *rules, quota *room, uint8_t token_class) {
    uint8_t slot = (uint8_t)(token_class + 1);
    unsigned left = room->left[slot], kept = (left != 0) & (slot != room->barred);
    room->left[slot] = (uint16_t)(left - kept);
    room->barred ^= (uint8_t)((room->barred ^ rules->bars[slot]) & -kept);
    return kept;
}

size_t vfr_tokenizer_classes(const tokenizer *rules, const char *text, size_t length,
                             uint8_t *classes) {
    scanner scan = scanner_of(text, length);
    quota allowed = rules->fresh;
    size_t kept = 0, cut = rules->cut;
    for (token found; kept < cut && advance(rules, &scan, &found);) {
        uint8_t token_class = classes[kept] = class_of(rules, found);
        kept += keep(rules, &allowed, token_class);
    }
    return kept;
}

size_t vfr_tokenizer_tokens(const tokenizer *rules, const char *text, size_t length,
                            vfr_token *tokens, size_t capacity) {
    scanner scan = scanner_of(text, length);
    quota allowed = rules->fresh;
    size_t count = 0, room = rules->cut;
    for (token found; room && advance(rules, &scan, &found); count++) {
        uint8_t token_class = class_of(rules, found);
        bool kept = keep(rules, &allowed, token_class);
        room -= kept;
        if (count < capacity)
            tokens[count] = (vfr_token){(size_t)((const char *)found.start - text),
                                        (size_t)((const char *)found.past - text), found.shape,
                                        token_class, kept};
    }
    return count;
}

vfr_status vfr_tokenizer_fill(tokenizer *rules, const vfr_alphabet *alphabet) {
    if (!alphabet->classes || !alphabet->shapes || !alphabet->class_count ||
        alphabet->class_count > VFR_MAX_CLASSES || !alphabet->cut || alphabet->cut > VFR_MAX_CUT)
        return VFR_INVALID;
    rules->cut = alphabet->cut;
    memcpy(rules->shapes, alphabet->shapes, sizeof rules->shapes);
    for (size_t shape = 0; shape < VFR_SHAPE_COUNT; shape++)
        if (rules->shapes[shape] >= alphabet->class_count && rules->shapes[shape] != VFR_NO_CLASS)
            return VFR_INVALID;
    for (size_t c = 0; c < alphabet->class_count; c++) {
        int32_t most = alphabet->classes[c].keep;
        if (most < VFR_KEEP_ONE_OF_A_RUN) return VFR_INVALID;
        rules->fresh.left[c + 1] = most < 0 || most > VFR_MAX_CUT ? VFR_MAX_CUT : (uint16_t)most;
        rules->bars[c + 1] = most == VFR_KEEP_ONE_OF_A_RUN ? (uint8_t)(c + 1) : 0;
    }
    vfr_status status = vfr_lexicon_fill(&rules->words, alphabet);
    for (uint8_t byte = 0; byte < sizeof rules->marks && status == VFR_OK; byte++)
        rules->marks[byte] = class_of_word(&rules->words, (word_key){byte, 0}, 1);
    return status;
}
