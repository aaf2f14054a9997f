#include "problems.h"

#include <stdlib.h>

enum { MOST_NODES = 4096, MOST_TYPES = 4, MOST_MEMBERS = 4 };

static vfr_node nodes[MOST_NODES];

static void swap(int32_t *a, int32_t *b) {
    int32_t kept = *a;
    *a = *b;
    *b = kept;
}

vfr_status verify(const vfr_problem *problem, const int32_t *order, size_t *broken, size_t capacity,
                  size_t *broken_count) {
    vfr_status status;
    do status = vfr_verify(problem, order, broken, capacity, broken_count);
    while (!finished(status, NULL));
    return status;
}

bool is_valid(const vfr_problem *problem, const int32_t *order) {
    return verify(problem, order, NULL, 0, NULL) == VFR_OK;
}

size_t past_constraint(const vfr_problem *problem, size_t first) {
    for (int32_t open = 1; open; first++)
        open += problem->nodes[first].op >= VFR_NOT ? problem->nodes[first].a - 1 : -1;
    return first;
}

/* ---- Making an instance ---- */

static void add(instance *made, vfr_node node) {
    if (made->problem.node_count < MOST_NODES) nodes[made->problem.node_count++] = node;
}

static void plant(instance *made) {
    /* Either side of each size at which an engine changes its ways. */
    static const int32_t large[] = {
        8, 9, 10, 12, 16, 17, 21, 32, 33, 63, 64, 65, 128, 129, 192, 257};
    int32_t groups = one_in(4) ? 2 + take_below(one_in(4) ? 8 : 2) : take_below(2);
    made->width = one_in(3) ? ONE_OF(large) : 1 + take_below(7);
    if (groups > 1 && made->width > 65) made->width = 2;
    if (groups < 2 && one_in(256)) made->width = VFR_MAX_SEARCH_ENTITIES + 1;
    int32_t size = made->width * (groups ? groups : 1);
    made->problem = (vfr_problem){.size = size, .nodes = nodes, .group_count = groups};
    made->planted = buffer((size_t)size, sizeof(int32_t));
    made->position = buffer((size_t)size, sizeof(int32_t));
    for (int32_t i = 0; i < size; i++) {
        made->planted[i] = i;
        swap(&made->planted[i], &made->planted[i - random_below((size_t)(i % made->width) + 1)]);
    }
    for (int32_t i = 0; i < size; i++) made->position[made->planted[i]] = i % made->width + 1;

    made->named = made->loose = size;
    if (one_in(4)) made->named = 1 + take_below(size < 8 ? (size_t)size : 8);
    else if (size > 6 && one_in(2)) made->loose = 1 + take_below(6);
    for (int32_t entity = made->loose; entity < size; entity++)
        add(made, (vfr_node){VFR_POSITION, entity, made->position[entity], 0});
    made->pin_count = made->problem.node_count;
}

typedef int32_t chooser(size_t bound);

static int32_t choose_entity(const instance *made, chooser *choose) {
    bool loose = made->pin_count && choose(4) != 3;
    return choose((size_t)(loose ? made->loose : made->named));
}

static void add_types(instance *made) {
    int32_t starts[MOST_TYPES + 1] = {0}, members[MOST_TYPES * MOST_MEMBERS];
    int32_t count = 1 + take_below(MOST_TYPES);
    for (int32_t type = 0; type < count; type++) {
        starts[type + 1] = starts[type] + 1 + take_below(MOST_MEMBERS);
        for (int32_t i = starts[type]; i < starts[type + 1]; i++)
            members[i] = choose_entity(made, take_below);
    }
    if (one_in(16)) { /* The last start stays true, as it is the length of the array. */
        int32_t *cell = one_in(2) ? &starts[take_below((size_t)count)] : &members[0];
        *cell = take_extreme(made->problem.size);
        made->damaged = true;
    }
    made->problem.type_count = count;
    made->problem.type_starts = copy_of(starts, (size_t)count + 1, sizeof *starts);
    made->problem.type_members = copy_of(members, (size_t)starts[count], sizeof *members);
}

#define OP(name) (1u << VFR_##name)

static int32_t choose_op(unsigned ops, chooser *choose) {
    for (int skipped = choose((size_t)__builtin_popcount(ops)); skipped; skipped--) ops &= ops - 1;
    return __builtin_ctz(ops);
}

/* `ops` has a bit for each kind of node that may be used. */
static void add_tree(instance *made, unsigned ops, int depth, chooser *choose) {
    int32_t op = choose_op(depth ? ops : ops & (OP(NOT) - 1), choose);
    if (op >= VFR_NOT) {
        int32_t operands = op == VFR_NOT ? 1 : op >= VFR_XOR ? 2 : 1 + choose(3);
        add(made, (vfr_node){op, operands, 0, 0});
        while (operands--) add_tree(made, ops, depth - 1, choose);
        return;
    }
    int32_t a = choose_entity(made, choose), b = choose_entity(made, choose), c = 0;
    if (a == b && choose(16) != 15) b = (b + 1) % made->named;
    const int32_t *at = made->position;
    if (op == VFR_TYPE_BEFORE) {
        a %= made->problem.type_count;
        b %= made->problem.type_count;
    } else if (op == VFR_POSITION) {
        b = at[choose(2) ? b : a];
    } else if (op == VFR_WITHIN) {
        int32_t middle = at[choose(2) ? b : a], slack = choose(2) ? made->width : 3;
        b = middle - choose((size_t)slack) % middle;
        c = middle + choose((size_t)slack) % (made->width - middle + 1);
        if (b == c) c += c < made->width; /* VFR_POSITION makes the pins. */
        if (b == c) b -= b > 1;
        if (choose(64) == 63) swap(&b, &c);
    } else if (op == VFR_DISTANCE || op == VFR_OFFSET) {
        c = at[choose(2) ? choose_entity(made, choose) : b] - at[a];
        if (op == VFR_DISTANCE) c = c ? abs(c) : made->width;
    } else if (op == VFR_BETWEEN) {
        c = choose_entity(made, choose);
    }
    add(made, (vfr_node){op, a, b, c});
}

static void add_constraints(instance *made) {
    static const unsigned styles[] = {
        2 * OP(IMPLIES) - 1,
        OP(BEFORE),
        OP(WITHIN),
        OP(BEFORE) | OP(POSITION),
        OP(BEFORE) | OP(WITHIN),
        OP(BEFORE) | OP(AFTER) | OP(POSITION) | OP(WITHIN) | OP(TYPE_BEFORE) | OP(AND),
        OP(BEFORE) | OP(AFTER) | OP(NOT),
        OP(BEFORE) | OP(OR),
        OP(BETWEEN) | OP(ADJACENT) | OP(NOT),
        (OP(NOT) - 1) & ~(OP(BETWEEN) | OP(TYPE_BEFORE))};
    unsigned ops = ONE_OF(styles);
    if (!made->problem.type_count) ops &= ~OP(TYPE_BEFORE);
    int32_t bulk = one_in(4) ? take_byte() : 0, count = bulk + take_below(24);
    /* Usually all but the last few hold of the planted order, which makes for a close call. */
    int32_t lies = one_in(4) ? count : take_below(4);
    for (int32_t i = 0; i < count; i++) {
        size_t first = made->problem.node_count;
        if (i >= bulk && one_in(128))
            for (int depth = VFR_MAX_NESTING - take_below(4); depth > 0; depth--)
                add(made, (vfr_node){VFR_NOT + random_below(3), 1, 0, 0});
        add_tree(made, ops, i % 4, i < bulk ? random_below : take_below);
        vfr_problem alone = made->problem;
        alone.nodes += first;
        alone.node_count -= first;
        if (lies < count && is_valid(&alone, made->planted) != (i < count - lies))
            made->problem.node_count = first;
    }
}

static void damage(instance *made) {
    size_t count = made->problem.node_count - made->pin_count;
    if (!count) return;
    size_t index = made->pin_count + (size_t)take_below(count);
    vfr_node *node = &nodes[index];
    int32_t *fields[] = {&node->c, &node->b, &node->a, &node->op};
    int32_t *field = ONE_OF(fields);
    if (one_in(4)) made->problem.node_count = index;
    else *field = take_extreme(field == &node->op ? VFR_IMPLIES : made->width);
    made->damaged = true;
}

instance take_instance(void) {
    instance made = {0};
    plant(&made);
    int32_t damages = one_in(6) ? 1 + take_below(3) : 0;
    if (one_in(4)) add_types(&made);
    add_constraints(&made);
    while (damages--) damage(&made);
    made.problem.nodes = copy_of(nodes, made.problem.node_count, sizeof *nodes);
    return made;
}

/* ---- Brute force ---- */

/* Tries each way to exchange the loose entities from `entity` up, within their groups. */
static void arrange(const instance *given, const vfr_problem *problem, int32_t entity,
                    int32_t *order, orders *found) {
    size_t size = (size_t)problem->size;
    if (entity == given->loose) {
        if (is_valid(problem, order))
            memcpy(found->rows + found->count++ * size, order, size * sizeof *order);
        return;
    }
    int32_t first = entity - entity % given->width, *block = order + first - 1;
    for (int32_t other = first; other <= entity; other++) {
        swap(&block[given->position[entity]], &block[given->position[other]]);
        arrange(given, problem, entity + 1, order, found);
        swap(&block[given->position[entity]], &block[given->position[other]]);
    }
}

orders brute_force(const instance *given, const vfr_problem *problem) {
    size_t size = (size_t)problem->size, ways = 1;
    for (int32_t entity = 0; entity < given->loose && ways <= MOST_LISTED; entity++)
        ways *= (size_t)(entity % given->width) + 1;
    if (ways > MOST_LISTED || ways * size > 20 * MOST_LISTED)
        return (orders){given->planted, is_valid(problem, given->planted), false};
    orders found = {buffer(ways * size, sizeof(int32_t)), 0, true};
    arrange(given, problem, 0, copy_of(given->planted, size, sizeof(int32_t)), &found);
    return found;
}
