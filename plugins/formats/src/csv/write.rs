//! `.csv`: a row for each move that an engine chose. Every row repeats the game's settings, so
//! that the rows of many games can be joined.

use std::io::{self, Write};

use othello_core::text::no_formula;
use othello_core::{Detail, Exporter, Player, Record, Result, Side};

use super::Csv;
use crate::{all_but, date, notes};

const COLUMNS: [&str; 10] = [
    "move_number",
    "score",
    "depth",
    "nodes",
    "opening",
    "date",
    "game_mode",
    "player_color",
    "time_limit_b",
    "time_limit_w",
];

impl Exporter for Csv {
    fn extension(&self) -> &str {
        "csv"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "{}", COLUMNS.join(","))?;
        self.export_another(record, out)
    }

    fn export_another(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let [black, white] = record.players.each_ref().map(seconds_a_move);
        let settings = [date::local(record), cell(&record.event), human_side(record), black, white];
        let mut writer = csv::Writer::from_writer(out);
        for ply in record.plies().filter(|ply| !ply.is_pass()) {
            let Some(report) = ply.report else { continue };
            let search = [
                ply.number.to_string(),
                report.score.number().to_string(),
                report.logged_depth().to_string(),
                report.nodes.to_string(),
                cell(ply.opening.unwrap_or_default()),
            ];
            writer.write_record(search.iter().chain(&settings)).map_err(io::Error::from)?;
        }
        Ok(writer.flush()?)
    }

    fn left_out(&self, record: &Record) -> Vec<Detail> {
        all_but(record, &[Detail::Event, Detail::Date, Detail::Scores, Detail::Searches])
    }
}

/// The side of the person who plays against an engine.
fn human_side(record: &Record) -> String {
    match record.players.each_ref().map(|player| player.limits.is_none()) {
        [true, false] => Side::Black.to_string(),
        [false, true] => Side::White.to_string(),
        _ => String::new(),
    }
}

fn seconds_a_move(player: &Player) -> String {
    let time = player.limits.and_then(|limits| limits.or_default().time);
    time.map(|time| time.as_secs_f64().to_string()).unwrap_or_default()
}

fn cell(text: &str) -> String {
    no_formula(&notes::short(text))
}
