//! Position strings: rows joined by `/` with digits for empty squares, or a symbol for each square.

use othello_core::{ParseError, Setup, Side};

use super::unexpected;

pub(super) fn parse(text: &str, size: u8) -> Result<Setup, ParseError> {
    let mut reader = Reader { text, size, at: 0, setup: Setup::new(0, 0, Side::Black) };
    reader.skip_space();
    let has_rows = reader.word().contains('/');
    if has_rows {
        reader.rows()?;
    } else {
        reader.squares()?;
    }
    reader.side()?;
    reader.end(has_rows)?;
    Ok(reader.setup)
}

fn disc(symbol: char) -> Option<Side> {
    match symbol {
        'X' | 'x' | '*' | 'B' | 'b' | '@' => Some(Side::Black),
        'O' | 'o' | 'W' | 'w' => Some(Side::White),
        _ => None,
    }
}

fn is_empty_square(symbol: char) -> bool {
    matches!(symbol, '-' | '.' | '_')
}

struct Reader<'a> {
    text: &'a str,
    size: u8,
    at: usize,
    setup: Setup,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn word(&self) -> &'a str {
        self.rest().split(|c: char| c.is_whitespace() || c == ';').next().unwrap_or_default()
    }

    fn skip_space(&mut self) {
        let rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        self.at = self.text.len() - rest.len();
    }

    fn place(&mut self, side: Side, row: usize, column: usize) {
        self.setup.pieces[side.index()] |= 1 << (8 * row + column);
    }

    /// Reads `8/8/8/3WB3/3BW3/8/8/8`, or Edax's FEN, whose discs are `p` and `P`, row 8 first.
    fn rows(&mut self) -> Result<(), ParseError> {
        let (board, size) = (self.word(), usize::from(self.size));
        let (span, count) = (self.at..self.at + board.len(), board.split('/').count());
        if count != size {
            return Err(ParseError::new(format!("{count} rows: expected {size}"), span));
        }
        let is_edax = board.contains(['p', 'P']);
        for (index, row) in board.split('/').enumerate() {
            self.row(row, if is_edax { size - 1 - index } else { index }, is_edax)?;
            self.at += row.len() + 1;
        }
        self.at = span.end;
        Ok(())
    }

    fn row(&mut self, text: &str, row: usize, is_edax: bool) -> Result<(), ParseError> {
        let size = usize::from(self.size);
        let mut column = 0;
        for (offset, symbol) in text.char_indices() {
            let side = match symbol {
                'p' => Some(Side::Black),
                'P' => Some(Side::White),
                _ => disc(symbol).filter(|_| !is_edax),
            };
            if let Some(side) = side.filter(|_| column < size) {
                self.place(side, row, column);
            }
            column += match symbol {
                '1'..='9' => symbol as usize - '0' as usize,
                _ if side.is_some() || is_empty_square(symbol) => 1,
                _ => {
                    let discs = if is_edax { "p, P" } else { "B, W" };
                    let expected = format!("{discs} or a digit from 1 to {size}");
                    return Err(unexpected(self.text, self.at + offset, &expected));
                }
            };
        }
        if column == size {
            return Ok(());
        }
        let message = format!("row {} has {column} squares: expected {size}", row + 1);
        Err(ParseError::new(message, self.at..self.at + text.len()))
    }

    /// Reads a symbol for each square, after the board's size if GGF has put it first.
    fn squares(&mut self) -> Result<(), ParseError> {
        let size = usize::from(self.size);
        if self.word() == size.to_string() {
            self.at += 1;
        }
        for index in 0..size * size {
            self.skip_space();
            let missing = |at| {
                ParseError::new(format!("only {index} squares: expected {}", size * size), at..at)
            };
            let symbol = self.rest().chars().next().filter(|&symbol| symbol != ';');
            let symbol = symbol.ok_or_else(|| missing(self.at))?;
            if index + 1 == size * size && self.is_side_after_short_board() {
                return Err(missing(self.text[..self.at].trim_end().len()));
            }
            match disc(symbol) {
                Some(side) => self.place(side, index / size, index % size),
                None if is_empty_square(symbol) => {}
                None => {
                    let expected = "X or B for Black, O or W for White, or - or . for empty";
                    return Err(unexpected(self.text, self.at, expected));
                }
            }
            self.at += 1;
        }
        Ok(())
    }

    /// Whether the symbol here stands alone after a run of squares. It is then the side to move,
    /// and taking it for the last square would hide a missing one.
    fn is_side_after_short_board(&self) -> bool {
        let before = &self.text[..self.at];
        let last_word = before.split_whitespace().next_back().unwrap_or_default();
        before.ends_with(char::is_whitespace) && last_word.len() > 1
    }

    fn side(&mut self) -> Result<(), ParseError> {
        let is_attached = !self.word().is_empty();
        self.skip_space();
        let word = self.word();
        let Some(first) = word.chars().next() else { return Ok(()) };
        let side = word.parse().ok().or(disc(first).filter(|_| word.len() == 1));
        // B, W and . make the form that has no side, so one more of them is one square too many.
        let extends_board = is_attached && matches!(first, 'B' | 'b' | 'W' | 'w');
        let is_square = |symbol| disc(symbol).is_some() || is_empty_square(symbol);
        match side {
            Some(side) if !extends_board => self.setup.side = side,
            _ if is_attached && word.chars().all(is_square) => {
                let squares = usize::from(self.size).pow(2);
                let message = format!("{} squares: expected {squares}", squares + word.len());
                return Err(ParseError::new(message, self.at..self.at + word.len()));
            }
            _ => return Err(unexpected(self.text, self.at, "the side to move, B or W")),
        }
        self.at += word.len();
        Ok(())
    }

    /// Allows the filler that ends a FEN, and the answers that end a line of a problem file.
    fn end(&mut self, has_rows: bool) -> Result<(), ParseError> {
        self.skip_space();
        let is_filler = |c: char| c == '-' || c.is_ascii_digit() || c.is_whitespace();
        let rest = self.rest();
        if rest.is_empty() || rest.starts_with(';') || has_rows && rest.chars().all(is_filler) {
            return Ok(());
        }
        Err(unexpected(self.text, self.at, "the end of the position"))
    }
}
