use std::io::Write;

use othello_core::text::printable;
use othello_core::{Annotation, Detail, Exporter, Move, Position, Record, Result, Side};

use super::{Dialect, tags};
use crate::result;

const LINE_WIDTH: usize = 80;

impl Exporter for Dialect {
    fn extension(&self) -> &str {
        match self {
            Self::Pgn => "pgn",
            Self::Pdn => "pdn",
        }
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        for (name, value) in tags::of(*self, record) {
            let value = printable(&value, usize::MAX).replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(out, "[{name} \"{value}\"]")?;
        }
        let mut writer = Writer { dialect: *self, record, path: Vec::new(), text: "\n".into() };
        writer.annotation();
        match record.variations() {
            [] => writer.only_line(),
            _ => writer.line(*record.line().start(), true),
        }
        // PDN 3.0 ends every game with a star, since `1-0` could be a move.
        writer.word(if *self == Self::Pdn { "*" } else { result::points(record) });
        Ok(writeln!(out, "{}\n", writer.text)?)
    }

    fn left_out(&self, record: &Record) -> Vec<Detail> {
        let terms = result::is_conceded_with_score(record).then_some(Detail::Terms);
        record.having(terms.into_iter().chain([Detail::Markup, Detail::Scores, Detail::Searches]))
    }
}

struct Writer<'a> {
    dialect: Dialect,
    record: &'a Record,
    /// The moves that lead to the place being written.
    path: Vec<Move>,
    text: String,
}

impl Writer<'_> {
    /// Writes a game with no variations, whose positions need not be worked out again.
    fn only_line(&mut self) {
        let (line, mut needs_number) = (self.record.line(), true);
        for (&position, &mv) in line.positions().iter().zip(line.moves()) {
            self.preface(mv);
            self.ply(position, mv, needs_number);
            needs_number = self.annotation();
        }
    }

    /// Writes all that follows the path, which leads to `position`.
    fn line(&mut self, mut position: Position, mut needs_number: bool) {
        let (record, from) = (self.record, self.path.len());
        let mut last = None;
        loop {
            let mut moves = record.continuations(&self.path).into_iter();
            if self.path == record.line().moves() {
                // A side line goes on from the end of the game by repeating its last move.
                return moves.for_each(|mv| self.variation(last, position, mv));
            }
            let Some(mv) = moves.next() else { break };
            self.preface(mv);
            self.ply(position, mv, needs_number);
            needs_number = self.annotation();
            self.path.pop();
            for other in moves {
                self.variation(None, position, other);
                needs_number = true;
            }
            self.path.push(mv);
            (last, position) = (Some(position), after(position, mv));
        }
        self.path.truncate(from);
    }

    /// Writes the side line that plays `mv` in `position`, after the move that was played `before`.
    fn variation(&mut self, before: Option<Position>, position: Position, mv: Move) {
        self.word("(");
        self.preface(mv);
        if let Some(before) = before {
            let repeated = self.path.pop().expect("a move led to the position");
            self.ply(before, repeated, true);
        }
        self.ply(position, mv, before.is_none());
        let needs_number = self.annotation();
        self.line(after(position, mv), needs_number);
        self.path.pop();
        self.text.push(')');
    }

    /// Writes `mv`, and adds it to the path.
    fn ply(&mut self, position: Position, mv: Move, needs_number: bool) {
        let number = (self.path.len() + self.record.line().start().side().index()) / 2 + 1;
        let text = if position.is_pass(mv) { "--".to_owned() } else { position.move_text(mv) };
        self.word(&match position.side() {
            Side::Black => format!("{number}. {text}"),
            Side::White if needs_number => format!("{number}... {text}"),
            Side::White => text,
        });
        self.path.push(mv);
    }

    fn preface(&mut self, mv: Move) {
        self.path.push(mv);
        if let Some(annotation) = self.record.annotation(&self.path) {
            self.comment(&annotation.preface);
        }
        self.path.pop();
    }

    /// Writes what is said of the last move, and says whether that has a comment.
    fn annotation(&mut self) -> bool {
        let Some(annotation @ Annotation { marks, comment, .. }) =
            self.record.annotation(&self.path)
        else {
            return false;
        };
        let sign = annotation.sign().filter(|_| !self.path.is_empty());
        self.text += sign.unwrap_or_default();
        for glyph in &marks[usize::from(sign.is_some())..] {
            self.word(&format!("${glyph}"));
        }
        self.comment(comment);
        !comment.is_empty()
    }

    /// Nothing can be escaped between braces, so a line that has one is written as a remark.
    fn comment(&mut self, comment: &str) {
        let lines: Vec<String> = comment.lines().map(|it| printable(it, usize::MAX)).collect();
        let has_brace = |line: &String| line.contains(['{', '}']);
        for run in lines.chunk_by(|a, b| !has_brace(a) && !has_brace(b)) {
            match run {
                [line] if has_brace(line) => {
                    self.word(&format!("{}{line}", self.dialect.remark()));
                    self.text.push('\n');
                }
                _ => self.word(&format!("{{{}}}", run.join("\n"))),
            }
        }
    }

    fn word(&mut self, word: &str) {
        if !self.text.ends_with(['\n', '(']) {
            let column = self.text.rsplit('\n').next().map_or(0, str::len);
            self.text.push(if column + word.len() < LINE_WIDTH { ' ' } else { '\n' });
        }
        self.text += word;
    }
}

fn after(position: Position, mv: Move) -> Position {
    position.play(mv).expect("a record's moves are legal")
}
