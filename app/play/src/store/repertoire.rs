//! The repertoires. A change is made to the one that is stored, so that windows lose none of each
//! other's.

use othello_core::{Game, Line, Side};
use othello_host::{Error, Result};
use rusqlite::Transaction;

use super::{Fault, Kind, Store, cards};
use crate::repertoire::Repertoire;

impl Store {
    pub fn repertoire(&self, game: Game, side: Side) -> Result<Repertoire> {
        self.read(|db| read(db, game, side))
    }

    /// Puts `line` into the repertoire of `side`, or takes its last move out. The questions that
    /// are left with no answer go too.
    pub(super) fn mark(&self, side: Side, line: &Line, is_wanted: bool) -> Result<()> {
        self.write(|db| {
            let (game, mut repertoire) = (line.game(), read(db, line.game(), side)?);
            repertoire.mark(line, is_wanted);
            let key = (game.name(), side.to_string());
            db.execute("DELETE FROM repertoire WHERE game = ? AND side = ?", key.clone())?;
            for line in repertoire.lines() {
                let row = (key.0, &key.1, line.transcript());
                db.execute("INSERT INTO repertoire VALUES (?, ?, ?)", row)?;
            }
            for card in cards::all(db, game)?.iter().filter(|it| it.kind == Kind::Repertoire) {
                let position = *card.question(game)?.line.position();
                if position.side() == side && repertoire.moves(&position).is_empty() {
                    card.delete(db)?;
                }
            }
            Ok(())
        })
    }
}

fn read(db: &Transaction<'_>, game: Game, side: Side) -> Result<Repertoire, Fault> {
    let sql = "SELECT moves FROM repertoire WHERE game = ? AND side = ? ORDER BY rowid";
    let mut query = db.prepare(sql)?;
    let lines = query.query_and_then((game.name(), side.to_string()), |row| {
        let mut line = Line::new(game.start());
        line.play_transcript(&row.get::<_, String>(0)?).map_err(Error::from)?;
        Ok(line)
    });
    Ok(Repertoire::new(side, lines?.collect::<Result<_, Fault>>()?))
}
