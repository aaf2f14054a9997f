/* The router on any bytes, and against its own general path. */
#include "check.h"
#include "route/router.c" /* For the inside of a router. */
#include "route/tokens.h"

enum { NUM, OP, RANK, TEXT, CLASSES, STATES = 5, DFAS = 6, CUT = 15, LONGEST = 400 };

static const vfr_class classes[CLASSES] = {
    [NUM] = {"one two  émile", NULL, VFR_KEEP_ALL},
    [OP] = {"plus # ?", "s", VFR_KEEP_ALL},
    [RANK] = {" before multiplication ", "er est", 2},
    [TEXT] = {NULL, NULL, VFR_KEEP_ONE_OF_A_RUN},
};
static uint8_t shapes[VFR_SHAPE_COUNT];
static const vfr_alphabet alphabet = {classes, CLASSES, shapes, CUT};
static uint16_t tables[DFAS][STATES * CLASSES];
static uint8_t accepting[DFAS][STATES];
static vfr_dfa dfas[DFAS];

static void draw_dfas(void) {
    for (size_t d = 0; d < DFAS; d++) {
        for (size_t i = 0; i < STATES * CLASSES; i++) tables[d][i] = (uint16_t)below(STATES);
        for (size_t i = 0; i < STATES; i++) accepting[d][i] = !below(4);
        dfas[d] = (vfr_dfa){tables[d], accepting[d], STATES};
    }
}

/* In a block of just its size, so that a sanitizer sees any read past either end. */
static char *draw_text(size_t *length) {
    static const char *const pieces[] = {
        " ", " ", " ", "\r\n", "a", "A", "x", "ONE", "plus", "tall", "est", "s", "multiplication",
        "Émile", "’", "'", "0", "12", ".", ". ", ",", ",000", ":30", "_", "0 0 4 ", "53..7....",
        "-", "--", "=", "(", ")", "?", "|", "th", "\xC2\xA0", "\xEF\xBB\xBF", "\xE2\x88", "\xF0"};
    char drawn[LONGEST];
    size_t size = 0, wanted = (size_t)below(below(2) ? 20 : LONGEST - 20);
    while (size < wanted) {
        const char *piece = pieces[below(COUNT(pieces))];
        if (!below(8))
            drawn[size++] = (char)below(256);
        else
            while (*piece) drawn[size++] = *piece++;
    }
    *length = size;
    return size ? memcpy(malloc(size), drawn, size) : NULL;
}

static size_t first_to_accept(const uint8_t *sequence, size_t count, size_t dfa_count) {
    for (size_t d = 0; d < dfa_count; d++) {
        size_t state = 0;
        for (size_t i = 0; i < count; i++) state = tables[d][state * CLASSES + sequence[i]];
        if (accepting[d][state]) return d;
    }
    return dfa_count;
}

static void check_text(const vfr_router *router, const char *text, size_t length) {
    vfr_token tokens[LONGEST];
    uint8_t sequence[CUT], previous = VFR_SHAPE_LINE, choice;
    size_t count = vfr_route_tokens(router, text, length, tokens, LONGEST), kept = 0, at = 0;
    size_t sequence_length = vfr_route_classes(router, text, length, sequence);
    CHECK(vfr_route_tokens(router, text, length, NULL, 0) == count);
    const uint8_t *bytes = (const uint8_t *)text;
    const lexicon *words = &router->rules.words;
    size_t trimmed = length;
    while (trimmed && bytes[trimmed - 1] <= ' ') trimmed--;
    for (vfr_token *t = tokens; t < tokens + count; previous = t->shape, at = t++->end) {
        CHECK(at <= t->start && t->start < t->end && t->end <= length);
        token slow = vfr_token_at(words, bytes + t->start, bytes + trimmed, previous);
        CHECK(slow.past == bytes + t->end && slow.shape == t->shape);
        CHECK(t->token_class == (slow.listed == VFR_NO_CLASS ? shapes[slow.shape] : slow.listed));
        if (t->kept) CHECK(kept < sequence_length && sequence[kept++] == t->token_class);
    }
    CHECK(kept == sequence_length);
    vfr_route_many(router, &text, &length, 1, &choice);
    CHECK(choice == first_to_accept(sequence, kept, router->dfa_count));
}

static void test_random_bytes(void) {
    for (uint64_t round = 0; round < 300; round++) {
        reseed(round);
        draw_dfas();
        vfr_router *router;
        if (!CHECK(vfr_router_new(&alphabet, dfas, round % (DFAS + 1), &router) == VFR_OK)) return;
        for (int i = 0; i < 100; i++) {
            size_t length;
            char *text = draw_text(&length);
            check_text(router, text, length);
            free(text);
        }
        vfr_router_free(router);
    }
}

static void test_classes(void) {
    const char *text = "What is ÉMILE plus 1,000 (tallest, taller, before) cats";
    const uint8_t expected[] = {TEXT, NUM, OP, NUM, RANK, RANK, OP};
    uint8_t found[CUT];
    vfr_router *router;
    if (!CHECK(vfr_router_new(&alphabet, NULL, 0, &router) == VFR_OK)) return;
    CHECK(vfr_route_classes(router, text, strlen(text), found) == sizeof expected &&
          !memcmp(found, expected, sizeof expected));
    vfr_router_free(router);
}

static bool fails(vfr_alphabet given, size_t dfa_count, vfr_status expected) {
    vfr_router *router;
    return vfr_router_new(&given, dfas, dfa_count, &router) == expected && !router;
}

static void test_refusals(void) {
    static const uint8_t only_first[VFR_SHAPE_COUNT] = {0};
    static const vfr_class faulty[] = {{"if IF", NULL, 0}, {"seventeen-letters", NULL, 0},
                                       {NULL, "er er", 0}, {NULL, "ninebytes", 0},
                                       {NULL, NULL, -3}};
    for (size_t i = 0; i < COUNT(faulty); i++)
        CHECK(fails((vfr_alphabet){&faulty[i], 1, only_first, CUT}, 0, VFR_INVALID));
    CHECK(fails((vfr_alphabet){classes, 1, shapes, CUT}, 0, VFR_INVALID));
    CHECK(fails((vfr_alphabet){classes, CLASSES, shapes, 0}, 0, VFR_INVALID));
    CHECK(fails((vfr_alphabet){classes, CLASSES, shapes, VFR_MAX_CUT + 1}, 0, VFR_INVALID));
    CHECK(fails(alphabet, VFR_MAX_DFAS + 1, VFR_INVALID));
    draw_dfas();
    tables[DFAS - 1][STATES * CLASSES - 1] = STATES;
    CHECK(fails(alphabet, DFAS, VFR_INVALID));
    vfr_router_free(NULL);
}

int main(void) {
    memset(shapes, VFR_NO_CLASS, sizeof shapes);
    shapes[VFR_SHAPE_NUMBER] = NUM;
    shapes[VFR_SHAPE_OPERATOR] = OP;
    shapes[VFR_SHAPE_WORD] = shapes[VFR_SHAPE_OPENING] = TEXT;
    test_classes();
    test_random_bytes();
    test_refusals();
    return exit_status();
}
