//! A game move by move. Flips, slides and captures are found by comparing positions, not from any rule.

use std::f32::consts::PI;

use othello_core::{Error, Record, Result};

use super::Style;
use super::board::{self, Board, Piece};
use crate::scene::{Frame, Scene};

const MOST_MOVES: usize = 1000;
/// The budget of frames for all moves together, so that a long game still makes a small file.
const FRAMES: usize = 360;

/// Centiseconds for a frame of motion, and for the last position.
const STEP: u16 = 4;
const LAST: u16 = 300;

/// At least one frame. Each move takes `delay` seconds.
pub fn animation(record: &Record, style: &Style, delay: f64) -> Result<Vec<Frame>> {
    let (plies, delay) = (style.plies(record), (delay * 100.0).round() as u16);
    if plies.len() > MOST_MOVES {
        let count = plies.len();
        return Err(Error::new(format!("an animation may have {MOST_MOVES} moves, not {count}")));
    }
    let most_steps = ((FRAMES / plies.len().max(1)).saturating_sub(1) as u16).min(delay / 2 / STEP);
    // With one frame a move, a full caption in each frame would be half of the file.
    let running = &Style { is_terse: plies.len() > FRAMES / 2, ..style.clone() };
    let mut frames = Vec::new();
    for (index, ply) in plies {
        let path = ply.position.path(ply.mv);
        let wanted = if ply.is_pass() { 0 } else { 2 + 2 * path.len() as u16 };
        let steps = wanted.min(most_steps);
        let scene = board::after(record, index, running);
        frames.push(Frame { scene, centiseconds: delay - steps * STEP });
        frames.extend((1..=steps).map(|step| Frame {
            scene: during(record, index, &path, f32::from(step) / f32::from(steps + 1), running),
            centiseconds: STEP,
        }));
    }
    let scene = board::after(record, record.line().moves().len(), style);
    frames.push(Frame { scene, centiseconds: LAST.max(delay) });
    Ok(frames)
}

/// The board when the share `done` of the move at `index`, along `path`, has been made.
fn during(record: &Record, index: usize, path: &[u8], done: f32, style: &Style) -> Scene {
    let [before, after] = [index, index + 1].map(|index| record.line().positions()[index]);
    let mut board = Board::new(record, index + 1, path, style);
    let slides = path.len() > 1;
    for (square, centre) in board.squares.clone() {
        match (Piece::on(&before, square), Piece::on(&after, square)) {
            _ if slides && path.contains(&square) => {}
            (Some(old), Some(new)) if old == new => board.piece(old, centre, (1.0, 1.0)),
            (Some(old), Some(new)) => {
                let face = if done < 0.5 { old } else { new };
                board.piece(face, centre, ((done * PI).cos().abs().max(0.1), 1.0));
            }
            (Some(old), None) => board.piece(old, centre, (1.0 - done.powi(3), 1.0 - done.powi(3))),
            (None, Some(new)) => board.piece(new, centre, (1.0, 1.0)),
            (None, None) => {}
        }
    }
    if slides && let Some(piece) = Piece::on(&before, path[0]) {
        let hops = done * (path.len() - 1) as f32;
        let [from, to] = [0, 1].map(|next| board.centre(path[hops as usize + next]));
        let between = |from: f32, to: f32| from + (to - from) * hops.fract();
        board.piece(piece, (between(from.0, to.0), between(from.1, to.1)), (1.0, 1.0));
    }
    board.scene
}
