#include "patterns.h"

#define ROW 9           /* cells that make a grid if some are points or underscores */
#define SMALL_GRID 16   /* the same if many are zeros */
#define THREE_ROWS 27   /* the same for any digits, singly or in rows */
#define LONG_RUN 64     /* the same for any cells */

static uint8_t byte_at(const uint8_t *at, const uint8_t *end, ptrdiff_t offset) {
    return end - at > offset ? at[offset] : 0;
}

/* A table, because digits and blanks alternate unpredictably. */
enum { DIGIT = 1, ZERO = 2, CELL = 4, SEPARATOR = 8, COMMA = 16, RULING = 32 };
static const uint8_t roles[256] = {
    ['0'] = CELL | DIGIT | ZERO, ['1'] = CELL | DIGIT, ['2'] = CELL | DIGIT, ['3'] = CELL | DIGIT,
    ['4'] = CELL | DIGIT, ['5'] = CELL | DIGIT, ['6'] = CELL | DIGIT, ['7'] = CELL | DIGIT,
    ['8'] = CELL | DIGIT, ['9'] = CELL | DIGIT, ['.'] = CELL, ['_'] = CELL,
    [' '] = SEPARATOR, ['\t'] = SEPARATOR, ['\r'] = SEPARATOR, ['\n'] = SEPARATOR,
    ['|'] = SEPARATOR, ['/'] = SEPARATOR, [';'] = SEPARATOR, ['['] = SEPARATOR, [']'] = SEPARATOR,
    [','] = COMMA, ['-'] = RULING, ['+'] = RULING, ['='] = RULING};

/* Separators, ruled lines, other spaces and box drawing. */
static const uint8_t *past_gap(const uint8_t *at, const uint8_t *end, uint8_t separators) {
    while (at < end) {
        if (roles[*at] & separators) {
            at++;
        } else if (roles[*at] & RULING && roles[byte_at(at, end, 1)] & RULING) {
            while (at < end && roles[*at] & RULING) at++;
        } else if (*at >= 128) {
            character c = vfr_wide_character(at, end);
            if (c.kind != KIND_SPACE && !(c.folded >= 0x2500 && c.folded < 0x2580)) break;
            at += c.length;
        } else {
            break;
        }
    }
    return at;
}

typedef struct {
    size_t width, cells, digits, zeros;
    bool leading_zero, underscore;
    bool two_digits; /* Large grids have them among their single cells. */
} groups;

static bool is_grid(groups seen) {
    if (seen.cells >= LONG_RUN) return true;
    if (seen.cells < ROW || !seen.digits) return false;
    /* Decimals have one point in each group, and one more may end the sentence. */
    size_t blanks = seen.cells - seen.digits, count = seen.cells / seen.width;
    if (seen.underscore && 4 * blanks >= seen.cells) return true;
    if (blanks > (seen.width == 1 ? 1 : count + (count == 1))) return true;
    if (seen.leading_zero && 4 * seen.zeros >= seen.cells &&
        (seen.cells >= SMALL_GRID || seen.width == ROW))
        return true;
    return seen.cells >= THREE_ROWS && !blanks && !seen.two_digits &&
           (seen.width == 1 || seen.width == ROW);
}

/* Groups of one width, with gaps between them. A failure has seen fewer than LONG_RUN cells, so no
 * byte is looked at more often than that. */
const uint8_t *vfr_past_cells(const uint8_t *at, const uint8_t *end) {
    if (end - at < ROW) return NULL;
    groups seen = {0};
    const uint8_t *past = NULL;
    while (at < end && roles[*at] & CELL) {
        const uint8_t *start = at;
        size_t digits = 0, zeros = 0;
        for (; at < end && roles[*at] & CELL; at++) {
            digits += roles[*at] & DIGIT;
            zeros += (roles[*at] & ZERO) / ZERO;
        }
        size_t width = (size_t)(at - start);
        if (seen.width == 1 && width == 2 && digits == 2) {
            seen.two_digits = true;
            width = digits = 1;
            zeros = 0;
        }
        if (seen.width && width != seen.width) break;
        seen.width = width;
        seen.cells += width;
        seen.digits += digits;
        seen.zeros += zeros;
        seen.leading_zero |= (*start == '0') & (start[width > 1] != '.');
        seen.underscore |= (*start == '_') | (at[-1] == '_');
        past = at;
        /* 100,000,000 is a number. */
        at = past_gap(at, end, width == 3 ? SEPARATOR : SEPARATOR | COMMA);
    }
    return is_grid(seen) ? past : NULL;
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
