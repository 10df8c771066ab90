//! How often each reply is to be expected.

use std::sync::Arc;

use othello_core::{Book, Move, Position, Score};
use othello_formats::database::Database;

/// Where no game tells, a move is half as likely for each so many discs that it loses by the book.
const HALVING_LOSS: f64 = 2.0;

#[derive(Clone)]
pub struct Popularity {
    pub games: Option<Arc<Database>>,
    pub book: Option<Arc<dyn Book>>,
}

/// One move, with any that are its mirror images.
pub struct Reply {
    pub moves: Vec<Move>,
    /// From 0 to 1.
    pub share: f64,
    /// How many games chose it. None where the share is judged from the book.
    pub games: Option<usize>,
    pub value: Option<Score>,
}

impl Popularity {
    /// Every legal move of `position`, the most likely first.
    pub fn replies(&self, position: &Position) -> Vec<Reply> {
        let chosen = self.games.iter().flat_map(|games| {
            games
                .explore(position)
                .into_iter()
                .map(|it| (games.count_chosen(position, &it), it.moves))
        });
        let chosen: Vec<_> = chosen.filter(|it| it.0 > 0).collect();
        let values = self.book.as_ref().and_then(|it| it.values(position).ok()).unwrap_or_default();
        let after = |mv| position.play(mv).map(|it| it.canonical());
        let mut replies: Vec<Reply> = Vec::new();
        for mv in position.moves() {
            if let Some(twin) = replies.iter_mut().find(|it| after(it.moves[0]) == after(mv)) {
                twin.moves.push(mv);
                continue;
            }
            let value = values.iter().find(|it| it.mv == mv).map(|it| it.score);
            let count = chosen.iter().find(|it| it.1.contains(&mv)).map_or(0, |it| it.0);
            let games = (!chosen.is_empty()).then_some(count);
            let loss = value.map(|value| values[0].score.number() - value.number());
            let by_book = loss.map_or(0.0, |loss| 0.5_f64.powf(loss / HALVING_LOSS));
            let share = games.map_or(by_book, |games| games as f64);
            replies.push(Reply { moves: vec![mv], share, games, value });
        }
        let sum = replies.iter().map(|it| it.share).sum::<f64>().max(f64::MIN_POSITIVE);
        replies.iter_mut().for_each(|reply| reply.share /= sum);
        replies.sort_by(|a, b| b.share.total_cmp(&a.share));
        replies
    }
}
