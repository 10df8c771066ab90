// A searcher for othello: alpha-beta that looks one move deeper each round. The host lends it the
// rules and any evaluator.

#include "othello_plugin.h"

enum { INFINITE = 32767, DEEPEST = 60 };

// One running search.
typedef struct {
    const OthelloHost *host;
    const OthelloRequest *request;
    void *worker;
    uint32_t unit;
    uint32_t kind;  // Exact until the round has had to ask the evaluator.
    uint32_t is_spent;
    uint64_t nodes;
} Search;

// The value of a position for the side to move. It means nothing once the search is spent.
static int32_t value_of(Search *search, const OthelloPosition *position, uint32_t depth,
                        uint32_t ply, int32_t alpha, int32_t beta, uint64_t *best) {
    const OthelloRules *rules = search->host->rules;
    // Asking also tells the watchdog that the search is alive.
    if (++search->nodes % 1024 == 0) {
        search->is_spent = search->request->is_spent(search->request, search->nodes);
    }
    uint64_t moves[OTHELLO_MAX_MOVES];
    size_t count = rules->moves(position, moves, OTHELLO_MAX_MOVES);
    if (count == 0) {
        return rules->value_of_result(rules->result(position), ply, search->unit);
    }
    if (depth == 0) {
        search->kind = OTHELLO_KIND_HEURISTIC;
        return search->host->evaluator->position(search->worker, position);
    }
    for (size_t i = 0; i < count && alpha < beta && !search->is_spent; i++) {
        OthelloPosition child;
        uint64_t reply;
        rules->play(position, moves[i], &child);
        // A forced pass is a move like any other, but costs no depth.
        uint32_t left = depth - (moves[i] != OTHELLO_PASS);
        int32_t value = -value_of(search, &child, left, ply + 1, -beta, -alpha, &reply);
        if (value > alpha) {
            alpha = value;
            *best = moves[i];
        }
    }
    return alpha;
}

// With no `create`, the instance is the host; add one to keep state, such as a hash table.
static void choose(void *instance, const OthelloRequest *request) {
    const OthelloHost *host = instance;
    OthelloTraits traits = {.size = sizeof(OthelloTraits)};
    host->evaluator->describe(host->evaluator_instance, &traits);
    Search search = {
        .host = host,
        .request = request,
        .worker = host->evaluator->new_worker(host->evaluator_instance),
        .unit = traits.unit,
    };

    // There must be an answer even if there is no time.
    OthelloReport report = {.size = sizeof(OthelloReport)};
    host->rules->moves(&request->position, &report.best, 1);
    for (uint32_t depth = 1; depth <= request->limits->depth && depth <= DEEPEST; depth++) {
        uint64_t best = report.best;
        search.kind = OTHELLO_KIND_EXACT;
        int32_t value = value_of(&search, &request->position, depth, 0, -INFINITE, INFINITE, &best);
        report.nodes = search.nodes;
        if (search.is_spent) {
            break;
        }
        report.best = best;
        report.score = host->rules->score_of_value(value, search.unit, search.kind);
        report.kind = search.kind;
        report.depth = depth;
        request->progress(request, &report);
        if (search.kind == OTHELLO_KIND_EXACT) {
            break;
        }
    }
    host->evaluator->free_worker(search.worker);
    request->answer(request, &report);
}

static const OthelloSearcher searcher = {.size = sizeof(OthelloSearcher), .search = choose};

static const OthelloPlugin plugin = {
    .size = sizeof(OthelloPlugin),
    .name = "c-searcher",
    .about = "Plain alpha-beta",
    .games = "othello othello6 othello4",
    .searcher = &searcher,
};

OTHELLO_EXPORT const OthelloLibrary *othello_plugins(uint32_t host_abi_version) {
    static const OthelloLibrary library = {
        .size = sizeof(OthelloLibrary),
        .abi_version = OTHELLO_ABI_VERSION,
        .plugins = &plugin,
        .plugin_count = 1,
    };
    (void)host_abi_version;
    return &library;
}
