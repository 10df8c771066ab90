//! Where things go in a window of any size.

use othello_core::Game;
use ratatui::layout::{Constraint, Margin, Rect, Size};

use super::canvas::take_rows;

pub const SMALLEST: Size = Size::new(40, 14);

/// The columns left of the board, for the rows' names.
pub const GUTTER: u16 = 2;

const NARROWEST_PANEL: u16 = 33;
const WIDEST_PANEL: u16 = 56;
const GAP: u16 = 2;

/// How discs are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// Round, from coloured blocks.
    Drawn,
    /// As characters, or patterns of them in a large window.
    Typed,
    /// As one character each.
    Symbols,
}

/// The size of a square. A character is about twice as tall as wide, and an odd width has a middle.
#[derive(Clone, Copy)]
pub struct Scale {
    pub height: u16,
    /// Whether lines run between the squares.
    pub is_ruled: bool,
    pub is_drawn: bool,
}

impl Scale {
    pub fn width(self) -> u16 {
        2 * self.height + 1
    }

    /// From one square to the next.
    pub fn pitch(self) -> Size {
        let line = u16::from(self.is_ruled);
        Size::new(self.width() + line, self.height + line)
    }

    /// The whole board, with the names of its rows and columns.
    fn board(self, game: Game) -> Size {
        let (cells, line) = (u16::from(game.grid().size), u16::from(self.is_ruled));
        let pitch = self.pitch();
        Size::new(GUTTER + cells * pitch.width + line, 1 + cells * pitch.height + line)
    }

    /// The scales of a look, the best first.
    fn all(look: Look, game: Game) -> Vec<Self> {
        let drawn = |height, is_ruled| Self { height, is_ruled, is_drawn: true };
        let typed = |height, is_ruled| Self { height, is_ruled, is_drawn: false };
        let mut scales = match look {
            // Cells that are not played on chequer a board, which then needs no lines.
            Look::Drawn if game.grid().numbered => {
                (2..=8).rev().map(|it| drawn(it, false)).collect()
            }
            Look::Drawn => {
                let ruled = (3..=7).rev().map(|height| drawn(height, true));
                ruled.chain([drawn(3, false), drawn(2, false)]).collect()
            }
            Look::Typed => vec![typed(3, true)],
            Look::Symbols => Vec::new(),
        };
        scales.extend([typed(1, true), typed(1, false)]);
        scales
    }
}

/// The parts of a screen, in the middle of the window.
pub struct Layout {
    pub header: Rect,
    /// The board and the panel together.
    pub body: Rect,
    pub board: Rect,
    pub scale: Scale,
    /// Beside the board, unless the window is too narrow.
    pub panel: Option<Rect>,
    /// A row each for a message, a prompt and the keys.
    pub footer: [Rect; 3],
}

impl Layout {
    /// `window` is no smaller than [`SMALLEST`].
    pub fn new(window: Rect, game: Game, look: Look) -> Self {
        const FRAME_ROWS: u16 = 4;
        const PANEL_ROWS: u16 = 22;
        let room = window.inner(Margin::new(1, 0));
        let scales = Scale::all(look, game);
        let fitting = |beside: u16| {
            scales.iter().copied().find(|scale| {
                let Size { width, height } = scale.board(game);
                width + beside <= room.width && height + FRAME_ROWS <= room.height
            })
        };
        let with_panel = fitting(GAP + NARROWEST_PANEL);
        let scale = with_panel.or_else(|| fitting(0)).unwrap_or(scales[scales.len() - 1]);
        let size = scale.board(game);

        let width = (size.width + GAP + WIDEST_PANEL).min(room.width);
        let height = (size.height + 2).max(PANEL_ROWS) + FRAME_ROWS;
        let mut rest = room.centered(Constraint::Length(width), Constraint::Length(height));
        let body_rows = rest.height - FRAME_ROWS;
        let header = take_rows(&mut rest, 1);
        let mut body = take_rows(&mut rest, body_rows);
        let beside = size.width + GAP;
        let panel = Rect { x: body.x + beside, width: width.saturating_sub(beside), ..body };
        take_rows(&mut body, u16::from(body_rows > size.height));
        let indent = if with_panel.is_some() { 0 } else { width.saturating_sub(size.width) / 2 };
        Self {
            header,
            body,
            board: Rect::new(body.x + indent, body.y, size.width, size.height),
            scale,
            panel: with_panel.map(|_| panel),
            footer: [(); 3].map(|()| take_rows(&mut rest, 1)),
        }
    }
}

impl Layout {
    /// For a table across the window. If there is room, a small board of `game` stands at its right,
    /// with the panel below that.
    pub fn wide(window: Rect, game: Option<Game>, look: Look) -> Self {
        const NARROWEST_TABLE: u16 = 84;
        let mut rest = window.inner(Margin::new(1, 0));
        let (header, body_rows) = (take_rows(&mut rest, 1), window.height - 4);
        let mut body = take_rows(&mut rest, body_rows);
        let small = game.and_then(|game| {
            let scale = Scale::all(look, game).into_iter().find(|it| it.height <= 2)?;
            let size = scale.board(game);
            let fits =
                size.width + GAP + NARROWEST_TABLE <= body.width && size.height < body.height;
            fits.then_some((scale, size))
        });
        let (scale, size) =
            small.unwrap_or((Scale { height: 1, is_ruled: false, is_drawn: false }, Size::ZERO));
        let board = Rect::new(body.right() - size.width, body.y, size.width, size.height);
        let panel = Rect {
            y: board.bottom() + 1,
            height: body.height.saturating_sub(size.height + 1),
            ..board
        };
        body.width -= small.map_or(0, |_| size.width + GAP);
        let footer = [(); 3].map(|()| take_rows(&mut rest, 1));
        Self { header, body, board, scale, panel: small.map(|_| panel), footer }
    }
}
