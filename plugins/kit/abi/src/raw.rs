//! The ABI itself. These comments become those of the C header, so they speak C.

use std::ffi::{c_char, c_void};

/// The version of the ABI that this header describes.
pub const OTHELLO_ABI_VERSION: u32 = 1;

/// The largest score that an evaluator may give. The smallest is its negative.
pub const OTHELLO_MAX_SCORE: i32 = 30000;

/// The move that passes in Othello. It is legal only when nothing else is.
pub const OTHELLO_PASS: u64 = 64;

/// Room for the legal moves of any position that play can reach.
pub const OTHELLO_MAX_MOVES: usize = 128;

/// The most items in an array from a plugin, and the most terms of a score.
pub const OTHELLO_MAX_ITEMS: usize = 4096;

/// The most moves that one call of a book may add.
pub const OTHELLO_MAX_BOOK_MOVES: usize = 4_194_304;

/// A limit that is not set.
pub const OTHELLO_UNLIMITED: u64 = 0xffff_ffff_ffff_ffff;

/// Side: the first player.
pub const OTHELLO_BLACK: u32 = 0;
/// Side: the second player.
pub const OTHELLO_WHITE: u32 = 1;
/// Side: neither, as the winner of a drawn or unfinished game.
pub const OTHELLO_NOBODY: u32 = 2;

/// Option type: true or false, as 1 or 0 in `integer`.
pub const OTHELLO_OPTION_FLAG: u32 = 1;
/// Option type: a whole number, in `integer`.
pub const OTHELLO_OPTION_INTEGER: u32 = 2;
/// Option type: any number, in `number`.
pub const OTHELLO_OPTION_NUMBER: u32 = 3;
/// Option type: one of the option's `choices`, in `text`.
pub const OTHELLO_OPTION_CHOICE: u32 = 4;
/// Option type: any `text`.
pub const OTHELLO_OPTION_TEXT: u32 = 5;
/// Option type: a file, in `text`. The host resolves it against the config file that names it.
pub const OTHELLO_OPTION_PATH: u32 = 6;
/// Option type: a command line, in `text`. Only a trusted config file may set it.
pub const OTHELLO_OPTION_COMMAND: u32 = 7;

/// Unit: an evaluator's own points. Any won game outranks them all.
pub const OTHELLO_UNIT_POINTS: u32 = 0;
/// Unit: hundredths of a disc of the final margin.
pub const OTHELLO_UNIT_DISCS: u32 = 1;

/// Score scale: no opinion.
pub const OTHELLO_SCORE_UNKNOWN: u32 = 0;
/// Score scale: an evaluator's own points.
pub const OTHELLO_SCORE_POINTS: u32 = 1;
/// Score scale: hundredths of a disc.
pub const OTHELLO_SCORE_DISCS: u32 = 2;
/// Score scale: the share of games won, from 0 to 1.
pub const OTHELLO_SCORE_WIN_RATE: u32 = 3;
/// Score scale: a win within this many plies.
pub const OTHELLO_SCORE_WIN_IN: u32 = 4;
/// Score scale: a loss within this many plies.
pub const OTHELLO_SCORE_LOSS_IN: u32 = 5;

/// Kind of score: an estimate.
pub const OTHELLO_KIND_HEURISTIC: u32 = 0;
/// Kind of score: the search saw the end of the game, but skipped unlikely lines.
pub const OTHELLO_KIND_PROBABLE: u32 = 1;
/// Kind of score: the result of perfect play.
pub const OTHELLO_KIND_EXACT: u32 = 2;
/// Kind of score: the move came from a book.
pub const OTHELLO_KIND_BOOK: u32 = 3;

/// Evaluator use: the searcher needs one, and gets the game's default if none is named.
pub const OTHELLO_EVALUATOR_REQUIRED: u32 = 0;
/// Evaluator use: the searcher gets one only if one is named.
pub const OTHELLO_EVALUATOR_OPTIONAL: u32 = 1;
/// Evaluator use: the searcher takes none.
pub const OTHELLO_EVALUATOR_NEVER: u32 = 2;

/// Instructions: those that every CPU has.
pub const OTHELLO_SIMD_PORTABLE: u32 = 0;
/// Instructions: AVX2, BMI1, BMI2, FMA, LZCNT and POPCNT.
pub const OTHELLO_SIMD_AVX2: u32 = 1;
/// Instructions: those, with the AVX-512 and GFNI of Ice Lake and Zen 4.
pub const OTHELLO_SIMD_AVX512: u32 = 2;

/// Ending: the game goes on.
pub const OTHELLO_ENDING_NONE: u32 = 0;
/// Ending: the game was played out.
pub const OTHELLO_ENDING_PLAYED: u32 = 1;
/// Ending: the loser gave up.
pub const OTHELLO_ENDING_RESIGNED: u32 = 2;
/// Ending: the loser had a fault, such as a crash or an overrun clock.
pub const OTHELLO_ENDING_FORFEITED: u32 = 3;

/// A position of any game. Bit n of a mask is square n. This struct never grows.
///
/// In Othello of every size, square 8 * row + column counts from a1 = 0 at the top left, and a move
/// is its square or OTHELLO_PASS. In checkers, square n is the one that players number n + 1, and
/// a move is a number from OthelloRules.moves that stands for a whole sequence of jumps.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct OthelloPosition {
    /// The pieces of the side to move.
    pub mover: u64,
    /// The pieces of the other side.
    pub opponent: u64,
    /// The pieces of both sides that are crowned.
    pub kings: u64,
    /// The side to move: OTHELLO_BLACK or OTHELLO_WHITE.
    pub side: u32,
    /// Plies since the last move that made progress, in a game that counts them.
    pub quiet_plies: u32,
}

/// The value of an option, in the field that its type names. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloValue {
    /// A flag or a whole number.
    pub integer: i64,
    /// Any number.
    pub number: f64,
    /// Text.
    pub text: *const c_char,
}

/// How good a position is for the side to move. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloScore {
    /// One of OTHELLO_SCORE_*.
    pub scale: u32,
    /// The score on that scale.
    pub value: f64,
}

/// An option of a plugin. The host derives its checks, help and forms from this.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloOption {
    /// sizeof(OthelloOption)
    pub size: usize,
    /// The key in a config file or a SPEC: a-z, 0-9, - and _.
    pub name: *const c_char,
    /// What it does, in one line.
    pub help: *const c_char,
    /// One of OTHELLO_OPTION_*.
    pub takes: u32,
    /// Its value when none is given.
    pub initial: OthelloValue,
    /// The least value of a number.
    pub min: OthelloValue,
    /// The greatest value of a number.
    pub max: OthelloValue,
    /// The words of a choice, with NULL after the last.
    pub choices: *const *const c_char,
}

/// The rules of one game. Any thread may call these at any time. A position that breaks the rules
/// has no moves and no text.
#[repr(C)]
pub struct OthelloRules {
    /// sizeof(OthelloRules)
    pub size: usize,
    /// Writes up to `capacity` legal moves and returns how many there are, which is 0 only when
    /// the game is over. A forced pass is a move. With a capacity of 0 it only counts.
    pub moves: unsafe extern "C" fn(
        position: *const OthelloPosition,
        moves: *mut u64,
        capacity: usize,
    ) -> usize,
    /// Writes the position after the move `code` and returns 1, or returns 0 if it is not legal.
    pub play: unsafe extern "C" fn(
        position: *const OthelloPosition,
        code: u64,
        after: *mut OthelloPosition,
    ) -> u32,
    /// The mover's result in a position with no moves: the margin in discs, or else 1, 0 or -1.
    pub result: unsafe extern "C" fn(position: *const OthelloPosition) -> i32,
    /// 1 if repetition or lack of progress ends the game here, after the positions of `history`.
    pub is_drawn: unsafe extern "C" fn(
        position: *const OthelloPosition,
        history: *const OthelloPosition,
        history_length: usize,
    ) -> u32,
    /// A `result`, found `ply` plies from the root, as a value that compares with the scores of an
    /// evaluator in `unit`. Every such value fits 16 bits.
    pub value_of_result: unsafe extern "C" fn(result: i32, ply: u32, unit: u32) -> i32,
    /// The score to report for such a value, which a search of this `kind` found.
    pub score_of_value: unsafe extern "C" fn(value: i32, unit: u32, kind: u32) -> OthelloScore,
    /// Writes a move in the game's notation, and returns its length, as snprintf does.
    pub move_text: unsafe extern "C" fn(
        position: *const OthelloPosition,
        code: u64,
        text: *mut c_char,
        capacity: usize,
    ) -> usize,
    /// Writes a position as --position reads it, and returns its length, as snprintf does.
    pub position_text: unsafe extern "C" fn(
        position: *const OthelloPosition,
        text: *mut c_char,
        capacity: usize,
    ) -> usize,
}

/// What a searcher should know about an evaluator. The caller sets `size` and zeroes the rest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloTraits {
    /// sizeof(OthelloTraits)
    pub size: usize,
    /// One of OTHELLO_UNIT_*.
    pub unit: u32,
    /// 1 if all mirror images of a position get its score.
    pub is_symmetric: u32,
    /// 1 if `error_model` holds finite numbers. Without one, a search is full width.
    pub has_error_model: u32,
    /// The logarithm of the standard deviation between a shallow and a deep search, as weights of
    /// 1, m, m*m, s, g, s*m, g*m and s*g, where m is the moves left over 32, s is ln(shallow + 1)
    /// and g is ln(deep - shallow).
    pub error_model: [f32; 8],
    /// Always 0. It fills the struct up, so that any later field changes its size.
    pub reserved: u32,
    /// The score with which the side to move wins 73% of its games, or 0 if that is unknown. Set it
    /// only if `size` covers it.
    pub win_scale: f64,
}

/// Scores positions for the side to move, within OTHELLO_MAX_SCORE, and always the same for the
/// same position. Only `position` is required.
///
/// Threads share an instance, so the functions that take one may run at once. Each thread has a
/// worker of its own, which only that thread makes, uses and frees.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloEvaluator {
    /// sizeof(OthelloEvaluator)
    pub size: usize,
    /// The score of `position`.
    pub position:
        Option<unsafe extern "C" fn(worker: *mut c_void, position: *const OthelloPosition) -> i32>,
    /// The score of `position`, which is one move on from `parent`. It may keep state in the worker
    /// to be faster, but must equal `position` whatever the order of calls.
    pub child: Option<
        unsafe extern "C" fn(
            worker: *mut c_void,
            parent: *const OthelloPosition,
            position: *const OthelloPosition,
        ) -> i32,
    >,
    /// Writes the scores of `count` positions.
    pub batch: Option<
        unsafe extern "C" fn(
            worker: *mut c_void,
            positions: *const OthelloPosition,
            count: usize,
            scores: *mut i32,
        ),
    >,
    /// Makes a worker, or returns NULL if it cannot. Without this, every worker is the instance.
    pub new_worker: Option<unsafe extern "C" fn(instance: *mut c_void) -> *mut c_void>,
    /// Frees what `new_worker` made.
    pub free_worker: Option<unsafe extern "C" fn(worker: *mut c_void)>,
    /// Fills in the traits that are not 0.
    pub describe: Option<unsafe extern "C" fn(instance: *mut c_void, traits: *mut OthelloTraits)>,
    /// Calls `add` with `list` for each named part of the score. The parts add up to it.
    pub terms: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            position: *const OthelloPosition,
            list: *mut c_void,
            add: unsafe extern "C" fn(list: *mut c_void, name: *const c_char, value: i32),
        ),
    >,
    /// Runs after each search, for an evaluator that saves up its faults to call OthelloHost.fail.
    pub report_faults: Option<unsafe extern "C" fn(instance: *mut c_void)>,
    /// Does what `batch` does, and says how promising each move is. `priors` has a place for each of
    /// OthelloRules.moves of the first position, then for those of the second, and so on. A prior is
    /// finite and not negative, and only the ratios within one position count. A searcher calls
    /// this only if `size` covers it.
    pub policy: Option<
        unsafe extern "C" fn(
            worker: *mut c_void,
            positions: *const OthelloPosition,
            count: usize,
            scores: *mut i32,
            priors: *mut f32,
        ),
    >,
}

/// What the host gives one instance of a plugin. It and all that it points to last until `destroy`
/// returns. Any thread may call its functions.
#[repr(C)]
pub struct OthelloHost {
    /// sizeof(OthelloHost)
    pub size: usize,
    /// The game, as --game names it.
    pub game: *const c_char,
    /// Its rules.
    pub rules: *const OthelloRules,
    /// OthelloPlugin.data
    pub data: *const c_void,
    /// A checked value for each of the plugin's options, in their order.
    pub options: *const OthelloValue,
    /// The best instructions to use: one of OTHELLO_SIMD_*.
    pub simd: u32,
    /// The most threads for a searcher to use.
    pub threads: usize,
    /// The most memory for a searcher's tables and trees, in MiB.
    pub hash_mib: usize,
    /// A searcher's evaluator, built in or loaded, or NULL. None of its functions is NULL.
    pub evaluator: *const OthelloEvaluator,
    /// The instance to call that evaluator with. Free its workers before `destroy` returns.
    pub evaluator_instance: *mut c_void,
    /// Says that the running call has failed. The plugin then returns as soon as it can, and the
    /// host shows the first such message in place of the result.
    pub fail: unsafe extern "C" fn(host: *const OthelloHost, message: *const c_char),
    /// Writes a line to the diagnostics that -v shows.
    pub log: unsafe extern "C" fn(host: *const OthelloHost, message: *const c_char),
    /// Makes this struct and its evaluator outlast `destroy`, until a matching `release`.
    pub retain: unsafe extern "C" fn(host: *const OthelloHost),
    /// Undoes one `retain`.
    pub release: unsafe extern "C" fn(host: *const OthelloHost),
    /// 1 if ARM's NEON is to be used, for which `simd` has no constant. Hosts before 1.1 lack this.
    pub neon: usize,
}

/// When a search must end: at the first limit that it meets. Each may be OTHELLO_UNLIMITED. If all
/// are, the searcher chooses.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloLimits {
    /// sizeof(OthelloLimits)
    pub size: usize,
    /// The time for this move, in nanoseconds.
    pub time: u64,
    /// The time left on the mover's clock, in nanoseconds.
    pub clock: u64,
    /// The time added to that clock after each move, in nanoseconds.
    pub increment: u64,
    /// The moves to look ahead, passes aside.
    pub depth: u64,
    /// The positions to visit.
    pub nodes: u64,
}

/// One move with a score of its own.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloCandidate {
    /// sizeof(OthelloCandidate)
    pub size: usize,
    /// The move.
    pub code: u64,
    /// The legal replies that the search expects after it.
    pub continuation: *const u64,
    /// How many there are.
    pub continuation_length: usize,
    /// Its score for the side that plays it.
    pub score: OthelloScore,
    /// 1 in a search that counts `visits`.
    pub has_visits: u32,
    /// The simulations that began with it.
    pub visits: u64,
}

/// What a search has found. Only `size` and `best` are required.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloReport {
    /// sizeof(OthelloReport)
    pub size: usize,
    /// The move to play.
    pub best: u64,
    /// The legal replies that the search expects after it.
    pub continuation: *const u64,
    /// How many there are.
    pub continuation_length: usize,
    /// The score for the side to move.
    pub score: OthelloScore,
    /// One of OTHELLO_KIND_*.
    pub kind: u32,
    /// The last depth completed. The move itself is depth 1, and passes do not count.
    pub depth: u32,
    /// The positions visited, on all threads.
    pub nodes: u64,
    /// The time taken, in nanoseconds. The host fills it in.
    pub elapsed: u64,
    /// A pointer to each move that has a score of its own, `best` first.
    pub candidates: *const *const OthelloCandidate,
    /// How many there are.
    pub candidate_count: usize,
}

/// A position to choose a move in. No thread may use it once `search` has returned.
#[repr(C)]
pub struct OthelloRequest {
    /// sizeof(OthelloRequest)
    pub size: usize,
    /// The position. It has a legal move, which may be a pass.
    pub position: OthelloPosition,
    /// The earlier positions of the game, oldest first.
    pub history: *const OthelloPosition,
    /// The move played in each of those.
    pub moves: *const u64,
    /// How many there are.
    pub history_length: usize,
    /// When to end.
    pub limits: *const OthelloLimits,
    /// The seed of every random choice.
    pub seed: u64,
    /// How many of the best moves should get a score of their own, if the searcher can give one.
    pub candidates: usize,
    /// 1 once a search that has visited `nodes` must end: its time, its share of the clock or its
    /// nodes are spent, or it is stopped. Any thread may ask. It reads the time, so a fast search
    /// asks only now and then.
    pub is_spent: unsafe extern "C" fn(request: *const OthelloRequest, nodes: u64) -> u32,
    /// 1 once the search is stopped, for a searcher that minds its own limits. Any thread may ask.
    pub is_stopped: unsafe extern "C" fn(request: *const OthelloRequest) -> u32,
    /// Shows what the search has found so far. Only the thread that runs `search` may call it.
    pub progress:
        unsafe extern "C" fn(request: *const OthelloRequest, report: *const OthelloReport),
    /// Gives the search's result; the last one counts. Only the thread that runs `search` may call
    /// it.
    pub answer: unsafe extern "C" fn(request: *const OthelloRequest, report: *const OthelloReport),
}

/// Chooses moves. An instance gets one call at a time, though not always on the same thread.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloSearcher {
    /// sizeof(OthelloSearcher)
    pub size: usize,
    /// One of OTHELLO_EVALUATOR_*.
    pub evaluator_use: u32,
    /// Calls `answer` with a legal move, even when no time is left. A long search keeps asking
    /// `is_spent` or `is_stopped`, or the watchdog takes it for hung. Required.
    pub search: Option<unsafe extern "C" fn(instance: *mut c_void, request: *const OthelloRequest)>,
    /// Forgets earlier searches, so that the next goes as it would in a new instance.
    pub new_game: Option<unsafe extern "C" fn(instance: *mut c_void)>,
}

/// Takes text or bytes from a plugin, on the thread of the call that it was passed to.
#[repr(C)]
pub struct OthelloOutput {
    /// sizeof(OthelloOutput)
    pub size: usize,
    /// Appends `length` bytes, up to 256 MiB in all. The host notices by itself if that fails.
    pub write:
        unsafe extern "C" fn(output: *const OthelloOutput, bytes: *const c_char, length: usize),
}

/// Knows moves, values and names for the first positions of a game. Threads share an instance, so its
/// functions may run at once. Only `moves` is required.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloBook {
    /// sizeof(OthelloBook)
    pub size: usize,
    /// Calls `add` with `list` for each move to choose among. One added twice is twice as likely.
    pub moves: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            position: *const OthelloPosition,
            list: *mut c_void,
            add: unsafe extern "C" fn(list: *mut c_void, code: u64),
        ),
    >,
    /// Writes the name of the opening that ends in `position`, if one does.
    pub name: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            position: *const OthelloPosition,
            output: *const OthelloOutput,
        ),
    >,
    /// Calls `add` with `list` for every move in the book, with its line in the book's file.
    pub entries: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            list: *mut c_void,
            add: unsafe extern "C" fn(
                list: *mut c_void,
                position: *const OthelloPosition,
                code: u64,
                source_line: usize,
                opening: *const c_char,
            ),
        ),
    >,
    /// Writes a line for each thing that had to be left out when the book was read.
    pub warnings: Option<unsafe extern "C" fn(instance: *mut c_void, output: *const OthelloOutput)>,
    /// Calls `add` with `list` for each move that has a value, best first: its score for the side
    /// that plays it, and the depth of the search that this comes from. No move that is left out may
    /// be better than the first.
    pub values: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            position: *const OthelloPosition,
            list: *mut c_void,
            add: unsafe extern "C" fn(list: *mut c_void, code: u64, score: OthelloScore, depth: u32),
        ),
    >,
}

/// One move of a game.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloPly {
    /// sizeof(OthelloPly)
    pub size: usize,
    /// Where the move was played.
    pub position: OthelloPosition,
    /// The move.
    pub code: u64,
    /// Its number, from 1. A pass does not count, and has the number of the move after it.
    pub number: usize,
    /// What the engine thought, or NULL if none chose the move.
    pub report: *const OthelloReport,
    /// The last opening that the game had reached after the move, or NULL.
    pub opening: *const c_char,
}

/// A game, finished or not. Its texts come from users, so escape them as your format needs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloRecord {
    /// sizeof(OthelloRecord)
    pub size: usize,
    /// The kind of game, such as "Player vs AI".
    pub event: *const c_char,
    /// When the game began, in nanoseconds since 1970 UTC, or 0 if that is unknown.
    pub started: i64,
    /// The names of Black and White.
    pub names: [*const c_char; 2],
    /// Their limits. A person's are NULL.
    pub limits: [*const OthelloLimits; 2],
    /// Every move, passes included.
    pub plies: *const *const OthelloPly,
    /// How many there are.
    pub ply_count: usize,
    /// The position after the last move.
    pub position: OthelloPosition,
    /// One of OTHELLO_ENDING_*.
    pub ending: u32,
    /// OTHELLO_BLACK, OTHELLO_WHITE or OTHELLO_NOBODY.
    pub winner: u32,
    /// The reason for a forfeit, or NULL.
    pub reason: *const c_char,
}

/// Writes games in one format. Threads share an instance, so its functions may run at once. Both
/// are required.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloExporter {
    /// sizeof(OthelloExporter)
    pub size: usize,
    /// The suffix of the format's files, without the dot: 1 to 16 letters and digits. The text
    /// lasts as long as the instance.
    pub extension: Option<unsafe extern "C" fn(instance: *mut c_void) -> *const c_char>,
    /// Writes `record` to `output`.
    pub write: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            record: *const OthelloRecord,
            output: *const OthelloOutput,
        ),
    >,
}

/// One plugin. Exactly one of `evaluator`, `searcher`, `book` and `exporter` is set.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloPlugin {
    /// sizeof(OthelloPlugin)
    pub size: usize,
    /// The name in a config file or a SPEC: a-z, 0-9, - and _. Plugins of one library may share it
    /// if they have the same options and `evaluator_use`, and different games.
    pub name: *const c_char,
    /// What it does, in one line.
    pub about: *const c_char,
    /// Its games, set apart by spaces: othello, othello6, othello4, checkers. NULL means all,
    /// those that a later host adds too.
    pub games: *const c_char,
    /// Its options.
    pub options: *const OthelloOption,
    /// How many there are.
    pub option_count: usize,
    /// Anything. It comes back as OthelloHost.data.
    pub data: *const c_void,
    /// Makes an instance, or calls `fail` and returns NULL. There may be many instances, made on
    /// any threads at once, so keep state in them and not in globals. Without this function, the
    /// instance is `host` itself.
    pub create: Option<unsafe extern "C" fn(host: *const OthelloHost) -> *mut c_void>,
    /// Frees what `create` returned, on any thread, once no other call uses it. A process may end
    /// without calling this.
    pub destroy: Option<unsafe extern "C" fn(instance: *mut c_void)>,
    /// The functions of an evaluator.
    pub evaluator: *const OthelloEvaluator,
    /// The functions of a searcher.
    pub searcher: *const OthelloSearcher,
    /// The functions of a book.
    pub book: *const OthelloBook,
    /// The functions of an exporter.
    pub exporter: *const OthelloExporter,
}

/// The plugins of a library. It and all that it points to last for ever: the host never unloads.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OthelloLibrary {
    /// sizeof(OthelloLibrary)
    pub size: usize,
    /// OTHELLO_ABI_VERSION. The host gives the library no constant of a later version, and refuses
    /// it if it does not know this one. Every version keeps this field in its place.
    pub abi_version: u32,
    /// The plugins.
    pub plugins: *const OthelloPlugin,
    /// How many there are.
    pub plugin_count: usize,
    /// Why the library cannot be used, or NULL.
    pub failure: *const c_char,
}
