// An evaluator for othello. It only judges positions: any searcher does the looking ahead.

#include "othello_plugin.h"

// Each option becomes a key in a SPEC and in config.toml, and a field in the menus.
enum { CORNERS, MOBILITY, OPTION_COUNT };

static const OthelloOption options[OPTION_COUNT] = {
    [CORNERS] = {
        .size = sizeof(OthelloOption),
        .name = "corners",
        .help = "Points for each corner",
        .takes = OTHELLO_OPTION_INTEGER,
        .initial.integer = 100,
        .max.integer = 1000,
    },
    [MOBILITY] = {
        .size = sizeof(OthelloOption),
        .name = "mobility",
        .help = "Points for each legal move",
        .takes = OTHELLO_OPTION_INTEGER,
        .initial.integer = 10,
        .max.integer = 100,
    },
};

// A set of squares is a mask: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
static int corners(uint64_t discs) {
    return (int)((discs & 1) + (discs >> 7 & 1) + (discs >> 56 & 1) + (discs >> 63));
}

static int mobility(const OthelloRules *rules, OthelloPosition position) {
    uint64_t first = OTHELLO_PASS;
    size_t count = rules->moves(&position, &first, 1);
    return first == OTHELLO_PASS ? 0 : (int)count;
}

// The score for the side to move, within OTHELLO_MAX_SCORE. Several threads may be here at once.
// With no `create` and no `new_worker`, the worker is the host; add them to keep state.
static int32_t score(void *worker, const OthelloPosition *position) {
    const OthelloHost *host = worker;
    OthelloPosition passed = {
        .mover = position->opponent,
        .opponent = position->mover,
        .side = !position->side,
    };
    int corner_lead = corners(position->mover) - corners(position->opponent);
    int move_lead = mobility(host->rules, *position) - mobility(host->rules, passed);
    return (int32_t)(host->options[CORNERS].integer * corner_lead +
                     host->options[MOBILITY].integer * move_lead);
}

static const OthelloEvaluator evaluator = {.size = sizeof(OthelloEvaluator), .position = score};

static const OthelloPlugin plugin = {
    .size = sizeof(OthelloPlugin),
    .name = "c-evaluator",
    .about = "Corners and mobility",
    .games = "othello",
    .options = options,
    .option_count = OPTION_COUNT,
    .evaluator = &evaluator,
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
