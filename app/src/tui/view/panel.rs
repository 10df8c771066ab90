//! The column beside the board: the players, the engines' thoughts and the moves.

use std::path::{Path, PathBuf};

use othello_core::{Move, Ply, Position, Report, Score, ScoreKind, Side};
use othello_play::live::engines::parts;
use othello_play::words::{self, count};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::canvas::{Canvas, take_rows, wrap};
use super::digits;
use super::theme::{ACCENT, ALARM, FAINT};
use crate::tui::event::{Command, Target};
use crate::tui::game::GameScreen;

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, screen: &GameScreen) {
    let is_tall = area.height >= 30;
    top_margin(&mut area);
    let has_large_clocks =
        canvas.theme.unicode && area.height >= 18 && screen.game.plan.clock.is_some();
    for side in Side::BOTH {
        player(canvas, take_rows(&mut area, 1), screen, side, has_large_clocks);
        take_rows(&mut area, is_tall.into());
    }
    if has_large_clocks {
        clocks(canvas, &mut area, screen);
    }
    opening(canvas, take_rows(&mut area, 1), screen.game.record().opening());
    take_rows(&mut area, (is_tall || screen.game.plan.clock.is_none()).into());

    if let Some(verdict) = screen.game.verdict() {
        let mut lines = vec![(verdict, Style::new().bold())];
        if let Some(logs) = &screen.logs {
            lines.extend(logs.warnings.iter().map(|warning| (warning.clone(), ALARM)));
            lines.extend(saved_as(&logs.paths).map(|text| (text, FAINT)));
        }
        if screen.has_begun {
            lines.push(("It is in My games. To review it, press z and r.".to_owned(), FAINT));
        }
        card(canvas, &mut area, Span::styled(" Game over ", ACCENT), &lines);
    } else if let Some(fault) = &screen.game.fault {
        let title = format!(" {}'s engine failed ", screen.game.position().side());
        card(canvas, &mut area, Span::styled(title, ALARM), &[(fault.clone(), Style::new())]);
    } else {
        let mover = screen.game.position().side();
        let mut sides = Side::BOTH.to_vec();
        sides.retain(|&side| !screen.game.plan.is_person(side));
        if !is_tall && sides.len() > 1 {
            sides = vec![if screen.game.search.is_some() { mover } else { !mover }];
        }
        for side in sides {
            thoughts(canvas, take_rows(&mut area, 4 + u16::from(is_tall)), screen, side);
            take_rows(&mut area, 1);
        }
    }
    moves(canvas, area, screen);
}

/// Rows beyond what the last ten moves need go to spacing first.
fn top_margin(area: &mut Rect) {
    take_rows(area, area.height.saturating_sub(20).min(2));
}

/// The top of a panel that shows no clocks: each side's count of pieces and its player's name.
pub fn players(canvas: &mut Canvas<'_>, area: &mut Rect, position: &Position, names: [&str; 2]) {
    top_margin(area);
    for (side, name) in Side::BOTH.into_iter().zip(names) {
        let line = player_line(canvas, position, side, name, side == position.side());
        canvas.text(take_rows(area, 1), line);
    }
}

fn player(
    canvas: &mut Canvas<'_>,
    area: Rect,
    screen: &GameScreen,
    side: Side,
    has_large_clocks: bool,
) {
    let player = &screen.game.record().players[side.index()];
    let is_on_turn = !screen.game.is_over() && screen.game.position().side() == side;
    let mut left = player_line(canvas, screen.game.position(), side, &player.name, is_on_turn);
    let clock = time_left(screen, side);
    let limits = player.limits.map(|limits| Span::styled(format!(" · {limits}"), FAINT));
    let room = usize::from(area.width).saturating_sub(left.iter().map(Span::width).sum());
    left.extend(limits.filter(|limits| clock.is_none() && limits.width() <= room));
    let clock = clock.filter(|_| !has_large_clocks).map(|it| format!(" {it} ")).unwrap_or_default();
    canvas.ends(area, left, Span::styled(clock, clock_style(screen, side).reversed()));
}

/// Both clocks side by side, in large digits.
fn clocks(canvas: &mut Canvas<'_>, area: &mut Rect, screen: &GameScreen) {
    let (rows, half) = (take_rows(area, digits::HEIGHT), area.width / 2);
    for (side, x) in Side::BOTH.into_iter().zip([rows.x, rows.x + half]) {
        let (time, style) =
            (time_left(screen, side).unwrap_or_default(), clock_style(screen, side));
        let texts = digits::rows(&time, half - 3).unwrap_or([String::new(), time, String::new()]);
        for ((text, row), index) in
            texts.into_iter().zip(Rect { x, width: half, ..rows }.rows()).zip(0..)
        {
            let chip = if index == 1 { canvas.chip(side) } else { "   ".into() };
            canvas.text(row, vec![chip, Span::styled(text, style)]);
        }
    }
}

/// The running clock stands out, and more so in its last ten seconds.
fn clock_style(screen: &GameScreen, side: Side) -> Style {
    match screen.game.running_clock().filter(|_| screen.game.position().side() == side) {
        Some(clock) if clock.remaining.as_secs() < 10 => ALARM,
        Some(_) => ACCENT,
        None => Style::new(),
    }
}

/// A side with its count of pieces and its player.
fn player_line<'a>(
    canvas: &Canvas<'_>,
    position: &Position,
    side: Side,
    name: &'a str,
    is_on_turn: bool,
) -> Vec<Span<'a>> {
    vec![
        Span::styled(if is_on_turn { "▸" } else { " " }, ACCENT),
        canvas.chip(side),
        format!(" {side} {:>2}  ", position.count(side)).bold(),
        // A game that names no players calls them after their sides.
        Span::raw(if name == side.to_string() { "" } else { name }),
    ]
}

pub fn opening(canvas: &mut Canvas<'_>, area: Rect, name: Option<&str>) {
    if let Some(name) = name {
        canvas.text(area, vec![Span::styled("Opening  ", FAINT), name.italic()]);
    }
}

pub fn time_left(screen: &GameScreen, side: Side) -> Option<String> {
    Some(words::clock(screen.game.driver.clock(side)?.remaining))
}

/// What `side`'s engine is thinking, or else what it thought of its last move.
fn thoughts(canvas: &mut Canvas<'_>, mut area: Rect, screen: &GameScreen, side: Side) {
    let search = screen.game.search.as_ref().filter(|_| screen.game.position().side() == side);
    let last =
        screen.game.record().plies().filter(|it| it.position.side() == side && it.report.is_some());
    let (title, thought) = match (search, last.last()) {
        (Some(search), _) => {
            let seconds = screen.game.thinking_time().unwrap_or_default().as_secs_f32();
            let title = Span::styled(format!("{side} is thinking {seconds:.1} s"), ACCENT);
            (title, search.report.as_ref().map(|report| (screen.game.position(), report)))
        }
        (None, Some(Ply { position, mv, report, .. })) => {
            let pondering = if screen.game.pondering.is_some() { ", ponders" } else { "" };
            let title = format!("{side} played {}{pondering}", position.move_text(mv)).bold();
            (title, report.map(|report| (position, report)))
        }
        (None, None) => (format!("{side} is waiting").bold(), None),
    };
    canvas.heading(take_rows(&mut area, 1), title);
    let Some((position, report)) = thought else {
        let engine = screen.game.plan.engine(side).map(parts);
        return canvas.text(area, engine.unwrap_or_default().dim());
    };
    let fact = |name, value: String| vec![Span::styled(name, FAINT), Span::raw(value)];
    if report.kind == ScoreKind::Book {
        canvas.text(take_rows(&mut area, 1), Span::styled("from the opening book", FAINT));
        if report.score != Score::Unknown {
            let (score, depth) = (report.score.to_string(), words::depth(report));
            canvas.ends(take_rows(&mut area, 1), fact("score ", score), fact("depth ", depth));
            best_line(canvas, area, screen, position, report);
        }
        return;
    }
    let kind = match report.kind {
        ScoreKind::Heuristic => String::new(),
        kind => format!(" {kind}"),
    };
    let unit =
        if matches!(report.score, Score::Discs(_)) && kind.is_empty() { " discs" } else { "" };
    let score = fact("score ", format!("{}{unit}{kind}", report.score));
    canvas.ends(take_rows(&mut area, 1), score, fact("depth ", report.depth.to_string()));
    let speed = match report.elapsed.as_secs_f64() {
        seconds @ 0.05.. => format!("{}/s", count((report.nodes as f64 / seconds) as u64)),
        _ => String::new(),
    };
    canvas.ends(take_rows(&mut area, 1), fact("nodes ", count(report.nodes)), speed.dim());
    best_line(canvas, area, screen, position, report);
}

fn best_line(
    canvas: &mut Canvas<'_>,
    area: Rect,
    screen: &GameScreen,
    position: &Position,
    report: &Report<Move>,
) {
    const LABEL: &str = "line  ";
    canvas.text(area, Span::styled(LABEL, FAINT));
    let indent = LABEL.len() as u16;
    let mut rest = Rect { x: area.x + indent, width: area.width - indent, ..area };
    canvas.target(area, Target::Command(Command::Line));
    match screen.game.keeps_line_secret() && !screen.shows_line {
        true => canvas.text(rest, Span::styled("hidden; x shows it", FAINT)),
        false => {
            canvas.paragraph(&mut rest, &position.move_texts(&report.pv()).join(" "), Style::new())
        }
    }
}

fn card(canvas: &mut Canvas<'_>, area: &mut Rect, title: Span<'_>, texts: &[(String, Style)]) {
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let mut inside = block.inner(*area);
    let rows: usize = texts.iter().map(|it| wrap(&it.0, inside.width, inside.height).len()).sum();
    let block = block.border_style(title.style).title(title);
    block.render(take_rows(area, rows as u16 + 2), canvas.buffer);
    for (text, style) in texts {
        canvas.paragraph(&mut inside, text, *style);
    }
}

/// Where the logs are, with their shared name given once.
fn saved_as(paths: &[PathBuf]) -> Option<String> {
    let (first, here) = (paths.first()?, std::env::current_dir().unwrap_or_default());
    let folder = first.parent()?;
    let folder = folder.strip_prefix(here).unwrap_or(folder).join("");
    let kinds: Vec<_> = paths.iter().filter_map(|path| Path::extension(path)?.to_str()).collect();
    let stem = first.file_stem()?.display();
    Some(format!("Saved in {} as {stem} .{}", folder.display(), kinds.join(" .")))
}

fn moves(canvas: &mut Canvas<'_>, mut area: Rect, screen: &GameScreen) {
    let plies: Vec<Ply<'_>> = screen.game.record().plies().collect();
    let header = take_rows(&mut area, 1);
    let is_wide = area.width >= 44;
    let columns = |score: &str, depth: &str, nodes: &str, time: &str| {
        let time = if is_wide { format!("{time:>8}") } else { String::new() };
        format!("{score:>6} {depth:>5} {nodes:>5}{time}")
    };
    match plies.iter().any(|ply| ply.report.is_some()) {
        true => {
            canvas.ends(header, "Moves".bold(), columns("score", "depth", "nodes", "time").dim())
        }
        false => canvas.heading(header, "Moves".bold()),
    }
    let rows = usize::from(area.height);
    let first = plies.len().saturating_sub(rows + screen.scroll);
    for (ply, row) in plies[first..].iter().zip(area.rows()) {
        let (side, is_pass) = (ply.position.side(), ply.is_pass());
        let number = if is_pass { String::new() } else { ply.number.to_string() };
        let text = Span::raw(format!(" {}", ply.position.move_text(ply.mv)));
        let left = vec![Span::styled(format!("{number:>3} "), FAINT), canvas.chip(side), text];
        let right = ply.report.map_or(String::new(), |report| match report.kind {
            ScoreKind::Book => columns(&report.score.to_string(), "book", "", ""),
            _ => columns(
                &report.score.to_string(),
                &report.depth.to_string(),
                &count(report.nodes),
                &format!("{:.2} s", report.elapsed.as_secs_f64()),
            ),
        });
        // A long move keeps its room, and does without the figures.
        let left = Line::from(left);
        let fits = left.width() + right.len() < row.width.into();
        canvas.ends(row, left, if fits { right } else { String::new() });
    }
}
