/* A lower bound from the cores, by Lagrangian relaxation of "drop a member of each".
 *
 * Give each core a price. Dropping preferences costs at least the sum of the prices, less whatever
 * any preference is charged beyond its weight. That holds for any prices, so the subgradient steps
 * that look for good ones need not be exact. */
#include "optimise.h"

void vfr_relaxation_carve(vfr_optimiser *o, vfr_arena *arena) {
    size_t count = (size_t)o->count, cells = (size_t)o->store.capacity;
    vfr_relaxation *r = &o->relaxation;
    r->rows = vfr_arena_take(arena, cells / 4, sizeof(vfr_unpaid));
    r->members = vfr_arena_take(arena, cells, sizeof(int32_t));
    r->undecided = vfr_arena_take(arena, count, sizeof(int32_t));
    r->margins = vfr_arena_take(arena, count, sizeof(int64_t));
    r->shares = vfr_arena_take(arena, count, sizeof(float));
}

/* Appends a core's undecided members and counts them, or returns -1 if one has been dropped. */
static int cut_down(const vfr_optimiser *o, const vfr_core *core, int32_t *undecided) {
    int length = 0;
    for (int i = 0; i < core->length; i++) {
        int32_t member = o->store.members[core->start + i];
        if (o->fates[member] == VFR_DROPPED) return -1;
        undecided[length] = member;
        length += o->fates[member] == VFR_UNDECIDED;
    }
    return length;
}

/* Makes the rows, and drops any preference that is the last hope of a core. */
static bool gather_rows(vfr_optimiser *o) {
    vfr_relaxation *r = &o->relaxation;
    for (int32_t decided = -1; decided != o->decided_count;) {
        decided = o->decided_count;
        r->row_count = r->cell_count = 0;
        for (int32_t number = 0; number < o->store.count; number++) {
            vfr_core *core = &o->store.cores[number];
            int32_t *members = r->members + r->cell_count, length = cut_down(o, core, members);
            if (length < 0) continue;
            if (length < 2) core->last_used = o->nodes;
            if (length == 0) return false;
            if (length == 1) {
                vfr_decide(o, members[0], VFR_DROPPED);
                continue;
            }
            r->rows[r->row_count++] = (vfr_unpaid){number, length, members, core->price, 0};
            r->cell_count += length;
        }
        vfr_account(o, o->store.used);
    }
    return true;
}

/* Lists the undecided preferences, and returns the scaled weight of the dropped ones. */
static int64_t gather_columns(vfr_optimiser *o) {
    vfr_relaxation *r = &o->relaxation;
    int64_t paid = 0;
    r->undecided_count = 0;
    for (int32_t i = 0; i < o->count; i++) {
        if (o->fates[i] == VFR_DROPPED) paid += o->weights[i];
        if (o->fates[i] == VFR_UNDECIDED) r->undecided[r->undecided_count++] = i;
    }
    return paid * VFR_SCALE;
}

static void charge(vfr_relaxation *r, vfr_unpaid *row, int64_t more) {
    row->price += more;
    for (int i = 0; i < row->length; i++) r->margins[row->members[i]] -= more;
}

static void load_prices(vfr_optimiser *o) {
    vfr_relaxation *r = &o->relaxation;
    for (int32_t i = 0; i < r->undecided_count; i++)
        r->margins[r->undecided[i]] = (int64_t)o->weights[r->undecided[i]] * VFR_SCALE;
    for (vfr_unpaid *row = r->rows; row < r->rows + r->row_count; row++) {
        row->price = 0;
        charge(r, row, o->store.cores[row->core].price);
    }
}

static void save_prices(vfr_optimiser *o) {
    const vfr_relaxation *r = &o->relaxation;
    for (const vfr_unpaid *row = r->rows; row < r->rows + r->row_count; row++)
        o->store.cores[row->core].price = row->price;
}

static int64_t value(const vfr_relaxation *r) {
    int64_t sum = 0;
    for (int32_t i = 0; i < r->row_count; i++) sum += r->rows[i].price;
    for (int32_t i = 0; i < r->undecided_count; i++)
        if (r->margins[r->undecided[i]] < 0) sum += r->margins[r->undecided[i]];
    return sum;
}

static void set_price(vfr_relaxation *r, vfr_unpaid *row, double wanted) {
    const double most = (double)VFR_MAX_WEIGHT * VFR_SCALE;
    int64_t price = (int64_t)(wanted < 0 ? 0 : wanted > most ? most : wanted);
    if (price != row->price) charge(r, row, price - row->price);
}

/* With the others fixed, a row's best price lies between its two lowest margins. */
static void balance(vfr_relaxation *r) {
    for (vfr_unpaid *row = r->rows; row < r->rows + r->row_count; row++) {
        int64_t lowest = INT64_MAX, second = INT64_MAX;
        for (int i = 0; i < row->length; i++) {
            int64_t margin = r->margins[row->members[i]];
            if (margin < second) second = margin < lowest ? lowest : margin;
            if (margin < lowest) lowest = margin;
        }
        set_price(r, row, (double)row->price + ((double)lowest + (double)second) / 2);
    }
}

/* Moves the prices the way that the running mean of the relaxed solutions falls short. */
static void climb(vfr_relaxation *r, double rise) {
    const float memory = 0.8f, least = 1e-9f; /* Subnormal numbers would be slow. */
    for (int32_t i = 0; i < r->undecided_count; i++) {
        int32_t p = r->undecided[i];
        r->shares[p] = memory * r->shares[p] + (r->margins[p] < 0 ? 1 - memory : 0) + least;
    }
    float squares = 0.25f;
    for (vfr_unpaid *row = r->rows; row < r->rows + r->row_count; row++) {
        float slope = 1;
        for (int i = 0; i < row->length; i++) slope -= r->shares[row->members[i]];
        row->slope = slope < 0 && !row->price ? 0 : slope;
        squares += row->slope * row->slope;
    }
    for (vfr_unpaid *row = r->rows; row < r->rows + r->row_count; row++)
        if (row->slope != 0) set_price(r, row, (double)row->price + rise / squares * row->slope);
}

/* Leaves the best prices that it met, and returns their value. */
static int64_t find_prices(vfr_optimiser *o, int64_t allowed, int steps) {
    vfr_relaxation *r = &o->relaxation;
    load_prices(o);
    balance(r);
    int64_t best = value(r);
    save_prices(o);
    double boldness = 0.5;
    for (int step = 0, stalled = 0; step < steps && best <= allowed && !vfr_is_over(o); step++) {
        climb(r, boldness * (double)(allowed + o->unit * VFR_SCALE - best));
        int64_t now = value(r);
        if (now > best) {
            best = now;
            stalled = 0;
            save_prices(o);
        } else if (++stalled % 5 == 0) {
            boldness *= 0.6;
        }
        vfr_account(o, r->cell_count + r->undecided_count);
    }
    load_prices(o);
    balance(r);
    save_prices(o);
    for (int32_t i = 0; i < r->row_count; i++)
        if (r->rows[i].price) o->store.cores[r->rows[i].core].last_used = o->nodes;
    return value(r);
}

/* Going against a preference's margin raises the bound by as much. */
static bool decide_by_margins(vfr_optimiser *o, int64_t slack) {
    const vfr_relaxation *r = &o->relaxation;
    int32_t decided = o->decided_count;
    for (int32_t i = 0; i < r->undecided_count; i++) {
        int32_t p = r->undecided[i];
        if (r->margins[p] > slack) vfr_decide(o, p, VFR_KEPT);
        else if (-r->margins[p] > slack) vfr_decide(o, p, VFR_DROPPED);
    }
    return o->decided_count > decided;
}

bool vfr_relax(vfr_optimiser *o, int steps) {
    vfr_relaxation *r = &o->relaxation;
    for (;; steps = 0) {
        if (!gather_rows(o)) return false;
        int64_t paid = gather_columns(o);
        r->bound = paid + find_prices(o, vfr_cutoff(o) * VFR_SCALE - paid, steps);
        int64_t slack = vfr_cutoff(o) * VFR_SCALE - r->bound;
        if (slack < 0) return false;
        if (!decide_by_margins(o, slack)) return true;
    }
}
