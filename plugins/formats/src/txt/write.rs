use std::io::{self, Write};

use othello_core::{Detail, Ending, Exporter, Player, Position, Record, Result, Side};

use super::{AGREED, Txt, VERSION};
use crate::evidence::LOG_TITLE;
use crate::{date, notes, result};

impl Exporter for Txt {
    fn extension(&self) -> &str {
        "txt"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "{LOG_TITLE} {VERSION}\n")?;
        write_summary(record, out)?;
        writeln!(out)?;
        write_moves(record, out)?;
        writeln!(out)?;
        Ok(write_board(record.line().position(), out)?)
    }

    fn export_another(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        writeln!(out)?;
        self.export(record, out)
    }

    fn left_out(&self, record: &Record) -> Vec<Detail> {
        let terms = result::is_conceded_with_score(record).then_some(Detail::Terms);
        record.having(terms.into_iter().chain(Detail::ANNOTATIONS).chain([Detail::Tags]))
    }
}

fn write_summary(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let line = record.line();
    let limits = |player: &Player| player.limits.map(|limits| limits.to_string());
    let [black, white] = &record.players;
    let [black_count, white_count] = Side::BOTH.map(|side| line.position().count(side));
    let fields = [
        ("Game", Some(line.game().to_string())),
        ("Date", Some(date::local(record))),
        ("Mode", Some(notes::short(&record.event))),
        ("Black", Some(notes::short(&black.name))),
        ("Black's limit", limits(black)),
        ("White", Some(notes::short(&white.name))),
        ("White's limit", limits(white)),
        ("Start", (!line.has_standard_start()).then(|| line.start().to_string())),
        ("Opening", record.opening().map(notes::short)),
        ("Moves", Some(line.transcript())),
        ("On the board", Some(format!("Black {black_count}, White {white_count}"))),
        ("Result", Some(result(record))),
    ];
    for (name, value) in fields {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            writeln!(out, "{:<15}{value}", format!("{name}:"))?;
        }
    }
    Ok(())
}

fn result(record: &Record) -> String {
    match record.ending() {
        Some(Ending::Played(outcome)) => match outcome.winner() {
            Some(winner) if record.line().game().has_margin() => {
                format!("{winner} wins by {}", outcome.result(winner))
            }
            Some(winner) => format!("{winner} wins"),
            None => "Draw".to_owned(),
        },
        Some(Ending::Resigned(loser)) => format!("{} wins: {loser} resigned", !loser),
        Some(Ending::Forfeited(loser, reason)) => {
            format!("{} wins: {loser} forfeited: {}", !loser, notes::short(&reason))
        }
        _ => record.awarded.map_or_else(|| "Unfinished".to_owned(), |it| format!("{AGREED} {it}")),
    }
}

fn write_moves(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let mut row = |[number, side, mv, pieces, score, depth, nodes, opening]: [&str; 8]| {
        let played = format!("{number:>4}  {side:<5}  {mv:<8}  {pieces:>6}");
        let text = format!("{played}  {score:>10}  {depth:>5}  {nodes:>11}  {opening}");
        writeln!(out, "{}", text.trim_end())
    };
    row(["No.", "Side", "Move", "Pieces", "Score", "Depth", "Nodes", "Opening"])?;
    let mut last_opening = None;
    for (ply, after) in record.plies().zip(&record.line().positions()[1..]) {
        let (side, mv) = (ply.position.side().to_string(), ply.position.move_text(ply.mv));
        if ply.is_pass() {
            row(["", &side, &mv, "", "", "", "", ""])?;
            continue;
        }
        let pieces = format!("{}-{}", after.count(Side::Black), after.count(Side::White));
        let [score, depth, nodes] = ply.report.map_or_else(Default::default, |report| {
            [report.score.to_string(), report.logged_depth().to_string(), report.nodes.to_string()]
        });
        let reached = ply.opening.filter(|_| ply.opening != last_opening).unwrap_or_default();
        let (number, opening) = (ply.number.to_string(), notes::short(reached));
        row([&number, &side, &mv, &pieces, &score, &depth, &nodes, &opening])?;
        last_opening = ply.opening;
    }
    Ok(())
}

/// Black is `b` and White `w`, in capitals once crowned.
fn write_board(position: &Position, out: &mut dyn Write) -> io::Result<()> {
    let (game, grid) = (position.game(), position.game().grid());
    let symbol = |square| match position.owner(square) {
        Some(side) if position.is_king(square) => side.letter(),
        Some(side) => side.letter().to_ascii_lowercase(),
        None => '.',
    };
    if !grid.numbered {
        let letters = ('a'..='z').take(grid.size.into()).flat_map(|letter| [' ', letter]);
        writeln!(out, "    {}", letters.collect::<String>())?;
    }
    for row in 0..grid.size {
        let cells = (0..grid.size).map(|column| game.square_at(column, row).map_or(' ', symbol));
        let cells: String = cells.flat_map(|cell| [' ', cell]).collect();
        let label = if grid.numbered { String::new() } else { (row + 1).to_string() };
        writeln!(out, "{label:>4}{}", cells.trim_end())?;
    }
    Ok(())
}
