// One plugin of each kind, written against version 1 of the ABI. Never edit this folder: every
// later host must load it as it is.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "othello_plugin.h"

static const char *const moods[] = {"greedy", "modest", NULL};

static const OthelloOption options[] = {
    {.size = sizeof(OthelloOption), .name = "weight", .help = "Points for each disc",
     .takes = OTHELLO_OPTION_INTEGER, .initial.integer = 3, .min.integer = 1, .max.integer = 9},
    {.size = sizeof(OthelloOption), .name = "mood", .help = "Whether discs are good",
     .takes = OTHELLO_OPTION_CHOICE, .initial.text = "greedy", .choices = moods},
};

static void *create(const OthelloHost *host) {
    int32_t *weight = malloc(sizeof *weight);
    int sign = strcmp(host->options[1].text, "greedy") == 0 ? 1 : -1;
    if (weight) *weight = sign * (int32_t)host->options[0].integer;
    host->log(host, host->game);
    return weight;
}

// The worker remembers the last parent's disc count.
typedef struct {
    int32_t weight, discs;
    uint64_t occupied;
} Worker;

static void *new_worker(void *instance) {
    Worker *worker = calloc(1, sizeof *worker);
    if (worker) worker->weight = *(int32_t *)instance;
    return worker;
}

static int32_t lead(const OthelloPosition *position) {
    return __builtin_popcountll(position->mover) - __builtin_popcountll(position->opponent);
}

static int32_t score(void *worker, const OthelloPosition *position) {
    return ((Worker *)worker)->weight * lead(position);
}

static int32_t child(void *state, const OthelloPosition *parent, const OthelloPosition *position) {
    Worker *worker = state;
    if (worker->occupied != (parent->mover | parent->opponent)) {
        worker->occupied = parent->mover | parent->opponent;
        worker->discs = __builtin_popcountll(worker->occupied);
    }
    int32_t discs = worker->discs + (worker->occupied != (position->mover | position->opponent));
    return worker->weight * (2 * __builtin_popcountll(position->mover) - discs);
}

static void batch(void *worker, const OthelloPosition *positions, size_t count, int32_t *scores) {
    for (size_t i = 0; i < count; i++) scores[i] = score(worker, &positions[i]);
}

static void describe(void *instance, OthelloTraits *traits) {
    (void)instance;
    traits->is_symmetric = 1;
}

static void terms(void *instance, const OthelloPosition *position, void *list,
                  void (*add)(void *, const char *, int32_t)) {
    add(list, "lead", *(int32_t *)instance * lead(position));
}

static void search(void *instance, const OthelloRequest *request) {
    const OthelloHost *host = instance;
    uint64_t moves[OTHELLO_MAX_MOVES];
    OthelloPosition children[OTHELLO_MAX_MOVES];
    int32_t scores[OTHELLO_MAX_MOVES];
    size_t count = host->rules->moves(&request->position, moves, OTHELLO_MAX_MOVES), best = 0;
    for (size_t i = 0; i < count; i++) host->rules->play(&request->position, moves[i], &children[i]);
    void *worker = host->evaluator->new_worker(host->evaluator_instance);
    host->evaluator->batch(worker, children, count, scores);
    host->evaluator->free_worker(worker);
    for (size_t i = 0; i < count; i++) best = scores[i] < scores[best] ? i : best;

    OthelloScore found = {OTHELLO_SCORE_POINTS, -scores[best]};
    OthelloCandidate candidate = {.size = sizeof candidate, .code = moves[best], .score = found};
    const OthelloCandidate *candidates[] = {&candidate};
    OthelloReport report = {.size = sizeof report, .best = moves[best], .score = found, .depth = 1,
                            .nodes = count, .candidates = candidates, .candidate_count = 1};
    request->progress(request, &report);
    request->answer(request, &report);
}

static void book_moves(void *instance, const OthelloPosition *position, void *list,
                       void (*add)(void *, uint64_t)) {
    (void)instance;
    if (position->mover == 0x0000000810000000 && position->opponent == 0x0000001008000000) {
        add(list, 44);
    }
}

static void book_name(void *instance, const OthelloPosition *position, const OthelloOutput *output) {
    (void)instance;
    if (position->opponent == 0x0000101810000000) output->write(output, "Frozen", 6);
}

static const char *extension(void *instance) {
    (void)instance;
    return "v1";
}

static void write_game(void *instance, const OthelloRecord *record, const OthelloOutput *output) {
    const OthelloHost *host = instance;
    char text[64];
    for (size_t i = 0; i < record->ply_count; i++) {
        const OthelloPly *ply = record->plies[i];
        output->write(output, text, host->rules->move_text(&ply->position, ply->code, text, 64));
        output->write(output, " ", 1);
    }
    int length = snprintf(text, 64, "ending %u winner %u\n", record->ending, record->winner);
    output->write(output, text, (size_t)length);
}

static const OthelloEvaluator evaluator = {
    .size = sizeof evaluator, .position = score, .child = child, .batch = batch,
    .new_worker = new_worker, .free_worker = free, .describe = describe, .terms = terms};
static const OthelloSearcher searcher = {.size = sizeof searcher, .search = search};
static const OthelloBook book = {.size = sizeof book, .moves = book_moves, .name = book_name};
static const OthelloExporter exporter = {
    .size = sizeof exporter, .extension = extension, .write = write_game};

static const OthelloPlugin plugins[] = {
    {.size = sizeof(OthelloPlugin), .name = "v1-evaluator", .about = "Discs", .games = "othello",
     .options = options, .option_count = 2, .create = create, .destroy = free,
     .evaluator = &evaluator},
    {.size = sizeof(OthelloPlugin), .name = "v1-searcher", .about = "One ply",
     .games = "othello checkers", .searcher = &searcher},
    {.size = sizeof(OthelloPlugin), .name = "v1-book", .about = "Opens e6", .games = "othello",
     .book = &book},
    {.size = sizeof(OthelloPlugin), .name = "v1-exporter", .about = "The moves",
     .exporter = &exporter},
};

OTHELLO_EXPORT const OthelloLibrary *othello_plugins(uint32_t host_abi_version) {
    static const OthelloLibrary library = {
        .size = sizeof library, .abi_version = 1, .plugins = plugins, .plugin_count = 4};
    return host_abi_version >= 1 ? &library : NULL;
}
