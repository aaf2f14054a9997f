/* Negation as failure, stratified over ground atoms (Przymusinski's local stratification).
 *
 * Chaining with `unless` ignored has found every atom that could hold and every rule instance that
 * could fire. Tarjan's algorithm orders those atoms so that each comes after what it depends on.
 * In that order an instance's `unless` atoms are settled before it is considered, and counting its
 * missing premises (Dowling and Gallier) finds the true atoms in linear time. */
#include <stdlib.h>

#include "chainer.h"

typedef struct node {
    int32_t instances, needs, uses; /* linked lists: that give it, that those have, that name it */
    int32_t visit, low, parent;     /* for Tarjan's algorithm; `visit` counts from 1 */
    int32_t component;              /* NONE until it is in `order` */
    int32_t number;                 /* among the true facts, or NONE */
} node;

typedef struct instance {
    int32_t rule, head;
    int32_t next;    /* with the same head */
    int32_t needs;   /* the first of its own, in the order of the rule's conditions */
    int32_t missing; /* premises, plus one until `unless` has been tested */
} instance;

/* One condition of one instance. `atom` is NONE for an `unless` atom that can never hold. */
typedef struct need {
    int32_t instance, atom;
    int32_t next_of_head, next_use;
} need;

typedef struct graph {
    horn_chainer *chainer;
    horn_budget *budget;
    size_t node_count;
    node *nodes;
    VECTOR(instance) instances;
    VECTOR(need) needs;
    int32_t *order; /* the atoms, each after those it depends on */
    int32_t *stack;
    size_t ordered, stacked;
    horn_cells cells; /* room for one fact */
    horn_facts truths;
} graph;

static const horn_rule *rule_of(const graph *g, const instance *firing) {
    return &g->chainer->rules.list.items[firing->rule];
}

static void add_need(graph *g, int32_t head, int32_t atom, bool positive) {
    int32_t number = (int32_t)g->needs.count++;
    need *added = &g->needs.items[number];
    *added = (need){(int32_t)g->instances.count - 1, atom, NONE, NONE};
    if (atom == NONE) return;
    added->next_of_head = g->nodes[head].needs;
    g->nodes[head].needs = number;
    if (!positive) return;
    added->next_use = g->nodes[atom].uses;
    g->nodes[atom].uses = number;
}

static void add_instance(graph *g, int32_t number, int32_t head, const int32_t *premises) {
    horn_chainer *chainer = g->chainer;
    const horn_rule *rule = &chainer->rules.list.items[number];
    int32_t count = rule->body_count + rule->unless_count;
    if (!RESERVE(g->budget, g->instances, 1) || !RESERVE(g->budget, g->needs, (size_t)count))
        return;
    g->instances.items[g->instances.count] = (instance){
        number, head, g->nodes[head].instances, (int32_t)g->needs.count, rule->body_count + 1};
    g->nodes[head].instances = (int32_t)g->instances.count++;
    for (int32_t position = 0; position < count; position++) {
        const horn_atom *atom = &chainer->rules.conditions.items[rule->first + position];
        if (position < rule->body_count) {
            const int32_t *args = horn_args(&chainer->facts, premises[position]);
            for (int32_t column = 0; column < atom->arity; column++)
                if (atom->terms[column] < 0)
                    chainer->values[horn_variable(atom->terms[column])] = args[column];
            add_need(g, head, premises[position], true);
        } else {
            horn_instantiate(atom, chainer->values, chainer->args);
            int32_t absent =
                vfr_horn_find_fact(&chainer->facts, atom->predicate, chainer->args, atom->arity);
            add_need(g, head, absent, false);
        }
    }
}

static bool build(graph *g) {
    g->nodes = vfr_horn_zeros(g->budget, g->node_count, sizeof *g->nodes);
    g->order = vfr_horn_zeros(g->budget, g->node_count, sizeof *g->order);
    g->stack = vfr_horn_zeros(g->budget, g->node_count, sizeof *g->stack);
    if (!horn_ok(g->budget) || !vfr_horn_expect_facts(&g->truths, 0, g->budget)) return false;
    for (size_t i = 0; i < g->node_count; i++)
        g->nodes[i] = (node){NONE, NONE, NONE, 0, 0, NONE, NONE, NONE};
    const horn_cells *log = &g->chainer->instances;
    for (size_t at = 0; at < log->count && horn_spend(g->budget, 1);) {
        const int32_t *entry = log->items + at;
        add_instance(g, entry[0], entry[1], entry + 2);
        at += 2 + (size_t)g->chainer->rules.list.items[entry[0]].body_count;
    }
    return horn_ok(g->budget);
}

static void enter(graph *g, int32_t atom, int32_t parent) {
    g->stack[g->stacked++] = atom;
    g->nodes[atom].visit = g->nodes[atom].low = (int32_t)(g->ordered + g->stacked);
    g->nodes[atom].parent = parent;
}

static void lower(node *at, int32_t low) {
    if (low < at->low) at->low = low;
}

static void close_component(graph *g, int32_t root) {
    while (g->nodes[root].component == NONE) {
        int32_t member = g->stack[--g->stacked];
        g->nodes[member].component = root;
        g->order[g->ordered++] = member;
    }
}

/* Tarjan's algorithm from one atom, with `parent` in place of recursion. Uses up `needs`. */
static void order_from(graph *g, int32_t atom) {
    enter(g, atom, NONE);
    while (atom != NONE && horn_spend(g->budget, 1)) {
        node *at = &g->nodes[atom];
        if (at->needs == NONE) {
            if (at->low == at->visit)
                close_component(g, atom);
            else
                lower(&g->nodes[at->parent], at->low);
            atom = at->parent;
            continue;
        }
        int32_t needed = g->needs.items[at->needs].atom;
        at->needs = g->needs.items[at->needs].next_of_head;
        if (!g->nodes[needed].visit) {
            enter(g, needed, atom);
            atom = needed;
        } else if (g->nodes[needed].component == NONE) {
            lower(at, g->nodes[needed].visit);
        }
    }
}

/* Copies an atom into the true facts, and stacks it for `spread`. */
static void establish(graph *g, int32_t atom, int32_t source, const need *premises, int32_t count) {
    const horn_facts *possible = &g->chainer->facts;
    vfr_fact fact = possible->list.items[atom];
    int32_t arity = g->chainer->theory->arities[fact.predicate];
    if (!RESERVE(g->budget, g->cells, (size_t)arity + (size_t)count)) return;
    int32_t *cells = g->cells.items;
    for (int32_t column = 0; column < arity; column++)
        cells[column] = horn_args(possible, atom)[column];
    for (int32_t i = 0; i < count; i++) cells[arity + i] = g->nodes[premises[i].atom].number;
    horn_claim claim = {fact.predicate, arity, source, count,
                        horn_hash(fact.predicate, cells, arity, 0)};
    int32_t number = vfr_horn_add_fact(&g->truths, &claim, cells, g->budget);
    if (number == NONE) return;
    g->truths.list.items[number].repeated = fact.repeated;
    g->nodes[atom].number = number;
    g->stack[g->stacked++] = atom;
}

/* Looks for an instance whose head is in the same component as one of its `unless` atoms. */
static bool report_cycle(graph *g) {
    for (size_t i = 0; i < g->instances.count; i++) {
        const instance *firing = &g->instances.items[i];
        const horn_rule *rule = rule_of(g, firing);
        for (int32_t k = 0; k < rule->unless_count; k++) {
            int32_t atom = g->needs.items[firing->needs + rule->body_count + k].atom;
            if (atom != NONE && g->nodes[atom].component == g->nodes[firing->head].component) {
                establish(g, atom, firing->rule, NULL, 0);
                return true;
            }
        }
    }
    return false;
}

static bool is_blocked(const graph *g, const instance *firing) {
    const horn_rule *rule = rule_of(g, firing);
    for (int32_t k = 0; k < rule->unless_count; k++) {
        int32_t atom = g->needs.items[firing->needs + rule->body_count + k].atom;
        if (atom != NONE && g->nodes[atom].number != NONE) return true;
    }
    return false;
}

static void count_down(graph *g, instance *firing) {
    if (--firing->missing == 0 && g->nodes[firing->head].number == NONE)
        establish(g, firing->head, firing->rule, &g->needs.items[firing->needs],
                  rule_of(g, firing)->body_count);
}

static void spread(graph *g) {
    while (g->stacked) {
        int32_t use = g->nodes[g->stack[--g->stacked]].uses;
        for (; use != NONE && horn_spend(g->budget, 1); use = g->needs.items[use].next_use)
            count_down(g, &g->instances.items[g->needs.items[use].instance]);
    }
}

static void evaluate(graph *g, size_t stated_count) {
    for (size_t atom = 0; atom < stated_count && horn_spend(g->budget, 1); atom++)
        establish(g, (int32_t)atom, g->chainer->facts.list.items[atom].source, NULL, 0);
    for (size_t i = 0; i < g->node_count && horn_spend(g->budget, 1); i++) {
        int32_t next = g->nodes[g->order[i]].instances;
        for (; next != NONE; next = g->instances.items[next].next)
            if (!is_blocked(g, &g->instances.items[next])) count_down(g, &g->instances.items[next]);
        spread(g);
    }
}

bool vfr_horn_apply_negation(horn_chainer *chainer, size_t stated_count) {
    graph g = {.chainer = chainer, .budget = &chainer->budget};
    g.node_count = chainer->facts.list.count;
    bool circular = false;
    if (build(&g))
        for (size_t atom = 0; atom < g.node_count && horn_ok(g.budget); atom++)
            if (!g.nodes[atom].visit) order_from(&g, (int32_t)atom);
    if (horn_ok(g.budget)) circular = report_cycle(&g);
    if (horn_ok(g.budget) && !circular) evaluate(&g, stated_count);

    vfr_horn_free_facts(&chainer->facts);
    chainer->facts = g.truths;
    free(g.nodes);
    free(g.instances.items);
    free(g.needs.items);
    free(g.order);
    free(g.stack);
    free(g.cells.items);
    return !circular;
}
