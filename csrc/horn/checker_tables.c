/* The checker's look-ups. The facts never change, so each predicate's are copied once into a table
 * of rows. A join then reads memory in order, and never goes back to the derivation. */
#include <stdlib.h>

#include "checker.h"

enum {
    BITS_A_FACT = 128, /* What a hash table of pairs would take. */
    FEW_ROWS = 4,      /* Not worth an index. */
    ROWS_AHEAD = 16
};

static size_t width_of(const check_table *table) { return (size_t)table->arity; }

static void copy_row(int32_t *to, const int32_t *from, size_t width) {
    for (size_t column = 0; column < width; column++) to[column] = from[column];
}

static size_t mask_for(size_t count) {
    size_t size = 1;
    while (size < count) size *= 2;
    return size - 1;
}

/* ---- Whole rows: a bit for each possible one where that is compact, or else a hash table ---- */

static size_t home_of(const check_table *table, const int32_t *row) {
    uint64_t key = 0x2545F4914F6CDD1Du;
    for (int32_t column = 0; column < table->arity; column++) {
        key = (key ^ (uint32_t)row[column]) * 0xFF51AFD7ED558CCDu;
        key ^= key >> 29;
    }
    return (size_t)key & table->slot_mask;
}

/* The slot that holds the row, or the empty one where it belongs. */
static int32_t *slot_of(const check_table *table, const int32_t *row) {
    size_t width = width_of(table);
    for (size_t at = home_of(table, row);; at = (at + 1) & table->slot_mask) {
        int32_t *slot = table->slots + at * width;
        size_t same = 0;
        while (same < width && slot[same] == ~row[same]) same++;
        if (same == width || !slot[0]) return slot;
    }
}

/* Returns false if a value is beyond all those of the table. */
static bool bit_of(const check_table *table, const int32_t *row, uint64_t *bit) {
    *bit = 0;
    for (int32_t column = 0; column < table->arity; column++) {
        if ((uint64_t)row[column] >= table->values) return false;
        *bit = *bit * table->values + (uint64_t)row[column];
    }
    return true;
}

bool vfr_check_has_row(const check_table *table, const int32_t *row) {
    if (table->slots) return slot_of(table, row)[0] != 0;
    uint64_t bit;
    return table->count && bit_of(table, row, &bit) && (table->bits[bit / 8] >> bit % 8 & 1);
}

/* Returns false if the row was there already. */
static bool mark_row(check_table *table, const int32_t *row) {
    if (table->slots) {
        int32_t *slot = slot_of(table, row);
        if (slot[0]) return false;
        for (int32_t column = 0; column < table->arity; column++) slot[column] = ~row[column];
        return true;
    }
    uint64_t bit;
    bit_of(table, row, &bit);
    uint8_t before = table->bits[bit / 8];
    table->bits[bit / 8] |= (uint8_t)(1u << bit % 8);
    return table->bits[bit / 8] != before;
}

void vfr_check_expect_row(const check_table *table, const int32_t *row) {
#if defined(__GNUC__)
    if (table->slots) __builtin_prefetch(table->slots + home_of(table, row) * width_of(table));
#else
    (void)table, (void)row;
#endif
}

static void make_room(checker *c, check_table *table) {
    uint64_t possible = 1, affordable = (uint64_t)table->count * BITS_A_FACT;
    for (int32_t column = 0; column < table->arity && possible <= affordable; column++)
        possible = possible > affordable / table->values ? UINT64_MAX : possible * table->values;
    size_t row_size = width_of(table) * sizeof(int32_t);
    table->rows = vfr_check_allocate(c, table->count, row_size ? row_size : 1);
    if (possible <= affordable) {
        table->bits = vfr_check_allocate(c, (size_t)(possible / 8 + 1), 1);
    } else {
        table->slot_mask = mask_for(table->count + table->count / 2 + 1);
        table->slots = vfr_check_allocate(c, table->slot_mask + 1, row_size);
    }
    table->count = 0;
}

size_t vfr_check_tabulate(checker *c) {
    const vfr_fact *facts = c->derivation->facts;
    int32_t count = (int32_t)c->derivation->fact_count;
    c->tables = vfr_check_allocate(c, c->theory->predicate_count, sizeof *c->tables);
    if (!c->tables) return 0;
    for (size_t i = 0; i < c->theory->predicate_count; i++)
        c->tables[i].arity = c->theory->arities[i];
    for (int32_t fact = 0; fact < count && check_continues(c, 1); fact++) {
        check_table *table = &c->tables[facts[fact].predicate];
        const int32_t *row = check_arguments(c, fact);
        table->count++;
        for (int32_t column = 0; column < table->arity; column++)
            if ((uint64_t)row[column] >= table->values) table->values = (uint64_t)row[column] + 1;
    }
    for (size_t i = 0; i < c->theory->predicate_count && c->status == VFR_OK; i++)
        if (c->tables[i].count) make_room(c, &c->tables[i]);
    for (int32_t fact = 0; fact < count && check_continues(c, 4); fact++) {
        if (count - fact > ROWS_AHEAD)
            vfr_check_expect_row(&c->tables[facts[fact + ROWS_AHEAD].predicate],
                                 check_arguments(c, fact + ROWS_AHEAD));
        check_table *table = &c->tables[facts[fact].predicate];
        const int32_t *row = check_arguments(c, fact);
        if (!mark_row(table, row)) return (size_t)fact;
        copy_row(table->rows + table->count++ * width_of(table), row, width_of(table));
    }
    return (size_t)count;
}

/* ---- Rows by one column: a counting sort, made when a join first needs it ---- */

/* Near values get near shelves, since joins tend to meet them together. */
static size_t shelf_of(const check_index *index, int32_t value) {
    uint64_t high = (uint64_t)value & ~(uint64_t)index->mask;
    return ((size_t)value + (size_t)(high * 0xFF51AFD7ED558CCDu >> 33)) & index->mask;
}

static const check_index *index_of(checker *c, check_table *table, int32_t column) {
    size_t width = width_of(table);
    if (!table->indexes) table->indexes = vfr_check_allocate(c, width, sizeof *table->indexes);
    if (c->status != VFR_OK) return NULL;
    check_index *index = &table->indexes[column];
    if (index->rows) return index;

    index->mask = mask_for(table->values < table->count ? (size_t)table->values : table->count);
    index->starts = vfr_check_allocate(c, index->mask + 2, sizeof *index->starts);
    index->rows = vfr_check_allocate(c, table->count, width * sizeof(int32_t));
    if (!check_continues(c, 2 * table->count)) return NULL;
    const int32_t *end = table->rows + table->count * width;
    for (const int32_t *row = table->rows; row < end; row += width)
        index->starts[shelf_of(index, row[column])]++;
    for (size_t i = 0; i <= index->mask; i++) index->starts[i + 1] += index->starts[i];
    for (const int32_t *row = end; row > table->rows;) { /* A shelf fills from its end. */
        row -= width;
        copy_row(index->rows + --index->starts[shelf_of(index, row[column])] * width, row, width);
    }
    return index;
}

check_rows vfr_check_candidates(checker *c, check_atom atom) {
    check_table *table = &c->tables[atom[0]];
    if (check_instantiate(c, atom, c->row))
        return (check_rows){NULL, vfr_check_has_row(table, c->row)};

    check_rows best = {table->rows, table->count};
    for (int32_t column = 0; column < table->arity && best.count > FEW_ROWS; column++) {
        if (c->row[column] < 0) continue;
        const check_index *index = index_of(c, table, column);
        if (!index) return (check_rows){NULL, 0};
        const uint32_t *start = &index->starts[shelf_of(index, c->row[column])];
        if (start[1] - start[0] < best.count)
            best = (check_rows){index->rows + start[0] * width_of(table), start[1] - start[0]};
    }
    return best;
}

void vfr_check_free_tables(checker *c) {
    for (size_t i = 0; c->tables && i < c->theory->predicate_count; i++) {
        check_table *table = &c->tables[i];
        for (int32_t column = 0; table->indexes && column < table->arity; column++) {
            free(table->indexes[column].starts);
            free(table->indexes[column].rows);
        }
        free(table->indexes);
        free(table->rows);
        free(table->bits);
        free(table->slots);
    }
    free(c->tables);
}
