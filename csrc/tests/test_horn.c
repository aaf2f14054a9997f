/* The Horn chainer and its checker, through the public header. Exits with 1 on any failure. */
#include "check.h"
#include "vfr.h"

#define THEORY(arities, facts, rules)                                                              \
    ((vfr_theory){arities, COUNT(arities), facts, COUNT(facts), rules, COUNT(rules)})

enum { X = -1, Y = -2, Z = -3 };

static bool has_flaw(const vfr_theory *theory, const vfr_derivation *derivation, vfr_flaw_kind kind,
                     size_t index) {
    vfr_flaw flaw;
    return vfr_check_derivation(theory, derivation, NULL, &flaw) == VFR_OK && flaw.kind == kind &&
           flaw.index == index;
}

static bool is_accepted(const vfr_theory *theory, const vfr_derivation *derivation) {
    return has_flaw(theory, derivation, VFR_FLAW_NONE, 0);
}

/* ---- Paths along a line of edges ---- */

enum { EDGE, PATH, MOST_EDGES = 300 };

/* The result points to storage that the next call reuses. */
static vfr_theory paths(int32_t edge_count) {
    static const int32_t arities[] = {2, 2};
    static const int32_t rules[] = {
        2, 1, 0, PATH, X, Y, EDGE, X, Y,
        3, 2, 0, PATH, X, Z, PATH, X, Y, EDGE, Y, Z,
    };
    static int32_t edges[3 * MOST_EDGES];
    for (int32_t i = 0; i < edge_count; i++)
        memcpy(edges + 3 * i, (int32_t[]){EDGE, i, i + 1}, 3 * sizeof *edges);
    return (vfr_theory){arities, 2, edges, 3 * (size_t)edge_count, rules, COUNT(rules)};
}

static void test_recursion_reaches_its_fixed_point(void) {
    vfr_theory theory = paths(MOST_EDGES);
    vfr_derivation derivation;
    CHECK(vfr_chain(&theory, NULL, &derivation) == VFR_OK);
    CHECK(derivation.fact_count == MOST_EDGES + MOST_EDGES * (MOST_EDGES + 1) / 2);
    CHECK(is_accepted(&theory, &derivation));
    vfr_derivation_free(&derivation);
    CHECK(!derivation.facts && !derivation.fact_count);
    vfr_derivation_free(NULL);
}

static void test_the_checker_names_each_flaw(void) {
    vfr_theory theory = paths(2);
    vfr_fact facts[] = {
        {EDGE, -1, 0, 0}, {EDGE, -2, 2, 0}, {PATH, 0, 4, 0}, {PATH, 0, 7, 0}, {PATH, 1, 10, 0},
    };
    int32_t cells[] = {0, 1, 1, 2, 0, 1, 0, 1, 2, 1, 0, 2, 2, 1};
    vfr_derivation claim = {facts, COUNT(facts), cells, COUNT(cells), 0};
    CHECK(is_accepted(&theory, &claim));

    claim.fact_count = 4;
    CHECK(has_flaw(&theory, &claim, VFR_FLAW_NOT_CLOSED, 1));
    claim.fact_count = 1;
    CHECK(has_flaw(&theory, &claim, VFR_FLAW_OMITTED, 1));
    claim.fact_count = COUNT(facts);
    cells[12] = 4; /* Its own premise. */
    CHECK(has_flaw(&theory, &claim, VFR_FLAW_UNJUSTIFIED, 4));
    facts[4].start = 11;
    CHECK(has_flaw(&theory, &claim, VFR_FLAW_MALFORMED, 4));
}

static void test_a_derivation_may_have_no_cells(void) {
    const int32_t zero[] = {0};
    vfr_theory one_proposition = {zero, 1, zero, 1, NULL, 0};
    vfr_fact stated = {.source = -1};
    CHECK(is_accepted(&one_proposition, &(vfr_derivation){.facts = &stated, .fact_count = 1}));
}

static int always(void *context) {
    (void)context;
    return 1;
}

static void test_limits_stop_the_chainer(void) {
    /* A join of 300^4 instances that all give the same few facts. */
    static const int32_t rules[] = {
        8, 4, 0, PATH, X, Y, EDGE, X, Y, EDGE, -3, -4, EDGE, -5, -6, EDGE, -7, -8,
    };
    vfr_theory theory = paths(MOST_EDGES);
    theory.rules = rules;
    theory.rule_cells = COUNT(rules);
    vfr_derivation derivation;
    CHECK(vfr_chain(&theory, &(vfr_limits){.seconds = 0.01}, &derivation) == VFR_TIME_LIMIT);
    CHECK(!derivation.fact_count);
    vfr_derivation_free(&derivation);
    CHECK(vfr_chain(&theory, &(vfr_limits){.interrupted = always}, &derivation) == VFR_INTERRUPTED);
    vfr_derivation_free(&derivation);
}

static void test_an_unfinished_check_is_no_pass(void) {
    vfr_theory theory = paths(MOST_EDGES);
    vfr_derivation derivation;
    vfr_flaw flaw;
    CHECK(vfr_chain(&theory, NULL, &derivation) == VFR_OK);
    vfr_limits time = {.seconds = 1e-9}, memory = {.memory_bytes = 1000};
    CHECK(vfr_check_derivation(&theory, &derivation, &time, &flaw) == VFR_TIME_LIMIT);
    CHECK(flaw.kind != VFR_FLAW_NONE);
    CHECK(vfr_check_derivation(&theory, &derivation, &memory, &flaw) == VFR_MEMORY_LIMIT);
    CHECK(flaw.kind != VFR_FLAW_NONE);
    vfr_derivation_free(&derivation);
}

/* ---- Negation ---- */

static void test_negation_is_stratified_over_ground_atoms(void) {
    enum { MOVE, WINS };
    int32_t arities[] = {2, 1}, moves[] = {MOVE, 0, 1, MOVE, 1, 2};
    int32_t rules[] = {2, 1, 1, WINS, X, MOVE, X, Y, WINS, Y};
    vfr_theory theory = THEORY(arities, moves, rules);
    vfr_derivation derivation;
    if (CHECK(vfr_chain(&theory, NULL, &derivation) == VFR_OK && derivation.fact_count == 3))
        CHECK(derivation.facts[2].predicate == WINS &&
              derivation.cells[derivation.facts[2].start] == 1);
    vfr_derivation_free(&derivation);

    moves[5] = 0;
    CHECK(vfr_chain(&theory, NULL, &derivation) == VFR_INVALID);
    if (CHECK(derivation.circular && derivation.fact_count == 1))
        CHECK(derivation.facts[0].predicate == WINS && derivation.facts[0].source == 0);
    vfr_derivation_free(&derivation);
}

/* ---- Ill-formed theories ---- */

static void check_refused(const vfr_theory *theory) {
    vfr_derivation derivation;
    vfr_flaw flaw;
    CHECK(vfr_chain(theory, NULL, &derivation) == VFR_INVALID && !derivation.circular);
    CHECK(vfr_check_derivation(theory, &derivation, NULL, &flaw) == VFR_INVALID);
    vfr_derivation_free(&derivation);
}

static void test_ill_formed_theories_are_refused(void) {
    int32_t arities[] = {1}, facts[] = {0, 7}, rules[] = {1, 1, 0, 0, X, 0, X};
    int32_t negative_arity[] = {-1}, variable_in_fact[] = {0, X}, unknown_predicate[] = {1, 7};
    int32_t unsafe[] = {2, 1, 0, 0, Y, 0, X}, cut_short[] = {1, 1, 0, 0, X, 0};
    check_refused(NULL);
    check_refused(&THEORY(negative_arity, facts, rules));
    check_refused(&THEORY(arities, variable_in_fact, rules));
    check_refused(&THEORY(arities, unknown_predicate, rules));
    check_refused(&THEORY(arities, facts, unsafe));
    check_refused(&THEORY(arities, facts, cut_short));
}

/* ---- Random theories, against trying every value of every variable ---- */

enum { PREDICATES = 4, CONSTANTS = 3, VARIABLES = 3, ASSIGNMENTS = 27, MOST_CELLS = 256 };

typedef struct {
    int32_t arities[PREDICATES], facts[MOST_CELLS], rules[MOST_CELLS];
    vfr_theory theory;
} sample;

typedef struct {
    bool holds[PREDICATES][CONSTANTS * CONSTANTS];
} model;

/* Terms are constants or the first `*variables` variables; with `binds`, also the next one. */
static int32_t *random_atom(const sample *s, int32_t *out, int32_t *variables, bool binds) {
    int32_t predicate = *out++ = below(PREDICATES);
    for (int32_t column = 0; column < s->arities[predicate]; column++) {
        int32_t choices = *variables + (binds && *variables < VARIABLES);
        *out = choices && below(5) ? -1 - below((size_t)choices) : below(CONSTANTS);
        if (-*out > *variables) ++*variables;
        out++;
    }
    return out;
}

static int32_t *random_rule(const sample *s, int32_t *out, bool negation) {
    int32_t body[16], *body_end = body, *variables = out;
    int32_t body_count = out[1] = 1 + below(3), unless_count = out[2] = negation && below(2);
    *variables = 0;
    while (body_count--) body_end = random_atom(s, body_end, variables, true);
    out = random_atom(s, out + 3, variables, false);
    for (const int32_t *cell = body; cell < body_end; cell++) *out++ = *cell;
    return unless_count ? random_atom(s, out, variables, false) : out;
}

static void draw(sample *s, bool negation) {
    int32_t *facts = s->facts, *rules = s->rules, no_variables = 0;
    for (int i = 0; i < PREDICATES; i++) s->arities[i] = below(3);
    for (int left = 1 + below(10); left; left--) facts = random_atom(s, facts, &no_variables, false);
    for (int left = 1 + below(6); left; left--) rules = random_rule(s, rules, negation);
    s->theory = (vfr_theory){s->arities, PREDICATES, s->facts, (size_t)(facts - s->facts),
                             s->rules,   (size_t)(rules - s->rules)};
}

/* The truth value of the atom at `*cursor`, which moves past it. */
static bool *truth_of(model *m, const sample *s, const int32_t **cursor, const int32_t *values) {
    int32_t predicate = *(*cursor)++, tuple = 0;
    for (int32_t column = 0; column < s->arities[predicate]; column++) {
        int32_t term = *(*cursor)++;
        tuple = tuple * CONSTANTS + (term >= 0 ? term : values[-1 - term]);
    }
    return &m->holds[predicate][tuple];
}

/* What follows if `unless` is judged by `assumed`. A stable model gives itself back. */
static model consequences(const sample *s, model assumed) {
    model known = {0}, before;
    for (const int32_t *at = s->facts; at < s->facts + s->theory.fact_cells;)
        *truth_of(&known, s, &at, NULL) = true;
    do {
        before = known;
        for (int32_t code = 0; code < ASSIGNMENTS; code++) {
            int32_t values[] = {code % 3, code / 3 % 3, code / 9};
            for (const int32_t *at = s->rules; at < s->rules + s->theory.rule_cells;) {
                int32_t body_count = at[1], unless_count = at[2];
                at += 3;
                bool *head = truth_of(&known, s, &at, values), fires = true;
                while (body_count--) fires &= *truth_of(&known, s, &at, values);
                while (unless_count--) fires &= !*truth_of(&assumed, s, &at, values);
                *head |= fires;
            }
        }
    } while (memcmp(&before, &known, sizeof known));
    return known;
}

static bool is_stable(const sample *s, const vfr_derivation *derivation) {
    model listed = {0};
    for (size_t i = 0; i < derivation->fact_count; i++) {
        vfr_fact fact = derivation->facts[i];
        int32_t atom[3] = {fact.predicate};
        for (int32_t column = 0; column < s->arities[fact.predicate]; column++)
            atom[1 + column] = derivation->cells[fact.start + column];
        *truth_of(&listed, s, &(const int32_t *){atom}, NULL) = true;
    }
    model expected = consequences(s, listed);
    return !memcmp(&listed, &expected, sizeof listed);
}

static int32_t odd_value(void) {
    static const int32_t extremes[] = {INT32_MIN, INT32_MAX, 1 << 20};
    return below(4) ? below(9) - 4 : extremes[below(COUNT(extremes))];
}

/* A change may leave another valid proof, but never of other facts. */
static void corrupt_derivation(const sample *s, vfr_derivation *derivation) {
    vfr_fact *fact = &derivation->facts[below(derivation->fact_count)];
    int32_t *targets[] = {&fact->predicate, &fact->source, &fact->start};
    int32_t *target = derivation->cell_count && below(2)
                          ? &derivation->cells[below(derivation->cell_count)]
                          : targets[below(COUNT(targets))];
    int32_t original = *target;
    *target = odd_value();
    if (is_accepted(&s->theory, derivation)) CHECK(is_stable(s, derivation));
    *target = original;
}

static void corrupt_theory(sample *s) {
    int32_t *targets[] = {&s->arities[below(PREDICATES)], &s->facts[below(s->theory.fact_cells)],
                          &s->rules[below(s->theory.rule_cells)]};
    int32_t *target = targets[below(COUNT(targets))];
    *target = odd_value();
    vfr_derivation derivation;
    vfr_status status = vfr_chain(&s->theory, NULL, &derivation);
    CHECK(status == VFR_OK ? is_accepted(&s->theory, &derivation) : status == VFR_INVALID);
    vfr_derivation_free(&derivation);
}

/* Under a sanitizer, this shows that every allocation can fail without a leak. */
static void starve(const sample *s, size_t fact_count) {
    vfr_status status = VFR_MEMORY_LIMIT;
    for (size_t bytes = 1; status == VFR_MEMORY_LIMIT; bytes += 32) {
        vfr_derivation derivation;
        status = vfr_chain(&s->theory, &(vfr_limits){.memory_bytes = bytes}, &derivation);
        CHECK(derivation.fact_count == (status == VFR_OK ? fact_count : 0));
        vfr_derivation_free(&derivation);
    }
    CHECK(status == VFR_OK);
}

static void test_random_theories(void) {
    enum { SAMPLES = 5000 };
    int circular = 0;
    for (seed = 1; seed <= SAMPLES; seed++) {
        random_state = seed;
        bool negation = seed % 2;
        sample s;
        draw(&s, negation);
        vfr_derivation derivation;
        if (vfr_chain(&s.theory, NULL, &derivation) == VFR_OK) {
            CHECK(is_stable(&s, &derivation) && is_accepted(&s.theory, &derivation));
            for (int i = 0; i < 8; i++) corrupt_derivation(&s, &derivation);
            if (seed <= 40) starve(&s, derivation.fact_count);
            derivation.fact_count--;
            CHECK(!is_accepted(&s.theory, &derivation));
        } else {
            circular += CHECK(negation && derivation.circular);
        }
        vfr_derivation_free(&derivation);
        corrupt_theory(&s);
    }
    CHECK(circular > 0 && circular < SAMPLES / 3);
}

int main(void) {
    test_recursion_reaches_its_fixed_point();
    test_the_checker_names_each_flaw();
    test_a_derivation_may_have_no_cells();
    test_limits_stop_the_chainer();
    test_an_unfinished_check_is_no_pass();
    test_negation_is_stratified_over_ground_atoms();
    test_ill_formed_theories_are_refused();
    test_random_theories();
    return exit_status();
}
