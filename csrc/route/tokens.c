#include "tokens.h"

#include "patterns.h"

static bool is_sign(uint8_t shape) {
    return among(shape, BIT(OPERATOR) | BIT(EQUALS) | BIT(COMPARISON));
}

/* Letters, with any apostrophes between them. */
static spelling spell(const uint8_t *at, const uint8_t *end) {
    spelling word = {.past = at};
    for (;; word.characters++) {
        character c = character_at(word.past, end);
        if (!is_letter(c) && !(c.folded == '\'' && word.characters &&
                               is_letter(character_at(word.past + c.length, end))))
            return word;
        word.bytes += append_character(&word.key, c.folded);
        word.past += c.length;
    }
}

/* Words that may follow a variable, but never the article. */
static bool follows_variable(spelling word) {
    static const uint8_t words[][8] = {
        "and",   "or",   "is",    "if",    "in",     "be",     "was",   "has",   "must", "when",
        "where", "plus", "minus", "times", "equals", "before", "after", "given", "comes", "can",
        "cannot"};
    if (word.bytes >= sizeof *words) return false;
    uint64_t padded = word.key.low << (64 - 8 * word.bytes);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (eight_bytes(words[i], words[i] + sizeof *words) == padded) return true;
    return false;
}

/* Whether a lone letter is the article "a" or the pronoun "I". */
static bool is_english(uint8_t letter, const uint8_t *past, const uint8_t *end, uint8_t previous) {
    if (is_sign(previous) || (letter == 'A' && !opens_sentence(previous))) return false;
    const uint8_t *next = past_spaces(past, end);
    if (next == past) return false;
    spelling following = spell(next, end);
    if (letter == 'I' || letter == 'i') return following.characters > 1;
    if (following.characters) return following.characters > 1 && !follows_variable(following);
    return among(character_at(next, end).kind, BIT(NUMBER) | BIT(CURRENCY));
}

static token lone_letter(const lexicon *words, token found, word_key key, const uint8_t *end,
                         uint8_t previous) {
    uint8_t letter = *found.start;
    if (found.past < end && is_digit(*found.past)) {
        if (key.low == 'x' && previous == VFR_SHAPE_NUMBER)
            return found.shape = VFR_SHAPE_OPERATOR, found;
        while (found.past < end && is_digit(*found.past)) found.past++;
        return found.shape = VFR_SHAPE_CODE, found;
    }
    const uint8_t *next = past_spaces(found.past, end);
    if (key.low == 'x' && previous == VFR_SHAPE_NUMBER && next < end && is_digit(*next))
        return found.shape = VFR_SHAPE_OPERATOR, found;
    /* In "(x + a) / 2" the bracket closes a sum. */
    if (!is_sign(previous) && previous != VFR_SHAPE_OPEN) {
        const uint8_t *past = vfr_past_option(found.start, end, previous == VFR_SHAPE_LINE);
        if (past) return (token){found.start, past, VFR_SHAPE_OPTION, VFR_NO_CLASS};
    }
    if ((key.low == 'a' || key.low == 'i') && is_english(letter, found.past, end, previous))
        return (token){found.start, found.past, VFR_SHAPE_WORD, class_of_word(words, key, 1)};
    return found;
}

static token any_word(const lexicon *words, const uint8_t *at, const uint8_t *end, uint8_t kind,
                      uint8_t previous) {
    spelling word = spell(at, end);
    if (word.characters > 1)
        return classify_word(words, at, word, kind == VFR_SHAPE_CAPITAL, previous);
    return lone_letter(words, (token){at, word.past, kind, VFR_NO_CLASS}, word.key, end, previous);
}

/* Signs of two characters, and runs that mean no more than one of their members. */
static token mark(const lexicon *words, const uint8_t *at, const uint8_t *end, character c) {
    uint8_t shape = c.kind == KIND_DASH ? VFR_SHAPE_OPERATOR : c.kind;
    token found = {at, at + c.length, shape, VFR_NO_CLASS};
    uint8_t second = found.past < end ? *found.past : 0;
    if ((second == '=' && (*at == '<' || *at == '>' || *at == '!')) ||
        (second == '>' && (*at == '-' || *at == '=')))
        return (token){at, at + 2, VFR_SHAPE_COMPARISON, VFR_NO_CLASS};
    if (*at == '.' || *at == '*' || *at == '=' || *at == '_' || *at == '?' || *at == '!')
        while (found.past < end && *found.past == *at) found.past++;
    word_key key = {0, 0};
    size_t bytes = append_character(&key, c.folded);
    found.listed = class_of_word(words, key, bytes);
    return found;
}

static bool is_hyphen(const uint8_t *at, const uint8_t *end, character c, uint8_t previous) {
    return (c.folded == '-' || c.kind == KIND_DASH) &&
           among(previous, BIT(WORD) | BIT(OPENING) | BIT(NAME) | BIT(NUMBER)) &&
           (is_ascii_letter(at[-1]) || is_digit(at[-1])) && end - at > c.length + 2 &&
           is_ascii_letter(at[c.length]) && is_ascii_letter(at[c.length + 1]);
}

token vfr_token_at(const lexicon *words, const uint8_t *at, const uint8_t *end, uint8_t previous) {
    character c = character_at(at, end);
    if (is_letter(c)) return any_word(words, at, end, c.kind, previous);
    token found = {at, NULL, VFR_SHAPE_LINE, VFR_NO_CLASS};
    if (c.kind == VFR_SHAPE_LINE) {
        for (; at < end && (c.kind == VFR_SHAPE_LINE || c.kind == KIND_SPACE);
             c = character_at(at, end))
            at += c.length;
        return found.past = at, found;
    }
    /* A point straight after a word ends its sentence. */
    bool attached = previous != VFR_SHAPE_LINE && (is_ascii_letter(at[-1]) || is_digit(at[-1]));
    bool numeric = is_digit(*at) || (*at == '.' && !attached);
    if ((numeric || *at == '_') && (found.past = vfr_past_cells(at, end)))
        return found.shape = VFR_SHAPE_CELLS, found;
    if (previous == VFR_SHAPE_LINE && (found.past = vfr_past_bullet(at, end)))
        return found.shape = VFR_SHAPE_BULLET, found;
    if (numeric && (*at != '.' || (end - at > 1 && is_digit(at[1]))))
        return found.past = vfr_past_number(at, end, &found.shape), found;
    if (*at == '(' && !attached && !is_sign(previous) &&
        (found.past = vfr_past_option(at, end, false)))
        return found.shape = VFR_SHAPE_OPTION, found;
    if (is_hyphen(at, end, c, previous))
        return (token){at, at + c.length, VFR_SHAPE_SYMBOL, VFR_NO_CLASS};
    return mark(words, at, end, c);
}
