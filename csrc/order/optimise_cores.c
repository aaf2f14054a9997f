/* Finds cores, by switching preferences on as constraints of the search.
 *
 * One that is off is marked as settled, so nothing wakes it. The mark is changed behind the trail's
 * back, which is safe because it is put back only after undoing all that came later. */
#include <string.h>

#include "optimise.h"

enum { FIRST_PATIENCE = 100, LONGEST_IDLE = 400 };

/* Cores among preferences that the relaxation mostly drops anyway would not raise the bound. */
static const float WANTED_BELOW = 0.4f;

typedef struct {
    vfr_change *trail;
    int32_t on_count;
} checkpoint;

void vfr_prober_carve(vfr_optimiser *o, vfr_arena *arena) {
    size_t count = (size_t)o->count, cells = (size_t)o->store.capacity;
    vfr_prober *p = &o->prober;
    *p = (vfr_prober){.patience = FIRST_PATIENCE};
    p->ranked = vfr_arena_take(arena, count, sizeof(vfr_ranked));
    p->wanted = vfr_arena_take(arena, count, sizeof(int32_t));
    p->switched_on = vfr_arena_take(arena, count, sizeof(int32_t));
    p->ranks = vfr_arena_take(arena, count, sizeof(int32_t));
    p->first_row = vfr_arena_take(arena, count, sizeof(int32_t));
    p->is_wanted = vfr_arena_take(arena, count, sizeof(uint8_t));
    p->order = vfr_arena_take(arena, (size_t)o->search.state.size, sizeof(int32_t));
    p->next_row = vfr_arena_take(arena, cells / 4, sizeof(int32_t));
    o->store.cores = vfr_arena_take(arena, cells / 4, sizeof(vfr_core));
    o->store.members = vfr_arena_take(arena, cells, sizeof(int32_t));
}

/* ---- Asking the search ---- */

static checkpoint here(const vfr_optimiser *o) {
    return (checkpoint){o->search.state.trail_top, o->prober.on_count};
}

static void go_back(vfr_optimiser *o, checkpoint point) {
    vfr_search_rewind(&o->search, point.trail);
    while (o->prober.on_count > point.on_count)
        add_bit(o->search.state.settled, o->first + o->prober.switched_on[--o->prober.on_count]);
}

/* Adds preferences to the constraints. False if propagation shows that they clash. */
static bool switch_on(vfr_optimiser *o, const int32_t *preferences, int32_t count) {
    vfr_state *state = &o->search.state;
    for (int32_t i = 0; i < count; i++) {
        int32_t number = o->first + preferences[i];
        o->prober.switched_on[o->prober.on_count++] = preferences[i];
        state->settled[number >> 6] &= ~bit(number);
        state->pending[number] = 1;
        vfr_push(&state->constraint_queue, number);
    }
    bool consistent = vfr_propagate(state);
    if (o->stopped == VFR_OK) o->stopped = state->stopped;
    vfr_account(o, (state->size + 4 * (int64_t)count) * 8 * state->words);
    return consistent;
}

/* Looks for an order under what is switched on, and offers it. 0 is no limit. */
static vfr_status look(vfr_optimiser *o, uint64_t patience) {
    checkpoint point = here(o);
    uint64_t left = o->failure_limit - o->failures;
    o->watch.limits.failures = o->failure_limit && (!patience || left < patience) ? left : patience;
    vfr_status status = vfr_search_next(&o->search, o->prober.order);
    uint64_t failures = o->search.failures;
    go_back(o, point);
    if (status == VFR_OK) vfr_offer(o, o->prober.order);
    else if (status != VFR_UNSAT && status != VFR_FAILURE_LIMIT) o->stopped = status;
    o->failures += failures;
    int64_t size = o->search.state.size;
    vfr_account(o, (size + 2 * (int64_t)failures) * (size + o->prober.on_count) * 4);
    return status;
}

vfr_status vfr_prober_start(vfr_optimiser *o) {
    vfr_state *state = &o->search.state;
    for (int32_t number = o->first; number < state->constraint_count; number++) {
        add_bit(state->settled, number);
        state->pending[number] = 0;
    }
    state->constraint_queue.tail -= (uint32_t)o->count; /* They were queued last. */
    if (!vfr_propagate(state)) return state->stopped == VFR_OK ? VFR_UNSAT : state->stopped;
    vfr_status status = look(o, 0);
    o->search.guide.hint = NULL;
    return status;
}

/* ---- Narrowing a clash down to a core ---- */

static void narrow(vfr_optimiser *o, const int32_t *suspects, int32_t count, bool by_search);

static void narrow_given(vfr_optimiser *o, const int32_t *given, int32_t given_count,
                         const int32_t *suspects, int32_t count, bool by_search) {
    if (vfr_is_over(o)) return;
    checkpoint point = here(o);
    bool clash = given_count && (!switch_on(o, given, given_count) ||
                                 (by_search && !vfr_is_over(o) &&
                                  look(o, o->prober.patience) == VFR_UNSAT));
    if (!clash) narrow(o, suspects, count, by_search);
    go_back(o, point);
}

/* Junker's QuickXplain. The suspects clash with what is switched on; this appends to the store some
 * that still do, the latest first. A test that gives up only makes the core larger. */
static void narrow(vfr_optimiser *o, const int32_t *suspects, int32_t count, bool by_search) {
    vfr_store *store = &o->store;
    if (count == 1) {
        store->members[store->used++] = suspects[0];
        return;
    }
    int32_t half = count / 2, start = store->used;
    narrow_given(o, suspects, half, suspects + half, count - half, by_search);
    narrow_given(o, store->members + start, store->used - start, suspects, half, by_search);
}

/* ---- The store ---- */

static bool has_room(const vfr_optimiser *o) {
    const vfr_store *store = &o->store;
    return store->count < store->capacity / 4 && store->used + o->count <= store->capacity;
}

static void forget_before(vfr_store *store, int64_t node) {
    int32_t count = store->count;
    store->count = store->used = 0;
    for (int32_t i = 0; i < count; i++) {
        vfr_core core = store->cores[i];
        if (core.last_used < node) continue;
        memmove(store->members + store->used, store->members + core.start,
                (size_t)core.length * sizeof *store->members);
        core.start = store->used;
        store->used += core.length;
        store->cores[store->count++] = core;
    }
}

void vfr_tidy_store(vfr_optimiser *o) {
    if (o->nodes % LONGEST_IDLE == 0) forget_before(&o->store, o->nodes - LONGEST_IDLE);
    for (int64_t idle = LONGEST_IDLE; !has_room(o); idle /= 2)
        forget_before(&o->store, o->nodes + 1 - idle);
}

/* ---- Choosing what to keep ---- */

static int by_key(const void *left, const void *right) {
    const vfr_ranked *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->preference - b->preference;
}

/* Sorts the undecided preferences, those that the relaxation most wants to keep first, and files
 * each row under the last of its members. */
static void rank(vfr_optimiser *o) {
    const vfr_relaxation *r = &o->relaxation;
    vfr_prober *p = &o->prober;
    for (int32_t i = 0; i < r->undecided_count; i++) {
        int32_t each = r->undecided[i];
        double margin = (double)r->margins[each] / VFR_SCALE / (double)o->to_beat;
        p->ranked[i] = (vfr_ranked){r->shares[each] - margin, each};
    }
    qsort(p->ranked, (size_t)r->undecided_count, sizeof *p->ranked, by_key);
    for (int32_t i = 0; i < r->undecided_count; i++) {
        p->ranks[p->ranked[i].preference] = i;
        p->first_row[i] = -1;
    }
    for (int32_t row = 0; row < r->row_count; row++) {
        int32_t last = 0;
        for (int i = 0; i < r->rows[row].length; i++)
            if (p->ranks[r->rows[row].members[i]] > last) last = p->ranks[r->rows[row].members[i]];
        p->next_row[row] = p->first_row[last];
        p->first_row[last] = row;
    }
}

static bool all_wanted(const vfr_prober *p, const vfr_unpaid *row) {
    for (int i = 0; i < row->length; i++)
        if (!p->is_wanted[row->members[i]]) return false;
    return true;
}

/* Lists the kept preferences, then the others by rank, leaving out any that completes a core. */
static int32_t list_wanted(vfr_optimiser *o) {
    const vfr_relaxation *r = &o->relaxation;
    vfr_prober *p = &o->prober;
    int32_t count = 0;
    for (int32_t i = 0; i < o->decided_count; i++)
        if (o->fates[o->decided[i]] == VFR_KEPT) p->wanted[count++] = o->decided[i];
    rank(o);
    for (int32_t i = 0; i < r->undecided_count; i++) {
        int32_t each = p->ranked[i].preference;
        p->is_wanted[each] = !r->row_count || r->shares[each] < WANTED_BELOW;
        for (int32_t row = p->first_row[i]; row >= 0 && p->is_wanted[each]; row = p->next_row[row])
            p->is_wanted[each] = !all_wanted(p, &r->rows[row]);
        if (p->is_wanted[each]) p->wanted[count++] = each;
    }
    return count;
}

static int32_t strike_out(int32_t *list, int32_t count, int32_t item) {
    int32_t at = 0;
    while (list[at] != item) at++;
    memmove(list + at, list + at + 1, (size_t)(count - at - 1) * sizeof *list);
    return count - 1;
}

bool vfr_probe(vfr_optimiser *o, int most) {
    vfr_prober *p = &o->prober;
    vfr_store *store = &o->store;
    int64_t to_beat = o->to_beat;
    int32_t count = list_wanted(o), known = store->count;
    while (store->count - known < most && has_room(o) && !vfr_is_over(o)) {
        checkpoint root = here(o);
        bool by_search = switch_on(o, p->wanted, count);
        vfr_status status = by_search && !vfr_is_over(o) ? look(o, p->patience) : VFR_UNSAT;
        go_back(o, root);
        if (status == VFR_FAILURE_LIMIT && !o->relaxation.row_count) p->patience *= 2;
        if (status != VFR_UNSAT || vfr_is_over(o)) break;
        int32_t start = store->used;
        narrow(o, p->wanted, count, by_search);
        if (vfr_is_over(o)) break; /* The core may be unfinished. */
        store->cores[store->count++] = (vfr_core){start, store->used - start, 0, o->nodes};
        if (o->fates[store->members[start]] == VFR_KEPT) break;
        count = strike_out(p->wanted, count, store->members[start]);
    }
    return store->count > known || o->to_beat < to_beat;
}
