// Builds of one evaluator, `mine`, that can be told apart. It scores BUILD for each disc of the
// mover's lead, and its one option is called OPTION. With HELPED it gets that weight from a library
// of its own, which HELPER builds.
#include <stdlib.h>

#include "othello_plugin.h"

#if !defined(BUILD) && !defined(HELPED)
#define BUILD 1
#endif
#ifndef OPTION
#define OPTION "bonus"
#endif
#ifndef ON_LOAD
#define ON_LOAD
#endif

#ifdef HELPER
int HELPER(void) { return BUILD; }
#else

#ifdef HELPED
int HELPED(void);
#define BUILD HELPED()
#endif

static int32_t score(void *worker, const OthelloPosition *position) {
    const OthelloHost *host = worker;
    int lead = __builtin_popcountll(position->mover) - __builtin_popcountll(position->opponent);
    return BUILD * lead + (int32_t)host->options[0].integer;
}

static const OthelloOption option = {
    .size = sizeof option, .name = OPTION, .takes = OTHELLO_OPTION_INTEGER, .max.integer = 100};
static const OthelloEvaluator evaluator = {.size = sizeof evaluator, .position = score};
static const OthelloPlugin plugin = {
    .size = sizeof plugin, .name = "mine", .options = &option, .option_count = 1,
    .evaluator = &evaluator};

OTHELLO_EXPORT const OthelloLibrary *othello_plugins(uint32_t host_abi_version) {
    static const OthelloLibrary library = {
        .size = sizeof library, .abi_version = OTHELLO_ABI_VERSION, .plugins = &plugin,
        .plugin_count = 1};
    (void)host_abi_version;
    ON_LOAD;
    return &library;
}
#endif
