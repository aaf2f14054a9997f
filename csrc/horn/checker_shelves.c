/* The checker's look-ups. The facts never change, so a counting sort shelves them once: by
 * predicate, by each single argument, and by the whole atom. */
#include "checker.h"

static uint64_t stir(uint64_t key, int32_t value) {
    key = (key ^ (uint32_t)value) * 0xFF51AFD7ED558CCDu;
    return key ^ key >> 29;
}

static uint64_t predicate_key(int32_t predicate) { return stir(0x2545F4914F6CDD1Du, predicate); }

static uint64_t argument_key(int32_t predicate, int32_t column, int32_t value) {
    return stir(stir(predicate_key(predicate), column), value);
}

static uint64_t fact_key(const checker *c, int32_t fact) {
    int32_t predicate = c->derivation->facts[fact].predicate;
    uint64_t key = predicate_key(predicate);
    for (int32_t column = 0; column < c->theory->arities[predicate]; column++)
        key = stir(key, check_arguments(c, fact)[column]);
    return key;
}

static bool make_shelves(checker *c, check_shelves *shelves, size_t keys, size_t members) {
    shelves->count = 1;
    while (shelves->count < keys) shelves->count *= 2;
    shelves->starts = vfr_check_allocate(c, shelves->count + 1, sizeof *shelves->starts);
    shelves->members = vfr_check_allocate(c, members, sizeof *shelves->members);
    return c->status == VFR_OK;
}

static check_range shelf(const check_shelves *shelves, uint64_t key) {
    const size_t *start = &shelves->starts[key & (shelves->count - 1)];
    return (check_range){shelves->members + start[0], shelves->members + start[1]};
}

static void put(check_shelves *shelves, uint64_t key, int32_t fact, bool counting) {
    size_t *start = &shelves->starts[key & (shelves->count - 1)];
    if (counting)
        ++*start;
    else
        shelves->members[--*start] = fact;
}

/* Last to first, since a shelf fills from its end. */
static void put_all(checker *c, bool counting) {
    int32_t fact = (int32_t)c->derivation->fact_count;
    while (fact-- > 0 && check_continues(c, 8)) {
        int32_t predicate = c->derivation->facts[fact].predicate;
        put(&c->by_predicate, (uint64_t)predicate, fact, counting);
        put(&c->by_atom, fact_key(c, fact), fact, counting);
        for (int32_t column = 0; column < c->theory->arities[predicate]; column++) {
            uint64_t key = argument_key(predicate, column, check_arguments(c, fact)[column]);
            put(&c->by_argument, key, fact, counting);
        }
    }
}

static void sum_counts(check_shelves *shelves) {
    for (size_t i = 0; i < shelves->count; i++) shelves->starts[i + 1] += shelves->starts[i];
}

bool vfr_check_shelve(checker *c) {
    size_t facts = c->derivation->fact_count;
    uint64_t arguments = 0;
    for (size_t fact = 0; fact < facts; fact++)
        arguments += (uint64_t)c->theory->arities[c->derivation->facts[fact].predicate];
    if (arguments > INT32_MAX) {
        c->status = VFR_SIZE_LIMIT;
        return false;
    }
    if (!make_shelves(c, &c->by_predicate, c->theory->predicate_count, facts) ||
        !make_shelves(c, &c->by_atom, facts, facts) ||
        !make_shelves(c, &c->by_argument, (size_t)arguments, (size_t)arguments))
        return false;
    put_all(c, true);
    sum_counts(&c->by_predicate);
    sum_counts(&c->by_atom);
    sum_counts(&c->by_argument);
    put_all(c, false);
    return c->status == VFR_OK;
}

/* The shelf of an atom whose variables are all bound. */
static check_range atom_shelf(const checker *c, check_atom atom) {
    uint64_t key = predicate_key(atom[0]);
    for (int32_t k = 1; k <= check_arity(c, atom); k++) key = stir(key, check_value(c, atom[k]));
    return shelf(&c->by_atom, key);
}

check_range vfr_check_candidates(const checker *c, check_atom atom) {
    bool ground = true;
    for (int32_t k = 1; k <= check_arity(c, atom); k++) ground &= check_value(c, atom[k]) >= 0;
    if (ground) return atom_shelf(c, atom);

    check_range best = shelf(&c->by_predicate, (uint64_t)atom[0]);
    for (int32_t column = 0; column < check_arity(c, atom); column++) {
        int32_t value = check_value(c, atom[1 + column]);
        if (value < 0) continue;
        check_range other = shelf(&c->by_argument, argument_key(atom[0], column, value));
        if (other.end - other.first < best.end - best.first) best = other;
    }
    return best;
}

bool vfr_check_match(checker *c, check_atom atom, int32_t fact, int32_t step) {
    if (c->derivation->facts[fact].predicate != atom[0]) return false;
    for (int32_t column = 0; column < check_arity(c, atom); column++) {
        int32_t term = atom[1 + column], argument = check_arguments(c, fact)[column];
        if (term < 0 && !c->bound_at[-1 - term]) {
            c->bound_at[-1 - term] = step;
            c->values[-1 - term] = argument;
        }
        if (check_value(c, term) != argument) return false;
    }
    return true;
}

bool vfr_check_is_listed(checker *c, check_atom atom) {
    for (check_range facts = atom_shelf(c, atom); facts.first < facts.end; facts.first++)
        if (vfr_check_match(c, atom, *facts.first, 0)) return true;
    return false;
}

static bool are_equal(const checker *c, int32_t one, int32_t other) {
    int32_t predicate = c->derivation->facts[one].predicate;
    if (c->derivation->facts[other].predicate != predicate) return false;
    for (int32_t column = 0; column < c->theory->arities[predicate]; column++)
        if (check_arguments(c, one)[column] != check_arguments(c, other)[column]) return false;
    return true;
}

bool vfr_check_is_duplicate(const checker *c, int32_t fact) {
    for (const int32_t *other = shelf(&c->by_atom, fact_key(c, fact)).first; *other < fact; other++)
        if (are_equal(c, fact, *other)) return true;
    return false;
}
