/* From bytes to token classes. */
#ifndef VFR_ROUTE_TOKENIZER_H
#define VFR_ROUTE_TOKENIZER_H

#include "lexicon.h"

typedef struct {
    lexicon words;
    uint8_t shapes[VFR_SHAPE_COUNT];
    uint8_t marks[64]; /* the lexicon's class for each ASCII sign up to "?" */
    /* How many tokens of each class one text may keep; none of VFR_NO_CLASS. */
    uint32_t allowances[256];
    bool collapses[256];
    size_t cut;
} tokenizer;

/* Whatever the status, release `words` of the tokenizer, which starts zeroed. */
vfr_status vfr_tokenizer_fill(tokenizer *rules, const vfr_alphabet *alphabet);

/* As vfr_route_classes and vfr_route_tokens. */
size_t vfr_tokenizer_classes(const tokenizer *rules, const char *text, size_t length,
                             uint8_t *classes);
size_t vfr_tokenizer_tokens(const tokenizer *rules, const char *text, size_t length,
                            vfr_token *tokens, size_t capacity);

#endif
