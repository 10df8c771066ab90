//! The plugin: the values that it shows, and the moves that it plays.

use std::iter;
use std::path::Path;

use othello_core::text::path_text;
use othello_core::value::DISC;
use othello_core::{
    Book, BookValue, Game, Line, Move, OptionSpec, Options, Plugin, Position, Result, Role,
};

use super::lookup::Node;
use super::{Layers, Lookup, Table, files};

pub const NAME: &str = "values";

/// A move is half as likely as the best for each so many hundredths of a disc that it loses.
const HALVING: i32 = 20;
/// How often the best move is listed.
const BEST_WEIGHT: f64 = 64.0;

/// The book `values` for `game`.
pub fn plugin(game: Game) -> Plugin {
    let own = "Your own book, which lies over it and learns; by default, one in your data folder";
    let max_loss = "The most discs, or hundreds of points, that a side may give away along a line";
    Plugin::new(NAME, "Plays and shows searched values, and learns")
        .option(OptionSpec::path(
            "file",
            "A book of ours, Edax's or Egaroucid's; empty for the built-in one",
        ))
        .option(OptionSpec::path("own", own).role(Role::OwnBook))
        .option(OptionSpec::float("max_loss", 0.0..=128.0, 1.0, max_loss))
        .book(game, move |options| ValueBook::open(game, options))
}

pub struct ValueBook {
    pub layers: Layers,
    max_loss: i32,
    warnings: Vec<String>,
}

impl ValueBook {
    /// `table` alone, which plays only its best moves.
    pub fn of(table: Table) -> Self {
        Self {
            layers: Layers::new(table.scale().game, Some(table), None),
            max_loss: 0,
            warnings: Vec::new(),
        }
    }

    /// From complete `options`. They hold for every game, so another game's file is only left out.
    pub fn open(game: Game, options: &Options) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut path = |option| -> Result<_> {
            let path =
                Some(Path::new(options.text(option)?)).filter(|it| !it.as_os_str().is_empty());
            let is_unfit = |path: &&Path| files::game_of(path).is_some_and(|it| it != game.name());
            let unfit = path.filter(is_unfit).map(path_text);
            warnings.extend(unfit.iter().map(|it| format!("{it} is not a book for {game}")));
            Ok(path.filter(|_| unfit.is_none()))
        };
        let base = path("file")?.map(|path| Table::open(path, game)).transpose()?;
        let own = path("own")?.map(Path::to_owned);
        let layers = Layers::new(game, base.or_else(|| Table::built_in(game)), own);
        layers.now()?;
        let max_loss = (options.float("max_loss")? * f64::from(DISC)).round() as i32;
        Ok(Self { layers, max_loss, warnings })
    }
}

/// The moves of `position` that have a value in `book`, best first, if the best is one of them.
pub fn values(book: &impl Lookup, position: &Position) -> Result<Vec<BookValue>> {
    let node = Node::at(book, position)?;
    let ranked = node.ranked().into_iter().filter(|_| is_known(&node, position));
    let score = |number| book.scale().score(number);
    Ok(ranked
        .map(|(it, value)| BookValue::new(it.mv, score(value.score), value.depth.into()))
        .collect())
}

fn is_known(node: &Node, position: &Position) -> bool {
    (node.entry.is_some() || position.forced_pass().is_some()) && node.knows_best()
}

impl Book for ValueBook {
    fn moves(&self, position: &Position) -> Result<Vec<Move>> {
        self.moves_after(&Line::new(*position))
    }

    /// A leaf has had one search, which the engine's own may well beat. So once a leaf is the best
    /// move, the book is left.
    fn moves_after(&self, line: &Line) -> Result<Vec<Move>> {
        let (book, position) = (self.layers.now()?, line.position());
        let node = Node::at(&book, position)?;
        let ranked = node.ranked();
        let best = ranked.first().filter(|(best, _)| best.is_link && is_known(&node, position));
        let Some(best) = best.map(|(_, value)| i32::from(value.score)) else {
            return Ok(Vec::new());
        };
        let allowed = (self.max_loss - given_away(&book, line)?).max(0);
        let moves =
            ranked.iter().filter(|(branch, _)| branch.is_link).flat_map(|(branch, value)| {
                let loss = best - i32::from(value.score);
                let halvings = f64::from(loss) / f64::from(HALVING.max(self.max_loss / 5));
                let weight = (BEST_WEIGHT / halvings.exp2()).ceil() as usize;
                iter::repeat_n(branch.mv, if loss <= allowed { weight } else { 0 })
            });
        Ok(moves.collect())
    }

    fn values(&self, position: &Position) -> Result<Vec<BookValue>> {
        values(&self.layers.now()?, position)
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}

/// What the side to move has lost by its moves in `line`, as far as the book knows them.
fn given_away(book: &impl Lookup, line: &Line) -> Result<i32> {
    let plies = line.positions().iter().zip(line.moves());
    let losses =
        plies.filter(|(it, _)| it.side() == line.position().side()).map(|(position, &mv)| {
            let node = Node::at(book, position)?;
            let ranked = node.ranked();
            // A move with no value is no better than the leaf.
            let played =
                ranked.iter().find(|it| it.0.mv == mv).or(ranked.iter().find(|it| !it.0.is_link));
            let scores =
                node.entry.zip(played).map(|(entry, played)| [entry.value.score, played.1.score]);
            Ok(scores.map_or(0, |[best, played]| (i32::from(best) - i32::from(played)).max(0)))
        });
    losses.sum()
}
