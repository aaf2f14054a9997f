#include "patterns.h"

#define ROW 9           /* cells that make a grid if some are plainly blanks */
#define THREE_ROWS 27   /* the same for digits alone, in groups as a grid has them */
#define LONG_RUN 64     /* the same for any unbroken run */
#define LONGEST_GAP 128 /* bytes between two groups */

static uint8_t byte_at(const uint8_t *at, const uint8_t *end, ptrdiff_t offset) {
    return end - at > offset ? at[offset] : 0;
}

static bool is_cell(uint8_t byte) { return is_digit(byte) || byte == '.' || byte == '_'; }
static bool is_ruling(uint8_t byte) { return byte == '-' || byte == '+' || byte == '='; }

/* Spaces, line breaks, bars, brackets, ruled lines and box drawing. */
static const uint8_t *past_gap(const uint8_t *at, const uint8_t *end, bool commas) {
    for (const uint8_t *start = at; at < end && at - start < LONGEST_GAP;) {
        character c = character_at(at, end);
        bool ruled = is_ruling(*at) && (is_ruling(byte_at(at, end, 1)) || is_ruling(at[-1]));
        if (!(c.kind == KIND_SPACE || c.kind == VFR_SHAPE_LINE || *at == '|' || *at == '[' ||
              *at == ']' || (commas && *at == ',') || ruled || c.folded >> 7 == 0x2500 >> 7))
            break;
        at += c.length;
    }
    return at;
}

const uint8_t *vfr_past_cells(const uint8_t *at, const uint8_t *end) {
    size_t width = 0, cells = 0, digits = 0;
    const uint8_t *past = NULL;
    while (at < end && is_cell(*at)) {
        size_t length = 0, found = 0;
        for (; at < end && is_cell(*at); at++, length++) found += is_digit(*at);
        if (width && length != width) break;
        width = length, cells += length, digits += found, past = at;
        if (width != 1 && width != 3 && width != ROW) break;
        at = past_gap(at, end, width != 3); /* 100,000,000 is a number. */
    }
    /* Decimals have one point in each group. */
    size_t blanks = cells - digits, points = width > 1 ? cells / width : 1;
    if (cells >= LONG_RUN || (digits && cells >= ROW && blanks > points + (cells == width)))
        return past;
    return cells >= THREE_ROWS && width <= ROW && !blanks ? past : NULL;
}

static const uint8_t *past_digits(const uint8_t *at, const uint8_t *end) {
    while (at < end && is_digit(*at)) at++;
    return at;
}

static bool digits_follow(const uint8_t *at, const uint8_t *end, uint8_t mark, ptrdiff_t count) {
    return byte_at(at, end, 0) == mark && past_digits(at + 1, end) - at == count + 1;
}

static bool word_ends(const uint8_t *at, const uint8_t *end) {
    return !is_letter(character_at(at, end));
}

const uint8_t *vfr_past_number(const uint8_t *at, const uint8_t *end, uint8_t *shape) {
    const uint8_t *past = past_digits(at, end);
    *shape = VFR_SHAPE_TIME;
    if (past - at <= 2 && digits_follow(past, end, ':', 2)) return past + 3;
    while (digits_follow(past, end, ',', 3)) past += 4;
    if (byte_at(past, end, 0) == '.' && is_digit(byte_at(past, end, 1)))
        past = past_digits(past + 1, end);
    *shape = VFR_SHAPE_NUMBER;
    uint8_t first = byte_at(past, end, 0) | 32, second = byte_at(past, end, 1) | 32;
    if (!is_ascii_letter(first)) return past;
    if (is_digit(byte_at(past, end, 1))) /* An exponent, or the sign in 3x4. */
        return first == 'e' ? past_digits(past + 1, end) : past;
    if (word_ends(past + 1, end)) return *shape = VFR_SHAPE_TERM, past + 1;
    bool ordinal = (first == 's' && second == 't') || (first == 't' && second == 'h') ||
                   ((first == 'n' || first == 'r') && second == 'd');
    if (ordinal && word_ends(past + 2, end)) return *shape = VFR_SHAPE_ORDINAL, past + 2;
    return past;
}

static bool is_space(const uint8_t *at, const uint8_t *end) {
    return character_at(at, end).kind == KIND_SPACE;
}

const uint8_t *vfr_past_option(const uint8_t *at, const uint8_t *end, bool starts_line) {
    bool bracketed = *at == '(';
    uint8_t letter = byte_at(at, end, bracketed), mark = byte_at(at, end, bracketed + 1);
    if ((uint8_t)((letter | 32) - 'a') > 'j' - 'a') return NULL;
    if (mark != ')' && !(mark == '.' && starts_line && !bracketed)) return NULL;
    const uint8_t *past = at + bracketed + 2;
    return is_space(past, end) ? past : NULL;
}

const uint8_t *vfr_past_bullet(const uint8_t *at, const uint8_t *end) {
    const uint8_t *past = past_digits(at, end);
    character mark = character_at(past, end);
    if (past == at ? mark.folded != '-' && mark.folded != '*' && mark.kind != KIND_DASH
                   : past - at > 2 || (mark.folded != '.' && mark.folded != ')'))
        return NULL;
    const uint8_t *next = past_spaces(past += mark.length, end);
    if (next == past) return NULL;
    /* "- 3 + 4" starts with a sign, but "1. 2x = 4" with a label. */
    return is_digit(*at) || is_letter(character_at(next, end)) ? past : NULL;
}
