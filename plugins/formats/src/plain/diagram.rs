//! A position on several lines: wrapped, or drawn with its rows and columns labelled.

use othello_core::text::span_of;
use othello_core::{Game, ParseError};

use super::position::{self, Written, is_square};
use crate::prose::is_rule;

/// A position, or why its lines make none.
pub struct Diagram<'a> {
    pub written: Result<Written, ParseError>,
    /// Its lines, to the end of the last.
    pub whole: &'a str,
    /// What stands to the right of the last row, or of every row if they are labelled.
    pub margins: Vec<&'a str>,
}

/// The diagram that begins at `rest`, a slice that runs to the end of `text`.
pub fn read<'a>(game: Game, text: &'a str, rest: &'a str) -> Option<Diagram<'a>> {
    labelled(game, text, rest).or_else(|| wrapped(game, text, rest))
}

fn up_to<'a>(rest: &'a str, last: &str) -> &'a str {
    &rest[..span_of(rest, last).end]
}

/// The letters of a line such as `A B C D E F G H`, in small type.
pub fn column_labels(line: &str) -> Option<String> {
    let letters = line.chars().filter(|&c| !c.is_whitespace() && c != '|').take(9);
    let letters = letters.collect::<String>().to_lowercase();
    (letters.len() >= 4 && ("abcdefgh".starts_with(&letters) || "hgfedcba".ends_with(&letters)))
        .then_some(letters)
}

/// A row of a drawn board: its number if it has one, its squares, and what stands beside it.
fn row(line: &str, size: usize) -> Option<(Option<usize>, String, &str)> {
    let is_frame = |c: char| c.is_whitespace() || "|│:".contains(c);
    fn number(text: &str) -> Option<(usize, &str)> {
        let (digit, rest) = text.split_at_checked(1)?;
        Some((digit.parse().ok()?, rest)).filter(|_| !rest.starts_with(char::is_numeric))
    }
    let line = line.trim();
    let (left, mut rest) = number(line).map_or((None, line), |(it, rest)| (Some(it), rest));
    let mut squares = String::new();
    // Between bars, an empty square may be a blank.
    let cells: Vec<&str> = rest.splitn(size + 2, ['|', '│']).collect();
    let has_bars = cells.len() == size + 2;
    for index in 1..=size {
        let symbol = if has_bars {
            rest = cells[size + 1];
            let mut symbols = cells[index].trim().chars();
            symbols.next().or(Some('.')).filter(|_| symbols.next().is_none())?
        } else {
            let mut symbols = rest.trim_start_matches(is_frame).chars();
            let symbol = symbols.next()?;
            rest = symbols.as_str();
            symbol
        };
        squares.push(match symbol {
            '●' | '⚫' => 'X',
            '○' | '⚪' => 'O',
            '·' | '・' | '+' => '.',
            _ => Some(symbol).filter(|&it| is_square(it))?,
        });
    }
    if rest.starts_with(is_square) {
        return None;
    }
    let rest = rest.trim_start_matches(is_frame);
    let right = number(rest).filter(|it| left.is_none_or(|left| left == it.0));
    Some((left.or(right.map(|it| it.0)), squares, right.map_or(rest, |it| it.1).trim()))
}

fn labelled<'a>(game: Game, text: &'a str, rest: &'a str) -> Option<Diagram<'a>> {
    let size = usize::from(game.grid().size);
    let is_border = |line: &&str| {
        line.contains(['+', '─'])
            && line.chars().all(|c| "+-= ".contains(c) || ('─'..='╿').contains(&c))
    };
    let mut lines = rest.lines().take(4 * size).filter(|it| !is_border(it)).peekable();
    let mut columns = lines.next_if(|it| column_labels(it).is_some()).and_then(column_labels);
    let is_rule_line =
        |line: &&str| is_rule(line) && row(line, size).is_none_or(|it| !it.2.is_empty());
    let (mut rows, mut last) = (Vec::new(), rest.lines().next()?);
    while rows.len() < size {
        while columns.is_some() && lines.next_if(is_rule_line).is_some() {}
        let Some(row) = lines.peek().and_then(|line| row(line, size)) else { break };
        rows.push(row);
        last = lines.next()?;
    }
    let is_drawn = |line: &str| line.contains(['|', '│', '●', '○', '·', '⚫', '⚪']);
    let is_labelled = columns.is_some() || rows.first()?.0.is_some() || is_drawn(up_to(rest, last));
    if rows.len() < 2 || !is_labelled {
        return None;
    }
    if let Some(below) =
        lines.next_if(|it| column_labels(it).is_some()).filter(|_| columns.is_none())
    {
        (columns, last) = (column_labels(below), below);
    }
    let whole = up_to(rest, last);
    let fault = |message: String| ParseError::new(message, span_of(text, last));
    let margins = rows.iter().map(|row| row.2).filter(|it| !it.is_empty()).collect();
    rows.sort_by_key(|row| row.0);
    let is_numbered_right = rows.iter().zip(1..).all(|(row, it)| row.0.is_none_or(|own| own == it));
    let is_mirrored = columns.is_some_and(|it| !it.starts_with('a'));
    let in_order =
        |row: &String| if is_mirrored { row.chars().rev().collect() } else { row.clone() };
    let written = match rows.len() {
        count if count < size => {
            Err(fault(format!("the board ends after {count} rows of {size} squares")))
        }
        _ if !is_numbered_right => Err(fault(format!("expected rows numbered from 1 to {size}"))),
        _ => Written::parse(game, &rows.iter().map(|it| in_order(&it.1)).collect::<String>())
            .map_err(|cause| fault(cause.message)),
    };
    Some(Diagram { written, whole, margins })
}

/// How many squares `line` begins with.
fn squares(line: &str) -> usize {
    let words = line.split_whitespace().skip_while(|it| matches!(*it, "4" | "6" | "8"));
    let words = words.map(|it| it.split([';', '|']).next().unwrap_or(it));
    words.take_while(|it| it.chars().all(is_square)).take(100).map(str::len).sum()
}

fn wrapped<'a>(game: Game, text: &'a str, rest: &'a str) -> Option<Diagram<'a>> {
    let (first, area) = (rest.lines().next()?, usize::from(game.grid().size).pow(2));
    let width = Some(squares(first)).filter(|it| (4..area).contains(it))?;
    let rows = area.div_ceil(width);
    // A larger board is not several of ours.
    if width > usize::from(game.grid().size) && width <= 8 {
        let mut square = rest.lines().take(width).take_while(|line| squares(line) == width);
        if let Some(last) = square.nth(width - 1) {
            let whole = up_to(rest, last);
            let message = format!("this board has {width} rows: expected {}", game.grid().size);
            let written = Err(ParseError::new(message, span_of(text, whole)));
            return Some(Diagram { written, whole, margins: vec![] });
        }
    }
    // An underline is seldom as long as the rows below it.
    let is_row = |&(index, line): &(usize, &str)| match squares(line) {
        count if index + 1 == rows => count > 0 && count <= width + 1,
        count => count == width || count + 1 == width && !is_rule(first),
    };
    let run: Vec<&str> = rest
        .lines()
        .enumerate()
        .take(2 * rows)
        .take_while(|it| is_row(it) || it.0 % rows + 1 == rows && squares(it.1) > 0)
        .map(|it| it.1)
        .collect();
    if run.len() < 2 || run.iter().take(rows).all(|line| is_rule(line)) {
        return None;
    }
    let count =
        if run.len().is_multiple_of(rows) || run.len() > rows + 1 { rows } else { run.len() };
    let whole = up_to(rest, run[count.min(run.len()) - 1]);
    Some(match position::leading(game, whole).filter(|_| count == rows) {
        Some((written, margin)) => Diagram { written: Ok(written), whole, margins: vec![margin] },
        None => {
            Diagram { written: Err(position::fault(game, text, whole)), whole, margins: vec![] }
        }
    })
}
