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

static bool is_blocked(checker *c, const check_rule *rule) {
    if (!rule->unless_count) return false;
    check_atom atom = rule->body;
    for (int32_t i = 0; i < rule->body_count; i++) atom = check_next_atom(c, atom);
    for (int32_t i = 0; i < rule->unless_count; i++, atom = check_next_atom(c, atom))
        if (vfr_check_is_listed(c, atom)) return true;
    return false;
}

static bool is_justified(checker *c, int32_t index) {
    const vfr_fact *fact = &c->derivation->facts[index];
    if (fact->source < 0) return vfr_check_match(c, c->stated[-1 - fact->source], index, 1);

    const check_rule *rule = &c->rules[fact->source];
    size_t premises = (size_t)fact->start + (size_t)c->theory->arities[fact->predicate];
    bool follows = true;
    check_atom atom = rule->body;
    for (int32_t i = 0; follows && i < rule->body_count; i++, atom = check_next_atom(c, atom)) {
        int32_t premise = c->derivation->cells[premises + (size_t)i];
        follows = premise < index && vfr_check_match(c, atom, premise, 1);
    }
    follows = follows && vfr_check_match(c, rule->head, index, 1) && !is_blocked(c, rule);
    for (int32_t variable = 0; variable < rule->variable_count; variable++)
        c->bound_at[variable] = 0;
    return follows;
}

static void unbind(checker *c, check_atom atom, int32_t step) {
    for (int32_t k = 1; k <= check_arity(c, atom); k++)
        if (atom[k] < 0 && c->bound_at[-1 - atom[k]] == step) c->bound_at[-1 - atom[k]] = 0;
}

/* Whether the head is listed, or is blocked, however the first `left` of `atoms` are matched.
 * The recursion is at most VFR_MAX_CONDITIONS deep. */
static bool gives_nothing_new(checker *c, const check_rule *rule, check_atom *atoms, int32_t left) {
    if (!left) return vfr_check_is_listed(c, rule->head) || is_blocked(c, rule);

    int32_t best = 0;
    check_range facts = vfr_check_candidates(c, atoms[0]);
    for (int32_t i = 1; i < left && facts.end - facts.first > 1; i++) {
        check_range other = vfr_check_candidates(c, atoms[i]);
        if (other.end - other.first < facts.end - facts.first) {
            facts = other;
            best = i;
        }
    }
    check_atom atom = atoms[best];
    atoms[best] = atoms[left - 1];
    atoms[left - 1] = atom;

    bool closed = true;
    for (int32_t previous = -1; closed && facts.first < facts.end; previous = *facts.first++) {
        if (!check_continues(c, 4 * (size_t)left)) break;
        if (*facts.first == previous) continue; /* Two of its arguments share the shelf. */
        if (vfr_check_match(c, atom, *facts.first, left))
            closed = gives_nothing_new(c, rule, atoms, left - 1);
        unbind(c, atom, left);
    }
    return closed;
}

static bool is_closed(checker *c, const check_rule *rule) {
    check_atom atoms[VFR_MAX_CONDITIONS];
    check_atom atom = rule->body;
    for (int32_t i = 0; i < rule->body_count; i++, atom = check_next_atom(c, atom)) atoms[i] = atom;
    return gives_nothing_new(c, rule, atoms, rule->body_count);
}

/* The result means nothing unless `status` is still VFR_OK. */
static vfr_flaw first_flaw(checker *c) {
    size_t count = c->derivation->fact_count;
    for (size_t i = 0; i < count && check_continues(c, 2); i++)
        if (!is_in_range(c, i)) return (vfr_flaw){VFR_FLAW_MALFORMED, i};
    if (c->status == VFR_OK) vfr_check_shelve(c);
    for (size_t i = 0; i < count && check_continues(c, 8); i++) {
        if (vfr_check_is_duplicate(c, (int32_t)i)) return (vfr_flaw){VFR_FLAW_MALFORMED, i};
        if (!is_justified(c, (int32_t)i)) return (vfr_flaw){VFR_FLAW_UNJUSTIFIED, i};
    }
    for (size_t i = 0; i < c->stated_count && check_continues(c, 4); i++)
        if (!vfr_check_is_listed(c, c->stated[i])) return (vfr_flaw){VFR_FLAW_OMITTED, i};
    for (size_t i = 0; i < c->rule_count && check_continues(c, 4); i++)
        if (!is_closed(c, &c->rules[i])) return (vfr_flaw){VFR_FLAW_NOT_CLOSED, i};
    return (vfr_flaw){VFR_FLAW_NONE, 0};
}

static void release(checker *c) {
    check_shelves *shelves[] = {&c->by_predicate, &c->by_argument, &c->by_atom};
    for (size_t i = 0; i < sizeof shelves / sizeof *shelves; i++) {
        free(shelves[i]->starts);
        free(shelves[i]->members);
    }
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

    checker c = {.theory = theory, .derivation = derivation, .watch = vfr_watch_start(limits)};
    if (vfr_check_read_theory(&c)) {
        vfr_flaw found = first_flaw(&c);
        if (c.status == VFR_OK) *flaw = found;
    }
    release(&c);
    return c.status;
}
