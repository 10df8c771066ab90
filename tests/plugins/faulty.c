// Plugins that misbehave: the evaluator `faulty`, the searcher `reckless`, the exporter `sloppy` and
// the book `dubious`. The option `fault` says how, once the board holds `after` discs. Macros break
// the whole library.
#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "othello_plugin.h"

#ifndef NAME
#define NAME "faulty"
#endif
#ifndef VERSION
#define VERSION OTHELLO_ABI_VERSION
#endif
#ifndef ENTRY
#define ENTRY othello_plugins
#endif
#ifndef GAMES
#define GAMES "othello"
#endif
#ifndef SIZE
#define SIZE sizeof(OthelloEvaluator)
#endif
#ifndef SCORE
#define SCORE score
#endif
#ifndef FAULT
#define FAULT "none"
#endif
#ifndef EXTENSION
#define EXTENSION "txt"
#endif
#ifndef PLUGINS
#define PLUGINS 4
#endif
#ifndef OPTIONS
#define OPTIONS options
#endif
#ifndef ON_LOAD
#define ON_LOAD
#endif

void missing_function(void);

const OthelloOption options[] = {
    {.size = sizeof(OthelloOption), .name = "fault", .takes = OTHELLO_OPTION_TEXT,
     .initial.text = FAULT},
    {.size = sizeof(OthelloOption), .name = "after", .takes = OTHELLO_OPTION_INTEGER,
     .initial.integer = 0, .max.integer = 64},
};

static int is(const OthelloHost *host, const OthelloPosition *position, const char *fault) {
    return __builtin_popcountll(position->mover | position->opponent) >= host->options[1].integer &&
           strcmp(host->options[0].text, fault) == 0;
}

static void misbehave(const OthelloHost *host, const OthelloPosition *position) {
    if (is(host, position, "crash")) {
        fputs("last words\n", stderr);
        *(volatile int *)0 = 0;
    }
    if (is(host, position, "exit")) exit(0);
    if (is(host, position, "fail")) host->fail(host, "out of \033[2Jideas");
    if (is(host, position, "hang")) {
        FILE *note = fopen("hung.pid", "w");
        fprintf(note, "%d\n", (int)getpid());
        fclose(note);
        for (;;) pause();
    }
    if (is(host, position, "chatter")) {
        for (int i = 0; i < 5000; i++) printf("\"Done\"\n\xff no end of line, ");
        fflush(stdout);
        getchar();
    }
}

int32_t score(void *worker, const OthelloPosition *position) {
    misbehave(worker, position);
    return is(worker, position, "wild") ? 1000000 : 0;
}

static int32_t child(void *worker, const OthelloPosition *parent, const OthelloPosition *position) {
    (void)parent;
    return score(worker, position) + is(worker, position, "drift");
}

static void describe(void *instance, OthelloTraits *traits) {
    traits->has_error_model = is(instance, &(OthelloPosition){.side = OTHELLO_BLACK}, "nan");
    traits->error_model[0] = NAN;
}

static void terms(void *instance, const OthelloPosition *position, void *list,
                  void (*add)(void *, const char *, int32_t)) {
    if (!is(instance, position, "flood")) return;
    for (size_t i = 0; i <= OTHELLO_MAX_ITEMS; i++) add(list, "nothing", 0);
}

static void search(void *instance, const OthelloRequest *request) {
    const OthelloHost *host = instance;
    const OthelloPosition *position = &request->position;
    OthelloReport report = {.size = sizeof report};
    host->rules->moves(position, &report.best, 1);
    misbehave(host, position);
    if (is(host, position, "occupied")) report.best = 27;
    if (is(host, position, "pass")) report.best = OTHELLO_PASS;
    if (is(host, position, "wild")) report.score = (OthelloScore){OTHELLO_SCORE_DISCS, 1e9};
    if (is(host, position, "lineless")) report.continuation_length = 1;
    if (is(host, position, "flood")) report.candidate_count = SIZE_MAX;
    if (is(host, position, "ponder")) {
        for (int i = 0; i < 400 && !request->is_stopped(request); i++) {
            nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        }
    }
    if (!is(host, position, "mute")) request->answer(request, &report);
}

static const char *extension(void *instance) {
    (void)instance;
    return EXTENSION;
}

static void write_game(void *instance, const OthelloRecord *record, const OthelloOutput *output) {
    misbehave(instance, &record->position);
    output->write(output, is(instance, &record->position, "null") ? NULL : "game", 4);
}

static void book_moves(void *instance, const OthelloPosition *position, void *list,
                       void (*add)(void *, uint64_t)) {
    if (is(instance, position, "occupied")) add(list, 27);
    if (!is(instance, position, "flood")) return;
    for (size_t i = 0; i <= OTHELLO_MAX_BOOK_MOVES; i++) add(list, 44);
}

static void book_name(void *instance, const OthelloPosition *position, const OthelloOutput *output) {
    misbehave(instance, position);
    output->write(output, "Dubious", 7);
}

static void book_entries(void *instance, void *list,
                         void (*add)(void *, const OthelloPosition *, uint64_t, size_t,
                                     const char *)) {
    const OthelloPosition start = {.mover = 0x810000000, .opponent = 0x1008000000};
    if (is(instance, &start, "listed")) add(list, &start, 0, 1, "Corner");
}

static const OthelloBook book = {
    .size = sizeof book, .moves = book_moves, .name = book_name, .entries = book_entries};
static const OthelloEvaluator evaluator = {
    .size = SIZE, .position = SCORE, .child = child, .describe = describe, .terms = terms};
static const OthelloSearcher searcher = {
    .size = sizeof searcher, .evaluator_use = OTHELLO_EVALUATOR_NEVER, .search = search};
static const OthelloExporter exporter = {
    .size = sizeof exporter, .extension = extension, .write = write_game};

#define COMMON .size = sizeof(OthelloPlugin), .games = GAMES, .options = OPTIONS, .option_count = 2

static const OthelloPlugin plugins[] = {
    {COMMON, .name = NAME, .evaluator = &evaluator},
    {COMMON, .name = "reckless", .searcher = &searcher},
    {COMMON, .name = "sloppy", .exporter = &exporter},
    {COMMON, .name = "dubious", .book = &book},
};

OTHELLO_EXPORT const OthelloLibrary *ENTRY(uint32_t host_abi_version) {
    static const OthelloLibrary library = {
        .size = sizeof library, .abi_version = VERSION, .plugins = plugins,
        .plugin_count = PLUGINS};
    (void)host_abi_version;
    ON_LOAD;
    return &library;
}
