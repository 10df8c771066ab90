// The interface between othello and a plugin library, for C99 and C++.
//
// A library defines othello_plugins(), at the end of this file, and links to nothing of the host.
// Read from there upwards: OthelloLibrary, OthelloPlugin, and then the struct of your kind.
//
// - A struct starts with its `size` and grows only at the end. Set it to the struct's sizeof, and
//   zero the fields that you do not use. The host reads the fields that a plugin lacks as 0, and
//   ignores those that it does not know. Before you use a field that a later version added to one
//   of the host's structs, check that its `size` covers it.
// - Whoever allocates frees. An argument, with all that it points to, lasts until its call returns,
//   unless a comment says otherwise. The host copies what it keeps.
// - Pass a host, a request or an output back as the very pointer that you got, never a copy.
// - Only the thread that was given an `add` function may call it, and only until it returns.
// - Text is UTF-8 that ends with a 0 byte. NULL is empty text, or an array of no items. The host
//   cuts names and messages short, and refuses other text of over 1 MiB.
// - No exception, panic or longjmp may leave a plugin's function. Call OthelloHost.fail instead.
//
// Generated from plugins/kit/abi/src/raw.rs. SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef OTHELLO_PLUGIN_H
#define OTHELLO_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

// Marks the one symbol that a library exports.
#ifdef __cplusplus
#define OTHELLO_LINKAGE extern "C"
#else
#define OTHELLO_LINKAGE
#endif
#ifdef _WIN32
#define OTHELLO_EXPORT OTHELLO_LINKAGE __declspec(dllexport)
#else
#define OTHELLO_EXPORT OTHELLO_LINKAGE __attribute__((visibility("default")))
#endif

// The version of the ABI that this header describes.
#define OTHELLO_ABI_VERSION 1

// The largest score that an evaluator may give. The smallest is its negative.
#define OTHELLO_MAX_SCORE 30000

// The move that passes in Othello. It is legal only when nothing else is.
#define OTHELLO_PASS 64

// Room for the legal moves of any position that play can reach.
#define OTHELLO_MAX_MOVES 128

// The most items in an array from a plugin, and the most terms of a score.
#define OTHELLO_MAX_ITEMS 4096

// The most moves that one call of a book may add.
#define OTHELLO_MAX_BOOK_MOVES 4194304

// A limit that is not set.
#define OTHELLO_UNLIMITED 18446744073709551615ull

// Side: the first player.
#define OTHELLO_BLACK 0

// Side: the second player.
#define OTHELLO_WHITE 1

// Side: neither, as the winner of a drawn or unfinished game.
#define OTHELLO_NOBODY 2

// Option type: true or false, as 1 or 0 in `integer`.
#define OTHELLO_OPTION_FLAG 1

// Option type: a whole number, in `integer`.
#define OTHELLO_OPTION_INTEGER 2

// Option type: any number, in `number`.
#define OTHELLO_OPTION_NUMBER 3

// Option type: one of the option's `choices`, in `text`.
#define OTHELLO_OPTION_CHOICE 4

// Option type: any `text`.
#define OTHELLO_OPTION_TEXT 5

// Option type: a file, in `text`. The host resolves it against the config file that names it.
#define OTHELLO_OPTION_PATH 6

// Option type: a command line, in `text`. Only a trusted config file may set it.
#define OTHELLO_OPTION_COMMAND 7

// Unit: an evaluator's own points. Any won game outranks them all.
#define OTHELLO_UNIT_POINTS 0

// Unit: hundredths of a disc of the final margin.
#define OTHELLO_UNIT_DISCS 1

// Score scale: no opinion.
#define OTHELLO_SCORE_UNKNOWN 0

// Score scale: an evaluator's own points.
#define OTHELLO_SCORE_POINTS 1

// Score scale: hundredths of a disc.
#define OTHELLO_SCORE_DISCS 2

// Score scale: the share of games won, from 0 to 1.
#define OTHELLO_SCORE_WIN_RATE 3

// Score scale: a win within this many plies.
#define OTHELLO_SCORE_WIN_IN 4

// Score scale: a loss within this many plies.
#define OTHELLO_SCORE_LOSS_IN 5

// Kind of score: an estimate.
#define OTHELLO_KIND_HEURISTIC 0

// Kind of score: the search saw the end of the game, but skipped unlikely lines.
#define OTHELLO_KIND_PROBABLE 1

// Kind of score: the result of perfect play.
#define OTHELLO_KIND_EXACT 2

// Kind of score: the move came from a book.
#define OTHELLO_KIND_BOOK 3

// Evaluator use: the searcher needs one, and gets the game's default if none is named.
#define OTHELLO_EVALUATOR_REQUIRED 0

// Evaluator use: the searcher gets one only if one is named.
#define OTHELLO_EVALUATOR_OPTIONAL 1

// Evaluator use: the searcher takes none.
#define OTHELLO_EVALUATOR_NEVER 2

// Instructions: those that every CPU has.
#define OTHELLO_SIMD_PORTABLE 0

// Instructions: AVX2, BMI1, BMI2, FMA, LZCNT and POPCNT.
#define OTHELLO_SIMD_AVX2 1

// Instructions: those, with the AVX-512 and GFNI of Ice Lake and Zen 4.
#define OTHELLO_SIMD_AVX512 2

// Ending: the game goes on.
#define OTHELLO_ENDING_NONE 0

// Ending: the game was played out.
#define OTHELLO_ENDING_PLAYED 1

// Ending: the loser gave up.
#define OTHELLO_ENDING_RESIGNED 2

// Ending: the loser had a fault, such as a crash or an overrun clock.
#define OTHELLO_ENDING_FORFEITED 3

// The value of an option, in the field that its type names. This struct never grows.
typedef struct OthelloValue {
    // A flag or a whole number.
    int64_t integer;
    // Any number.
    double number;
    // Text.
    const char *text;
} OthelloValue;

// An option of a plugin. The host derives its checks, help and forms from this.
typedef struct OthelloOption {
    // sizeof(OthelloOption)
    size_t size;
    // The key in a config file or a SPEC: a-z, 0-9, - and _.
    const char *name;
    // What it does, in one line.
    const char *help;
    // One of OTHELLO_OPTION_*.
    uint32_t takes;
    // Its value when none is given.
    struct OthelloValue initial;
    // The least value of a number.
    struct OthelloValue min;
    // The greatest value of a number.
    struct OthelloValue max;
    // The words of a choice, with NULL after the last.
    const char *const *choices;
} OthelloOption;

// A position of any game. Bit n of a mask is square n. This struct never grows.
//
// In Othello of every size, square 8 * row + column counts from a1 = 0 at the top left, and a move
// is its square or OTHELLO_PASS. In checkers, square n is the one that players number n + 1, and
// a move is a number from OthelloRules.moves that stands for a whole sequence of jumps.
typedef struct OthelloPosition {
    // The pieces of the side to move.
    uint64_t mover;
    // The pieces of the other side.
    uint64_t opponent;
    // The pieces of both sides that are crowned.
    uint64_t kings;
    // The side to move: OTHELLO_BLACK or OTHELLO_WHITE.
    uint32_t side;
    // Plies since the last move that made progress, in a game that counts them.
    uint32_t quiet_plies;
} OthelloPosition;

// How good a position is for the side to move. This struct never grows.
typedef struct OthelloScore {
    // One of OTHELLO_SCORE_*.
    uint32_t scale;
    // The score on that scale.
    double value;
} OthelloScore;

// The rules of one game. Any thread may call these at any time. A position that breaks the rules
// has no moves and no text.
typedef struct OthelloRules {
    // sizeof(OthelloRules)
    size_t size;
    // Writes up to `capacity` legal moves and returns how many there are, which is 0 only when
    // the game is over. A forced pass is a move. With a capacity of 0 it only counts.
    size_t (*moves)(const struct OthelloPosition *position, uint64_t *moves, size_t capacity);
    // Writes the position after the move `code` and returns 1, or returns 0 if it is not legal.
    uint32_t (*play)(const struct OthelloPosition *position,
                     uint64_t code,
                     struct OthelloPosition *after);
    // The mover's result in a position with no moves: the margin in discs, or else 1, 0 or -1.
    int32_t (*result)(const struct OthelloPosition *position);
    // 1 if repetition or lack of progress ends the game here, after the positions of `history`.
    uint32_t (*is_drawn)(const struct OthelloPosition *position,
                         const struct OthelloPosition *history,
                         size_t history_length);
    // A `result`, found `ply` plies from the root, as a value that compares with the scores of an
    // evaluator in `unit`. Every such value fits 16 bits.
    int32_t (*value_of_result)(int32_t result, uint32_t ply, uint32_t unit);
    // The score to report for such a value, which a search of this `kind` found.
    struct OthelloScore (*score_of_value)(int32_t value, uint32_t unit, uint32_t kind);
    // Writes a move in the game's notation, and returns its length, as snprintf does.
    size_t (*move_text)(const struct OthelloPosition *position,
                        uint64_t code,
                        char *text,
                        size_t capacity);
    // Writes a position as --position reads it, and returns its length, as snprintf does.
    size_t (*position_text)(const struct OthelloPosition *position, char *text, size_t capacity);
} OthelloRules;

// What a searcher should know about an evaluator. The caller sets `size` and zeroes the rest.
typedef struct OthelloTraits {
    // sizeof(OthelloTraits)
    size_t size;
    // One of OTHELLO_UNIT_*.
    uint32_t unit;
    // 1 if all mirror images of a position get its score.
    uint32_t is_symmetric;
    // 1 if `error_model` holds finite numbers. Without one, a search is full width.
    uint32_t has_error_model;
    // The logarithm of the standard deviation between a shallow and a deep search, as weights of
    // 1, m, m*m, s, g, s*m, g*m and s*g, where m is the moves left over 32, s is ln(shallow + 1)
    // and g is ln(deep - shallow).
    float error_model[8];
    // Always 0. It fills the struct up, so that any later field changes its size.
    uint32_t reserved;
    // The score with which the side to move wins 73% of its games, or 0 if that is unknown. Set it
    // only if `size` covers it.
    double win_scale;
} OthelloTraits;

// Scores positions for the side to move, within OTHELLO_MAX_SCORE, and always the same for the
// same position. Only `position` is required.
//
// Threads share an instance, so the functions that take one may run at once. Each thread has a
// worker of its own, which only that thread makes, uses and frees.
typedef struct OthelloEvaluator {
    // sizeof(OthelloEvaluator)
    size_t size;
    // The score of `position`.
    int32_t (*position)(void *worker, const struct OthelloPosition *position);
    // The score of `position`, which is one move on from `parent`. It may keep state in the worker
    // to be faster, but must equal `position` whatever the order of calls.
    int32_t (*child)(void *worker,
                     const struct OthelloPosition *parent,
                     const struct OthelloPosition *position);
    // Writes the scores of `count` positions.
    void (*batch)(void *worker,
                  const struct OthelloPosition *positions,
                  size_t count,
                  int32_t *scores);
    // Makes a worker, or returns NULL if it cannot. Without this, every worker is the instance.
    void *(*new_worker)(void *instance);
    // Frees what `new_worker` made.
    void (*free_worker)(void *worker);
    // Fills in the traits that are not 0.
    void (*describe)(void *instance, struct OthelloTraits *traits);
    // Calls `add` with `list` for each named part of the score. The parts add up to it.
    void (*terms)(void *instance,
                  const struct OthelloPosition *position,
                  void *list,
                  void (*add)(void *list, const char *name, int32_t value));
    // Runs after each search, for an evaluator that saves up its faults to call OthelloHost.fail.
    void (*report_faults)(void *instance);
    // Does what `batch` does, and says how promising each move is. `priors` has a place for each of
    // OthelloRules.moves of the first position, then for those of the second, and so on. A prior is
    // finite and not negative, and only the ratios within one position count. A searcher calls
    // this only if `size` covers it.
    void (*policy)(void *worker,
                   const struct OthelloPosition *positions,
                   size_t count,
                   int32_t *scores,
                   float *priors);
} OthelloEvaluator;

// What the host gives one instance of a plugin. It and all that it points to last until `destroy`
// returns. Any thread may call its functions.
typedef struct OthelloHost {
    // sizeof(OthelloHost)
    size_t size;
    // The game, as --game names it.
    const char *game;
    // Its rules.
    const struct OthelloRules *rules;
    // OthelloPlugin.data
    const void *data;
    // A checked value for each of the plugin's options, in their order.
    const struct OthelloValue *options;
    // The best instructions to use: one of OTHELLO_SIMD_*.
    uint32_t simd;
    // The most threads for a searcher to use.
    size_t threads;
    // The most memory for a searcher's tables and trees, in MiB.
    size_t hash_mib;
    // A searcher's evaluator, built in or loaded, or NULL. None of its functions is NULL.
    const struct OthelloEvaluator *evaluator;
    // The instance to call that evaluator with. Free its workers before `destroy` returns.
    void *evaluator_instance;
    // Says that the running call has failed. The plugin then returns as soon as it can, and the
    // host shows the first such message in place of the result.
    void (*fail)(const struct OthelloHost *host, const char *message);
    // Writes a line to the diagnostics that -v shows.
    void (*log)(const struct OthelloHost *host, const char *message);
    // Makes this struct and its evaluator outlast `destroy`, until a matching `release`.
    void (*retain)(const struct OthelloHost *host);
    // Undoes one `retain`.
    void (*release)(const struct OthelloHost *host);
    // 1 if ARM's NEON is to be used, for which `simd` has no constant. Hosts before 1.1 lack this.
    size_t neon;
} OthelloHost;

// When a search must end: at the first limit that it meets. Each may be OTHELLO_UNLIMITED. If all
// are, the searcher chooses.
typedef struct OthelloLimits {
    // sizeof(OthelloLimits)
    size_t size;
    // The time for this move, in nanoseconds.
    uint64_t time;
    // The time left on the mover's clock, in nanoseconds.
    uint64_t clock;
    // The time added to that clock after each move, in nanoseconds.
    uint64_t increment;
    // The moves to look ahead, passes aside.
    uint64_t depth;
    // The positions to visit.
    uint64_t nodes;
} OthelloLimits;

// One move with a score of its own.
typedef struct OthelloCandidate {
    // sizeof(OthelloCandidate)
    size_t size;
    // The move.
    uint64_t code;
    // The legal replies that the search expects after it.
    const uint64_t *continuation;
    // How many there are.
    size_t continuation_length;
    // Its score for the side that plays it.
    struct OthelloScore score;
    // 1 in a search that counts `visits`.
    uint32_t has_visits;
    // The simulations that began with it.
    uint64_t visits;
} OthelloCandidate;

// What a search has found. Only `size` and `best` are required.
typedef struct OthelloReport {
    // sizeof(OthelloReport)
    size_t size;
    // The move to play.
    uint64_t best;
    // The legal replies that the search expects after it.
    const uint64_t *continuation;
    // How many there are.
    size_t continuation_length;
    // The score for the side to move.
    struct OthelloScore score;
    // One of OTHELLO_KIND_*.
    uint32_t kind;
    // The last depth completed. The move itself is depth 1, and passes do not count.
    uint32_t depth;
    // The positions visited, on all threads.
    uint64_t nodes;
    // The time taken, in nanoseconds. The host fills it in.
    uint64_t elapsed;
    // A pointer to each move that has a score of its own, `best` first.
    const struct OthelloCandidate *const *candidates;
    // How many there are.
    size_t candidate_count;
} OthelloReport;

// A position to choose a move in. No thread may use it once `search` has returned.
typedef struct OthelloRequest {
    // sizeof(OthelloRequest)
    size_t size;
    // The position. It has a legal move, which may be a pass.
    struct OthelloPosition position;
    // The earlier positions of the game, oldest first.
    const struct OthelloPosition *history;
    // The move played in each of those.
    const uint64_t *moves;
    // How many there are.
    size_t history_length;
    // When to end.
    const struct OthelloLimits *limits;
    // The seed of every random choice.
    uint64_t seed;
    // How many of the best moves should get a score of their own, if the searcher can give one.
    size_t candidates;
    // 1 once a search that has visited `nodes` must end: its time, its share of the clock or its
    // nodes are spent, or it is stopped. Any thread may ask. It reads the time, so a fast search
    // asks only now and then.
    uint32_t (*is_spent)(const struct OthelloRequest *request, uint64_t nodes);
    // 1 once the search is stopped, for a searcher that minds its own limits. Any thread may ask.
    uint32_t (*is_stopped)(const struct OthelloRequest *request);
    // Shows what the search has found so far. Only the thread that runs `search` may call it.
    void (*progress)(const struct OthelloRequest *request, const struct OthelloReport *report);
    // Gives the search's result; the last one counts. Only the thread that runs `search` may call
    // it.
    void (*answer)(const struct OthelloRequest *request, const struct OthelloReport *report);
} OthelloRequest;

// Chooses moves. An instance gets one call at a time, though not always on the same thread.
typedef struct OthelloSearcher {
    // sizeof(OthelloSearcher)
    size_t size;
    // One of OTHELLO_EVALUATOR_*.
    uint32_t evaluator_use;
    // Calls `answer` with a legal move, even when no time is left. A long search keeps asking
    // `is_spent` or `is_stopped`, or the watchdog takes it for hung. Required.
    void (*search)(void *instance, const struct OthelloRequest *request);
    // Forgets earlier searches, so that the next goes as it would in a new instance.
    void (*new_game)(void *instance);
} OthelloSearcher;

// Takes text or bytes from a plugin, on the thread of the call that it was passed to.
typedef struct OthelloOutput {
    // sizeof(OthelloOutput)
    size_t size;
    // Appends `length` bytes, up to 256 MiB in all. The host notices by itself if that fails.
    void (*write)(const struct OthelloOutput *output, const char *bytes, size_t length);
} OthelloOutput;

// Knows moves, values and names for the first positions of a game. Threads share an instance, so its
// functions may run at once. Only `moves` is required.
typedef struct OthelloBook {
    // sizeof(OthelloBook)
    size_t size;
    // Calls `add` with `list` for each move to choose among. One added twice is twice as likely.
    void (*moves)(void *instance,
                  const struct OthelloPosition *position,
                  void *list,
                  void (*add)(void *list, uint64_t code));
    // Writes the name of the opening that ends in `position`, if one does.
    void (*name)(void *instance,
                 const struct OthelloPosition *position,
                 const struct OthelloOutput *output);
    // Calls `add` with `list` for every move in the book, with its line in the book's file.
    void (*entries)(void *instance, void *list, void (*add)(void *list,
                                                            const struct OthelloPosition *position,
                                                            uint64_t code,
                                                            size_t source_line,
                                                            const char *opening));
    // Writes a line for each thing that had to be left out when the book was read.
    void (*warnings)(void *instance, const struct OthelloOutput *output);
    // Calls `add` with `list` for each move that has a value, best first: its score for the side
    // that plays it, and the depth of the search that this comes from. No move that is left out may
    // be better than the first.
    void (*values)(void *instance,
                   const struct OthelloPosition *position,
                   void *list,
                   void (*add)(void *list, uint64_t code, struct OthelloScore score, uint32_t depth));
} OthelloBook;

// One move of a game.
typedef struct OthelloPly {
    // sizeof(OthelloPly)
    size_t size;
    // Where the move was played.
    struct OthelloPosition position;
    // The move.
    uint64_t code;
    // Its number, from 1. A pass does not count, and has the number of the move after it.
    size_t number;
    // What the engine thought, or NULL if none chose the move.
    const struct OthelloReport *report;
    // The last opening that the game had reached after the move, or NULL.
    const char *opening;
} OthelloPly;

// A game, finished or not. Its texts come from users, so escape them as your format needs.
typedef struct OthelloRecord {
    // sizeof(OthelloRecord)
    size_t size;
    // The kind of game, such as "Player vs AI".
    const char *event;
    // When the game began, in nanoseconds since 1970 UTC, or 0 if that is unknown.
    int64_t started;
    // The names of Black and White.
    const char *names[2];
    // Their limits. A person's are NULL.
    const struct OthelloLimits *limits[2];
    // Every move, passes included.
    const struct OthelloPly *const *plies;
    // How many there are.
    size_t ply_count;
    // The position after the last move.
    struct OthelloPosition position;
    // One of OTHELLO_ENDING_*.
    uint32_t ending;
    // OTHELLO_BLACK, OTHELLO_WHITE or OTHELLO_NOBODY.
    uint32_t winner;
    // The reason for a forfeit, or NULL.
    const char *reason;
} OthelloRecord;

// Writes games in one format. Threads share an instance, so its functions may run at once. Both
// are required.
typedef struct OthelloExporter {
    // sizeof(OthelloExporter)
    size_t size;
    // The suffix of the format's files, without the dot: 1 to 16 letters and digits. The text
    // lasts as long as the instance.
    const char *(*extension)(void *instance);
    // Writes `record` to `output`.
    void (*write)(void *instance,
                  const struct OthelloRecord *record,
                  const struct OthelloOutput *output);
} OthelloExporter;

// One plugin. Exactly one of `evaluator`, `searcher`, `book` and `exporter` is set.
typedef struct OthelloPlugin {
    // sizeof(OthelloPlugin)
    size_t size;
    // The name in a config file or a SPEC: a-z, 0-9, - and _. Plugins of one library may share it
    // if they have the same options and `evaluator_use`, and different games.
    const char *name;
    // What it does, in one line.
    const char *about;
    // Its games, set apart by spaces: othello, othello6, othello4, checkers. NULL means all,
    // those that a later host adds too.
    const char *games;
    // Its options.
    const struct OthelloOption *options;
    // How many there are.
    size_t option_count;
    // Anything. It comes back as OthelloHost.data.
    const void *data;
    // Makes an instance, or calls `fail` and returns NULL. There may be many instances, made on
    // any threads at once, so keep state in them and not in globals. Without this function, the
    // instance is `host` itself.
    void *(*create)(const struct OthelloHost *host);
    // Frees what `create` returned, on any thread, once no other call uses it. A process may end
    // without calling this.
    void (*destroy)(void *instance);
    // The functions of an evaluator.
    const struct OthelloEvaluator *evaluator;
    // The functions of a searcher.
    const struct OthelloSearcher *searcher;
    // The functions of a book.
    const struct OthelloBook *book;
    // The functions of an exporter.
    const struct OthelloExporter *exporter;
} OthelloPlugin;

// The plugins of a library. It and all that it points to last for ever: the host never unloads.
typedef struct OthelloLibrary {
    // sizeof(OthelloLibrary)
    size_t size;
    // OTHELLO_ABI_VERSION. The host gives the library no constant of a later version, and refuses
    // it if it does not know this one. Every version keeps this field in its place.
    uint32_t abi_version;
    // The plugins.
    const struct OthelloPlugin *plugins;
    // How many there are.
    size_t plugin_count;
    // Why the library cannot be used, or NULL.
    const char *failure;
} OthelloLibrary;

// The entry point. The host passes the newest ABI version that it knows, and serves every earlier
// one. It may call this again, on any thread, but makes one call at a time.
OTHELLO_EXPORT const OthelloLibrary *othello_plugins(uint32_t host_abi_version);

#endif  /* OTHELLO_PLUGIN_H */
