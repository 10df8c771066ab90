//! Exporters that draw any game: `svg`, `png`, `chart`, `gif` and `mp4`.
//!
//! `draw` turns a game into scenes, which are lists of plain shapes, and `render` turns scenes into
//! files. Neither knows the other.
#![doc(hidden)]

pub mod axis;
mod draw;
mod font;
mod render;
mod scene;
#[cfg(test)]
mod tests;

use std::io::Write;

use othello_core::{
    Error, Exporter, OptionSpec, Options, Plugin, Purpose, Record, Result, register,
};

pub use self::draw::Label;
use self::draw::{Style, Theme, View};
pub use self::render::svg_element;
pub use self::scene::{Anchor, Point, Shape};

register!([
    still("svg", "A diagram, a board or a chart as SVG", Format::Svg, 520),
    still("png", "A diagram, a board or a chart as PNG", Format::Png, 1040),
    styled("chart", "The score and depth of each engine move as PNG", 1600)
        .purpose(Purpose::Log)
        .exporter(None, |options| Picture::new(Format::Png(View::Chart), options)),
    animated("gif", "The game as an animated GIF", Format::Gif, 520),
    animated("mp4", "The game as a video, made with ffmpeg", Format::Mp4, 780),
]);

/// How a page of text draws its boards.
const FIGURE: Style = Style { theme: Theme::PRINT, has_caption: false, is_terse: false, from: 1 };
const FIGURE_WIDTH: u32 = 520;

/// The numbered diagram of a game, as SVG for such a page.
pub fn diagram_figure(record: &Record) -> String {
    render::svg(&View::Diagram.draw(record, &FIGURE), FIGURE_WIDTH)
}

/// The position after `plies` moves, likewise.
pub fn position_figure(record: &Record, plies: usize, labels: &[Label]) -> String {
    render::svg(&draw::labelled(record, plies, labels, &FIGURE), FIGURE_WIDTH)
}

fn styled(name: &str, about: &str, width: i64) -> Plugin {
    Plugin::new(name, about)
        .purpose(Purpose::Picture)
        .option(OptionSpec::choice("theme", &["color", "print"], "color", "The colours"))
        .option(OptionSpec::int("width", 100..=4000, width, "The width in pixels"))
        .option(OptionSpec::flag("caption", true, "Name the players and the result"))
        .option(OptionSpec::int("from", 1..=10_000, 1, "The number of the first move to show"))
}

fn still(name: &str, about: &str, format: fn(View) -> Format, width: i64) -> Plugin {
    let help = "The numbered moves, the last position, or the scores and depths";
    styled(name, about, width)
        .option(OptionSpec::choice("view", &["diagram", "board", "chart"], "diagram", help))
        .exporter(None, move |options| {
            let view = match options.text("view")? {
                "board" => View::Board,
                "chart" => View::Chart,
                _ => View::Diagram,
            };
            Picture::new(format(view), options)
        })
}

fn animated(name: &str, about: &str, format: fn(f64) -> Format, width: i64) -> Plugin {
    styled(name, about, width)
        .option(OptionSpec::float("delay", 0.1..=10.0, 0.8, "Seconds a move"))
        .exporter(None, move |options| Picture::new(format(options.float("delay")?), options))
}

/// A still picture carries its view, and an animation its delay in seconds a move.
#[derive(Clone, Copy)]
enum Format {
    Svg(View),
    Png(View),
    Gif(f64),
    Mp4(f64),
}

struct Picture {
    format: Format,
    style: Style,
    width: u32,
}

impl Picture {
    fn new(format: Format, options: &Options) -> Result<Self> {
        let theme = if options.text("theme")? == "print" { Theme::PRINT } else { Theme::COLOR };
        let (has_caption, from) = (options.flag("caption")?, options.int("from")?);
        let style = Style { theme, has_caption, is_terse: false, from };
        Ok(Self { format, style, width: options.int("width")? })
    }
}

impl Exporter for Picture {
    fn extension(&self) -> &str {
        match self.format {
            Format::Svg(_) => "svg",
            Format::Png(_) => "png",
            Format::Gif(_) => "gif",
            Format::Mp4(_) => "mp4",
        }
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let Self { format, ref style, width } = *self;
        let bytes = match format {
            Format::Svg(view) => render::svg(&view.draw(record, style), width).into_bytes(),
            Format::Png(view) => render::png(&view.draw(record, style), width)?,
            Format::Gif(delay) => render::gif(&draw::animation(record, style, delay)?, width)?,
            Format::Mp4(delay) => render::mp4(&draw::animation(record, style, delay)?, width)?,
        };
        Ok(out.write_all(&bytes)?)
    }

    fn export_another(&self, _: &Record, _: &mut dyn Write) -> Result<()> {
        Err(Error::new("a picture holds only one game: `othello record` draws it"))
    }
}
