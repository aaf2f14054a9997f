#include "tokenizer.h"

#include <string.h>

#include "patterns.h"

#define INLINE static inline __attribute__((always_inline))
#define BIT(shape) (1u << VFR_SHAPE_##shape)

typedef struct {
    const uint8_t *start, *past;
    uint8_t shape;
    uint8_t listed; /* the class that the lexicon gives it, or VFR_NO_CLASS */
} token;

static bool among(uint8_t shape, uint32_t shapes) { return shapes >> shape & 1; }

static bool opens_sentence(uint8_t previous) {
    return among(previous, BIT(LINE) | BIT(STOP) | BIT(QUESTION) | BIT(COLON) | BIT(OPTION) |
                               BIT(BULLET) | BIT(QUOTE));
}

static bool is_sign(uint8_t shape) {
    return among(shape, BIT(OPERATOR) | BIT(EQUALS) | BIT(COMPARISON));
}

typedef struct {
    word_key key;
    size_t bytes, characters;
    const uint8_t *past;
} spelling;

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
    static const char words[][8] = {"and", "or", "is", "if", "in", "be", "was", "has", "must",
                                    "when", "where", "given", "plus", "minus", "times", "equals",
                                    "before", "after", "comes", "can", "cannot"};
    for (size_t i = 0; i < sizeof words / sizeof *words && word.bytes < sizeof *words; i++) {
        uint64_t low = 0;
        for (const char *c = words[i]; *c; c++) low = low << 8 | (uint8_t)*c;
        if (low == word.key.low) return true;
    }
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

INLINE token classify_word(const lexicon *words, const uint8_t *at, spelling word, bool capital,
                           uint8_t previous) {
    uint8_t shape = !capital                  ? VFR_SHAPE_WORD
                    : opens_sentence(previous) ? VFR_SHAPE_OPENING
                                               : VFR_SHAPE_NAME;
    uint8_t listed = class_of_word(words, word.key, word.bytes);
    if (listed == VFR_NO_CLASS && !capital) listed = class_of_suffix(words, word.key, word.bytes);
    return (token){at, word.past, shape, listed};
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
    token found = {at, at + c.length, c.kind == KIND_DASH ? VFR_SHAPE_OPERATOR : c.kind, 0};
    uint8_t second = found.past < end ? *found.past : 0;
    found.listed = VFR_NO_CLASS;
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

/* `at` is neither a space nor the end. */
static token any_token(const lexicon *words, const uint8_t *at, const uint8_t *end,
                       uint8_t previous) {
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

typedef struct {
    const uint8_t *at, *end;
    uint8_t previous; /* shape */
    uint8_t last_kept;
    size_t kept;
    uint16_t counts[VFR_MAX_CLASSES];
} scanner;

INLINE void start(scanner *scan, const char *text, size_t length) {
    const uint8_t *at = (const uint8_t *)(length ? text : "");
    *scan = (scanner){at, at + length, VFR_SHAPE_LINE, VFR_NO_CLASS, 0, {0}};
    /* Blank lines at either end change nothing. */
    while (scan->end > at && scan->end[-1] <= ' ') scan->end--;
    while (scan->at < scan->end) {
        character c = character_at(scan->at, scan->end);
        if (c.kind != KIND_SPACE && c.kind != VFR_SHAPE_LINE) break;
        scan->at += c.length;
    }
}

INLINE bool advance(const tokenizer *rules, scanner *scan, token *found) {
    const uint8_t *at = past_spaces(scan->at, scan->end);
    if (at == scan->end || scan->kept == rules->cut) return false;
    *found = any_token(&rules->words, at, scan->end, scan->previous);
    scan->at = found->past;
    scan->previous = found->shape;
    return true;
}

INLINE uint8_t class_of(const tokenizer *rules, token found) {
    return found.listed == VFR_NO_CLASS ? rules->shapes[found.shape] : found.listed;
}

/* Free of branches, since whether a word is kept is too irregular to predict. */
INLINE bool keep(const tokenizer *rules, scanner *scan, uint8_t token_class) {
    uint16_t *count = &scan->counts[token_class % VFR_MAX_CLASSES];
    bool kept = (*count < rules->allowances[token_class]) &
                !(rules->collapses[token_class] & (token_class == scan->last_kept));
    *count += kept;
    scan->kept += kept;
    scan->last_kept = kept ? token_class : scan->last_kept;
    return kept;
}

size_t vfr_tokenizer_classes(const tokenizer *rules, const char *text, size_t length,
                             uint8_t *classes) {
    scanner scan;
    start(&scan, text, length);
    for (token found; advance(rules, &scan, &found);) {
        uint8_t token_class = classes[scan.kept] = class_of(rules, found);
        keep(rules, &scan, token_class);
    }
    return scan.kept;
}

size_t vfr_tokenizer_tokens(const tokenizer *rules, const char *text, size_t length,
                            vfr_token *tokens, size_t capacity) {
    scanner scan;
    size_t count = 0;
    start(&scan, text, length);
    for (token found; advance(rules, &scan, &found); count++) {
        uint8_t token_class = class_of(rules, found);
        bool kept = keep(rules, &scan, token_class);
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
        rules->allowances[c] = (uint16_t)(most < 0 || most > VFR_MAX_CUT ? VFR_MAX_CUT : most);
        rules->collapses[c] = most == VFR_KEEP_ONE_OF_A_RUN;
    }
    return vfr_lexicon_fill(&rules->words, alphabet);
}
