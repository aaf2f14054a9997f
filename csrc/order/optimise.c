/* Branch and bound over which preferences to keep. */
#include "optimise.h"

#include <string.h>

typedef struct {
    int steps, rounds, cores; /* Subgradient steps and new cores in each of so many rounds. */
} diligence;

static const diligence AT_ROOT = {60, 10, 32}, BELOW_ROOT = {10, 1, 2};

/* Up to this many entities a proof is likely, and gets most of the time, above all at first. */
enum { PROVABLE = 32, QUICK_PROOF = 20000000, CELLS_A_PREFERENCE = 1024 };

void vfr_account(vfr_optimiser *o, int64_t work) {
    if (o->stopped != VFR_OK) return;
    o->stopped = o->failure_limit && o->failures >= o->failure_limit
                     ? VFR_FAILURE_LIMIT
                     : vfr_watch_spend(&o->watch, work);
    o->work += work;
    int64_t earned = o->search.state.size > PROVABLE ? o->work * 4 : o->work / 8;
    if (o->work > QUICK_PROOF) earned += (o->work - QUICK_PROOF) / 4;
    if (o->annealer.work < earned && o->nodes && !vfr_is_over(o)) vfr_anneal(o);
}

static void raise_lower_bound(vfr_optimiser *o) {
    int64_t unit = o->unit * VFR_SCALE, bound = (o->relaxation.bound + unit - 1) / unit * o->unit;
    if (bound > o->lower_bound) o->lower_bound = bound;
}

/* Whether a better order may remain under the decisions so far. If so, some core is unpaid. */
static bool is_promising(vfr_optimiser *o, bool at_root) {
    diligence care = at_root ? AT_ROOT : BELOW_ROOT;
    /* Where no proof is in reach, only the bound at the root can be reported. */
    if (at_root && o->search.state.size > PROVABLE) care.rounds = o->count;
    for (int round = 0; !vfr_is_over(o); round++) {
        o->nodes++;
        vfr_tidy_store(o);
        if (!vfr_relax(o, care.steps)) return false;
        if (at_root) raise_lower_bound(o);
        bool can_branch = o->relaxation.row_count > 0;
        if (can_branch && round >= care.rounds) return true;
        if (!vfr_probe(o, care.cores) && can_branch) return true;
    }
    return false;
}

/* The preference on which the relaxation is most torn, for its weight. */
static int32_t most_contested(const vfr_optimiser *o) {
    const vfr_relaxation *r = &o->relaxation;
    int32_t best = r->members[0];
    double best_score = 0;
    for (int32_t i = 0; i < r->undecided_count; i++) {
        int32_t p = r->undecided[i];
        double charged = (double)((int64_t)o->weights[p] * VFR_SCALE - r->margins[p]);
        double score = charged * r->shares[p] * (1 - r->shares[p]);
        if (score <= best_score) continue;
        best = p;
        best_score = score;
    }
    return best;
}

/* `levels` holds where each open choice stands in `decided`. */
static void branch_and_bound(vfr_optimiser *o, int32_t *levels) {
    for (int32_t depth = 0;;) {
        bool promising = is_promising(o, depth == 0);
        if (vfr_is_over(o)) return;
        if (promising) {
            int32_t p = most_contested(o);
            levels[depth++] = o->decided_count;
            vfr_decide(o, p, o->relaxation.shares[p] > 0.5f ? VFR_DROPPED : VFR_KEPT);
            continue;
        }
        if (depth == 0) break;
        o->failures++;
        int32_t mark = levels[--depth], p = o->decided[mark];
        vfr_fate opposite = o->fates[p] == VFR_KEPT ? VFR_DROPPED : VFR_KEPT;
        while (o->decided_count > mark) o->fates[o->decided[--o->decided_count]] = VFR_UNDECIDED;
        vfr_decide(o, p, opposite);
    }
    o->lower_bound = o->to_beat;
}

static int32_t *carve(vfr_optimiser *o, vfr_arena *arena) {
    size_t count = (size_t)o->count, cells = (count + 1) * CELLS_A_PREFERENCE;
    o->store.capacity = cells < VFR_MOST_CELLS ? (int32_t)cells : VFR_MOST_CELLS;
    o->places = vfr_arena_take(arena, (size_t)o->search.state.size, sizeof(int32_t));
    o->fates = vfr_arena_take(arena, count, sizeof(uint8_t));
    o->decided = vfr_arena_take(arena, count, sizeof(int32_t));
    vfr_annealer_carve(o, arena);
    vfr_relaxation_carve(o, arena);
    vfr_prober_carve(o, arena);
    return vfr_arena_take(arena, count, sizeof(int32_t));
}

static vfr_status run(vfr_optimiser *o) {
    vfr_arena arena;
    vfr_arena_measure(&arena);
    carve(o, &arena);
    size_t most = o->watch.limits.memory_bytes;
    if (most && arena.used + o->search.arena.used > most) return VFR_MEMORY_LIMIT;
    vfr_status status = vfr_arena_open(&arena, &o->watch.limits);
    if (status != VFR_OK) return status;
    int32_t *levels = carve(o, &arena);
    memset(o->fates, VFR_UNDECIDED, (size_t)o->count);
    memset(o->relaxation.shares, 0, (size_t)o->count * sizeof(float));

    status = vfr_prober_start(o);
    if (status == VFR_OK && !vfr_is_over(o)) {
        vfr_annealer_start(o, o->prober.order);
        vfr_anneal(o);
        branch_and_bound(o, levels);
    }
    vfr_arena_close(&arena);
    if (o->stopped != VFR_OK) return o->stopped;
    return status != VFR_OK || o->found ? status : VFR_UNSAT;
}

static int64_t common_divisor(int64_t a, int64_t b) { return b ? common_divisor(b, a % b) : a; }

static vfr_status take_preferences(vfr_optimiser *o, const vfr_preferences *preferences,
                                   const vfr_shape *shape) {
    size_t count = preferences->count;
    if (count > shape->constraint_count || (count && !preferences->weights)) return VFR_INVALID;
    if (count > VFR_MAX_PREFERENCES) return VFR_SIZE_LIMIT;
    o->weights = preferences->weights;
    o->count = (int32_t)count;
    o->first = (int32_t)(shape->constraint_count - count);
    o->enough = preferences->enough;
    o->to_beat = 1;
    for (size_t i = 0; i < count; i++) {
        if (o->weights[i] < 1 || o->weights[i] > VFR_MAX_WEIGHT) return VFR_INVALID;
        o->to_beat += o->weights[i];
        o->unit = common_divisor(o->weights[i], o->unit);
    }
    if (preferences->too_much && preferences->too_much < o->to_beat)
        o->to_beat = preferences->too_much;
    return preferences->too_much < 0 ? VFR_INVALID : VFR_OK;
}

vfr_status vfr_optimise(const vfr_problem *problem, const vfr_preferences *preferences,
                        const vfr_guide *guide, const vfr_limits *limits, int32_t *order,
                        vfr_optimum *optimum) {
    if (!preferences || !order || !optimum) return VFR_INVALID;
    *optimum = (vfr_optimum){-1, 0};
    vfr_optimiser o = {.watch = vfr_watch_start(limits), .best = order};
    o.failure_limit = o.watch.limits.failures;
    vfr_shape shape;
    vfr_status status = vfr_inspect(problem, &shape);
    if (status == VFR_OK) status = take_preferences(&o, preferences, &shape);
    if (status == VFR_OK) status = vfr_search_open(&o.search, problem, &shape, &o.watch);
    if (status != VFR_OK) return status;
    if (guide) o.search.guide = *guide;
    status = run(&o);
    vfr_search_close(&o.search);
    optimum->lower_bound = o.lower_bound < o.to_beat ? o.lower_bound : o.to_beat;
    if (o.found) optimum->penalty = o.to_beat;
    return status;
}
