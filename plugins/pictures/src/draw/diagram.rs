//! A whole game in one picture.

use othello_core::{Ply, Record};

use super::Style;
use super::board::{self, Board, FRAMED, MARGIN, Piece};
use crate::font;
use crate::scene::{Anchor, Scene};

const MOST_LINES: usize = 60;

/// Numbers each disc with the move that placed it. A game whose pieces move gets its last position
/// instead, above a list of the moves.
pub fn diagram(record: &Record, style: &Style) -> Scene {
    let (plies, end) = (style.plies(record), record.line().moves().len());
    let moves = || plies.iter().map(|(_, ply)| ply).filter(|ply| !ply.is_pass());
    if moves().any(|ply| ply.position.path(ply.mv).len() > 1) {
        let mut scene = board::after(record, end, style);
        let numbered = |ply: &Ply| (ply.number, ply.position.move_text(ply.mv));
        list(&mut scene, &moves().map(numbered).collect::<Vec<_>>(), style);
        return scene;
    }
    let mut board = Board::new(record, end, &[], style);
    board.pieces(plies.first().map_or(record.line().position(), |(_, ply)| ply.position));
    for ply in moves() {
        let (side, number) = (ply.position.side(), ply.number.to_string());
        for square in ply.position.path(ply.mv) {
            let (centre, size) = (board.centre(square), board.cell * 0.39);
            board.piece(Piece { side, is_king: false }, centre, (1.0, 1.0));
            board.scene.text(&number, centre, size, Anchor::Middle, style.theme.on(side));
        }
    }
    board.scene
}

/// Lengthens `scene` by rows of numbered `moves`, in as many columns as fit.
fn list(scene: &mut Scene, moves: &[(usize, String)], style: &Style) {
    const SIZE: f32 = 12.0;
    const LINE: f32 = 18.0;
    const INDENT: f32 = 28.0;
    let widest = moves.iter().map(|(_, text)| font::width(text, SIZE)).fold(0.0, f32::max);
    // With an even number, each column is one side's.
    let columns = ((FRAMED / (widest + INDENT + 4.0)) as usize / 2 * 2).max(2);
    let (shown, rest) = moves.split_at(moves.len().min(columns * MOST_LINES));
    scene.rect((MARGIN, scene.size.1), (FRAMED, 1.0), 0.0, style.theme.rule);
    for row in shown.chunks(columns) {
        scene.size.1 += LINE;
        for (column, (number, text)) in row.iter().enumerate() {
            let x = MARGIN + INDENT + FRAMED * column as f32 / columns as f32;
            let at = (x - 6.0, scene.size.1);
            scene.text(&number.to_string(), at, SIZE, Anchor::End, style.theme.faint_ink);
            scene.text(text, (x, scene.size.1), SIZE, Anchor::Start, style.theme.ink);
        }
    }
    if !rest.is_empty() {
        scene.size.1 += LINE;
        let (text, at) = (format!("and {} more", rest.len()), (MARGIN, scene.size.1));
        scene.text(&text, at, SIZE, Anchor::Start, style.theme.faint_ink);
    }
    scene.size.1 += LINE;
}
