/* At this size, building a graph takes longer than trying the orders. A word is eight sets of
 * entities, one to a byte, so that each step looks at every entity at once. */
#include "tiny.h"

#include "bytes.h"

enum { MOST_ENTITIES = 8, MOST_STEPS = 200 };

typedef struct {
    word predecessors; /* of each entity */
    word pinned;       /* at each position */
} tiny;

static unsigned byte_of(word sets, int index) { return sets >> 8 * index & 0xff; }

static unsigned without_predecessors(word predecessors) {
    return gather_top_bits(zero_bytes(predecessors));
}

/* Without a branch on the kind of node, which no CPU could predict. */
static bool pack(const vfr_problem *problem, tiny *packed) {
    uint32_t size = (uint32_t)problem->size, unsuitable = 0;
    *packed = (tiny){0, 0};
    for (size_t i = 0; i < problem->node_count; i++) {
        const vfr_node *node = &problem->nodes[i];
        uint32_t pins = node->op == VFR_POSITION;
        uint32_t entity = (uint32_t)node->a, index = (uint32_t)node->b - pins;
        unsuitable |= ((node->op != VFR_BEFORE) & !pins) | (entity >= size) | (index >= size);
        packed->predecessors |= (word)!pins << ((8 * index + entity) & 63);
        packed->pinned |= (word)pins << ((8 * index + entity) & 63);
    }
    return !unsuitable;
}

/* The entities that may stand at each position; none if the pins clash. */
static word allowed_at(word pinned, int size) {
    word any = union_of_bytes(pinned), open = zero_bytes(pinned);
    if (count_bits(pinned) + count_bits(open) != 8) return 0;
    return pinned | (open >> 7) * (~any & ((1u << size) - 1));
}

int vfr_solve_tiny(const vfr_problem *problem, int32_t *order, int32_t *other) {
    int size = problem->size;
    tiny packed;
    if (size < 1 || size > MOST_ENTITIES || problem->type_count || !problem->nodes ||
        (uint32_t)problem->group_count > 1 || !pack(problem, &packed))
        return -1;
    word allowed = allowed_at(packed.pinned, size);

    /* A frame is a choice that has alternatives left. `path` has an entity in each byte. */
    struct {
        word path, placed;
        unsigned untried;
        int depth;
    } stack[MOST_ENTITIES + 1], now = {0, 0, 0, 0};
    int height = 0, found = 0;
    now.untried = without_predecessors(packed.predecessors) & byte_of(allowed, 0);
    for (int step = 0; step < MOST_STEPS; step++) {
        if (!now.untried) {
            if (!height) return found;
            now = stack[--height];
        }
        int entity = lowest_bit(now.untried);
        now.untried &= now.untried - 1;
        stack[height] = now;
        height += now.untried != 0;
        now.path |= (word)entity << 8 * now.depth;
        now.placed |= EACH_BYTE << entity;
        if (++now.depth < size) {
            now.untried = without_predecessors(packed.predecessors & ~now.placed) &
                          byte_of(allowed, now.depth) & ~(unsigned)now.placed;
            continue;
        }
        for (int i = 0; i < size; i++) (found ? other : order)[i] = (int32_t)byte_of(now.path, i);
        if (++found == 2 || !other) return found;
        now.untried = 0;
    }
    return -1;
}
