//! What the terminal can show.
//!
//! Every screen is drawn in Unicode and colour, and then [reduced](Theme::reduce), so no screen
//! can forget a fallback. Text has the terminal's own colours until a theme replaces them there.

use othello_core::Side;
use othello_host::config::{Switch, ThemeName, TuiSettings};
use othello_play::words::Quality;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use supports_color::Stream;

use crate::output;

pub const ACCENT: Style = Style::new().green().bold();
pub const FAINT: Style = Style::new().dim();
pub const ALARM: Style = Style::new().red().bold();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colors {
    None,
    Sixteen,
    Indexed,
    True,
}

/// A colour of the board: exact, of the 256, and of the 16. Palettes differ too much in the 16 for
/// one to be read on another, so those only colour text.
#[derive(Clone, Copy, Debug)]
pub struct Paint(u32, u8, Color);

impl Paint {
    pub const FELT: Self = Self(0x2b7d52, 29, Color::Reset);
    pub const OTHER_FELT: Self = Self(0x318a5b, 35, Color::Reset);
    /// A cell that is not played on.
    pub const IDLE: Self = Self(0xd8d2b0, 187, Color::Reset);
    pub const LINE: Self = Self(0x17492f, 22, Color::Reset);
    pub const HINT: Self = Self(0x9be8b4, 157, Color::Green);
    pub const MOVABLE: Self = Self(0x55b07c, 71, Color::Green);
    pub const CURSOR: Self = Self(0x4f9fc4, 74, Color::Cyan);
    /// The dot on the last move's disc.
    pub const LAST: Self = Self(0x8b968f, 246, Color::Reset);
    /// Under a disc that can never be flipped.
    pub const STABLE: Self = Self(0x3d5fa8, 61, Color::Blue);
    /// Where the last move came from.
    pub const TRAIL: Self = Self(0x87704a, 137, Color::Yellow);
    pub const GOLD: Self = Self(0xe0a526, 178, Color::Yellow);

    /// The ink and the ground of a move's score.
    pub fn of_score(quality: Quality) -> [Self; 2] {
        const DARK: Paint = Paint(0x1b2410, 16, Color::Reset);
        match quality {
            Quality::Best => {
                [Self(DARK.0, DARK.1, Color::Yellow), Self(0xffd84d, 221, Color::Reset)]
            }
            Quality::Good => {
                [Self(DARK.0, DARK.1, Color::Green), Self(0xa6e3b4, 151, Color::Reset)]
            }
            Quality::Mistake => {
                [Self(0xffffff, 231, Color::Reset), Self(0x1f6040, 22, Color::Reset)]
            }
            Quality::Blunder => [Self(0xffc9bd, 224, Color::Red), Self(0x6e3228, 52, Color::Reset)],
        }
    }

    /// A theme's background, text, accent and alarm.
    fn page(name: ThemeName) -> Option<[Self; 4]> {
        let page = match name {
            ThemeName::Dark => [(0x14181c, 233), (0xdde2e6, 253), (0x5fd38d, 78), (0xff7b72, 210)],
            ThemeName::Light => [(0xfaf8f2, 231), (0x1f2428, 234), (0x116633, 22), (0xb3261e, 124)],
            ThemeName::Terminal | ThemeName::Ascii => return None,
        };
        Some(page.map(|(exact, index)| Self(exact, index, Color::Reset)))
    }

    pub fn of(side: Side) -> Self {
        [Self(0x15171a, 16, Color::Reset), Self(0xf6f4ec, 231, Color::Reset)][side.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub unicode: bool,
    pub colors: Colors,
}

impl Theme {
    /// `has_wide_symbols` asks the terminal, which takes time.
    pub fn detect(
        settings: &TuiSettings,
        locale: Option<&str>,
        has_wide_symbols: impl FnOnce() -> bool,
    ) -> Self {
        // Only East Asian terminals give discs and lines two columns.
        let is_east_asian =
            |locale: &str| ["ja", "ko", "zh"].iter().any(|it| locale.starts_with(it));
        let may_be_wide = locale.is_some_and(is_east_asian);
        let unicode = output::has_unicode(settings.unicode, locale)
            && !(settings.unicode == Switch::Auto && may_be_wide && has_wide_symbols());
        let colors = match (settings.color, supports_color::on(Stream::Stdout)) {
            (Switch::Off, _) | (Switch::Auto, None) => Colors::None,
            (_, Some(level)) if level.has_16m || cfg!(windows) => Colors::True,
            (_, Some(level)) if level.has_256 => Colors::Indexed,
            _ => Colors::Sixteen,
        };
        Self { unicode, colors }
    }

    /// What is left of the terminal's abilities under the theme called `name`.
    pub fn named(self, name: ThemeName) -> Self {
        if name == ThemeName::Ascii { Self { unicode: false, colors: Colors::None } } else { self }
    }

    /// Whether discs can be drawn from blocks in a black and a white that no palette changes.
    pub fn can_draw(self) -> bool {
        self.unicode && self.has_felt()
    }

    /// Whether the board has a background of its own.
    pub fn has_felt(self) -> bool {
        self.colors >= Colors::Indexed
    }

    pub fn color(self, Paint(exact, index, basic): Paint) -> Color {
        match self.colors {
            Colors::None => Color::Reset,
            Colors::Sixteen => basic,
            Colors::Indexed => Color::Indexed(index),
            Colors::True => Color::from_u32(exact),
        }
    }

    /// A piece as one character. The sides differ in shape wherever their colours may not.
    pub fn piece(self, side: Side, is_king: bool) -> char {
        let pieces = match () {
            () if self.can_draw() => [['●', '♚'], ['●', '♚']],
            () if self.unicode => [['○', '♔'], ['●', '♚']],
            () => [['X', 'B'], ['O', 'W']],
        };
        pieces[side.index()][usize::from(is_king)]
    }

    /// Gives a finished screen the colours of a theme, and takes what the terminal cannot show.
    pub fn reduce(self, buffer: &mut Buffer, name: ThemeName) {
        let page = Paint::page(name).filter(|_| self.has_felt());
        for cell in &mut buffer.content {
            if let Some([paper, ink, accent, alarm]) = page.map(|it| it.map(|it| self.color(it))) {
                cell.bg = if cell.bg == Color::Reset { paper } else { cell.bg };
                cell.fg = match cell.fg {
                    Color::Reset => ink,
                    Color::Green => accent,
                    Color::Red => alarm,
                    other => other,
                };
            }
            if self.colors == Colors::None {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if !self.unicode && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or('?', ascii));
            }
        }
    }
}

fn ascii(symbol: char) -> char {
    match symbol {
        '─' | '·' => '-',
        '│' => '|',
        '┌' | '┬' | '┐' | '├' | '┼' | '┤' | '└' | '┴' | '┘' | '╭' | '╮' | '╰' | '╯' => {
            '+'
        }
        '›' | '▸' => '>',
        '‹' => '<',
        '•' => '*',
        '…' => '~',
        '█' | '▇' | '▆' | '▅' => '#',
        '▄' | '▃' | '▂' | '▁' => '.',
        '░' => ':',
        '▲' => '^',
        '▀' => '\'',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_needs_a_utf8_locale_and_narrow_discs() {
        for (locale, is_wide, unicode) in [
            ("en_gb.utf-8", true, true),
            ("c.utf8", false, true),
            ("c", false, false),
            ("ja_jp.utf-8", false, true),
            ("ja_jp.utf-8", true, false),
        ] {
            let theme = Theme::detect(&TuiSettings::default(), Some(locale), || is_wide);
            assert_eq!(theme.unicode, unicode, "{locale}");
        }
    }
}
