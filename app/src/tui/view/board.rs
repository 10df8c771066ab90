//! The board, from nothing but a game's grid and who owns each square.

use std::f32::consts::PI;

use othello_core::{Line as Moves, Position, Side};
use othello_play::live::squares;
use othello_play::words::Quality;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use super::digits;
use super::disc::Stamp;
use super::layout::{GUTTER, Layout, Scale};
use super::theme::{FAINT, Paint};
use crate::tui::entry::Entry;
use crate::tui::event::Target;

/// The score of the move to a square.
pub struct Label {
    pub square: u8,
    pub score: String,
    pub quality: Quality,
}

/// The background of a marked square, and the brackets that mark it where discs are characters.
type Mark = (Option<Paint>, [char; 2]);

/// A position, and what is marked on it.
pub struct Scene {
    pub position: Position,
    pub is_turned: bool,
    /// The squares that can be chosen next.
    pub hints: Vec<u8>,
    pub cursor: Option<u8>,
    /// The squares of the move being entered.
    pub chosen: Vec<u8>,
    /// The squares of the last move.
    pub last: Vec<u8>,
    /// The squares of the move that followed.
    pub next: Vec<u8>,
    pub labels: Vec<Label>,
    /// The number of the move that placed each piece.
    pub numbers: Vec<(u8, usize)>,
    /// The position before, and how far its discs have turned over.
    pub flip: Option<(Position, f32)>,
}

impl Scene {
    pub fn of(position: Position) -> Self {
        let (hints, chosen, last, next, labels, numbers) = Default::default();
        let (is_turned, cursor, flip) = (false, None, None);
        Self { position, is_turned, hints, cursor, chosen, last, next, labels, numbers, flip }
    }

    /// The end of `line`.
    pub fn after(line: &Moves) -> Self {
        let (last, numbers) = (squares::last_path(line), squares::numbers(line));
        Self { last, numbers, ..Self::of(*line.position()) }
    }

    /// The same, where a person is entering a move.
    pub fn to_move_in(line: &Moves, entry: &Entry) -> Self {
        Self {
            hints: squares::choices(line.position(), &entry.path),
            cursor: entry.focus(line.position()),
            chosen: entry.path.clone(),
            ..Self::after(line)
        }
    }

    fn mark(&self, square: u8, stable: u64) -> Option<Mark> {
        let is_movable = self.hints.contains(&square) && self.position.owner(square).is_some();
        Some(match () {
            () if self.chosen.contains(&square) => (Some(Paint::GOLD), ['{', '}']),
            () if self.cursor == Some(square) => (Some(Paint::CURSOR), ['[', ']']),
            () if is_movable => (Some(Paint::MOVABLE), ['•', ' ']),
            () if self.last.last() == Some(&square) => {
                let is_stable = stable >> square & 1 == 1;
                let trail = (self.last.len() > 1).then_some(Paint::TRAIL);
                (trail.or(is_stable.then_some(Paint::STABLE)), ['(', ')'])
            }
            () if self.next.last() == Some(&square) => (Some(Paint::TRAIL), ['<', '>']),
            () if self.last.contains(&square) => (Some(Paint::TRAIL), [' ', ' ']),
            () if stable >> square & 1 == 1 => (Some(Paint::STABLE), ['=', '=']),
            () => return None,
        })
    }
}

/// The shapes of one frame.
struct Stamps {
    disc: Stamp,
    dot: Stamp,
    crown: Stamp,
    turning: Option<Stamp>,
}

impl Stamps {
    fn new(scale: Scale, scene: &Scene) -> Self {
        // Lines keep discs apart, so between them a disc may fill its square.
        let size = if scale.is_ruled { 1.0 } else { 0.88 };
        // The smallest disc looks square unless it reaches into the columns at its sides.
        let breadth = if scale.height == 2 { 1.18 } else { 1.0 };
        let turned = |done: f32| breadth * (done * PI).cos().abs();
        Self {
            disc: Stamp::new(scale, size, breadth),
            dot: Stamp::new(scale, 0.55 / f32::from(scale.height), 1.0),
            crown: Stamp::new(scale, 0.4, 1.0),
            turning: scene.flip.map(|(_, done)| Stamp::new(scale, size, turned(done))),
        }
    }
}

/// The small board beside a table, and its moves, if the layout has room for them.
pub fn preview(canvas: &mut Canvas<'_>, layout: &Layout, line: Option<&Moves>) {
    if let Some((line, mut below)) = line.zip(layout.panel) {
        draw(canvas, layout, &Scene::after(line));
        (below.x, below.width) = (below.x + GUTTER, below.width - GUTTER);
        canvas.paragraph(&mut below, &line.start().move_texts(line.moves()).join(" "), FAINT);
    }
}

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, scene: &Scene) {
    let Layout { board, scale, .. } = *layout;
    let (game, pitch, line) = (scene.position.game(), scale.pitch(), u16::from(scale.is_ruled));
    let grid = Rect::new(board.x + GUTTER, board.y + 1, board.width - GUTTER, board.height - 1);
    if scale.is_ruled {
        rule(canvas, grid, scale);
    }
    let (size, stamps) = (game.grid().size, scale.is_drawn.then(|| Stamps::new(scale, scene)));
    let stable = if canvas.shows_stable { scene.position.stable() } else { 0 };
    let turn = |index: u8| if scene.is_turned { size - 1 - index } else { index };
    for (column, row) in (0..size).flat_map(|row| (0..size).map(move |column| (column, row))) {
        let x = grid.x + line + u16::from(column) * pitch.width;
        let y = grid.y + line + u16::from(row) * pitch.height;
        let area = Rect::new(x, y, scale.width(), scale.height);
        let Some(square) = game.square_at(turn(column), turn(row)) else {
            canvas.buffer.set_style(area, Style::new().bg(canvas.theme.color(Paint::IDLE)));
            canvas.target(area, Target::Nothing);
            continue;
        };
        canvas.target(area, Target::Square(square));
        let is_other = !scale.is_ruled && !game.grid().numbered && (column + row) % 2 == 1;
        let felt = if is_other { Paint::OTHER_FELT } else { Paint::FELT };
        let mark = scene.mark(square, stable);
        let ground = mark.and_then(|(paint, _)| paint).unwrap_or(felt);
        if canvas.theme.has_felt() {
            canvas.buffer.set_style(area, Style::new().bg(canvas.theme.color(ground)));
        }
        match (scene.labels.iter().find(|label| label.square == square), &stamps) {
            (Some(label), _) => write_label(canvas, area, scene, label),
            (None, Some(stamps)) => draw_square(canvas, area, scene, square, stamps, ground),
            (None, None) => type_square(canvas, area, scene, square, mark),
        }
        let number = scene.numbers.iter().find(|it| it.0 == square && canvas.shows_numbers);
        if let Some((side, (_, number))) = scene.position.owner(square).zip(number) {
            write_number(canvas, area, side, *number);
        }

        // A square that has no number is named by its column's letter and its row's digits.
        let name = game.square_name(square);
        let (letter, digits) = name.split_at(name.ceil_char_boundary(1));
        if !game.grid().numbered && row == 0 {
            let above = Rect { y: board.y, height: 1, ..area };
            canvas.text(above, Line::styled(letter, FAINT).centered());
        }
        if !game.grid().numbered && column == 0 {
            let beside = Rect::new(board.x, y + (scale.height - 1) / 2, GUTTER, 1);
            canvas.text(beside, Span::styled(digits, FAINT));
        }
    }
}

fn rule(canvas: &mut Canvas<'_>, grid: Rect, scale: Scale) {
    const CROSSINGS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
    let (theme, pitch) = (canvas.theme, scale.pitch());
    let style = match theme.has_felt() {
        false => FAINT,
        true => Style::new().fg(theme.color(Paint::LINE)).bg(theme.color(Paint::FELT)),
    };
    let third = |at: u16, length: u16| usize::from(at > 0) + usize::from(at + 1 == length);
    for at in grid.positions() {
        let (x, y) = (at.x - grid.x, at.y - grid.y);
        let symbol = match (x % pitch.width, y % pitch.height) {
            (0, 0) => CROSSINGS[third(y, grid.height)][third(x, grid.width)],
            (0, _) => '│',
            (_, 0) => '─',
            _ => continue,
        };
        canvas.put(at.x, at.y, symbol, style);
    }
    canvas.target(grid.inner(Margin::new(1, 1)), Target::GridLine);
}

/// A score on a ground that tells how good it is. Without colours, the best has a star and a
/// blunder is faint. The move that was played says so, if there is room.
fn write_label(canvas: &mut Canvas<'_>, area: Rect, scene: &Scene, label: &Label) {
    let (theme, width) = (canvas.theme, usize::from(area.width));
    let [ink, ground] = Paint::of_score(label.quality).map(|paint| theme.color(paint));
    let style = match label.quality {
        _ if theme.has_felt() => Style::new().fg(ink).bg(ground).bold(),
        Quality::Best => Style::new().fg(ink).bold(),
        Quality::Blunder => Style::new().fg(ink).dim(),
        _ => Style::new().fg(ink),
    };
    let style = if scene.cursor == Some(label.square) { style.reversed() } else { style };
    canvas.buffer.set_style(area, style);
    let is_next = scene.next == [label.square];
    if is_next && area.height == 1 {
        canvas.buffer.set_style(area, Style::new().underlined());
    }
    // In a narrower square, the large scores of neighbours would run together.
    let is_large = theme.can_draw() && area.height >= digits::HEIGHT && area.width >= 9;
    if let Some(rows) = digits::rows(&label.score, area.width).filter(|_| is_large) {
        let top =
            Rect { y: area.y + (area.height - digits::HEIGHT) / 2, height: digits::HEIGHT, ..area };
        for (text, row) in rows.into_iter().zip(top.rows()) {
            canvas.text(row, Line::raw(text).centered());
        }
    } else {
        let is_starred = label.quality == Quality::Best && !theme.has_felt();
        let score = match &label.score {
            score if score.len() > width => format!("{}…", &score[..score.floor_char_boundary(1)]),
            score if is_starred && score.len() < width => format!("{score}*"),
            score => score.clone(),
        };
        canvas.text(
            Rect { y: area.y + (area.height - 1) / 2, height: 1, ..area },
            Line::raw(score).centered(),
        );
    }
    if is_next && area.height > digits::HEIGHT {
        canvas
            .text(Rect { y: area.bottom() - 1, height: 1, ..area }, Line::raw("played").centered());
    } else if is_next && area.height > 1 {
        let x = if is_large { area.x } else { area.x + area.width / 2 };
        canvas.put(x, area.bottom() - 1, '•', style);
    }
}

/// A move's number on its disc. Without colours, a small square keeps the disc before the number.
fn write_number(canvas: &mut Canvas<'_>, area: Rect, side: Side, number: usize) {
    let (theme, row) = (canvas.theme, Rect { y: area.y + area.height / 2, height: 1, ..area });
    let text = match theme.has_felt() {
        true => {
            let style =
                Style::new().fg(theme.color(Paint::of(!side))).bg(theme.color(Paint::of(side)));
            Span::styled(format!("{number:^3}"), style)
        }
        false if area.height == 1 => format!("{}{number:<2}", theme.piece(side, false)).into(),
        false => format!("{number:^3}").into(),
    };
    canvas.text(row, Line::from(text).centered());
}

fn draw_square(
    canvas: &mut Canvas<'_>,
    area: Rect,
    scene: &Scene,
    square: u8,
    stamps: &Stamps,
    ground: Paint,
) {
    let (theme, position, shows_numbers) = (canvas.theme, &scene.position, canvas.shows_numbers);
    let mut print = |stamp: &Stamp, ink, ground| {
        stamp.print(canvas, area, theme.color(ink), theme.color(ground));
    };
    let owner = position.owner(square);
    let turning = scene.flip.zip(stamps.turning.as_ref()).and_then(|((before, done), stamp)| {
        let old = before.owner(square).filter(|&old| Some(old) != owner)?;
        Some((if done < 0.5 { Some(old) } else { owner }, stamp))
    });
    let (shown, stamp) = turning.unwrap_or((owner, &stamps.disc));
    match shown {
        Some(side) => {
            print(stamp, Paint::of(side), ground);
            if position.is_king(square) {
                print(&stamps.crown, Paint::GOLD, Paint::of(side));
            } else if scene.last == [square] && scene.flip.is_none() && !shows_numbers {
                dot(canvas, area, stamps, Paint::LAST, Paint::of(side));
            }
        }
        None if !scene.hints.contains(&square) => {}
        None => dot(canvas, area, stamps, Paint::HINT, ground),
    }
    // Only a large square has a corner to spare beside its piece.
    if position.game().grid().numbered && (shown.is_none() || area.height > 3) {
        let style = Style::new().fg(theme.color(Paint::HINT));
        canvas.text(area, Span::styled(position.game().square_name(square), style));
    }
}

fn dot(canvas: &mut Canvas<'_>, area: Rect, stamps: &Stamps, ink: Paint, ground: Paint) {
    let (ink, ground) = (canvas.theme.color(ink), canvas.theme.color(ground));
    // Only a square of odd height has a character in its middle.
    match area.height.is_multiple_of(2) {
        true => stamps.dot.print(canvas, area, ink, ground),
        false => {
            let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
            canvas.put(x, y, '●', Style::new().fg(ink).bg(ground));
        }
    }
}

fn type_square(canvas: &mut Canvas<'_>, area: Rect, scene: &Scene, square: u8, mark: Option<Mark>) {
    let (theme, position) = (canvas.theme, &scene.position);
    let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
    let ink = |paint| Style::new().fg(theme.color(paint));
    let brackets = mark.map(|(_, brackets)| brackets).filter(|it| *it != [' '; 2]);
    // With no background to carry it, a mark's colour goes to the characters.
    let marked = mark.filter(|_| !theme.has_felt()).and_then(|(paint, _)| paint);
    match position.owner(square) {
        Some(side) => {
            let (is_king, style) =
                (position.is_king(square), ink(marked.unwrap_or(Paint::of(side))));
            if area.height > 1 {
                for (row, text) in area.rows().zip(pattern(side, theme.unicode)) {
                    canvas.text(row, Line::from(Span::styled(text, style)).centered());
                }
            }
            if area.height == 1 || is_king {
                canvas.put(x, y, theme.piece(side, is_king), style);
            }
        }
        None if scene.hints.contains(&square) => canvas.put(x, y, '•', ink(Paint::HINT)),
        None if position.game().grid().numbered && brackets.is_none() => {
            let style = if theme.has_felt() { ink(Paint::LINE) } else { FAINT };
            canvas.text(area, Span::styled(position.game().square_name(square), style));
        }
        None if !theme.has_felt() && area.height == 1 => canvas.put(x, y, '.', FAINT),
        None => {}
    }
    if let Some([left, right]) = brackets {
        let style = ink(marked.unwrap_or(Paint::HINT)).bold();
        canvas.put(area.x, y, left, style);
        canvas.put(area.right() - 1, y, right, style);
    }
}

/// A large disc that needs no colour.
fn pattern(side: Side, has_unicode: bool) -> [&'static str; 3] {
    match (side, has_unicode) {
        (Side::Black, true) => ["╭───╮", "│   │", "╰───╯"],
        (Side::White, true) => ["▄███▄", "█████", "▀███▀"],
        (Side::Black, false) => ["XXX", "XXXXX", "XXX"],
        (Side::White, false) => ["OOO", "O   O", "OOO"],
    }
}
