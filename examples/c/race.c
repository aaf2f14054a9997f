/* Solves the race in examples/race.txt, verifies the order, and then checks a wrong guess. */
#include <stdio.h>
#include <stdlib.h>

#include <vfr.h>

enum { ANA, BEN, CLEO, DEV, RUNNERS };
enum { CLUES = 3 };

static const char *const names[RUNNERS] = {"Ana", "Ben", "Cleo", "Dev"};

static const char *const sentences[CLUES] = {
    "Cleo finished before Ana.",
    "Ben finished last.",
    "Dev finished before Cleo.",
};

static const vfr_node clues[CLUES] = {
    {.op = VFR_BEFORE, .a = CLEO, .b = ANA},
    {.op = VFR_POSITION, .a = BEN, .b = 4},
    {.op = VFR_BEFORE, .a = DEV, .b = CLEO},
};

static const vfr_problem race = {.size = RUNNERS, .nodes = clues, .node_count = CLUES};

static void fail(vfr_status status) {
    fprintf(stderr, "race: %s\n", vfr_status_text(status));
    exit(EXIT_FAILURE);
}

static void verify(const int32_t order[RUNNERS]) {
    size_t broken[CLUES], broken_count = 0;
    vfr_status status = vfr_verify(&race, order, broken, CLUES, &broken_count);
    if (status != VFR_OK && status != VFR_UNSAT) fail(status);

    for (int i = 0; i < RUNNERS; i++) printf("%s%s", i ? " > " : "", names[order[i]]);
    printf(": %s\n", status == VFR_OK ? "valid" : "not valid");
    for (size_t i = 0; i < broken_count; i++) printf("  breaks \"%s\"\n", sentences[broken[i]]);
}

int main(void) {
    const vfr_limits limits = {.seconds = 10};
    int32_t order[RUNNERS], other[RUNNERS];
    vfr_report report = {0};
    vfr_status status = vfr_solve(&race, &limits, order, other, &report);
    if (status != VFR_OK) fail(status);

    puts(report.solutions == 1 ? "There is one order." : "There are several orders.");
    verify(order);

    const int32_t guess[RUNNERS] = {DEV, ANA, CLEO, BEN};
    verify(guess);
    return EXIT_SUCCESS;
}
