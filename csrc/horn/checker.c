/* Replays a derivation, then joins every rule over it once to see that nothing more follows. */
#include "checker.h"

#include <stdlib.h>

static bool is_in_range(const checker *c, size_t index) {
    const vfr_fact *fact = &c->derivation->facts[index];
    if (fact->predicate < 0 || (size_t)fact->predicate >= c->theory->predicate_count) return false;
    if (fact->source < 0 ? (size_t)(-1 - fact->source) >= c->stated_count
                         : (size_t)fact->source >= c->rule_count)
        return false;
    int64_t width = c->theory->arities[fact->predicate];
    if (fact->source >= 0) width += c->rules[fact->source].body_count;
    if (fact->start < 0 || (uint64_t)(fact->start + width) > c->derivation->cell_count) return false;
    for (int64_t i = 0; i < width; i++)
        if (c->derivation->cells[fact->start + i] < 0) return false;
    return true;
}

/* Whether the row matches the atom. Binds free variables at `step`, even if it does not. */
static inline bool matches_row(checker *c, check_atom atom, const int32_t *row, int32_t step) {
    for (int32_t column = 0, arity = check_arity(c, atom); column < arity; column++) {
        int32_t term = atom[1 + column];
        if (term < 0 && !c->bound_at[-1 - term]) {
            c->bound_at[-1 - term] = step;
            c->values[-1 - term] = row[column];
        } else if (row[column] != (term < 0 ? c->values[-1 - term] : term)) {
            return false;
        }
    }
    return true;
}

static inline bool matches_fact(checker *c, check_atom atom, int32_t fact) {
    return c->derivation->facts[fact].predicate == atom[0] &&
           matches_row(c, atom, check_arguments(c, fact), 1);
}

static bool is_blocked(checker *c, const check_rule *rule) {
    if (!rule->unless_count) return false;
    check_atom atom = rule->body;
    for (int32_t i = 0; i < rule->body_count; i++) atom = check_next_atom(c, atom);
    for (int32_t i = 0; i < rule->unless_count; i++, atom = check_next_atom(c, atom)) {
        check_instantiate(c, atom, c->row);
        if (vfr_check_has_row(&c->tables[atom[0]], c->row)) return true;
    }
    return false;
}

static bool is_justified(checker *c, int32_t index) {
    const vfr_fact *fact = &c->derivation->facts[index];
    if (fact->source < 0) return matches_fact(c, c->stated[-1 - fact->source], index);

    const check_rule *rule = &c->rules[fact->source];
    size_t premises = (size_t)fact->start + (size_t)c->theory->arities[fact->predicate];
    bool follows = true;
    check_atom atom = rule->body;
    for (int32_t i = 0; follows && i < rule->body_count; i++, atom = check_next_atom(c, atom)) {
        int32_t premise = c->derivation->cells[premises + (size_t)i];
        follows = premise < index && matches_fact(c, atom, premise);
    }
    follows = follows && matches_fact(c, rule->head, index) && !is_blocked(c, rule);
    for (int32_t variable = 0; variable < rule->variable_count; variable++)
        c->bound_at[variable] = 0;
    return follows;
}

static void unbind(checker *c, check_atom atom, int32_t step) {
    for (int32_t k = 1; k <= check_arity(c, atom); k++)
        if (atom[k] < 0 && c->bound_at[-1 - atom[k]] == step) c->bound_at[-1 - atom[k]] = 0;
}

/* Whether all the heads that were put off are listed. */
static bool settle_heads(checker *c, const check_rule *rule) {
    const check_table *table = &c->tables[rule->head[0]];
    bool listed = true;
    for (size_t i = 0; i < c->head_count; i++)
        listed &= vfr_check_has_row(table, c->heads + i * (size_t)table->arity);
    c->head_count = 0;
    return listed;
}

static inline bool require_head(checker *c, const check_rule *rule) {
    if (is_blocked(c, rule)) return true;
    const check_table *table = &c->tables[rule->head[0]];
    int32_t *head = c->heads + c->head_count++ * (size_t)table->arity;
    check_instantiate(c, rule->head, head);
    vfr_check_expect_row(table, head);
    return c->head_count < CHECK_HEADS || settle_heads(c, rule);
}

/* Requires the head however the first `left` of `atoms` are matched, and returns false once one
 * is found missing. The recursion is at most VFR_MAX_CONDITIONS deep. */
static bool gives_nothing_new(checker *c, const check_rule *rule, check_atom *atoms, int32_t left) {
    int32_t best = 0;
    check_rows rows = vfr_check_candidates(c, atoms[0]);
    for (int32_t i = 1; i < left && rows.count > 1; i++) {
        check_rows other = vfr_check_candidates(c, atoms[i]);
        if (other.count < rows.count) {
            rows = other;
            best = i;
        }
    }
    check_atom atom = atoms[best];
    atoms[best] = atoms[left - 1];
    atoms[left - 1] = atom;

    bool closed = true;
    size_t width = (size_t)check_arity(c, atom);
    for (size_t i = 0; closed && i < rows.count && check_continues(c, 4 * (size_t)left); i++) {
        if (!rows.first || matches_row(c, atom, rows.first + i * width, left))
            closed = left == 1 ? require_head(c, rule) : gives_nothing_new(c, rule, atoms, left - 1);
        if (rows.first) unbind(c, atom, left);
    }
    return closed;
}

static bool is_closed(checker *c, const check_rule *rule) {
    check_atom atoms[VFR_MAX_CONDITIONS];
    check_atom atom = rule->body;
    for (int32_t i = 0; i < rule->body_count; i++, atom = check_next_atom(c, atom)) atoms[i] = atom;
    bool closed = rule->body_count ? gives_nothing_new(c, rule, atoms, rule->body_count)
                                   : require_head(c, rule);
    return closed && settle_heads(c, rule);
}

/* The result means nothing unless `status` is still VFR_OK. */
static vfr_flaw first_flaw(checker *c) {
    size_t count = c->derivation->fact_count;
    for (size_t i = 0; i < count && check_continues(c, 2); i++)
        if (!is_in_range(c, i)) return (vfr_flaw){VFR_FLAW_MALFORMED, i};
    size_t twice = c->status == VFR_OK ? vfr_check_tabulate(c) : count;
    if (twice < count) return (vfr_flaw){VFR_FLAW_MALFORMED, twice};
    for (size_t i = 0; i < count && check_continues(c, 8); i++)
        if (!is_justified(c, (int32_t)i)) return (vfr_flaw){VFR_FLAW_UNJUSTIFIED, i};
    for (size_t i = 0; i < c->stated_count && check_continues(c, 4); i++)
        if (!vfr_check_has_row(&c->tables[c->stated[i][0]], c->stated[i] + 1))
            return (vfr_flaw){VFR_FLAW_OMITTED, i};
    for (size_t i = 0; i < c->rule_count && check_continues(c, 4); i++)
        if (!is_closed(c, &c->rules[i])) return (vfr_flaw){VFR_FLAW_NOT_CLOSED, i};
    return (vfr_flaw){VFR_FLAW_NONE, 0};
}

static void release(checker *c) {
    vfr_check_free_tables(c);
    free(c->row);
    free(c->heads);
    free(c->stated);
    free(c->rules);
    free(c->values);
    free(c->bound_at);
}

vfr_status vfr_check_derivation(const vfr_theory *theory, const vfr_derivation *derivation,
                                const vfr_limits *limits, vfr_flaw *flaw) {
    if (!flaw) return VFR_INVALID;
    /* A caller who overlooks the status must not take an unfinished check for a pass. */
    *flaw = (vfr_flaw){VFR_FLAW_MALFORMED, 0};
    if (!theory || !derivation || (derivation->fact_count && !derivation->facts) ||
        (derivation->cell_count && !derivation->cells))
        return VFR_INVALID;
    if (derivation->fact_count > INT32_MAX || theory->predicate_count > INT32_MAX)
        return VFR_SIZE_LIMIT;

    /* Facts without arguments need no cells, but C does not allow adding even 0 to NULL. */
    int32_t no_cells[1];
    vfr_derivation given = *derivation;
    if (!given.cells) given.cells = no_cells;
    checker c = {.theory = theory, .derivation = &given, .watch = vfr_watch_start(limits)};
    if (vfr_check_read_theory(&c)) {
        vfr_flaw found = first_flaw(&c);
        if (c.status == VFR_OK) *flaw = found;
    }
    release(&c);
    return c.status;
}
