//! Small boards as inline SVG. A page may have thousands, so unlike the boards of `othello-pictures`
//! they share one empty grid, and all the pieces of one kind are the dots of one path.

use std::fmt::Write as _;

use othello_core::{Game, Grid, Position, Side};
use othello_play::live::squares::cells;

/// The empty board with its labels, which a page holds once. A cell is 10 wide.
pub fn grid(game: Game) -> String {
    let (mut squares, mut labels) = (String::new(), String::new());
    let mut label = |x: f32, y: f32, size: f32, text: &str| {
        let _ = write!(labels, r#"<text x="{x}" y="{y}" font-size="{size}">{text}</text>"#);
    };
    for (square, column, row) in cells(game) {
        let (x, y) = (f32::from(column) * 10.0, f32::from(row) * 10.0);
        let _ = write!(squares, "M{x} {y}h10v10h-10z");
        let name = game.square_name(square);
        if game.grid().numbered {
            label(x + 2.5, y + 3.5, 3.5, &name);
        } else if column == row {
            let (letter, number) = name.split_at(name.find(char::is_numeric).unwrap_or(0));
            label(x + 5.0, -2.0, 5.5, letter);
            label(-4.0, y + 7.0, 5.5, number);
        }
    }
    let Grid { size, numbered, .. } = game.grid();
    let (width, class) = (u32::from(size) * 10, if numbered { "numbered" } else { "" });
    format!(
        r#"<svg class="shared" aria-hidden="true"><defs><g id="grid" class="{class}" text-anchor="middle"><rect class="wood" width="{width}" height="{width}"/><path class="felt" d="{squares}"/>{labels}</g></defs></svg>"#
    )
}

/// `position`, with a mark where each legal move ends.
pub fn draw(position: &Position) -> String {
    let dots = |class: &str, has: &dyn Fn(u8) -> bool| {
        let marked = cells(position.game()).filter(|cell| has(cell.0));
        let centre = |index: u8| u32::from(index) * 10 + 5;
        let path: String =
            marked.map(|(_, x, y)| format!("M{} {}h0", centre(x), centre(y))).collect();
        if path.is_empty() { path } else { format!(r#"<path class="{class}" d="{path}"/>"#) }
    };
    let ends: Vec<u8> =
        position.moves().into_iter().filter_map(|mv| position.path(mv).pop()).collect();
    let layers = [
        dots("black", &|square| position.owner(square) == Some(Side::Black)),
        dots("white", &|square| position.owner(square) == Some(Side::White)),
        dots("king", &|square| position.is_king(square)),
        dots("legal", &|square| ends.contains(&square)),
    ];
    let (width, layers) = (u32::from(position.game().grid().size) * 10 + 9, layers.concat());
    format!(
        r##"<svg class="board" viewBox="-8 -8 {width} {width}" role="img"><title>{position}</title><use href="#grid"/>{layers}</svg>"##
    )
}
