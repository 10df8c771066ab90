//! A walk down the tree of a repertoire.

use othello_core::{Game, Line, Move, Position, random};
use othello_host::{Result, bail};

use crate::explorer::Popularity;
use crate::repertoire::Repertoire;
use crate::store::{Kind, Question};

/// The least share of a reply that was prepared for, so that a rare one still comes up.
const RAREST: f64 = 0.02;

/// The next question after `line`, or none if the repertoire ends there. With no line, it is the
/// first question of a new one.
pub(super) fn next(
    repertoire: &Repertoire,
    popularity: &Popularity,
    game: Game,
    line: Option<Line>,
    seed: u64,
) -> Result<Option<Question>> {
    const TRIES: u64 = 100;
    if let Some(line) = line {
        return walk(repertoire, popularity, line, seed);
    }
    for attempt in 0..TRIES {
        let start = Line::new(game.start());
        if let found @ Some(_) = walk(repertoire, popularity, start, random::derive(seed, attempt))?
        {
            return Ok(found);
        }
    }
    bail!("your repertoire as {} has no choice to ask for: mark longer lines", repertoire.side)
}

fn walk(
    repertoire: &Repertoire,
    popularity: &Popularity,
    mut line: Line,
    seed: u64,
) -> Result<Option<Question>> {
    loop {
        let position = *line.position();
        let marked = repertoire.moves(&position);
        if marked.is_empty() || line.outcome().is_some() {
            return Ok(None);
        } else if position.side() == repertoire.side && marked.len() < position.moves().len() {
            let title = format!("Repertoire: {}", line.start().move_texts(line.moves()).join(" "));
            return Ok(Some(Question {
                expected: marked,
                ..Question::new(Kind::Repertoire, title, line)
            }));
        }
        let seed = random::derive(seed, line.moves().len() as u64);
        line.play(draw(popularity, &position, &marked, seed))?;
    }
}

/// One of the `marked` moves, each as likely as it is popular.
fn draw(popularity: &Popularity, position: &Position, marked: &[Move], seed: u64) -> Move {
    let shares = popularity.replies(position).into_iter().filter_map(|reply| {
        Some((*marked.iter().find(|mv| reply.moves.contains(mv))?, reply.share.max(RAREST)))
    });
    let shares: Vec<(Move, f64)> = shares.collect();
    let mut lot = seed as f64 / u64::MAX as f64 * shares.iter().map(|it| it.1).sum::<f64>();
    let drawn = shares.iter().find(|(_, share)| {
        lot -= share;
        lot < 0.0
    });
    drawn.map_or(marked[0], |it| it.0)
}

#[cfg(test)]
mod tests {
    use othello_board::Othello;
    use othello_core::{Record, Side};
    use othello_formats::database::Database;

    use super::*;

    #[test]
    fn replies_come_as_often_as_the_games_chose_them() {
        let game = Game::of::<Othello>();
        let line = |moves| {
            let mut line = Line::new(game.start());
            line.play_transcript(moves).map(|()| line).unwrap()
        };
        let mut games = Database::default();
        for moves in ["f5d6", "e6f4", "d3c5", "f5f6", "f5f4", "f5f4"] {
            games.add(&Record::anonymous(line(moves))).unwrap();
        }
        let mut imposed = Record::anonymous(line("f5f6"));
        othello_formats::imposed::set(&mut imposed, 2);
        (0..9).for_each(|_| games.add(&imposed).unwrap());
        let popularity = Popularity { games: Some(games.into()), book: None };
        let own = Repertoire::new(Side::Black, ["f5d6c3", "f5f6e6"].map(line).into());
        let asked = |seed| next(&own, &popularity, game, None, seed).unwrap().unwrap().line;
        let asked: Vec<String> = (0..400).map(|seed| asked(seed).transcript()).collect();
        let count = |moves| asked.iter().filter(|&it| it == moves).count();
        assert!((270..330).contains(&count("f5d6")), "{}", count("f5d6"));
        assert_eq!(count("f5d6") + count("f5f6"), 400);
    }
}
