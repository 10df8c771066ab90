//! The score and the depth of each engine move.

use othello_core::{Move, Record, Report, Score, ScoreKind, Side};

use super::{Style, Theme, caption};
use crate::axis::{Axis, LABEL_SIZE};
use crate::font;
use crate::scene::{Anchor, Point, Scene};

const WIDTH: f32 = 800.0;
const MARGIN: f32 = 20.0;
/// The left and right edges of the panels.
const LEFT: f32 = 60.0;
const RIGHT: f32 = WIDTH - MARGIN;

/// A panel for each unit that the engines scored in, then one for the depths.
pub fn chart(record: &Record, style: &Style) -> Scene {
    let moves: Vec<_> = style.plies(record).into_iter().filter(|it| !it.1.is_pass()).collect();
    let searches = moves.iter().filter_map(|(_, ply)| {
        Some(Search { number: ply.number, side: ply.position.side(), report: ply.report?.clone() })
    });
    let title = format!("{}: score and depth of each move", caption::players(record));
    let last = moves.last().map_or(style.from, |(_, ply)| ply.number);
    let mut chart = Chart {
        scene: style.theme.blank((WIDTH, 0.0), title),
        theme: &style.theme,
        searches: searches.collect(),
        moves: Axis::over([style.from as f64 - 0.5, last as f64 + 0.5], 14.0, 1.0)
            .between(LEFT, RIGHT),
    };
    if style.has_caption {
        chart.heading(record);
    }
    let is_used = |unit: &Unit| chart.searches.iter().any(|it| Unit::of(it) == Some(*unit));
    let mut units: Vec<_> =
        [Unit::Discs, Unit::Points, Unit::WinRate].into_iter().filter(is_used).collect();
    if units.is_empty() {
        units.push(Unit::Points);
    }
    for &unit in &units {
        chart.scores(unit, if units.len() == 1 { 220.0 } else { 150.0 });
    }
    chart.depths();
    chart.move_axis();
    chart.scene
}

struct Search {
    number: usize,
    side: Side,
    report: Report<Move>,
}

impl Search {
    /// Black's score, counted from an even game. A forced win or loss is infinite.
    fn for_black(&self) -> f64 {
        let own = match self.report.score {
            Score::WinRate(rate) if rate.is_nan() => 0.0,
            Score::WinRate(rate) => rate.clamp(0.0, 1.0) * 100.0 - 50.0,
            Score::WinIn(_) | Score::Outcome(1..) => f64::INFINITY,
            Score::LossIn(_) | Score::Outcome(..=-1) => f64::NEG_INFINITY,
            other => other.number(),
        };
        if self.side == Side::Black { own } else { -own }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Discs,
    Points,
    WinRate,
}

impl Unit {
    fn of(search: &Search) -> Option<Self> {
        match search.report.score {
            _ if search.report.kind == ScoreKind::Book => None,
            Score::Unknown => None,
            Score::Discs(_) => Some(Self::Discs),
            Score::WinRate(_) => Some(Self::WinRate),
            _ => Some(Self::Points),
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Discs => "Score for Black, in discs",
            Self::Points => "Score for Black, in points",
            Self::WinRate => "Black’s win rate",
        }
    }

    fn label(self, value: f64) -> String {
        match self {
            Self::WinRate => format!("{}%", value + 50.0),
            _ if value == 0.0 => "0".to_owned(),
            _ => format!("{value:+}").replace('-', "−"),
        }
    }
}

/// A scene that grows downwards as its parts are added.
struct Chart<'a> {
    scene: Scene,
    theme: &'a Theme,
    searches: Vec<Search>,
    /// The horizontal axis, of move numbers.
    moves: Axis,
}

impl Chart<'_> {
    /// The width that each move has.
    fn slot(&self) -> f32 {
        (RIGHT - LEFT) / (self.moves.high - self.moves.low) as f32
    }

    fn x(&self, number: usize) -> f32 {
        self.moves.at(number as f64)
    }

    /// The players, each after the marker of their line, then the result.
    fn heading(&mut self, record: &Record) {
        let (theme, end, mut x) = (self.theme, record.line().moves().len(), MARGIN);
        for side in Side::BOTH {
            let name = font::fitted(&record.players[side.index()].name, 18.0, 250.0);
            self.scene.line([(x, 30.0), (x + 26.0, 30.0)], 2.0, theme.series[side.index()]);
            self.marker((x + 13.0, 30.0), 6.5, side);
            self.scene.text(&name, (x + 34.0, 30.0), 18.0, Anchor::Start, theme.ink);
            x += font::width(&name, 18.0) + 58.0;
        }
        self.scene.text(&caption::state(record, end), (RIGHT, 30.0), 18.0, Anchor::End, theme.ink);
        let details = font::fitted(&caption::details(record, end), 13.0, RIGHT - MARGIN);
        self.scene.text(&details, (MARGIN, 55.0), 13.0, Anchor::Start, theme.faint_ink);
        self.scene.size.1 = if details.is_empty() { 38.0 } else { 60.0 };
    }

    fn marker(&mut self, at: Point, radius: f32, side: Side) {
        self.scene.circle(at, radius, self.theme.series[side.index()]);
        self.scene.circle(at, radius * 0.62, self.theme.faces[side.index()]);
    }

    /// Adds an empty panel, and returns `axis` as it is placed there.
    fn panel(
        &mut self,
        title: &str,
        height: f32,
        axis: Axis,
        label: impl Fn(f64) -> String,
    ) -> Axis {
        let (theme, top) = (self.theme, self.scene.size.1 + 44.0);
        self.scene.size.1 = top + height;
        self.scene.text(title, (MARGIN, top - 19.0), 13.0, Anchor::Start, theme.ink);
        for (left, right, _) in self.bands() {
            self.scene.rect((left, top), (right - left, height), 0.0, theme.band);
        }
        let y = axis.between(top + height, top);
        for value in y.ticks() {
            let [line, label] = y.grid_line(value, &label(value), self.moves);
            let color = if value == 0.0 { theme.faint_ink } else { theme.rule };
            self.scene.shapes.extend([(line, color), (label, theme.faint_ink)]);
        }
        y
    }

    /// The left and right edges of each run of book moves or exact scores.
    fn bands(&self) -> Vec<(f32, f32, ScoreKind)> {
        let is_shaded = |it: &&Search| matches!(it.report.kind, ScoreKind::Book | ScoreKind::Exact);
        let shaded: Vec<_> = self.searches.iter().filter(is_shaded).collect();
        let runs =
            shaded.chunk_by(|a, b| a.report.kind == b.report.kind && b.number <= a.number + 2);
        let band = |run: &[&Search]| {
            let (first, last, half) = (&run[0], &run[run.len() - 1], self.slot() / 2.0);
            (self.x(first.number) - half, self.x(last.number) + half, first.report.kind)
        };
        runs.map(band).collect()
    }

    fn scores(&mut self, unit: Unit, height: f32) {
        let own = self.searches.iter().filter(|it| Unit::of(it) == Some(unit));
        let scores: Vec<_> = own.map(|it| (it.side, self.x(it.number), it.for_black())).collect();
        let values = || scores.iter().map(|it| it.2);
        let mut axis =
            Axis::over(values().chain([-1.0, 1.0]), f64::from(height) / 32.0, 1.0).rounded();
        // Forced wins and losses get a row of their own.
        let [has_loss, has_win] =
            [-1.0, 1.0].map(|sign| values().any(|it| it == sign * f64::INFINITY));
        axis.low -= axis.step * f64::from(has_loss);
        axis.high += axis.step * f64::from(has_win);
        if unit == Unit::WinRate {
            axis = Axis { low: -50.0, high: 50.0, step: 25.0, ..axis };
        }
        let y = self.panel(unit.title(), height, axis, |value| match value {
            _ if has_win && value == axis.high => "win".to_owned(),
            _ if has_loss && value == axis.low => "loss".to_owned(),
            _ => unit.label(value),
        });
        if scores.is_empty() {
            let at = ((LEFT + RIGHT) / 2.0, y.at(0.5));
            self.scene.text(
                "No engine gave a score",
                at,
                14.0,
                Anchor::Middle,
                self.theme.faint_ink,
            );
        }
        for side in [Side::White, Side::Black] {
            let points = scores.iter().filter(|it| it.0 == side).map(|&(_, x, it)| (x, y.at(it)));
            self.scene.line(points, 1.8, self.theme.series[side.index()]);
        }
        let radius = (self.slot() * 0.34).clamp(1.5, 4.0);
        scores.iter().for_each(|&(side, x, value)| self.marker((x, y.at(value)), radius, side));
    }

    fn depths(&mut self) {
        let searched = self.searches.iter().filter(|it| it.report.logged_depth() > 0);
        let depths: Vec<_> =
            searched.map(|it| (it.side, self.x(it.number), f64::from(it.report.depth))).collect();
        let axis =
            Axis::over(depths.iter().map(|it| it.2 + 1.0).chain([0.0, 1.0]), 5.0, 1.0).rounded();
        let y = self.panel("Search depth", 100.0, axis, |depth| depth.to_string());
        for (left, right, kind) in self.bands() {
            let (name, at) = (kind.to_string(), ((left + right) / 2.0, y.at(axis.high) + 10.0));
            if font::width(&name, LABEL_SIZE) < right - left {
                self.scene.text(&name, at, LABEL_SIZE, Anchor::Middle, self.theme.faint_ink);
            }
        }
        let width = (self.slot() * 0.62).min(16.0);
        for (side, x, depth) in depths {
            let (corner, size) = ((x - width / 2.0, y.at(depth)), (width, y.at(0.0) - y.at(depth)));
            self.scene.rect(corner, size, 0.0, self.theme.series[side.index()]);
        }
    }

    fn move_axis(&mut self) {
        let (y, color) = (self.scene.size.1 + 15.0, self.theme.faint_ink);
        self.scene.shapes.extend(self.moves.labels(y).map(|label| (label, color)));
        self.scene.text("Move", (LEFT - 8.0, y), LABEL_SIZE, Anchor::End, color);
        self.scene.size.1 = y + MARGIN;
    }
}
