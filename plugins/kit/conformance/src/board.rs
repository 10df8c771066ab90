//! What a game must do.

use std::collections::{HashMap, HashSet};

use crate::samples::{self, GAMES, LONGEST_GAME};
use crate::{Exam, Samples};
use othello_core::random::{generator, pick};
use othello_core::simd::{Level, Simd};
use othello_core::value::{DISC, MAX_ESTIMATE};
use othello_core::{Board, Error, Line, Playable, Position, Result, Setup, dispatch};

pub(crate) fn examine<B: Playable>(exam: &mut Exam<'_, '_>, samples: &Samples) -> Option<()> {
    exam.check("playing", playing::<B>)?;
    let mut check = |name, body: &mut dyn FnMut(&B, &Line) -> Result<()>| {
        exam.check_each(name, samples.all(), |line| body(&samples::board(line.position()), line))
    };
    let mut seen = HashMap::new();
    check("moves", &mut |board, _| moves(board))?;
    check("results", &mut results);
    check("notation", &mut notation);
    check("keys", &mut |board, _| keys(board, &mut seen));
    check("symmetry", &mut |board, _| symmetry(board));
    check("instructions", &mut |board, _| instructions(board));
    check("hooks", &mut |board, _| hooks(board));
    check("drawing", &mut |_, line| drawing(line.position()))
}

/// Games end, and their positions are valid set-ups. Every other check rests on this.
fn playing<B: Playable>(exam: &mut Exam<'_, '_>) -> Result<()> {
    for seed in 0..GAMES {
        let (mut board, mut history, mut generator) = (B::start(), Vec::new(), generator(seed));
        while !board.is_drawn(&history) {
            exam.at(&Line::new(Position::of(&board)));
            ensure!(history.len() < LONGEST_GAME, "a game goes on past {LONGEST_GAME} plies");
            for mv in board.moves() {
                let child = board.play(mv);
                let again = B::from_setup(&child.setup());
                let again =
                    again.map_err(|cause| cause.within(format!("after the move {mv:?}")))?;
                ensure!(again == child, "the set-up after the move {mv:?} gives another position");
                ensure!(
                    child.side() != board.side(),
                    "the same side moves again after the move {mv:?}"
                );
                ensure!(child.side() == child.setup().side, "`side` and `setup` disagree");
            }
            let Some(mv) = pick(&mut generator, board.moves()) else { break };
            history.push(board);
            board = board.play(mv);
        }
    }
    Ok(())
}

fn moves<B: Board>(board: &B) -> Result<()> {
    let (moves, len) = (board.moves().collect::<Vec<_>>(), board.moves().len());
    ensure!(len == moves.len(), "`len` is {len}, but there are {} moves", moves.len());
    ensure!(board.moves().eq(moves.iter().copied()), "the moves differ from call to call");
    let mut codes = HashSet::new();
    for &mv in &moves {
        ensure!(codes.insert(B::encode(mv)), "{mv:?} has the code of another move");
        ensure!(board.decode(B::encode(mv)) == Some(mv), "{mv:?} does not decode to itself");
        ensure!(Some(mv) != B::PASS || len == 1, "a pass is legal beside other moves");
    }
    let mut illegal = (0..=64).chain([u64::MAX]).filter(|code| !codes.contains(code));
    ensure!(illegal.all(|code| board.decode(code).is_none()), "an illegal move decodes");
    Ok(())
}

fn results<B: Board>(board: &B, line: &Line) -> Result<()> {
    let history: Vec<B> = line.positions().iter().map(samples::board).collect();
    let is_drawn = board.is_drawn(&history[..line.moves().len()]);
    ensure!(B::HAS_DRAW_RULES || !is_drawn, "`is_drawn` is true, but `HAS_DRAW_RULES` is not");
    if board.moves().len() == 0 {
        let (result, most) = (board.result(), if B::HAS_MARGIN { MAX_ESTIMATE / DISC } else { 1 });
        ensure!((-most..=most).contains(&result), "the result is {result}, beyond ±{most}");
    }
    Ok(())
}

fn notation<B: Playable>(board: &B, line: &Line) -> Result<()> {
    let read = B::parse_position(&board.position_text(), None)?;
    ensure!(placement(&read) == placement(board), "its text reads as {}", read.position_text());
    for mv in board.moves() {
        let text = board.move_text(mv);
        ensure!(board.parse_move(&text)? == mv, "`{text}` reads as another move");
    }
    if line.outcome().is_some() {
        let mut read = Line::new(*line.start());
        read.play_transcript(&line.transcript())?;
        ensure!(read == *line, "the transcript reads as another game");
    }
    Ok(())
}

fn keys<B: Playable>(board: &B, seen: &mut HashMap<u64, Setup>) -> Result<()> {
    for mv in board.moves() {
        let child = board.play(mv);
        let key = child.key();
        ensure!(board.key_after(board.key(), &child) == key, "`key_after` is wrong for {mv:?}");
        let owner = *seen.entry(key).or_insert(placement(&child));
        ensure!(
            owner == placement(&child),
            "another position has the key of {}",
            child.position_text()
        );
    }
    Ok(())
}

fn symmetry<B: Playable>(board: &B) -> Result<()> {
    let children = board.moves().map(|mv| board.play(mv));
    let images: Vec<B> = children.flat_map(|it| it.symmetries().into_iter().chain([it])).collect();
    for image in board.symmetries() {
        let plays_alike = image.moves().len() == board.moves().len()
            && image.moves().all(|mv| images.contains(&image.play(mv)))
            && (image.moves().len() > 0 || image.result() == board.result());
        ensure!(plays_alike, "its image {} plays differently", image.position_text());
    }
    Ok(())
}

fn instructions<B: Playable>(board: &B) -> Result<()> {
    for level in Level::supported() {
        let agrees = dispatch!(level, simd => simd.vectorize(
            #[inline(always)]
            || {
                let mut agrees = board.moves_on(simd).eq(board.moves());
                for mv in board.moves() {
                    agrees &= board.play_on(simd, mv) == board.play(mv);
                }
                agrees
            }
        ));
        ensure!(agrees, "`moves_on` or `play_on` is wrong with {level}");
    }
    Ok(())
}

fn hooks<B: Playable>(board: &B) -> Result<()> {
    const LONGEST_UNQUIET_RUN: usize = 64;
    for mv in board.moves() {
        let promise = board.promise(mv);
        ensure!((0..=100).contains(&promise), "the promise of {mv:?} is {promise}, not 0 to 100");
        if let Some(left) = board.moves_left() {
            let played = u32::from(Some(mv) != B::PASS);
            let holds = board.play(mv).moves_left().is_some_and(|then| then + played <= left);
            ensure!(holds, "`moves_left` does not count down after the move {mv:?}");
        }
    }
    let run = std::iter::successors(Some(*board), |it| it.moves().next().map(|mv| it.play(mv)));
    let is_endless = run.take_while(|it| !it.is_quiet()).nth(LONGEST_UNQUIET_RUN).is_some();
    ensure!(!is_endless, "{LONGEST_UNQUIET_RUN} plies on, the game is still not quiet");
    Ok(())
}

fn drawing(position: &Position) -> Result<()> {
    let game = position.game();
    let cells =
        (0..game.grid().size).flat_map(|row| (0..game.grid().size).map(move |it| (it, row)));
    let mut drawn = 0u64;
    for square in cells.filter_map(|(column, row)| game.square_at(column, row)) {
        let bit = 1u64.checked_shl(square.into()).filter(|bit| drawn & bit == 0);
        drawn |=
            bit.ok_or_else(|| Error::new(format!("square {square} has no cell of its own")))?;
    }
    let [black, white] = position.setup().pieces;
    ensure!((black | white) & !drawn == 0, "a piece stands on a square that has no cell");
    let mut paths = HashSet::new();
    for mv in position.moves() {
        let (path, text) = (position.path(mv), position.move_text(mv));
        let is_drawn = path.iter().all(|&square| square < 64 && drawn >> square & 1 == 1);
        ensure!(is_drawn, "the path of {text} leaves the grid");
        ensure!(path.is_empty() == position.is_pass(mv), "only a pass has no path, unlike {text}");
        ensure!(paths.insert(path), "{text} has the path of another move");
    }
    Ok(())
}

/// The pieces and the side to move, which is all that a key or a text must tell apart.
fn placement<B: Board>(board: &B) -> Setup {
    board.setup().with_quiet_plies(0)
}
