/* The chainer and its checker, against each other. */
#include "input.h"

enum { MOST_PREDICATES = 6, MOST_VARIABLES = 6, MOST_CELLS = 1 << 16 };

typedef struct {
    int32_t items[MOST_CELLS];
    size_t count;
} cells;

static int32_t arities[MOST_PREDICATES];
static size_t predicate_count, constant_count;
static int32_t constant_step;
static cells facts, rules;

/* ---- Making a theory ---- */

static void put(cells *list, int32_t value) {
    if (list->count < MOST_CELLS) list->items[list->count++] = value;
}

static void add_fact(int32_t (*choose)(size_t)) {
    int32_t predicate = choose(predicate_count);
    put(&facts, predicate);
    for (int32_t column = 0; column < arities[predicate]; column++)
        put(&facts, (column < 4 ? choose : random_below)(constant_count) * constant_step);
}

/* Only a body atom may bring in a new variable, so the rule is safe. */
static void add_atom(cells *list, int32_t *variable_count, bool in_body) {
    int32_t predicate = take_below(predicate_count);
    put(list, predicate);
    for (int32_t column = 0; column < arities[predicate]; column++) {
        int32_t choice = column < 4 ? take_byte() : random_below(256);
        bool wide = column >= 4 && in_body; /* Otherwise it would hardly ever match. */
        if (wide ? choice >= 8 : in_body && choice % 4 < 2 && *variable_count < MOST_VARIABLES)
            put(list, -++*variable_count);
        else if (*variable_count && choice % 8 != 7) put(list, -1 - choice / 8 % *variable_count);
        else put(list, choice / 8 % (int32_t)constant_count * constant_step);
    }
}

static void add_rule(bool negation) {
    static cells conditions;
    conditions.count = 0;
    int32_t variable_count = 0, body_count = one_in(8) ? take_below(8) : 1 + take_below(3);
    for (int32_t i = 0; i < body_count; i++) add_atom(&conditions, &variable_count, true);
    if (body_count && conditions.count < 16 && one_in(128)) { /* Repeats it, up to the limit. */
        size_t times = VFR_MAX_CONDITIONS / (size_t)body_count + one_in(2);
        for (size_t i = 0, more = (times - 1) * conditions.count; i < more; i++)
            put(&conditions, conditions.items[i]);
        body_count *= (int32_t)times;
    }
    int32_t unless_count = negation ? take_below(3) : 0;
    for (int32_t i = 0; i < unless_count; i++) add_atom(&conditions, &variable_count, false);
    put(&rules, variable_count);
    put(&rules, body_count);
    put(&rules, unless_count);
    add_atom(&rules, &variable_count, false);
    for (size_t i = 0; i < conditions.count; i++) put(&rules, conditions.items[i]);
}

static void damage(int32_t *items, size_t *count) {
    if (!*count) return;
    size_t index = (size_t)take_below(*count < 65536 ? *count : 65536);
    if (one_in(8)) *count = index;
    else items[index] = take_extreme((int32_t)predicate_count);
}

static vfr_theory take_theory(void) {
    static const int32_t wide[] = {4, 5, 9, 63, 64, 65, 70};
    static const int32_t steps[] = {1, 1, 32, 1 << 16, INT32_MAX / 255};
    predicate_count = 1 + (size_t)take_below(MOST_PREDICATES);
    constant_count = 1 + (size_t)take_below(one_in(4) ? 256 : 5);
    constant_step = ONE_OF(steps);
    for (size_t i = 0; i < predicate_count; i++)
        arities[i] = one_in(16) ? ONE_OF(wide) : take_below(4);
    facts.count = rules.count = 0;
    bool negation = one_in(2);
    int damages = one_in(6) ? 1 + take_below(3) : 0;
    for (int left = one_in(4) ? take_byte() : 0; left; left--) add_fact(random_below);
    for (int left = take_below(12); left; left--) add_fact(take_below);
    for (int left = take_below(8); left; left--) add_rule(negation);
    while (damages--) {
        if (one_in(8)) damage(arities, &predicate_count);
        else if (one_in(4)) damage(facts.items, &facts.count);
        else damage(rules.items, &rules.count);
    }
    return (vfr_theory){copy_of(arities, predicate_count, sizeof(int32_t)),  predicate_count,
                        copy_of(facts.items, facts.count, sizeof(int32_t)), facts.count,
                        copy_of(rules.items, rules.count, sizeof(int32_t)), rules.count};
}

/* ---- Checks ---- */

static vfr_derivation exact_copy(vfr_derivation from) {
    from.facts = copy_of(from.facts, from.fact_count, sizeof *from.facts);
    from.cells = copy_of(from.cells, from.cell_count, sizeof *from.cells);
    return from;
}

static bool lists(const vfr_derivation *derivation, vfr_fact sought, const int32_t *its_cells) {
    for (size_t i = 0; i < derivation->fact_count; i++) {
        vfr_fact fact = derivation->facts[i];
        bool same = fact.predicate == sought.predicate;
        for (int32_t k = 0; same && k < arities[fact.predicate]; k++)
            same = derivation->cells[fact.start + k] == its_cells[sought.start + k];
        if (same) return true;
    }
    return false;
}

static void forge(vfr_derivation *forged) {
    if (!forged->fact_count) return;
    size_t reach = forged->fact_count < 256 ? forged->fact_count : 256;
    vfr_fact *fact = &forged->facts[forged->fact_count - 1 - (size_t)take_below(reach)];
    int32_t *fields[] = {&fact->predicate, &fact->source, &fact->start};
    int32_t value = one_in(2) ? take_extreme((int32_t)forged->cell_count) : take_below(16) - 4;
    switch (take_below(5)) {
    case 0: *ONE_OF(fields) = value; break;
    case 1: *fact = forged->facts[take_below(reach)]; break;
    case 2: *fact = forged->facts[--forged->fact_count]; break;
    default: damage(forged->cells, &forged->cell_count);
    }
}

/* The theory has one model, so a forgery may pass only if it lists the same facts. */
static void check_forgery(const vfr_theory *theory, vfr_derivation genuine,
                          const vfr_limits *limits) {
    vfr_derivation forged = exact_copy(genuine);
    for (int edits = 1 + take_below(3); edits; edits--) forge(&forged);
    forged = exact_copy(forged);
    vfr_flaw flaw;
    vfr_status status = vfr_check_derivation(theory, &forged, limits, &flaw);
    REQUIRE(finished(status, limits) ? status == VFR_OK : flaw.kind != VFR_FLAW_NONE);
    if (flaw.kind != VFR_FLAW_NONE) return;
    REQUIRE(forged.fact_count == genuine.fact_count);
    for (size_t i = 0; i < forged.fact_count && forged.fact_count < 256; i++)
        REQUIRE(lists(&genuine, forged.facts[i], forged.cells));
}

static bool is_refusal(vfr_status status) {
    return status == VFR_INVALID || status == VFR_SIZE_LIMIT;
}

void fuzz(void) {
    vfr_limits limits = take_limits(), check_limits = take_limits();
    vfr_theory theory = take_theory();
    vfr_derivation made;
    vfr_status chained = vfr_chain(&theory, &limits, &made);
    vfr_derivation derivation = exact_copy(made);
    vfr_derivation_free(&made);
    REQUIRE(!made.facts && !made.cells && !made.fact_count);
    if (derivation.circular) REQUIRE(chained == VFR_INVALID && derivation.fact_count == 1);
    else if (chained != VFR_OK) REQUIRE(!derivation.fact_count && !derivation.cell_count);

    vfr_flaw flaw;
    vfr_status checked = vfr_check_derivation(&theory, &derivation, &check_limits, &flaw);
    if (!finished(chained, &limits) || !finished(checked, &check_limits)) return;
    REQUIRE(is_refusal(checked) == (is_refusal(chained) && !derivation.circular));
    if (chained != VFR_OK) return;
    REQUIRE(flaw.kind == VFR_FLAW_NONE);
    check_forgery(&theory, derivation, &check_limits);
}
