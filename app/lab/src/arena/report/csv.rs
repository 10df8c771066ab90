//! CSV files in which no cell runs as a formula.

use std::io::{self, Write};

use othello_core::text::{no_formula, printable};
use othello_host::Result;

use crate::arena::store::Replay;

fn cell(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok();
    if is_number { text.to_owned() } else { printable(&no_formula(text), usize::MAX) }
}

/// The cell of a value that may be missing.
pub fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn write_row(csv: &mut csv::Writer<impl Write>, row: &[impl AsRef<str>]) -> io::Result<()> {
    Ok(csv.write_record(row.iter().map(|text| cell(text.as_ref())))?)
}

pub fn write_rows(out: &mut dyn Write, rows: &[Vec<String>]) -> Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    rows.iter().try_for_each(|row| write_row(&mut csv, row))?;
    Ok(csv.flush()?)
}

/// Writes the first `count` games.
pub fn write_games(out: &mut dyn Write, mut games: Replay, count: u64) -> Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let header = "number black white winner margin start opening moves forfeit \
                  black_nodes white_nodes black_seconds white_seconds";
    write_row(&mut csv, &Vec::from_iter(header.split(' ')))?;
    for _ in 0..count {
        let Some(game) = games.next()? else { break };
        let [black, white] = game.usage;
        let no_winner = if game.second_forfeit.is_some() { "none" } else { "draw" };
        let row = [
            game.number.to_string(),
            game.black,
            game.white,
            game.winner.map_or(no_winner.to_owned(), |side| side.to_string().to_lowercase()),
            optional(game.margin),
            optional(game.start),
            game.opening,
            game.moves,
            optional(game.forfeit.map(|forfeit| forfeit.reason)),
            black.nodes.to_string(),
            white.nodes.to_string(),
            black.time().as_secs_f64().to_string(),
            white.time().as_secs_f64().to_string(),
        ];
        write_row(&mut csv, &row)?;
    }
    Ok(csv.flush()?)
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn numbers_stay_and_no_part_of_a_name_is_a_formula() {
        assert_eq!(["-2.5", "=1+1", "a;=1+1"].map(cell), ["-2.5", "'=1+1", "a;'=1+1"]);
    }
}
