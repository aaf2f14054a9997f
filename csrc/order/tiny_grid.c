/* An entity's positions are a byte, a group is a word, and a clue is the 8-by-8 table of the pairs
 * of positions that it allows. So every clue is narrowed by the same few instructions, with no
 * branch, and a choice is undone by keeping a copy. */
#include "tiny_grid.h"

#include "bytes.h"

enum { MOST = 8, CELLS = MOST * MOST, MOST_CLUES = 64, MOST_FAILURES = 500 };

/* Bit p of byte p. */
#define DIAGONAL UINT64_C(0x8040201008040201)

/* Member i of group g has cell 8 * g + i. The cells past the width stay empty. */
typedef union {
    word groups[MOST];
    uint8_t cells[CELLS];
} domains;

typedef struct {
    word pairs; /* Bit q of byte p: a may be at p while b is at q. */
    int a, b;   /* cells */
} clue;

typedef struct {
    int width, group_count, clue_count;
    word padding; /* The top bit of each byte past the width. */
    clue clues[MOST_CLUES];
    word clues_of[CELLS];
    uint16_t weights[CELLS]; /* Each cell's clues, and the dead ends that it was part of. */
} puzzle;

/* ---- Clues as tables ---- */

static word pairs_at_offset(int32_t steps) {
    if (steps >= MOST || steps <= -MOST) return 0;
    return steps >= 0 ? DIAGONAL >> 8 * steps : DIAGONAL << -8 * steps;
}

static word pairs_of(const vfr_node *node) {
    const word ascending = UINT64_C(0x0080c0e0f0f8fcfe);
    switch (node->op) {
    case VFR_BEFORE: return ascending;
    case VFR_AFTER: return ~(ascending | DIAGONAL);
    case VFR_SAME: return DIAGONAL;
    case VFR_NEXT: return pairs_at_offset(1);
    case VFR_OFFSET: return pairs_at_offset(node->c);
    case VFR_ADJACENT: return pairs_at_offset(1) | pairs_at_offset(-1);
    default: return pairs_at_offset(node->c) | pairs_at_offset(-node->c);
    }
}

static bool add_clue(puzzle *p, int a, int b, word pairs) {
    if (a == b || p->clue_count == MOST_CLUES) return false;
    if (a / MOST == b / MOST) pairs &= ~DIAGONAL;
    p->clues_of[a] |= bit(p->clue_count);
    p->clues_of[b] |= bit(p->clue_count);
    p->weights[a]++;
    p->weights[b]++;
    p->clues[p->clue_count++] = (clue){pairs, a, b};
    return true;
}

static bool pack(const vfr_problem *problem, puzzle *p, domains *open) {
    uint8_t cell_of[CELLS];
    for (int group = 0, entity = 0; group < p->group_count; group++)
        for (int i = 0; i < p->width; i++) {
            cell_of[entity++] = (uint8_t)(MOST * group + i);
            open->cells[MOST * group + i] = (uint8_t)bits_up_to(p->width - 1);
        }
    for (size_t i = 0; i < problem->node_count; i++) {
        bool denied = problem->nodes[i].op == VFR_NOT;
        const vfr_node *node = &problem->nodes[i += denied];
        word flip = -(word)denied;
        if (node->op == VFR_POSITION || node->op == VFR_WITHIN) {
            int32_t high = node->op == VFR_WITHIN ? node->c : node->b;
            open->cells[cell_of[node->a]] &= (bits_from(node->b - 1) & bits_up_to(high - 1)) ^ flip;
        } else if (vfr_is_connective(node) || node->op == VFR_BETWEEN ||
                   node->op == VFR_TYPE_BEFORE ||
                   !add_clue(p, cell_of[node->a], cell_of[node->b], pairs_of(node) ^ flip)) {
            return false;
        }
    }
    return true;
}

/* ---- Propagation ---- */

static word whole_bytes(word top_bits) { return (top_bits >> 7) * 0xff; }

/* The top bit of each byte with at most one member. */
static word settled_bytes(word sets) {
    return zero_bytes(sets & ((sets | TOP_BITS) - EACH_BYTE));
}

/* The positions that just one member of a group can take. */
static unsigned lone_positions(word sets) {
    word twice = 0;
    for (int shift = 32; shift >= 8; shift /= 2) {
        twice |= twice >> shift | (sets & sets >> shift);
        sets |= sets >> shift;
    }
    return sets & ~twice & 0xff;
}

/* Takes placed members' positions from the others, and places a member that alone can take one.
 * Two placed at one position, or one with none, leave a position unfilled in the end. */
static word narrow_group(word sets) {
    word placed = whole_bytes(settled_bytes(sets));
    sets &= placed | ~(union_of_bytes(sets & placed) * EACH_BYTE);
    word lone = sets & lone_positions(sets) * EACH_BYTE;
    return lone | (sets & whole_bytes(zero_bytes(lone)));
}

/* Returns the clues whose cells changed, and sets `*failed` if a clue has no pair left. */
static word narrow_clues(puzzle *p, domains *open, word pending, bool *failed) {
    word woken = 0;
    while (pending) {
        int number = take_lowest(&pending);
        const clue *c = &p->clues[number];
        unsigned a = open->cells[c->a], b = open->cells[c->b];
        word rows = whole_bytes(nonzero_bytes(a * EACH_BYTE & DIAGONAL));
        word live = c->pairs & rows & b * EACH_BYTE;
        if (!live) {
            p->weights[c->a]++;
            p->weights[c->b]++;
            *failed = true;
            break;
        }
        unsigned new_a = gather_top_bits(nonzero_bytes(live)), new_b = union_of_bytes(live);
        open->cells[c->a] = (uint8_t)new_a;
        open->cells[c->b] = (uint8_t)new_b;
        woken |= p->clues_of[c->a] & -(word)(new_a != a);
        woken |= p->clues_of[c->b] & -(word)(new_b != b);
        woken &= ~bit(number);
    }
    return woken;
}

/* `narrowed` holds what narrow_group was last given for each group, so that none is redone. */
static bool propagate(puzzle *p, domains *open, domains *narrowed, word pending) {
    word all = bits_up_to(p->width - 1);
    for (bool changed = true, failed = false; changed || pending;) {
        pending = narrow_clues(p, open, pending, &failed);
        if (failed) return false;
        changed = false;
        for (int group = 0; group < p->group_count; group++) {
            word old = open->groups[group];
            if (old == narrowed->groups[group]) continue;
            word new = open->groups[group] = narrow_group(narrowed->groups[group] = old);
            if (union_of_bytes(new) != all || zero_bytes(new) != p->padding) return false;
            changed |= new != old;
            for (word rest = nonzero_bytes(new ^ old); rest;)
                pending |= p->clues_of[MOST * group + take_lowest(&rest) / 8];
        }
    }
    return true;
}

/* ---- Search ---- */

/* The cell with the fewest positions for its weight; -1 if all are placed. */
static int choose(const puzzle *p, const domains *open) {
    static const uint16_t inverse[MOST + 1] = {0, 0, 420, 280, 210, 168, 140, 120, 105};
    uint32_t best = 0;
    for (int group = 0; group < p->group_count; group++) {
        word sizes = count_in_bytes(open->groups[group]);
        for (int cell = MOST * group; cell < MOST * group + p->width; cell++, sizes >>= 8) {
            uint32_t score = (1u + p->weights[cell]) * inverse[sizes & 0xff];
            if (score * CELLS + (uint32_t)cell > best) best = score * CELLS + (uint32_t)cell;
        }
    }
    return best < CELLS ? -1 : (int)(best % CELLS);
}

static void write_order(const puzzle *p, const domains *open, int32_t *order) {
    for (int group = 0, first = 0; group < p->group_count; group++, first += p->width)
        for (int i = 0; i < p->width; i++)
            order[first + lowest_bit(open->cells[MOST * group + i])] = first + i;
}

int vfr_solve_tiny_grid(const vfr_problem *problem, int32_t *order, int32_t *other,
                        uint64_t *failures) {
    int width = vfr_width(problem);
    if (problem->group_count < 2 || problem->group_count > MOST || width > MOST ||
        __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
        return -1;
    puzzle p = {width, problem->group_count, .padding = TOP_BITS & ~bits_up_to(8 * width - 1)};
    domains open = {{0}}, narrowed;
    if (!pack(problem, &p, &open)) return -1;
    for (int group = 0; group < MOST; group++) narrowed.groups[group] = ~open.groups[group];

    /* A frame is what held before a choice. Each choice places a cell. */
    struct {
        domains open;
        int cell;
    } stack[CELLS];
    int height = 0, found = 0, dead_ends = 0;
    for (word pending = p.clue_count ? bits_up_to(p.clue_count - 1) : 0;;) {
        bool consistent = propagate(&p, &open, &narrowed, pending);
        int cell = consistent ? choose(&p, &open) : -1;
        if (cell >= 0) {
            stack[height].open = open;
            stack[height++].cell = cell;
            open.cells[cell] &= (uint8_t)-open.cells[cell];
        } else {
            if (consistent) write_order(&p, &open, found++ ? other : order);
            if (!height || found == (other ? 2 : 1)) break;
            if (!consistent && ++dead_ends == MOST_FAILURES) return -1;
            narrowed = open = stack[--height].open;
            cell = stack[height].cell;
            open.cells[cell] &= (uint8_t)(open.cells[cell] - 1);
        }
        pending = p.clues_of[cell];
    }
    *failures += (uint64_t)dead_ends;
    return found;
}
