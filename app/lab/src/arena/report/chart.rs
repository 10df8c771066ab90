//! Charts as HTML with inline SVG, which takes its colours from the page. A chart with no data is
//! left out.

use othello_pictures::axis::{Axis, text};
use othello_pictures::{Anchor, Point, Shape, svg_element};

use crate::arena::stats::{Estimate, Sprt};
use othello_core::text::no_markup;

/// The edges of the plot in a chart of 500 by 255.
const LEFT: f32 = 55.0;
const RIGHT: f32 = 480.0;
const TOP: f32 = 10.0;
const BOTTOM: f32 = 215.0;

/// A figure over the number of games, with a dashed line at `mark`.
pub fn course(title: &str, points: &[(u64, Estimate)], mark: f64) -> Option<String> {
    (points.len() > 1).then(|| Plot::of_series(points, &[mark]).html(title))
}

/// An SPRT's log-likelihood ratio over the number of games, with each verdict named at its bound.
pub fn sprt(points: &[(u64, Estimate)], sprt: &Sprt) -> Option<String> {
    let (&(games, llr), bounds) = (points.last()?, sprt.bounds());
    let mut plot = Plot::of_series(&[&[(0, Estimate::exact(0.0))], points].concat(), &bounds);
    let [lower, upper] = bounds.map(|bound| plot.y.at(bound));
    plot.draw("win zone", &rect((LEFT, TOP), (RIGHT, upper)));
    plot.draw("loss zone", &rect((LEFT, lower), (RIGHT, BOTTOM)));
    for (name, elo, y) in [("H1", sprt.elo1, upper + 13.0), ("H0", sprt.elo0, lower - 11.0)] {
        let label = format!("{name}: leads by {elo} Elo");
        plot.draw("label", &text(&label, (LEFT + 6.0, y), Anchor::Start));
    }
    let centre = (plot.x.at(games as f64), plot.y.at(llr.value));
    plot.draw("win", &Shape::Ellipse { centre, radii: (4.0, 4.0) });
    Some(plot.html("The SPRT's log-likelihood ratio, between its bounds"))
}

/// Counts of values that are `width` apart. Those above `even` are wins.
pub fn histogram(title: &str, bars: &[(f64, u64)], width: f64, even: f64) -> Option<String> {
    let tallest = bars.iter().map(|bar| bar.1).max().filter(|&count| count > 0)?;
    let edges = bars.iter().flat_map(|bar| [bar.0 - width / 2.0, bar.0 + width / 2.0]);
    let y = Axis::over([0.0, tallest as f64 * 1.05], 7.0, 1.0);
    let mut plot = Plot::new(Axis::over(edges.chain([even]), 7.0, width), y);
    for &(value, count) in bars {
        let class = match value - even {
            0.0 => "",
            ..0.0 => "loss",
            _ => "win",
        };
        let [left, right] = [-0.42, 0.42].map(|side| plot.x.at(value + side * width));
        plot.svg += &format!("<g><title>{value}: {count}</title>");
        plot.draw(class, &rect((left, plot.y.at(count as f64)), (right, BOTTOM)));
        plot.svg += "</g>";
    }
    Some(plot.html(title))
}

/// Named figures with their intervals. They are rows of HTML, so that the names keep their size on
/// any screen, and coordinates are in percent.
pub fn intervals(title: &str, rows: &[(String, Estimate)]) -> Option<String> {
    rows.first()?;
    let ends = |it: &Estimate| [it.low, it.high].map(|end| end.unwrap_or(it.value));
    let x = Axis::over(rows.iter().flat_map(|row| ends(&row.1)), 4.5, 0.0).padded();
    let (mut grid, mut labels) = (String::new(), String::new());
    for (at, label) in x.ticks().map(|value| (x.at(value), x.label(value))) {
        grid += &format!(r#"<line class="grid" x1="{at:.1}%" x2="{at:.1}%" y2="100%"/>"#);
        labels += &format!(r#"<text x="{at:.1}%" y="16" text-anchor="middle">{label}</text>"#);
    }
    let row = |name: &str, svg: &str| {
        format!("<span>{}</span><svg aria-hidden=\"true\">{svg}</svg>\n", no_markup(name))
    };
    let mut html =
        format!(r#"<figure class="full"><figcaption>{title}</figcaption><div class="ranges">"#);
    for (name, estimate) in rows {
        let ([low, high], at) = (ends(estimate).map(|end| x.at(end)), x.at(estimate.value));
        let line =
            format!(r#"<line class="win" x1="{low:.1}%" x2="{high:.1}%" y1="50%" y2="50%"/>"#);
        html += &row(
            name,
            &format!(r#"{grid}{line}<circle class="win" cx="{at:.1}%" cy="50%" r="4"/>"#),
        );
    }
    Some(html + &row("", &labels) + "</div></figure>\n")
}

struct Plot {
    x: Axis,
    y: Axis,
    svg: String,
}

impl Plot {
    /// The grid and the labels of both axes.
    fn new(x: Axis, y: Axis) -> Self {
        let (x, y) = (x.between(LEFT, RIGHT), y.between(BOTTOM, TOP));
        let mut plot = Self { x, y, svg: String::new() };
        for [line, label] in y.ticks().map(|value| y.grid_line(value, &y.label(value), x)) {
            plot.draw("grid", &line);
            plot.draw("", &label);
        }
        for at in x.ticks().map(|value| x.at(value)) {
            plot.draw("grid", &rect((at - 0.5, BOTTOM), (at + 0.5, BOTTOM + 4.0)));
        }
        x.labels(BOTTOM + 14.0).for_each(|label| plot.draw("", &label));
        plot
    }

    /// A line within the band of its intervals, and dashed lines at the `marks`.
    fn of_series(points: &[(u64, Estimate)], marks: &[f64]) -> Self {
        // The first intervals are so wide that they would flatten the rest, so they are cut off.
        let has_band = points.iter().any(|(_, it)| it.low != it.high);
        let shown = &points[if has_band { points.len() / 10 } else { 0 }..];
        let values = shown.iter().flat_map(|(_, it)| [Some(it.value), it.low, it.high]).flatten();
        let mut plot = Self::new(
            Axis::over(points.iter().map(|it| it.0 as f64).chain([0.0]), 7.0, 1.0),
            Axis::over(values.chain(marks.iter().copied()), 6.0, 0.0).padded(),
        );
        let Self { x, y, .. } = plot;
        plot.draw("", &text("games", (LEFT.midpoint(RIGHT), BOTTOM + 31.0), Anchor::Middle));
        for y in marks.iter().map(|&mark| y.at(mark)) {
            plot.draw("mark", &Shape::Line { points: vec![(LEFT, y), (RIGHT, y)], width: 1.0 });
        }
        let trace = |of: fn(&Estimate) -> f64| {
            points.iter().map(move |(games, it)| (x.at(*games as f64), y.at(of(it))))
        };
        let upper = trace(|it| it.high.unwrap_or(f64::INFINITY));
        let lower = trace(|it| it.low.unwrap_or(f64::NEG_INFINITY));
        plot.draw("win band", &Shape::Polygon(upper.chain(lower.rev()).collect()));
        plot.draw("win", &Shape::Line { points: trace(|it| it.value).collect(), width: 2.0 });
        plot
    }

    /// Adds `shape`, in the colour that the page gives to `class`.
    fn draw(&mut self, class: &str, shape: &Shape) {
        self.svg += &format!("<g class=\"{class}\">{}</g>\n", svg_element(shape, "currentColor"));
    }

    fn html(&self, title: &str) -> String {
        let (title, svg) = (no_markup(title), &self.svg);
        format!(
            "<figure><figcaption>{title}</figcaption>\n<svg class=\"chart\" viewBox=\"0 0 500 255\" \
             role=\"img\" aria-label=\"{title}\">\n{svg}</svg></figure>\n"
        )
    }
}

fn rect((left, top): Point, (right, bottom): Point) -> Shape {
    Shape::Rect { corner: (left, top), size: (right - left, bottom - top), rounding: 0.0 }
}
