/* From bytes to token classes. */
#ifndef VFR_ROUTE_TOKENIZER_H
#define VFR_ROUTE_TOKENIZER_H

#include "lexicon.h"

/* What a text may still keep. Classes are counted from 1 here, and 0 is VFR_NO_CLASS. */
typedef struct {
    uint16_t left[1 + VFR_MAX_CLASSES];
    uint8_t barred; /* the class of the last token kept, if its runs collapse */
} quota;

typedef struct {
    lexicon words;
    uint8_t shapes[VFR_SHAPE_COUNT];
    uint8_t marks[64]; /* the lexicon's class for each ASCII sign up to "?" */
    quota fresh;                       /* at the start of a text */
    uint8_t bars[1 + VFR_MAX_CLASSES]; /* what `barred` becomes when a token is kept */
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
