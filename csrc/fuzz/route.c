/* Any alphabet, any DFAs and any bytes as text. The DFAs are run again here, one at a time. */
#include "input.h"

enum { MOST_BYTES = 2048 };

/* Bytes alone would seldom spell these. */
static const char *const pieces[] = {
    " ", " ", "\n", "a", "I", "x", "is", "The", "Before", "ing", "don't", "1", "12345", "3.5",
    "1,000", "2nd", "10:30", " pm", "(A)", "b)", "- ", "..", "_", "|", "+", "<=", "->", "$", "%",
    "?", "\xc3\xa9", "\xc3\x89", "\xe2\x80\x99", "\xe2\x80\x94", "\xc2\xa0", "\xef\xbc\x91",
    "\xf0\x9f\x98\x80", "\xe2\x80", "sixteenletterss", "5 3 . . 7 . . . ."};

static size_t take_text(char *text, size_t parts) {
    size_t length = 0;
    while (parts-- && length < MOST_BYTES - 32) {
        uint8_t byte = take_byte();
        if (byte < 0x80) {
            text[length++] = (char)byte;
        } else if (byte >= 0xf0) {
            text[length++] = (char)take_byte();
        } else {
            for (const char *at = pieces[byte % COUNT(pieces)]; *at;) text[length++] = *at++;
        }
    }
    return length;
}

static const char *take_list(void) {
    if (!one_in(4)) return NULL;
    char list[MOST_BYTES];
    list[take_text(list, (size_t)take_below(one_in(8) ? 32 : 3))] = 0;
    return copy_of(list, strlen(list) + 1, 1);
}

static vfr_alphabet take_alphabet(void) {
    size_t count = one_in(16) ? VFR_MAX_CLASSES - 1 + (size_t)take_below(3) : (size_t)take_below(9);
    vfr_class *classes = buffer(count, sizeof *classes);
    for (size_t i = 0; i < count; i++) {
        classes[i] = (vfr_class){NULL, NULL, random_below(6) + VFR_KEEP_ONE_OF_A_RUN};
        if (i + 4 < count) continue;
        classes[i].words = take_list();
        classes[i].suffixes = take_list();
        classes[i].keep = one_in(8) ? take_extreme(VFR_MAX_CUT) : VFR_KEEP_ALL - one_in(2);
    }
    uint8_t *shapes = buffer(VFR_SHAPE_COUNT, 1);
    for (size_t i = 0; i < VFR_SHAPE_COUNT; i++) shapes[i] = (uint8_t)(random_below(count + 1) - 1);
    if (one_in(16)) shapes[random_below(VFR_SHAPE_COUNT)] = take_byte();
    int32_t cut = one_in(4) ? take_extreme(VFR_MAX_CUT) : VFR_MAX_CUT >> take_below(8);
    return (vfr_alphabet){classes, count, shapes, (size_t)cut};
}

static vfr_dfa take_dfa(size_t class_count) {
    size_t state_count = 1 + (size_t)random_below(8), cells = state_count * class_count;
    uint16_t *table = buffer(cells, sizeof *table);
    uint8_t *accepting = buffer(state_count, 1);
    for (size_t i = 0; i < cells; i++) table[i] = (uint16_t)random_below(state_count);
    for (size_t i = 0; i < state_count; i++) accepting[i] = random_below(6) ? 0 : random_below(256);
    vfr_dfa dfa = {table, accepting, state_count};
    if (!cells || !one_in(32)) return dfa;
    if (one_in(2)) table[random_below(cells)] = (uint16_t)take_extreme((int32_t)state_count);
    else dfa.state_count = one_in(2) ? 0 : VFR_MAX_STATES + 1;
    return dfa;
}

static bool accepts(vfr_dfa dfa, size_t class_count, const uint8_t *classes, size_t count) {
    size_t state = 0;
    for (size_t i = 0; i < count; i++) state = dfa.table[state * class_count + classes[i]];
    return dfa.accepting[state];
}

static void check_tokens(const vfr_router *router, const char *text, size_t length,
                         const uint8_t *classes, size_t class_count) {
    size_t count = vfr_route_tokens(router, text, length, NULL, 0), kept = 0, past = 0;
    vfr_token *tokens = buffer(count, sizeof *tokens), *half = buffer(count / 2, sizeof *half);
    REQUIRE(vfr_route_tokens(router, text, length, tokens, count) == count);
    REQUIRE(vfr_route_tokens(router, text, length, half, count / 2) == count);
    for (size_t i = 0; i < count; past = tokens[i++].end) {
        vfr_token token = tokens[i];
        REQUIRE(past <= token.start && token.start < token.end && token.end <= length);
        REQUIRE(token.shape < VFR_SHAPE_COUNT);
        if (token.kept) REQUIRE(kept < class_count && classes[kept++] == token.token_class);
    }
    REQUIRE(kept == class_count);
}

void fuzz(void) {
    vfr_alphabet alphabet = take_alphabet();
    size_t dfa_count = (size_t)take_below(VFR_MAX_DFAS + 2);
    vfr_dfa *dfas = buffer(dfa_count, sizeof *dfas);
    for (size_t i = 0; i < dfa_count; i++) dfas[i] = take_dfa(alphabet.class_count);
    vfr_router *router;
    vfr_status status = vfr_router_new(&alphabet, dfas, dfa_count, &router);
    REQUIRE((status == VFR_OK) == (router != NULL));
    if (!finished(status, NULL) || status == VFR_INVALID) return;

    char spelled[MOST_BYTES];
    size_t length = take_text(spelled, bytes_left());
    const char *text = copy_of(spelled, length, 1);
    uint8_t *classes = buffer(alphabet.cut, 1);
    size_t count = vfr_route_classes(router, text, length, classes), first = 0;
    for (size_t i = 0; i < count; i++) REQUIRE(classes[i] < alphabet.class_count);
    check_tokens(router, text, length, classes, count);
    while (first < dfa_count && !accepts(dfas[first], alphabet.class_count, classes, count))
        first++;
    REQUIRE(vfr_route(router, text, length) == first);

    const char *texts[] = {text, NULL, copy_of(text, length / 2, 1)};
    size_t lengths[] = {length, 0, length / 2};
    uint8_t choices[COUNT(texts)];
    vfr_route_many(router, texts, lengths, COUNT(texts), choices);
    for (size_t i = 0; i < COUNT(texts); i++)
        REQUIRE(choices[i] == vfr_route(router, texts[i], lengths[i]));
    vfr_router_free(router);
}
