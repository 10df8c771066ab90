//! What people have written about a game's moves.

use super::Record;
use crate::Move;

/// What has been said of one move, or of the start position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotation {
    /// The comment that follows the move. It may have several lines.
    pub comment: String,
    /// The comment that introduces a side line, if this is its first move.
    pub preface: String,
    /// PGN's numeric annotation glyphs. The first six are the [`MARKS`](Self::MARKS).
    pub marks: Vec<u8>,
    /// SGF's other properties of a node, such as labels on squares: a name and a value for each.
    pub markup: Vec<(String, String)>,
}

impl Annotation {
    /// How the glyphs 1 to 6 are written.
    pub const MARKS: [&'static str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// The first of its marks, if that has a sign such as `!?`.
    pub fn sign(&self) -> Option<&'static str> {
        Self::MARKS.get(usize::from(*self.marks.first()?).checked_sub(1)?).copied()
    }
}

impl Record {
    /// What has been said of the last move of `path`, or of the start if `path` is empty.
    pub fn annotation(&self, path: &[Move]) -> Option<&Annotation> {
        self.annotations.get(path)
    }

    /// Every annotation, with the moves that lead to it.
    pub fn annotations(&self) -> impl Iterator<Item = (&[Move], &Annotation)> {
        self.annotations.iter().map(|(path, annotation)| (path.as_slice(), annotation))
    }

    /// Changes the annotation at `path`. It does nothing unless a line of the record begins so.
    pub fn annotate(&mut self, path: &[Move], change: impl FnOnce(&mut Annotation)) {
        if !self.holds(path) {
            return;
        }
        let mut annotation = self.annotations.remove(path).unwrap_or_default();
        change(&mut annotation);
        if annotation != Annotation::default() {
            self.annotations.insert(path.to_vec(), annotation);
        }
    }

    /// The first value of the [tag](Self#structfield.tags) called `name`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.0 == name).map(|tag| tag.1.as_str())
    }

    /// Forgets what was said of moves that are gone.
    pub(super) fn drop_loose_annotations(&mut self) {
        let mut annotations = std::mem::take(&mut self.annotations);
        annotations.retain(|path, _| self.holds(path));
        self.annotations = annotations;
    }
}
