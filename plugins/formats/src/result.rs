//! Results as files spell them: `B+12`, `W+Resign`, `0`, `1-0`, `1/2-1/2`, `33-31`.

use othello_core::{Ending, Record, Side};

use crate::notes;

/// The tag for a result that the board contradicts, or that is none of the usual ones.
const STATED: &str = "StatedResult";

/// What a file says of the end of a game.
pub enum Stated {
    /// Black's.
    Margin(i32),
    Resigned(Side),
    Forfeited(Side, String),
}

impl Stated {
    /// Reads SGF's spellings. The reason for a forfeit may follow a colon.
    pub fn parse_sgf(text: &str) -> Option<Self> {
        let (text, reason) = text.split_once(':').map_or((text, None), |it| (it.0, Some(it.1)));
        let text = text.trim().to_lowercase();
        let (loser, sign, how) = match text.split_once('+') {
            Some(("b", how)) => (Side::White, 1, how),
            Some(("w", how)) => (Side::Black, -1, how),
            _ => return matches!(&*text, "0" | "draw").then_some(Self::Margin(0)),
        };
        let forfeit = |usual| notes::short(reason.map_or(usual, str::trim));
        Some(match how.parse::<f64>() {
            Ok(margin @ 0.0..=64.0) => Self::Margin(sign * margin.round() as i32),
            Ok(_) => return None,
            _ if how.starts_with('t') => Self::Forfeited(loser, forfeit(Ending::OUT_OF_TIME)),
            _ if how.starts_with('f') => Self::Forfeited(loser, forfeit(Ending::UNNAMED_FAULT)),
            _ => Self::Resigned(loser),
        })
    }

    /// Reads the points of Black and White, or their discs in a game that `has_margin`.
    pub fn parse_score(text: &str, has_margin: bool) -> Option<Self> {
        let (black, white) = text.split_once(['-', ':', '–'])?;
        if matches!((black, white), ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5")) {
            return Some(Self::Margin(0));
        }
        match (black.trim().parse().ok()?, white.trim().parse().ok()?) {
            (0, 0) => None,
            (1, 0) => Some(Self::Resigned(Side::White)),
            (0, 1) => Some(Self::Resigned(Side::Black)),
            (black @ 0..=64, white @ 0..=64) if has_margin => Some(Self::Margin(black - white)),
            (2, 0) => Some(Self::Resigned(Side::White)),
            (0, 2) => Some(Self::Resigned(Side::Black)),
            (1, 1) => Some(Self::Margin(0)),
            _ => None,
        }
    }

    pub fn winner(&self) -> Option<Side> {
        match *self {
            Self::Margin(0) => None,
            Self::Margin(margin) => Some(if margin > 0 { Side::Black } else { Side::White }),
            Self::Resigned(loser) | Self::Forfeited(loser, _) => Some(!loser),
        }
    }
}

/// Ends a game that stops early as `stated`, which the file spells as `text`. The board outranks it.
pub fn apply(record: &mut Record, stated: Option<Stated>, text: &str) {
    match (stated, record.ending()) {
        (Some(stated), Some(ending)) if stated.winner() == ending.winner() => {}
        (Some(Stated::Margin(margin)), None) => record.awarded = Some(margin),
        (Some(Stated::Resigned(loser)), None) => record.resign(loser),
        (Some(Stated::Forfeited(loser, reason)), None) => record.forfeit(loser, reason),
        _ if text.trim() == "*" => {}
        _ => notes::tag(record, STATED, text),
    }
}

/// Ends a game that stops early as `text` says in any spelling.
pub fn read(record: &mut Record, text: &str) {
    let has_margin = record.line().game().has_margin();
    let stated = Stated::parse_score(text.trim(), has_margin).or_else(|| Stated::parse_sgf(text));
    apply(record, stated, text);
}

/// Ends a game that stops early with the discs of each side, unless they are no score.
pub fn read_discs(record: &mut Record, [black, white]: [&str; 2]) {
    let score = format!("{black}-{white}");
    if let Some(stated) = Stated::parse_score(&score, true) {
        apply(record, Some(stated), &score);
    }
}

/// The result in SGF's spelling.
pub fn sgf(record: &Record) -> Option<String> {
    let (loser, how) = match record.ending() {
        Some(Ending::Resigned(loser)) => (loser, "Resign"),
        Some(Ending::Forfeited(loser, reason)) if reason.contains("time") => (loser, "Time"),
        Some(Ending::Forfeited(loser, _)) => (loser, "Forfeit"),
        _ => {
            return record.margin().map(|margin| match margin {
                0 => "0".to_owned(),
                1.. => format!("B+{margin}"),
                _ => format!("W+{}", -margin),
            });
        }
    };
    Some(format!("{}+{how}", (!loser).letter()))
}

/// `1-0` if Black won, `0-1`, `1/2-1/2`, or `*` if the game is unfinished.
pub fn points(record: &Record) -> &'static str {
    let awarded = || record.awarded.map(|margin| Stated::Margin(margin).winner());
    match record.ending().map(|it| it.winner()).or_else(awarded) {
        Some(Some(Side::Black)) => "1-0",
        Some(Some(Side::White)) => "0-1",
        Some(None) => "1/2-1/2",
        None => "*",
    }
}

/// Whether a side gave up or forfeited, and a score was awarded as well.
pub fn is_conceded_with_score(record: &Record) -> bool {
    record.awarded.is_some() && record.ending().is_some()
}
