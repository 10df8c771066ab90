//! Charts as inline SVG, which takes its colours from the page.

use std::fmt::{self, Display, Formatter};

use super::figures::escape;
use crate::arena::stats::{Estimate, Sprt};

pub enum Chart {
    /// A figure over the number of games, with dashed lines at the `marks`.
    Course { title: String, points: Vec<(u64, Estimate)>, marks: Vec<f64> },
    /// An SPRT's log-likelihood ratio over the number of games.
    Test { points: Vec<(u64, Estimate)>, sprt: Sprt },
    /// Counts of values that are `width` apart. Those above `even` are wins.
    Bars { title: &'static str, bars: Vec<(f64, u64)>, width: f64, even: f64 },
    /// Named figures with their intervals.
    Ranges { title: &'static str, rows: Vec<(String, Estimate)> },
}

/// The edges of the plot in a chart of 500 by 255.
const LEFT: f64 = 55.0;
const RIGHT: f64 = 480.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 215.0;

/// A chart with no data is left out.
impl Display for Chart {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Course { title, points, marks } if points.len() > 1 => {
                figure(f, title, |f| course(f, points, marks).map(drop))
            }
            Self::Test { points, sprt } if !points.is_empty() => {
                figure(f, "The SPRT's log-likelihood ratio, between its bounds", |f| {
                    test(f, points, sprt)
                })
            }
            Self::Bars { title, bars, width, even } if bars.iter().any(|bar| bar.1 > 0) => {
                figure(f, title, |f| histogram(f, bars, *width, *even))
            }
            Self::Ranges { title, rows } if !rows.is_empty() => ranges(f, title, rows),
            _ => Ok(()),
        }
    }
}

fn figure(
    f: &mut Formatter<'_>,
    title: &str,
    draw: impl FnOnce(&mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    let title = escape(title);
    writeln!(f, "<figure><figcaption>{title}</figcaption>")?;
    writeln!(f, r#"<svg class="chart" viewBox="0 0 500 255" role="img" aria-label="{title}">"#)?;
    draw(f)?;
    writeln!(f, "</svg></figure>")
}

/// Gives its axes, the level one first.
fn course(
    f: &mut Formatter<'_>,
    points: &[(u64, Estimate)],
    marks: &[f64],
) -> Result<[Axis; 2], fmt::Error> {
    // The first intervals are so wide that they would flatten the rest, so they are cut off.
    let has_band = points.iter().any(|(_, it)| it.low != it.high);
    let shown = &points[if has_band { points.len() / 10 } else { 0 }..];
    let values = shown.iter().flat_map(|(_, it)| [Some(it.value), it.low, it.high]).flatten();
    let y = Axis::over(values.chain(marks.iter().copied()), BOTTOM, TOP).padded();
    let x = Axis::over(points.iter().map(|it| it.0 as f64).chain([0.0]), LEFT, RIGHT);
    y.draw_upright(f, 0.0)?;
    x.draw_level(f, 1.0)?;
    text(f, LEFT.midpoint(RIGHT), BOTTOM + 35.0, "middle", "", "games")?;
    for &mark in marks {
        rule(f, "mark", [LEFT, y.at(mark)], [RIGHT, y.at(mark)])?;
    }
    let trace = |of: &dyn Fn(&Estimate) -> f64| -> Vec<String> {
        let point = |(games, it): &(u64, Estimate)| {
            format!("{:.1},{:.1}", x.at(*games as f64), y.at(of(it)))
        };
        points.iter().map(point).collect()
    };
    let mut band = trace(&|it| it.high.unwrap_or(y.high));
    band.extend(trace(&|it| it.low.unwrap_or(y.low)).into_iter().rev());
    writeln!(f, r#"<polygon class="band" points="{}"/>"#, band.join(" "))?;
    writeln!(f, r#"<polyline class="line" points="{}"/>"#, trace(&|it| it.value).join(" "))?;
    Ok([x, y])
}

/// The path from 0 to where it now stands, with each verdict named at its bound.
fn test(f: &mut Formatter<'_>, points: &[(u64, Estimate)], sprt: &Sprt) -> fmt::Result {
    let ([lower, upper], points) = (sprt.bounds(), [&[(0, Estimate::exact(0.0))], points].concat());
    let [x, y] = course(f, &points, &[lower, upper])?;
    for (class, [from, to], label, baseline) in [
        ("win", [TOP, y.at(upper)], format!("H1: leads by {} Elo", sprt.elo1), y.at(upper) + 17.0),
        (
            "loss",
            [y.at(lower), BOTTOM],
            format!("H0: leads by {} Elo", sprt.elo0),
            y.at(lower) - 7.0,
        ),
    ] {
        let (width, height) = (RIGHT - LEFT, to - from);
        write!(f, r#"<rect class="zone {class}" x="{LEFT}" y="{from:.1}" width="{width}" "#)?;
        writeln!(f, r#"height="{height:.1}"/>"#)?;
        text(f, LEFT + 6.0, baseline, "start", "label", &label)?;
    }
    let (games, llr) = points[points.len() - 1];
    let (x, y) = (x.at(games as f64), y.at(llr.value));
    writeln!(f, r#"<circle class="win" cx="{x:.1}" cy="{y:.1}" r="4"/>"#)
}

fn histogram(f: &mut Formatter<'_>, bars: &[(f64, u64)], width: f64, even: f64) -> fmt::Result {
    let edges = bars.iter().flat_map(|bar| [bar.0 - width / 2.0, bar.0 + width / 2.0]);
    let x = Axis::over(edges.chain([even]), LEFT, RIGHT);
    let y = Axis::over(bars.iter().map(|bar| bar.1 as f64 * 1.05).chain([0.0]), BOTTOM, TOP);
    y.draw_upright(f, 1.0)?;
    x.draw_level(f, width)?;
    for &(value, count) in bars {
        let class = if value > even {
            "win"
        } else if value < even {
            "loss"
        } else {
            ""
        };
        let (left, top) = (x.at(value - width * 0.42), y.at(count as f64));
        let (width, height) = (x.at(value + width * 0.42) - left, BOTTOM - top);
        write!(f, r#"<rect class="{class}" x="{left:.1}" y="{top:.1}" width="{width:.1}" "#)?;
        writeln!(f, r#"height="{height:.1}"><title>{value}: {count}</title></rect>"#)?;
    }
    Ok(())
}

/// Rows of HTML, so that the names keep their size on any screen. Places are in percent.
fn ranges(f: &mut Formatter<'_>, title: &str, rows: &[(String, Estimate)]) -> fmt::Result {
    let ends = |it: &Estimate| [it.low, it.high].map(|end| end.unwrap_or(it.value));
    let x = Axis::over(rows.iter().flat_map(|row| ends(&row.1)), 0.0, 100.0).padded();
    let ticks: Vec<(f64, String)> = x.ticks((x.high - x.low) / 5.0).collect();
    writeln!(f, r#"<figure class="full"><figcaption>{title}</figcaption><div class="ranges">"#)?;
    for (name, estimate) in rows {
        write!(f, r#"<span>{}</span><svg aria-hidden="true">"#, escape(name))?;
        for (at, _) in &ticks {
            write!(f, r#"<line class="grid" x1="{at:.1}%" x2="{at:.1}%" y2="100%"/>"#)?;
        }
        let ([low, high], at) = (ends(estimate).map(|end| x.at(end)), x.at(estimate.value));
        write!(f, r#"<line class="line" x1="{low:.1}%" x2="{high:.1}%" y1="50%" y2="50%"/>"#)?;
        writeln!(f, r#"<circle class="win" cx="{at:.1}%" cy="50%" r="4"/></svg>"#)?;
    }
    write!(f, r#"<span></span><svg aria-hidden="true">"#)?;
    for (at, label) in &ticks {
        write!(f, r#"<text x="{at:.1}%" y="16" text-anchor="middle">{label}</text>"#)?;
    }
    writeln!(f, "</svg></div></figure>")
}

/// Maps values to one coordinate.
struct Axis {
    low: f64,
    high: f64,
    from: f64,
    to: f64,
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = values.fold((f64::MAX, f64::MIN), widen);
        let spare = if low < high { 0.0 } else { 1.0 };
        Self { low: low - spare, high: high + spare, from, to }
    }

    fn padded(self) -> Self {
        let spare = (self.high - self.low) / 20.0;
        Self { low: self.low - spare, high: self.high + spare, ..self }
    }

    fn at(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        self.from + (self.to - self.from) * share.clamp(0.0, 1.0)
    }

    /// The places and labels of a few round values, at least `least` apart.
    fn ticks(&self, least: f64) -> impl Iterator<Item = (f64, String)> {
        let rough = ((self.high - self.low) / 7.0).max(least);
        let unit = 10_f64.powf(rough.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|factor| factor * unit);
        let step = steps.into_iter().find(|&step| step >= rough).unwrap_or(10.0 * unit);
        let digits = (-step.log10()).ceil().max(0.0) as usize;
        let multiples = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        multiples
            .map(move |it| it as f64 * step)
            .map(move |it| (self.at(it), format!("{it:.digits$}")))
    }

    fn draw_upright(&self, f: &mut Formatter<'_>, least: f64) -> fmt::Result {
        self.ticks(least).try_for_each(|(y, label)| {
            rule(f, "grid", [LEFT, y], [RIGHT, y])?;
            text(f, LEFT - 6.0, y + 4.0, "end", "", &label)
        })
    }

    fn draw_level(&self, f: &mut Formatter<'_>, least: f64) -> fmt::Result {
        self.ticks(least).try_for_each(|(x, label)| {
            rule(f, "grid", [x, BOTTOM], [x, BOTTOM + 4.0])?;
            text(f, x, BOTTOM + 18.0, "middle", "", &label)
        })
    }
}

fn rule(f: &mut Formatter<'_>, class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> fmt::Result {
    writeln!(f, r#"<line class="{class}" x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"/>"#)
}

fn text(
    f: &mut Formatter<'_>,
    x: f64,
    y: f64,
    anchor: &str,
    class: &str,
    html: &str,
) -> fmt::Result {
    writeln!(
        f,
        r#"<text class="{class}" x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{html}</text>"#
    )
}
