/* The tokens that are not words and span several characters. Each function is given at < end,
 * and returns where its token ends, or NULL if none starts there. */
#ifndef VFR_ROUTE_PATTERNS_H
#define VFR_ROUTE_PATTERNS_H

#include "characters.h"

/* Rows of a Sudoku. */
const uint8_t *vfr_past_cells(const uint8_t *at, const uint8_t *end);

/* A number, ordinal, term or time, as `*shape` says. `at` is a digit, or a point before one. */
const uint8_t *vfr_past_number(const uint8_t *at, const uint8_t *end, uint8_t *shape);

/* "(A)" or "A)", and "A." at the start of a line. */
const uint8_t *vfr_past_option(const uint8_t *at, const uint8_t *end, bool starts_line);

/* "-", "*", "1." or "1)" before a word. */
const uint8_t *vfr_past_bullet(const uint8_t *at, const uint8_t *end);

#endif
