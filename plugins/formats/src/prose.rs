//! What the words around games may say about them.

use othello_core::text::{printable, span_of};
use othello_core::{Game, Side, Skipped};

use crate::fault;

/// No move or position is written in a longer word.
const LONGEST_WORD: usize = 1000;
/// What ends a word, besides a space.
const BREAKS: &str = "()[]{}<>\"'`,;:!?=|#%&";

/// A doubt about the first moves or position in `prose`, a slice of `text` that is part of no game.
pub fn doubt(game: Game, text: &str, prose: &str) -> Option<Skipped> {
    let word = notation_in(game, prose).or_else(|| digit_pairs(prose))?;
    let message = format!("`{}` is taken for a remark, and not played", printable(word, 20));
    Some(fault::doubt(message, span_of(text, word)))
}

/// The first word of `prose` that is moves or a position, or has moves in it.
pub fn notation_in(game: Game, prose: &str) -> Option<&str> {
    let is_break = |c: char| !narrow(c).is_ascii_graphic() || BREAKS.contains(narrow(c));
    let mut words = prose.split(is_break).filter(|word| (2..=LONGEST_WORD).contains(&word.len()));
    words.find(|word| {
        let word: String = word.chars().map(narrow).collect();
        is_position(game, &word)
            || word.split(['/', '_']).any(|it| names_moves(game, it.trim_end_matches('.')))
            || hides_moves(game, &word)
    })
}

/// The first run of squares that are written as a row and a column, as in WTHOR: `56 64 33 34 43`.
fn digit_pairs(prose: &str) -> Option<&str> {
    const FEWEST_SQUARES: usize = 5;
    let runs = prose.split(|c: char| !c.is_ascii_digit() && !" \t,".contains(c));
    runs.map(|run| run.trim_matches([' ', '\t', ','])).find(|run| {
        let mut numbers = run.split([' ', '\t', ',']);
        numbers.all(|it| it.len() % 2 == 0 && !it.contains(['0', '9']))
            && run.matches(char::is_numeric).count() >= 2 * FEWEST_SQUARES
    })
}

/// Whether `text` is a position, and too long to be one by chance.
pub fn is_position(game: Game, text: &str) -> bool {
    text.len() > 15 && !is_rule(text) && game.parse_position(text, None).is_ok()
}

/// The ASCII character of which `c` is the full-width form, as Japanese keyboards type it.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    }
}

/// Whether `word` is moves between real squares, legal or not. A line may have broken inside its
/// first or its last.
pub fn names_moves(game: Game, word: &str) -> bool {
    let has_move = |text: &str| {
        let moves = game.split_transcript(text).unwrap_or_default();
        moves.into_iter().any(|span| names_squares(game, &text[span]))
    };
    let whole_moves = || {
        let rest = word.strip_prefix(char::is_numeric).unwrap_or(word);
        rest.strip_suffix(char::is_alphabetic).unwrap_or(rest)
    };
    word.contains(|c: char| c.is_ascii_digit())
        && (has_move(word) || !game.grid().numbered && has_move(whole_moves()))
}

/// Whether the ASCII `word` has two squares in a row, as a game with a slip of the pen does.
fn hides_moves(game: Game, word: &str) -> bool {
    let is_square = |at: usize| {
        word.as_bytes()[at + 1].is_ascii_digit() && names_squares(game, &word[at..at + 2])
    };
    !game.grid().numbered
        && (0..word.len().saturating_sub(3)).any(|at| is_square(at) && is_square(at + 2))
}

fn names_squares(game: Game, mv: &str) -> bool {
    let size = game.grid().size;
    let is_square = |name: &str| {
        let mut squares = (0..size * size).filter_map(|at| game.square_at(at % size, at / size));
        squares.any(|square| game.square_name(square).eq_ignore_ascii_case(name))
    };
    mv.split(|c: char| !c.is_ascii_alphanumeric() || c == 'x').all(is_square)
}

/// Whether `line` is drawn to set things apart, as `-----`, `= = =` and `+---+` are.
pub fn is_rule(line: &str) -> bool {
    let mut symbols = line.chars().filter(|&c| !c.is_whitespace() && c != '+');
    let first = symbols.next().filter(|it| !it.is_alphanumeric());
    line.len() > 2 && first.is_some_and(|first| symbols.all(|it| it == first))
}

/// The side that one word or symbol names.
pub fn side(word: &str) -> Option<Side> {
    match word.to_lowercase().as_str() {
        "black" | "dark" | "b" | "x" | "*" | "●" | "noir" | "noirs" | "schwarz" => {
            Some(Side::Black)
        }
        "white" | "light" | "w" | "o" | "○" | "blanc" | "blancs" | "weiß" | "weiss" => {
            Some(Side::White)
        }
        _ => None,
    }
}

/// The side that `line` says is to move: `White to play`, `Black's turn`, `Side to move: O`.
pub fn side_to_move(line: &str) -> Option<Side> {
    if let Some(side) =
        Side::BOTH.into_iter().find(|it| line.contains(["黒番", "白番"][it.index()]))
    {
        return Some(side);
    }
    let is_of_word = |c: char| c.is_alphanumeric() || "*●○".contains(c);
    let line = line.chars().take(LONGEST_WORD).collect::<String>().to_lowercase();
    let words: Vec<&str> = line.split(|c| !is_of_word(c)).filter(|it| !it.is_empty()).collect();
    let tails = || (0..words.len()).map(|at| &words[at..]);
    let before_verb = tails().find_map(|words| match words {
        [name, "to" | "on", "move" | "play" | "go", ..]
        | [name, "is", "to" | "on", "move" | "play", ..]
        | [name, "s", "turn" | "move", ..]
        | [name, "moves" | "plays", "next" | "first", ..]
        | [name, "moves" | "plays" | "turn"]
        | [name, "joue" | "jouent" | "zieht", ..]
        | [name, "am", "zug", ..]
        | ["trait", "à" | "au" | "aux", name, ..] => side(name),
        ["btm", ..] => Some(Side::Black),
        ["wtm", ..] => Some(Side::White),
        _ => None,
    });
    before_verb.or_else(|| {
        tails().find_map(|words| match words {
            ["to", "move" | "play", name] | ["turn" | "side" | "next", name] => side(name),
            _ => None,
        })
    })
}
