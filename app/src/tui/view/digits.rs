//! Numbers three rows high, for scores in large squares and for the clocks.

pub const HEIGHT: u16 = 3;

const DIGITS: [[&str; 3]; 10] = [
    ["┏━┓", "┃ ┃", "┗━┛"],
    ["╺┓ ", " ┃ ", "╺┻╸"],
    ["╺━┓", "┏━┛", "┗━╸"],
    ["╺━┓", " ━┫", "╺━┛"],
    ["╻ ╻", "┗━┫", "  ╹"],
    ["┏━╸", "┗━┓", "╺━┛"],
    ["┏━╸", "┣━┓", "┗━┛"],
    ["╺━┓", "  ┃", "  ╹"],
    ["┏━┓", "┣━┫", "┗━┛"],
    ["┏━┓", "┗━┫", "╺━┛"],
];

/// The rows of `text`, if it is a signed number or a time that fits in `width`.
pub fn rows(text: &str, width: u16) -> Option<[String; 3]> {
    let glyph = |symbol: char| match symbol {
        '+' => Some([" ", "+", " "]),
        '-' => Some([" ", "━", " "]),
        ':' => Some([" ", ":", " "]),
        _ => Some(DIGITS[symbol.to_digit(10)? as usize]),
    };
    let glyphs: Vec<_> = text.chars().map(glyph).collect::<Option<_>>()?;
    let rows = [0, 1, 2].map(|row| glyphs.iter().map(|glyph| glyph[row]).collect::<String>());
    (rows[0].chars().count() <= width.into()).then_some(rows)
}
