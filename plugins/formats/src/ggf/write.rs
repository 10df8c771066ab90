//! Writes only the tags that NBoard reads: it refuses a game with any other.

use std::fmt::{self, Formatter};

use othello_core::text::printable;
use othello_core::{Clock, Ending, Move, Position, Record, Report, Score, Side};

use super::GgfGame;
use crate::date::Date;

pub fn game(GgfGame { record, clocks }: &GgfGame, f: &mut Formatter<'_>) -> fmt::Result {
    let start = record.line().start();
    let size = start.game().grid().size;
    write!(f, "(;GM[Othello]PC[{}]", value(&record.event))?;
    if let Some(date) = Date::of(record) {
        let time = date.time().map(|time| format!(" {time} GMT")).unwrap_or_default();
        write!(f, "DT[{}{time}]", date.day())?;
    }
    let [black, white] = record.players.each_ref().map(|player| value(&player.name));
    write!(f, "PB[{black}]PW[{white}]RE[{}]", result(record))?;
    match clocks.map(clock) {
        [black, white] if black == white => write!(f, "TI[{black}]")?,
        [black, white] => write!(f, "TB[{black}]TW[{white}]")?,
    }
    write!(f, "TY[{size}]BO[{size} {}]", start.to_string().replace('X', "*"))?;
    for ply in record.plies() {
        let text = move_text(ply.position, ply.mv, ply.report);
        write!(f, "{}[{text}]", ply.position.side().letter())?;
    }
    f.write_str(";)")
}

/// `F5` or `PA`, followed by `/eval/seconds` if there is a report. Only discs make an eval.
pub fn move_text(position: &Position, mv: Move, report: Option<&Report<Move>>) -> String {
    let square =
        if position.is_pass(mv) { "PA".to_owned() } else { position.move_text(mv).to_uppercase() };
    let Some(report) = report else { return square };
    let eval = match report.score {
        Score::Discs(_) => format!("{:.2}", report.score.number()),
        _ => String::new(),
    };
    format!("{square}/{eval}/{:.3}", report.elapsed.as_secs_f64())
}

/// Nothing can be escaped, so whatever would end a value or a game is replaced by its like.
fn value(text: &str) -> String {
    printable(text, 200).replace('[', "(").replace(']', ")").replace(';', ",")
}

/// A side that concedes loses every disc. GGF knows no forfeit but the loss on time.
fn result(record: &Record) -> String {
    let Some(ending) = record.ending() else {
        return record.awarded.map_or_else(|| "?".to_owned(), |margin| format!("{margin:+}.000"));
    };
    let cause = match &ending {
        Ending::Played(outcome) => return format!("{:+}.000", outcome.for_black),
        Ending::Forfeited(_, reason) if reason.contains("time") => 't',
        _ => 'r',
    };
    let sign = if ending.winner() == Some(Side::Black) { '+' } else { '-' };
    let squares = i32::from(record.line().game().grid().size.pow(2));
    format!("{sign}{}.000:{cause}", record.awarded.map_or(squares, i32::abs))
}

/// In whole seconds, since other readers take a dot to follow a number of days.
fn clock(clock: Option<Clock>) -> String {
    let Some(clock) = clock else { return "0".to_owned() };
    let (main, increment) = (clock.remaining.as_secs(), clock.increment.as_secs());
    let main = format!("{}:{:02}", main / 60, main % 60);
    if increment == 0 { main } else { format!("{main}/{increment}") }
}
