//! OBF, the format of problem files: on each line a position, a `;`, and any `move:score;` items.

use std::io::Write;

use othello_core::{
    Detail, Exporter, Game, Games, Importer, Purpose, Record, Result, Source, register,
};

use crate::problem::{Problem, answers};
use crate::{all_but, both_ways, othello_games, plain};

register!(
    both_ways("obf", "problem files, with a position on each line", 0, &othello_games(), || Obf)
        .into_iter()
        .map(|plugin| plugin.rank(-1).purpose(Purpose::Log))
        .collect::<Vec<_>>()
);

struct Obf;

impl Exporter for Obf {
    fn extension(&self) -> &str {
        "obf"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let Problem { position, result, moves } = Problem::of(record);
        write!(out, "{position};")?;
        for &(mv, score) in &moves {
            let name = if position.is_pass(mv) { "PS".to_owned() } else { position.move_text(mv) };
            write!(out, " {}:{score:+};", name.to_uppercase())?;
        }
        if let Some(result) = result.filter(|&it| moves.iter().all(|mv| mv.1 != it)) {
            write!(out, " {result:+};")?;
        }
        Ok(writeln!(out)?)
    }

    fn left_out(&self, record: &Record) -> Vec<Detail> {
        let has_only_answers = record.tags.len() == 1 && answers(record).is_some();
        all_but(record, if has_only_answers { &[Detail::Tags] } else { &[] })
    }
}

impl Importer for Obf {
    fn recognises(&self, source: &Source) -> bool {
        let is_position =
            |text| othello_games().iter().any(|game| game.parse_position(text, None).is_ok());
        let mut lines = source.text().lines().take(100);
        lines.any(|line| line.split_once(';').is_some_and(|(start, _)| is_position(start)))
    }

    /// A problem is a plain position with answers.
    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        plain::games(game, source.text())
    }
}
