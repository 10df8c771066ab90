//! A board with its pieces and its caption.

use othello_core::{Game, Position, Record, Side};

use super::{Style, Theme, caption};
use crate::font;
use crate::scene::{Anchor, Point, Scene};

/// The blank margin around the frame.
pub const MARGIN: f32 = 12.0;
/// The width of the board with its frame.
pub const FRAMED: f32 = CELLS + 2.0 * FRAME;
const FRAME: f32 = 24.0;
const CELLS: f32 = 448.0;
const HEADER: f32 = 46.0;
const FOOTER: f32 = 48.0;

/// The position after `plies` moves, with the last of them marked.
pub fn after(record: &Record, plies: usize, style: &Style) -> Scene {
    let position = record.line().positions()[plies];
    let last = record.plies().take(plies).filter(|ply| !ply.is_pass()).last();
    let path = last.map(|ply| ply.position.path(ply.mv)).unwrap_or_default();
    let mut board = Board::new(record, plies, &path, style);
    board.pieces(&position);
    if let [square] = path[..]
        && let Some(side) = position.owner(square)
    {
        let (centre, mark) = (board.centre(square), style.theme.marks[side.index()]);
        board.scene.circle(centre, board.cell * 0.085, mark);
    }
    board.scene
}

/// What is written on the square that a move ends on.
pub struct Label {
    pub square: u8,
    pub text: String,
    /// The best move is filled in, and the one that was played is framed.
    pub is_best: bool,
    pub is_played: bool,
}

/// The position after `plies` moves, with `labels` on its squares.
pub fn labelled(record: &Record, plies: usize, labels: &[Label], style: &Style) -> Scene {
    let (mut scene, places) = (after(record, plies, style), Board::new(record, plies, &[], style));
    let (theme, cell) = (&style.theme, places.cell);
    for Label { square, text, is_best, is_played } in labels {
        let (x, y) = places.centre(*square);
        let (width, height) = (cell * 0.43, cell * 0.3);
        if *is_best {
            scene.rect((x - width, y - height), (2.0 * width, 2.0 * height), 4.0, theme.faint_ink);
        } else if *is_played {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
            scene.line(corners.map(|(dx, dy)| (x + dx * width, y + dy * height)), 2.5, theme.ink);
        }
        let text = font::fitted(text, cell * 0.38, cell * 0.9);
        let ink = if *is_best { theme.paper } else { theme.ink };
        scene.text(&text, (x, y), cell * 0.38, Anchor::Middle, ink);
    }
    scene
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub is_king: bool,
}

impl Piece {
    pub fn on(position: &Position, square: u8) -> Option<Self> {
        Some(Self { side: position.owner(square)?, is_king: position.is_king(square) })
    }
}

pub struct Board<'a> {
    pub scene: Scene,
    /// The width of a cell.
    pub cell: f32,
    /// Each square with its centre.
    pub squares: Vec<(u8, Point)>,
    game: Game,
    theme: &'a Theme,
    corner: Point,
}

impl<'a> Board<'a> {
    /// An empty board, captioned for the game after `plies` moves. If it is chequered, the squares
    /// of `trail` stand out.
    pub fn new(record: &Record, plies: usize, trail: &[u8], style: &'a Style) -> Self {
        let (game, theme) = (record.line().game(), &style.theme);
        let (header, footer) = if style.has_caption { (HEADER, FOOTER) } else { (0.0, 0.0) };
        let width = FRAMED + 2.0 * MARGIN;
        let title = format!("{}: {}", caption::players(record), caption::state(record, plies));
        let mut board = Self {
            scene: theme.blank((width, width + header + footer), title),
            cell: CELLS / f32::from(game.grid().size),
            squares: Vec::new(),
            game,
            theme,
            corner: (MARGIN + FRAME, MARGIN + header + FRAME),
        };
        board.scene.rect((MARGIN, MARGIN + header), (FRAMED, FRAMED), 10.0, theme.frame);
        board.squares = (board.cells())
            .filter_map(|(x, y)| Some((game.square_at(x, y)?, board.point(x, y, 0.5))))
            .collect();
        if game.grid().numbered {
            board.chequers(trail);
        } else {
            board.felt();
        }
        if style.has_caption {
            board.header(record, &record.line().positions()[plies]);
            board.footer(record, plies, style.is_terse);
        }
        board
    }

    pub fn centre(&self, square: u8) -> Point {
        self.squares.iter().find(|it| it.0 == square).map_or(self.corner, |it| it.1)
    }

    pub fn pieces(&mut self, position: &Position) {
        for (square, centre) in self.squares.clone() {
            if let Some(piece) = Piece::on(position, square) {
                self.piece(piece, centre, (1.0, 1.0));
            }
        }
    }

    /// Draws `piece` with its width and height multiplied by `scale`.
    pub fn piece(&mut self, piece: Piece, (x, y): Point, scale: Point) {
        let (theme, side, is_man) = (self.theme, piece.side.index(), self.game.grid().numbered);
        // A man leaves room for the number of its square.
        let radius = self.cell * if is_man { 0.37 } else { 0.42 };
        let (rx, ry) = (radius * scale.0, radius * scale.1);
        if let Some(shadow) = theme.shadow {
            self.scene.ellipse((x, y + radius * 0.08), (rx, ry), shadow);
        }
        let mut disc =
            |share: f32, color| self.scene.ellipse((x, y), (rx * share, ry * share), color);
        disc(1.0, theme.rims[side]);
        disc(0.955, theme.faces[side]);
        if piece.is_king {
            const CROWN: [Point; 7] = [
                (-0.42, 0.36),
                (-0.56, -0.3),
                (-0.24, -0.02),
                (0.0, -0.48),
                (0.24, -0.02),
                (0.56, -0.3),
                (0.42, 0.36),
            ];
            self.scene.polygon(CROWN.map(|(dx, dy)| (x + dx * rx, y + dy * ry)), theme.marks[side]);
        } else if is_man {
            disc(0.68, [theme.faint_ink, theme.rims[side]][side]);
            disc(0.63, theme.faces[side]);
        }
    }

    fn cells(&self) -> impl Iterator<Item = (u8, u8)> + use<> {
        let size = self.game.grid().size;
        (0..size).flat_map(move |row| (0..size).map(move |column| (column, row)))
    }

    /// The point that is `inset` cells right of and below a cell's top left.
    fn point(&self, column: u8, row: u8, inset: f32) -> Point {
        let along = |cells: u8| (f32::from(cells) + inset) * self.cell;
        (self.corner.0 + along(column), self.corner.1 + along(row))
    }

    fn felt(&mut self) {
        let (theme, size, (left, top)) = (self.theme, self.game.grid().size, self.corner);
        self.scene.rect(self.corner, (CELLS, CELLS), 0.0, theme.felt);
        for index in 0..=size {
            let (x, y) = self.point(index, index, 0.0);
            self.scene.rect((x - 0.5, top - 0.5), (1.0, CELLS + 1.0), 0.0, theme.grid);
            self.scene.rect((left - 0.5, y - 0.5), (CELLS + 1.0, 1.0), 0.0, theme.grid);
        }
        if size == 8 {
            for (column, row) in [(2, 2), (2, 6), (6, 2), (6, 6)] {
                self.scene.circle(self.point(column, row, 0.0), 3.5, theme.grid);
            }
        }
        for index in 0..size {
            let name = self.game.square_at(index, index).map(|it| self.game.square_name(it));
            let (name, (x, y)) = (name.unwrap_or_default(), self.point(index, index, 0.5));
            let (column, row) = name.split_at(name.find(char::is_numeric).unwrap_or(0));
            self.scene.text(
                column,
                (x, top - FRAME / 2.0 - 1.0),
                13.0,
                Anchor::Middle,
                theme.label,
            );
            self.scene.text(row, (left - FRAME / 2.0, y), 13.0, Anchor::Middle, theme.label);
        }
    }

    fn chequers(&mut self, trail: &[u8]) {
        let (theme, (left, top)) = (self.theme, self.corner);
        self.scene.rect((left - 1.0, top - 1.0), (CELLS + 2.0, CELLS + 2.0), 0.0, theme.grid);
        self.scene.rect(self.corner, (CELLS, CELLS), 0.0, theme.light_cell);
        for (column, row) in self.cells() {
            let Some(square) = self.game.square_at(column, row) else { continue };
            let (x, y) = self.point(column, row, 0.0);
            let color = if trail.contains(&square) { theme.trail } else { theme.dark_cell };
            self.scene.rect((x, y), (self.cell, self.cell), 0.0, color);
            let name = self.game.square_name(square);
            self.scene.text(&name, (x + 2.0, y + 6.5), 9.5, Anchor::Start, theme.label);
        }
    }

    /// Each player's name, beside a disc with the count of their pieces.
    fn header(&mut self, record: &Record, position: &Position) {
        const RADIUS: f32 = 17.0;
        let (theme, y) = (self.theme, MARGIN + RADIUS + 1.0);
        for (side, edge, inward, anchor) in [
            (Side::Black, MARGIN, 1.0, Anchor::Start),
            (Side::White, MARGIN + FRAMED, -1.0, Anchor::End),
        ] {
            let (centre, count) = ((edge + inward * RADIUS, y), position.count(side).to_string());
            self.scene.circle(centre, RADIUS, theme.ink);
            self.scene.circle(centre, RADIUS - 1.2, theme.faces[side.index()]);
            self.scene.text(&count, centre, 15.0, Anchor::Middle, theme.on(side));
            let indent = 2.0 * RADIUS + 9.0;
            let name = &record.players[side.index()].name;
            let name = font::fitted(name, 17.0, FRAMED / 2.0 - indent - 6.0);
            self.scene.text(&name, (edge + inward * indent, y), 17.0, anchor, theme.ink);
        }
    }

    fn footer(&mut self, record: &Record, plies: usize, is_terse: bool) {
        let (theme, y) = (self.theme, self.corner.1 + CELLS + FRAME + 20.0);
        let (state, last) = match is_terse {
            true => (caption::move_number(record, plies), String::new()),
            false => (caption::state(record, plies), caption::last_move(record, plies)),
        };
        self.scene.text(&state, (MARGIN, y), 16.0, Anchor::Start, theme.ink);
        self.scene.text(&last, (MARGIN + FRAMED, y), 16.0, Anchor::End, theme.faint_ink);
        let details = font::fitted(&caption::details(record, plies), 13.0, FRAMED);
        self.scene.text(&details, (MARGIN, y + 22.0), 13.0, Anchor::Start, theme.faint_ink);
    }
}
