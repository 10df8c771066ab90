//! A repertoire's lines with their book values, and the popular replies that it lacks.

use std::collections::HashMap;

use othello_core::{Line, Move, Position, Score, Setup, Side, Stop};
use othello_host::{Result, unless_stopped};

use super::{Part, Row, Sheet};
use crate::explorer::Reply;
use crate::study::Kit;
use crate::words::{self, counted};

const MOST_GAPS: usize = 15;

/// The replies of every position that a repertoire comes to.
struct Replies(HashMap<Setup, Vec<Reply>>);

impl Replies {
    fn at(&self, position: &Position) -> &[Reply] {
        self.0.get(position.setup()).map_or(&[], Vec::as_slice)
    }

    fn of(&self, position: &Position, mv: Move) -> Option<&Reply> {
        self.at(position).iter().find(|it| it.moves.contains(&mv))
    }

    /// The share of games in which the opponent of `side` plays along `line`.
    fn chance(&self, line: &Line, side: Side) -> f64 {
        let replies = line.positions().iter().zip(line.moves()).filter(|it| it.0.side() != side);
        replies.map(|(at, &mv)| self.of(at, mv).map_or(0.0, |it| it.share)).product()
    }
}

pub(super) fn sheet(kit: &Kit, side: Side, stop: &Stop) -> Result<Sheet> {
    let repertoire = (*kit.store).clone().repertoire(kit.host.game(), side)?;
    if repertoire.lines().is_empty() {
        let note = format!(
            "It has no line yet. In a study, play a line that ends with a move of {side}, and add it \
             with the = key."
        );
        return Ok(Sheet { note, ..Sheet::default() });
    }
    let (popularity, mut replies) = (kit.popularity(), Replies(HashMap::new()));
    for position in repertoire.lines().iter().flat_map(Line::positions) {
        unless_stopped(stop)?;
        replies.0.entry(*position.setup()).or_insert_with(|| popularity.replies(position));
    }
    let name = |line: &Line| {
        let book = kit.book.as_ref()?;
        line.positions().iter().rev().find_map(|position| book.name(position))
    };
    let value = |value: Option<Score>| value.map_or("-".to_owned(), words::score);
    let share = |share: f64| if share < 0.005 { "<1%".to_owned() } else { words::percent(share) };

    let lines = repertoire.lines().iter().map(|line| {
        let mut own = line.positions().iter().zip(line.moves()).filter(|it| it.0.side() == side);
        let last = own.next_back().and_then(|(at, &mv)| replies.of(at, mv)?.value);
        let met = share(replies.chance(line, side));
        let cells = vec![line.transcript(), name(line).unwrap_or_default(), value(last), met];
        Row { cells, line: Some(line.clone()) }
    });
    let mut gaps = Vec::new();
    for place in repertoire.places().iter().filter(|it| it.position().side() != side) {
        let marked = repertoire.moves(place.position());
        for reply in replies.at(place.position()).iter().filter(|it| it.share > 0.0) {
            let mut line = place.clone();
            if !marked.contains(&reply.moves[0]) && line.play(reply.moves[0]).is_ok() {
                gaps.push((replies.chance(&line, side), reply, line));
            }
        }
    }
    gaps.retain(|gap| repertoire.moves(gap.2.position()).is_empty());
    gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
    let gaps = gaps.into_iter().take(MOST_GAPS).map(|(chance, reply, line)| {
        let own = reply.value.map(|it| crate::review::for_black(Side::White, it));
        let cells =
            vec![line.transcript(), name(&line).unwrap_or_default(), value(own), share(chance)];
        Row { cells, line: Some(line) }
    });

    let source = match (&popularity.games, kit.archives.filter()) {
        (Some(games), filter) if filter.is_empty() => counted(games.len() as u64, "game"),
        (Some(games), filter) => format!("{} of {filter}", counted(games.len() as u64, "game")),
        (None, _) => "the book's values, since there are no files of games".to_owned(),
    };
    let columns = ["Moves", "Opening", "Value", "Met"];
    Ok(Sheet {
        note: format!(
            "Values are the book's, for {side}. How often a line is met comes from {source}."
        ),
        parts: vec![
            Part::table("Lines", &columns, 2, lines.collect()),
            Part::table("Popular replies that it lacks", &columns, 2, gaps.collect()),
        ],
        ..Sheet::default()
    })
}
