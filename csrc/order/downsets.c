/* The states of a partial order: what is left once a down-set is placed. Unrelated components of
 * it interleave freely, so only connected sets are stored (Kangas et al., IJCAI 2016). */
#include <string.h>

#include "counter.h"

enum { MAX_WORDS = VFR_MAX_SEARCH_ENTITIES / 64, PASCAL_ROWS = 65 };

/* A connected set of up to this size has one order, and is never stored. */
enum { TRIVIAL = 2 };

/* Each matrix has a row of `words` for each entity. */
typedef struct {
    word *earlier, *related; /* by any chain of constraints */
    word *released;          /* The direct successors that have none of their own. */
    word binomials[PASCAL_ROWS][PASCAL_ROWS];
    /* The rest is only for sets of one word. */
    word later[64], lasts;
    word cones[64];    /* An entity and all before it. */
    word branches[64]; /* A member of each component of what is after an entity. */
    word fallings[PASCAL_ROWS][PASCAL_ROWS]; /* n! / (n - k)!, or 0 if that overflows. */
} poset;

/* Inlined so that the commonest case, a set in one word, is compiled without loops. */
#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED bool meet(const word *a, const word *b, int words) {
    for (int w = 0; w < words; w++)
        if (a[w] & b[w]) return true;
    return false;
}

/* Writes the set without `move` and the entities that this leaves unrelated, and counts those. */
SPECIALISED int strip(const poset *order, const word *set, int move, word *rest, int words) {
    int alone = 0;
    for (int w = 0; w < words; w++) rest[w] = set[w] & ~(w == move >> 6 ? bit(move) : 0);
    for (int w = 0; w < words; w++)
        for (word bits = order->released[move * words + w] & rest[w]; bits;) {
            int index = take_lowest(&bits);
            bool is_alone = !meet(order->related + (64 * w + index) * words, rest, words);
            rest[w] ^= (word)is_alone << index;
            alone += is_alone;
        }
    return alone;
}

static void list_moves(const vfr_counter *counter, const word *set, int left, word *moves) {
    const poset *order = counter->data;
    int words = counter->words;
    (void)left;
    for (int w = 0; w < words; w++) {
        moves[w] = 0;
        for (word bits = set[w]; bits;) {
            int index = take_lowest(&bits);
            moves[w] |= (word)!meet(order->earlier + (64 * w + index) * words, set, words) << index;
        }
    }
}

/* A component of a non-empty set of one word. Each entity is at or before a last one, so it is
 * enough to join the overlapping cones of those. */
static inline word component_of(const poset *order, word set) {
    word lasts = set & order->lasts, component = order->cones[lowest_bit(lasts)] & set, before;
    do {
        before = component;
        for (word bits = lasts & ~component; bits;) {
            word cone = order->cones[take_lowest(&bits)] & set;
            component |= cone & -(word)((cone & component) != 0);
        }
    } while (component != before && component != set);
    return component;
}

/* Moves one component out of `rest`, which must not be empty, and returns its size. */
SPECIALISED int take_component(const poset *order, word *rest, word *component, int words) {
    if (words == 1) {
        *rest ^= *component = component_of(order, *rest);
        return count_bits(*component);
    }
    word open[MAX_WORDS];
    int w = 0, size = 0;
    while (!rest[w]) w++;
    for (int i = 0; i < words; i++) component[i] = open[i] = i == w ? rest[w] & -rest[w] : 0;
    while (w < words && !vfr_same(component, rest, words)) {
        const word *related = order->related + (64 * w + take_lowest(&open[w])) * words;
        for (int i = 0; i < words; i++) {
            open[i] |= related[i] & rest[i] & ~component[i];
            component[i] |= open[i];
        }
        for (w = 0; w < words && !open[w];) w++;
    }
    for (int i = 0; i < words; i++) {
        rest[i] ^= component[i];
        size += count_bits(component[i]);
    }
    return size;
}

/* Multiplies by the number of ways to merge two sequences. */
static inline void interleave(const poset *order, vfr_natural *term, int one, int other) {
    int total = one + other, fewer = one < other ? one : other;
    if (total < PASCAL_ROWS) vfr_scale(term, order->binomials[total][fewer]);
    else
        for (int i = 1; i <= fewer; i++) {
            vfr_scale(term, (word)(total - fewer + i));
            vfr_divide(term, (uint32_t)i);
        }
}

SPECIALISED int weigh_in(vfr_counter *counter, const word *set, int left, int move, int words) {
    const poset *order = counter->data;
    word rest[MAX_WORDS], component[MAX_WORDS];
    int connected = left - 1 - strip(order, set, move, rest, words), merged = 0;
    vfr_natural term = {counter->term.limbs, 1}, value;
    term.limbs[0] = 1;
    /* What is left is usually known, and looking is quicker than splitting it. */
    if (vfr_recall(&counter->layers[connected], rest, words, &value)) {
        vfr_assign(&term, value);
        merged = connected;
    }
    while (merged < connected) {
        int size = take_component(order, rest, component, words);
        if (size > TRIVIAL && !vfr_recall(&counter->layers[size], component, words, &value)) {
            for (int w = 0; w < words; w++) counter->missing[w] = component[w];
            return size;
        }
        if (size > TRIVIAL) vfr_multiply(&term, value, counter->scratch);
        interleave(order, &term, merged, size);
        merged += size;
    }
    while (++merged < left) vfr_scale(&term, (word)merged);
    counter->term = term;
    for (int w = 0; w < words; w++) counter->next[w] = set[w] & ~(w == move >> 6 ? bit(move) : 0);
    return 0;
}

/* What a move leaves: one large component, whose value counts `factor` times. */
typedef struct {
    word move, set, factor;
    const vfr_layer *layer;
    word *home;
} remnant;

/* Moves the smaller components into the factor, which becomes 0 if that needs `weigh`. */
static inline void keep_largest(const vfr_counter *counter, remnant *rest) {
    const poset *order = counter->data;
    for (word part; rest->factor && (part = component_of(order, rest->set)) != rest->set;) {
        int merged = (int)(rest->layer - counter->layers), size = count_bits(part);
        if (2 * size > merged) {
            part = component_of(order, rest->set ^ part);
            size = count_bits(part);
        }
        vfr_natural value = {&(word){1}, 1};
        if ((size > TRIVIAL && !vfr_recall(&counter->layers[size], &part, 1, &value)) ||
            value.length > 1 || __builtin_mul_overflow(rest->factor, *value.limbs, &rest->factor) ||
            __builtin_mul_overflow(rest->factor, order->binomials[merged][size], &rest->factor))
            rest->factor = 0;
        rest->set ^= part;
        rest->layer -= size;
    }
}

/* Most of what follows a state's moves is known already. Finding it all before reading any lets the
 * cache misses overlap. The other moves are left for `weigh`. */
static void begin_in_one_word(vfr_counter *counter, vfr_layer *layer, int left) {
    const poset *order = counter->data;
    word set = layer->key[0], once = 0, twice = 0, unfinished = 0;
    for (word bits = set; bits;) {
        word later = order->later[take_lowest(&bits)];
        twice |= once & later;
        once |= later;
    }
    remnant rests[64];
    int count = 0;
    for (word moves = set & ~once; moves;) {
        int move = take_lowest(&moves);
        word alone = order->released[move] & ~twice, branches = order->branches[move] & ~alone;
        int lost = count_bits(alone);
        remnant rest = {bit(move), set ^ alone ^ bit(move), order->fallings[left - 1][lost],
                          layer - 1 - lost, NULL};
        if (branches & (branches - 1)) keep_largest(counter, &rest);
        if (rest.factor && rest.layer->used) {
            rest.home = vfr_home(rest.layer, &rest.set, 1);
            __builtin_prefetch(rest.home);
            __builtin_prefetch((void *)((uintptr_t)rest.home + 48));
            rests[count++] = rest;
        } else unfinished |= bit(move);
    }
    for (const remnant *rest = rests; rest < rests + count; rest++) {
        const word *slot = vfr_probe(rest->layer, rest->home, &rest->set, 1);
        word carry = 0;
        unfinished |= *slot ? 0 : rest->move; /* An empty slot adds zero. */
        for (int i = 0; i < layer->limbs; i++) {
            word limb = i < rest->layer->limbs ? slot[1 + i] : 0;
            layer->sum[i] = vfr_multiply_limbs(limb, rest->factor, layer->sum[i], &carry);
        }
    }
    layer->moves[0] = unfinished;
}

static void begin(vfr_counter *counter, vfr_layer *layer, int left) {
    if (counter->words == 1) begin_in_one_word(counter, layer, left);
    else list_moves(counter, layer->key, left, layer->moves);
}

static int weigh(vfr_counter *counter, const word *set, int left, int move) {
    return counter->words == 1 ? weigh_in(counter, set, left, move, 1)
                               : weigh_in(counter, set, left, move, counter->words);
}

/* Guesses the size of the table from random descents through the largest components: a state with
 * k moves has 2^k subsets near it. The two directions often differ tenfold. */
static double estimate_states(const vfr_counter *counter) {
    int words = counter->words;
    word random = 1, set[MAX_WORDS], rest[MAX_WORDS], moves[MAX_WORDS], component[MAX_WORDS];
    double states = 0;
    for (int descent = 0; descent < (words == 1 ? 32 : 4); descent++) {
        for (int w = 0; w < words; w++) set[w] = range_in_word(w, 0, counter->size - 1);
        for (int left = counter->size; left > 1;) {
            list_moves(counter, set, left, moves);
            int move = -1, choices = 0;
            for (int w = 0; w < words; w++)
                while (moves[w]) {
                    int entity = 64 * w + take_lowest(&moves[w]);
                    random = random * 6364136223846793005 + 1442695040888963407;
                    if ((random >> 33) % (word)++choices == 0) move = entity;
                }
            states += (double)bit(choices < 63 ? choices : 63);
            strip(counter->data, set, move, rest, words);
            for (left = 0; !vfr_is_zero(rest, words);) {
                int size = take_component(counter->data, rest, component, words);
                if (size <= left) continue;
                memcpy(set, component, (size_t)words * sizeof(word));
                left = size;
            }
        }
    }
    return states;
}

static vfr_status close_relations(poset *order, int size, int words, vfr_watch *watch) {
    for (int via = 0; via < size; via++) {
        for (word *row = order->earlier; row < order->earlier + size * words; row += words)
            if (has_bit(row, via))
                for (int w = 0; w < words; w++) row[w] |= order->earlier[via * words + w];
        vfr_status status = vfr_watch_spend(watch, size * words);
        if (status != VFR_OK) return status;
    }
    for (int a = 0; a < size; a++)
        for (int b = 0; b < size; b++)
            if (has_bit(order->earlier + a * words, b) || has_bit(order->earlier + b * words, a))
                add_bit(order->related + a * words, b);
    return VFR_OK;
}

static vfr_status orient(vfr_counter *counter, const vfr_problem *problem, bool backwards,
                         vfr_watch *watch) {
    poset *order = counter->data;
    int size = counter->size, words = counter->words;
    word followed[MAX_WORDS] = {0};
    counter->backwards = backwards;
    for (int i = 0; i < size * words; i++) order->earlier[i] = order->released[i] = 0;
    for (size_t i = 0; i < problem->node_count; i++) {
        const vfr_node *node = &problem->nodes[i];
        int first = backwards ? node->b : node->a, second = backwards ? node->a : node->b;
        add_bit(order->earlier + second * words, first);
        add_bit(order->released + first * words, second);
        add_bit(followed, first);
    }
    for (int i = 0; i < size * words; i++) order->released[i] &= ~followed[i % words];
    vfr_status status = close_relations(order, size, words, watch);
    order->lasts = ~followed[0];
    for (int entity = 0; words == 1 && entity < size; entity++) {
        order->later[entity] = order->related[entity] & ~order->earlier[entity];
        order->cones[entity] = order->earlier[entity] | bit(entity);
    }
    for (int entity = 0; entity < size; entity++)
        if (has_bit(order->earlier + entity * words, entity)) return VFR_UNSAT;
    for (int entity = 0; status == VFR_OK && words == 1 && entity < size; entity++) {
        order->branches[entity] = 0;
        for (word rest = order->later[entity], part; rest; rest ^= part) {
            part = component_of(order, rest);
            order->branches[entity] |= part & -part;
        }
    }
    return status;
}

static vfr_status open_poset(vfr_counter *counter, const vfr_problem *problem, vfr_watch *watch) {
    int size = counter->size, words = counter->key_words = counter->words;
    poset *order = counter->data = vfr_counter_take(counter, 1, sizeof *order);
    word *matrices = vfr_counter_take(counter, (size_t)(3 * size * words), sizeof(word));
    if (!order || !matrices) return counter->shortage;
    order->earlier = matrices;
    order->related = matrices + size * words;
    order->released = matrices + 2 * size * words;
    counter->move_cost = 8 * words * words;
    for (int n = 0; n <= size && n < PASCAL_ROWS; n++) {
        order->binomials[n][0] = order->fallings[n][0] = 1;
        for (int k = 1; k <= n; k++) {
            word *falling = &order->fallings[n][k];
            order->binomials[n][k] = order->binomials[n - 1][k - 1] + order->binomials[n - 1][k];
            if (__builtin_mul_overflow(falling[-1], (word)(n - k + 1), falling)) *falling = 0;
        }
    }

    double states[2];
    for (int backwards = 0; backwards < 2; backwards++) {
        vfr_status status = orient(counter, problem, backwards, watch);
        if (status != VFR_OK) return status;
        states[backwards] = estimate_states(counter);
    }
    return states[1] < states[0] ? VFR_OK : orient(counter, problem, false, watch);
}

const vfr_method vfr_downsets = {open_poset, list_moves, weigh, begin};
