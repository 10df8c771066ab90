//! Books of values, with searches made up by hand.

use std::collections::HashSet;
use std::sync::Arc;

use othello_board::Othello;
use othello_books::values::{self, Key, Layers, Lookup, Scale, Table, Tree, Value, ValueBook};
use othello_core::{Book, Game, Line, Options, Score, Unit};

fn line(transcript: &str) -> Line {
    let mut line = Line::new(Game::of::<Othello>().start());
    line.play_transcript(transcript).unwrap();
    line
}

fn key(transcript: &str) -> Key {
    Key::of(line(transcript).position())
}

fn tree(base: Option<Table>) -> Tree {
    Tree::new(Scale { game: Game::of::<Othello>(), unit: Unit::Discs }, base.map(Arc::new))
}

/// Gives the position after each line the `score`, by some move that leaves the book. Later lines
/// are searched first.
fn search(tree: &mut Tree, lines: &[(&str, i16)]) {
    for &(transcript, score) in lines.iter().rev() {
        let job = tree.job(key(transcript), &HashSet::new()).unwrap();
        tree.record(&job, job.rivals.first().map(|&mv| (mv, Value { score, depth: 9 })));
    }
    tree.back_up().unwrap();
}

fn best(book: &impl Lookup, transcript: &str) -> Option<Score> {
    values::values(book, line(transcript).position()).unwrap().first().map(|it| it.score)
}

/// Both ways to the Tiger, with every other move bad.
fn two_ways(tiger: i16) -> Tree {
    let mut tree = tree(None);
    let ways = ["", "f5", "f5d6", "f5d6c3", "f5d6c4", "f5d6c3d3", "f5d6c4d3"].map(|it| (it, -900));
    search(&mut tree, &[&ways[..], &[("f5d6c3d3c4", tiger)]].concat());
    tree
}

#[test]
fn a_value_is_backed_up_through_every_transposition_and_mirror_image() {
    let tree = two_ways(150);
    for (line, score) in [("f5d6c3", 150), ("f5d6c4", 150), ("c4e3f6", 150), ("", -150)] {
        assert_eq!(best(&tree, line), Some(Score::Discs(score)), "{line}");
    }
    assert_eq!(values::values(&tree, line("").position()).unwrap().len(), 4);
}

#[test]
fn the_user_s_search_changes_both_ways_of_the_base_and_outlasts_that_base() {
    let mut own = tree(Some(two_ways(150).table()));
    search(&mut own, &[("f5d6c3d3c4", -300)]);
    let file = tempfile::NamedTempFile::new().unwrap();
    own.table().write(&mut file.as_file()).unwrap();
    let over = |base: Tree| {
        Layers::new(Game::of::<Othello>(), Some(base.table()), Some(file.path().into()))
            .now()
            .unwrap()
    };
    for line in ["f5d6c3", "f5d6c4", "f5"] {
        assert_eq!(best(&over(two_ways(150)), line), Some(Score::Discs(-300)), "{line}");
    }

    // A later base has found something better for White, which the user's copy of f5 must not hide.
    let mut later = two_ways(150);
    search(&mut later, &[("f5f6", -800)]);
    assert_eq!(best(&over(later), ""), Some(Score::Discs(-800)));
}

#[test]
fn a_position_that_lacks_a_move_which_its_search_left_out_has_no_values_until_it_is_searched_again()
{
    let mut tree = tree(None);
    let job = tree.job(key("f5"), &[key("f5d6")].into()).unwrap();
    tree.record(&job, Some((job.rivals[0], Value { score: -500, depth: 9 })));
    tree.back_up().unwrap();
    assert_eq!((best(&tree, "f5"), tree.outdated()), (None, &[key("f5")][..]));
    search(&mut tree, &[("f5d6", 100)]);
    assert_eq!((best(&tree, "f5"), tree.outdated()), (Some(Score::Discs(-100)), &[][..]));
}

#[test]
fn drop_out_expansion_weighs_what_both_sides_lose_against_the_length_of_a_line() {
    let mut tree = tree(None);
    // The leaf of f5 loses a disc, and that of f5d6c3 nothing, two moves further on.
    search(&mut tree, &[("", 0), ("f5", -100), ("f5d6", -900), ("f5d6c3", 0)]);
    let discs = |move_cost| {
        let next = tree.drop_out(key(""), move_cost, |_| true).unwrap();
        let discs =
            next.iter().map(|key| key.position(Game::of::<Othello>()).unwrap().moves_left());
        discs.map(|left| 60 - left.unwrap()).collect::<Vec<_>>()
    };
    assert_eq!((discs(49), discs(51)), (vec![4, 2, 3], vec![2, 4, 3]));
}

#[test]
fn losses_add_up_along_a_line_and_a_best_leaf_ends_the_book() {
    let mut tree = tree(None);
    // For White, d6 loses 0.6 against f6, and after c3, g5 loses 0.6 against d3.
    let lines =
        [("f5f6", 0), ("f5d6", -900), ("f5d6c3", -900), ("f5d6c3d3", 60), ("f5d6c3g5", 120)];
    search(&mut tree, &[&[("", 0), ("f5", -900)], &lines[..]].concat());
    let file = tempfile::NamedTempFile::new().unwrap();
    tree.table().write(&mut file.as_file()).unwrap();
    let game = Game::of::<Othello>();
    let moves = |max_loss, transcript| {
        let mut options = Options::default();
        options.set("file", othello_core::Value::Text(file.path().display().to_string()));
        options.set("max_loss", othello_core::Value::Float(max_loss));
        let book =
            ValueBook::open(game, &values::plugin(game).complete(&options).unwrap()).unwrap();
        let mut moves = book.moves_after(&line(transcript)).unwrap();
        moves.dedup();
        Vec::from_iter(moves.iter().map(|&mv| line(transcript).position().move_text(mv))).join(" ")
    };
    assert_eq!([moves(0.5, "f5"), moves(1.0, "f5")], ["f6", "f6 d6"]);
    assert_eq!([moves(1.0, "f5d6c3"), moves(1.2, "f5d6c3")], ["d3", "d3 g5"]);
    assert_eq!(moves(128.0, "f5f6"), "");
}
