/* Runs one DFA for each category over a text's classes, all in step. */
#include <stdlib.h>
#include <string.h>

#include "tokenizer.h"

/* So many DFAs run side by side, which hides the latency of their loads. */
#define GROUP 6

/* The DFAs share one table. A state is the offset of its row, whose last cell says whether it
 * accepts. Row 0 rejects everything, and pads the DFAs to a whole number of groups. */
struct vfr_router {
    tokenizer rules;
    uint32_t *table;
    uint32_t starts[VFR_MAX_DFAS + GROUP];
    size_t dfa_count, class_count;
};

static bool copy_dfa(const vfr_dfa *dfa, size_t class_count, uint32_t start, uint32_t *table) {
    uint32_t *cell = table + start;
    for (size_t state = 0; state < dfa->state_count; state++) {
        for (size_t c = 0; c < class_count; c++) {
            size_t next = dfa->table[state * class_count + c];
            if (next >= dfa->state_count) return false;
            *cell++ = start + (uint32_t)(next * (class_count + 1));
        }
        *cell++ = dfa->accepting[state];
    }
    return true;
}

static vfr_status copy_dfas(vfr_router *router, const vfr_dfa *dfas) {
    size_t width = router->class_count + 1, cells = width;
    for (size_t d = 0; d < router->dfa_count; d++) {
        if (!dfas[d].table || !dfas[d].accepting || !dfas[d].state_count ||
            dfas[d].state_count > VFR_MAX_STATES)
            return VFR_INVALID;
        router->starts[d] = (uint32_t)cells;
        cells += dfas[d].state_count * width;
    }
    if (!(router->table = calloc(cells, sizeof *router->table))) return VFR_NO_MEMORY;
    for (size_t d = 0; d < router->dfa_count; d++)
        if (!copy_dfa(&dfas[d], router->class_count, router->starts[d], router->table))
            return VFR_INVALID;
    return VFR_OK;
}

vfr_status vfr_router_new(const vfr_alphabet *alphabet, const vfr_dfa *dfas, size_t dfa_count,
                          vfr_router **router) {
    if (!router) return VFR_INVALID;
    *router = NULL;
    if (!alphabet || (dfa_count && !dfas) || dfa_count > VFR_MAX_DFAS) return VFR_INVALID;
    vfr_router *made = calloc(1, sizeof *made);
    if (!made) return VFR_NO_MEMORY;
    made->dfa_count = dfa_count;
    made->class_count = alphabet->class_count;
    vfr_status status = vfr_tokenizer_fill(&made->rules, alphabet);
    if (status == VFR_OK) status = copy_dfas(made, dfas);
    if (status == VFR_OK)
        *router = made;
    else
        vfr_router_free(made);
    return status;
}

void vfr_router_free(vfr_router *router) {
    if (!router) return;
    vfr_lexicon_free(&router->rules.words);
    free(router->table);
    free(router);
}

size_t vfr_route(const vfr_router *router, const char *text, size_t length) {
    uint8_t classes[VFR_MAX_CUT];
    size_t count = vfr_tokenizer_classes(&router->rules, text, length, classes);
    for (size_t first = 0; first < router->dfa_count; first += GROUP) {
        const uint32_t *starts = router->starts + first;
        uint32_t states[GROUP];
        memcpy(states, starts, sizeof states);
        for (size_t i = 0; i < count; i++) {
            const uint32_t *column = router->table + classes[i];
            for (size_t d = 0; d < GROUP; d++) states[d] = column[states[d]];
        }
        for (size_t d = 0; d < GROUP; d++)
            if (router->table[states[d] + router->class_count]) return first + d;
    }
    return router->dfa_count;
}

void vfr_route_many(const vfr_router *router, const char *const *texts, const size_t *lengths,
                    size_t count, uint8_t *choices) {
    for (size_t i = 0; i < count; i++)
        choices[i] = (uint8_t)vfr_route(router, texts[i], lengths[i]);
}

size_t vfr_route_classes(const vfr_router *router, const char *text, size_t length,
                         uint8_t *classes) {
    return vfr_tokenizer_classes(&router->rules, text, length, classes);
}

size_t vfr_route_tokens(const vfr_router *router, const char *text, size_t length,
                        vfr_token *tokens, size_t capacity) {
    return vfr_tokenizer_tokens(&router->rules, text, length, tokens, capacity);
}
