#include "counter.h"

#include <stdlib.h>
#include <string.h>

#include "arena.h"

struct vfr_block {
    vfr_block *next;
    word cells[];
};

static void *allocate(vfr_counter *counter, uint64_t bytes) {
    void *memory = bytes <= counter->room ? vfr_arena_allocate((size_t)bytes) : NULL;
    if (!memory) {
        counter->shortage = bytes <= counter->room ? VFR_NO_MEMORY : VFR_MEMORY_LIMIT;
        return NULL;
    }
    counter->room -= (size_t)bytes;
    /* With calloc, a page that is probed before it is written would fault twice. */
    return memset(memory, 0, (size_t)bytes);
}

void *vfr_counter_take(vfr_counter *counter, size_t count, size_t item_size) {
    vfr_block *block = allocate(counter, sizeof *block + (uint64_t)count * item_size);
    if (!block) return NULL;
    block->next = counter->blocks;
    counter->blocks = block;
    return block->cells;
}

static void copy(word *to, const word *from, int words) {
    for (int w = 0; w < words; w++) to[w] = from[w];
}

static bool grow(vfr_counter *counter, vfr_layer *layer) {
    int key_words = counter->key_words, stride = key_words + layer->limbs;
    vfr_layer old = *layer;
    uint64_t capacity = old.capacity ? 2 * (uint64_t)old.capacity : 4;
    if (capacity > UINT32_MAX) counter->room = 0; /* Past what the hash can address. */
    word *slots = allocate(counter, capacity * stride * sizeof(word));
    if (!slots) return false;
    layer->slots = slots;
    layer->capacity = (size_t)capacity;
    for (size_t i = 0; i < old.capacity; i++) {
        const word *slot = old.slots + i * stride;
        if (!vfr_is_zero(slot, key_words)) copy(vfr_slot(layer, slot, key_words), slot, stride);
    }
    free(old.slots);
    counter->room += old.capacity * stride * sizeof(word);
    return true;
}

static bool begin_state(vfr_counter *counter, const word *key, int left, int caller) {
    vfr_layer *layer = &counter->layers[left];
    if (!layer->key) {
        size_t words = (size_t)(counter->key_words + layer->limbs + counter->words);
        if (!(layer->key = vfr_counter_take(counter, words, sizeof(word)))) return false;
        layer->sum = layer->key + counter->key_words;
        layer->moves = layer->sum + layer->limbs;
    }
    layer->caller = caller;
    copy(layer->key, key, counter->key_words);
    memset(layer->sum, 0, (size_t)layer->limbs * sizeof(word));
    if (counter->method->begin) counter->method->begin(counter, layer, left);
    else counter->method->list_moves(counter, key, left, layer->moves);
    return true;
}

static bool end_state(vfr_counter *counter, vfr_layer *layer) {
    if (2 * layer->used >= layer->capacity && !grow(counter, layer)) return false;
    layer->used++;
    word *slot = vfr_slot(layer, layer->key, counter->key_words);
    copy(slot, layer->key, counter->key_words + layer->limbs);
    return true;
}

static int first_move(const word *moves, int words) {
    for (int w = 0; w < words; w++)
        if (moves[w]) return 64 * w + lowest_bit(moves[w]);
    return -1;
}

/* Depth first. A state waits only for one with fewer positions left: the layers are the stack. */
static vfr_status fill(vfr_counter *counter, vfr_watch *watch) {
    if (!begin_state(counter, counter->first, counter->size, 0)) return counter->shortage;
    for (int left = counter->size; left;) {
        vfr_layer *layer = &counter->layers[left];
        int move = first_move(layer->moves, counter->words);
        int needed = move < 0 ? 0 : counter->method->weigh(counter, layer->key, left, move);
        if (move < 0) {
            if (!end_state(counter, layer)) return counter->shortage;
            left = layer->caller;
        } else if (needed) {
            if (!begin_state(counter, counter->missing, needed, left)) return counter->shortage;
            left = needed;
        } else {
            vfr_add_multiple(layer->sum, counter->term, 1);
            layer->moves[move >> 6] ^= bit(move);
        }
        vfr_status status = vfr_watch_spend(watch, counter->move_cost);
        if (status != VFR_OK) return status;
    }
    return VFR_OK;
}

/* With k positions left, a value is at most k!, and at most k to the power of `named`. */
static void size_values(vfr_counter *counter) {
    int64_t exponent = 0;
    double mantissa = 1.001; /* The margin covers rounding. */
    for (int left = 1; left <= counter->size; left++) {
        for (mantissa *= left; mantissa >= 2; mantissa /= 2) exponent++;
        int64_t power = (int64_t)counter->named * (highest_bit((word)left) + 1);
        counter->layers[left].limbs = (int32_t)((exponent < power ? exponent : power) / 64 + 1);
    }
}

static vfr_status open_counter(vfr_counter *counter, const vfr_problem *problem, vfr_watch *watch) {
    counter->layers = vfr_counter_take(counter, (size_t)counter->size + 1, sizeof(vfr_layer));
    if (!counter->layers) return counter->shortage;
    size_values(counter);
    vfr_status status = counter->method->open(counter, problem, watch);
    if (status == VFR_UNSAT) {
        vfr_layer *top = &counter->layers[counter->size];
        top->sum = vfr_counter_take(counter, (size_t)top->limbs, sizeof(word));
        return counter->shortage;
    }
    if (status != VFR_OK) return status;

    size_t limbs = (size_t)counter->layers[counter->size].limbs + 2;
    counter->first = vfr_counter_take(counter, (size_t)counter->key_words, sizeof(word));
    counter->next = vfr_counter_take(counter, (size_t)counter->key_words, sizeof(word));
    counter->missing = vfr_counter_take(counter, (size_t)counter->key_words, sizeof(word));
    counter->scratch = vfr_counter_take(counter, limbs, sizeof(word));
    counter->term.limbs = vfr_counter_take(counter, limbs, sizeof(word));
    if (counter->shortage != VFR_OK) return counter->shortage;
    for (int entity = 0; entity < counter->named; entity++) add_bit(counter->first, entity);
    /* The spare bit is never cleared, so that no key is all zeros. */
    if (counter->method == &vfr_prefixes) add_bit(counter->first, counter->named);
    return fill(counter, watch);
}

static vfr_status count_orders(vfr_counter *counter, const vfr_problem *problem, vfr_watch *watch) {
    vfr_status status = open_counter(counter, problem, watch);
    if (status != VFR_OK) return status;
    counter->total = counter->layers[counter->size].sum;
    counter->limbs = counter->layers[counter->size].limbs;
    return VFR_OK;
}

/* Whether the problem is well-formed, and mentions only the first `named` entities. */
static vfr_status inspect_named(const vfr_problem *problem, int32_t named) {
    vfr_shape shape;
    vfr_status status = vfr_inspect(problem, &shape);
    if (status != VFR_OK) return status;
    if (named < 0 || named > problem->size) return VFR_INVALID;
    if (problem->group_count > 1 && named != problem->size) return VFR_INVALID;
    for (size_t i = 0; i < problem->node_count; i++) {
        const vfr_node *node = &problem->nodes[i];
        if (vfr_is_connective(node) || node->op == VFR_TYPE_BEFORE) continue;
        bool has_second = node->op != VFR_POSITION && node->op != VFR_WITHIN;
        if (node->a >= named || (has_second && node->b >= named) ||
            (node->op == VFR_BETWEEN && node->c >= named))
            return VFR_INVALID;
    }
    for (int32_t i = 0; problem->type_count && i < problem->type_starts[problem->type_count]; i++)
        if (problem->type_members[i] >= named) return VFR_INVALID;
    return named > VFR_MAX_SEARCH_ENTITIES ? VFR_SIZE_LIMIT : VFR_OK;
}

vfr_status vfr_counter_new(const vfr_problem *problem, int32_t named, const vfr_limits *limits,
                           vfr_counter **result) {
    if (!result) return VFR_INVALID;
    *result = NULL;
    vfr_status status = inspect_named(problem, named);
    if (status != VFR_OK) return status;
    bool is_poset = named == problem->size;
    for (size_t i = 0; i < problem->node_count; i++) is_poset &= problem->nodes[i].op == VFR_BEFORE;

    vfr_watch watch = vfr_watch_start(limits);
    vfr_counter *counter = malloc(sizeof *counter);
    if (!counter) return VFR_NO_MEMORY;
    *counter = (vfr_counter){
        .method = is_poset ? &vfr_downsets : &vfr_prefixes,
        .size = problem->size,
        .named = named,
        .words = words_for(is_poset ? named : named + 1),
        .room = watch.limits.memory_bytes ? watch.limits.memory_bytes : SIZE_MAX,
    };
    status = problem->group_count > 1 ? vfr_count_grids(counter, problem, &watch)
                                      : count_orders(counter, problem, &watch);
    if (status == VFR_OK) *result = counter;
    else vfr_counter_free(counter);
    return status;
}

const uint64_t *vfr_counter_total(const vfr_counter *counter, size_t *limbs) {
    *limbs = (size_t)counter->limbs;
    return counter->total;
}

/* Takes the move whose share of the state's value holds the rank. */
static int take_move(vfr_counter *counter, word *key, int left, vfr_natural *rank) {
    word *moves = counter->layers[counter->size].moves;
    counter->method->list_moves(counter, key, left, moves);
    for (;;) {
        int move = first_move(moves, counter->words);
        counter->method->weigh(counter, key, left, move);
        if (vfr_is_less(*rank, counter->term)) {
            copy(key, counter->next, counter->key_words);
            return move;
        }
        vfr_subtract(rank, counter->term);
        moves[move >> 6] ^= bit(move);
    }
}

vfr_status vfr_counter_order(vfr_counter *counter, uint64_t *rank, int32_t *order) {
    vfr_natural rest = vfr_trimmed(rank, counter->limbs);
    if (!vfr_is_less(rest, vfr_trimmed(counter->total, counter->limbs))) return VFR_INVALID;
    if (counter->grid) {
        vfr_grid_of_rank(counter->grid, &rest, order);
        return VFR_OK;
    }
    vfr_layer *top = &counter->layers[counter->size];
    copy(top->key, counter->first, counter->key_words);
    for (int left = counter->size, unnamed = counter->named; left; left--) {
        int move = take_move(counter, top->key, left, &rest);
        int position = counter->backwards ? left - 1 : counter->size - left;
        order[position] = move < counter->named ? move : unnamed++;
    }
    return VFR_OK;
}

void vfr_counter_free(vfr_counter *counter) {
    if (!counter) return;
    for (int left = 0; counter->layers && left <= counter->size; left++)
        free(counter->layers[left].slots);
    for (vfr_block *block = counter->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(counter);
}
