//! The one mirror image of a game in which it is reviewed.
//!
//! An evaluator, and the order in which moves are tried, make a search differ from that of its
//! mirror image. All images of a game are therefore searched as the same one.

use othello_core::{Line, Setup};

use super::Verdict;

pub(super) struct Canonical<'a> {
    pub(super) line: Line,
    original: &'a Line,
    /// The index of the symmetry that leads back to the original, if that is another line.
    back: Option<usize>,
}

impl<'a> Canonical<'a> {
    pub(super) fn of(original: &'a Line) -> Self {
        let symmetries = 0..original.start().symmetries().len();
        let images = symmetries.clone().filter_map(|symmetry| image(original, symmetry));
        let least = images.filter(|it| order(it) < order(original)).min_by_key(order);
        let found = least.and_then(|line| {
            let back =
                symmetries.clone().find(|&it| image(&line, it).as_ref() == Some(original))?;
            Some(Self { line, original, back: Some(back) })
        });
        found.unwrap_or_else(|| Self { line: original.clone(), original, back: None })
    }

    /// A `verdict` on the canonical line as one on the original.
    pub(super) fn restore(&self, verdict: Verdict) -> Verdict {
        let Some(back) = self.back else { return verdict };
        map_verdict(verdict, &self.line, self.original, |line| image(line, back))
    }
}

/// A `verdict` on `line` as one on its `mapped` twin, which `image` makes of it.
pub(crate) fn map_verdict(
    mut verdict: Verdict,
    line: &Line,
    mapped: &Line,
    image: impl Fn(&Line) -> Option<Line>,
) -> Verdict {
    let (ply, mut best) = (verdict.ply, Line::new(line.positions()[verdict.ply]));
    // A faulty engine's line ends at its first illegal move.
    let _ = verdict.pv().into_iter().try_for_each(|mv| best.play(mv));
    if let Some([mv, continuation @ ..]) = image(&best).as_ref().map(Line::moves) {
        (verdict.best, verdict.continuation) = (*mv, continuation.to_vec());
    }
    Verdict { side: mapped.positions()[ply].side(), played: mapped.moves()[ply], ..verdict }
}

fn image(line: &Line, symmetry: usize) -> Option<Line> {
    line.map(|position| position.image(symmetry))
}

/// A fixed order of lines. The usual start comes first, since an outside engine may know no other.
fn order(line: &Line) -> impl Ord + use<> {
    let key = |it: &Setup| (it.pieces, it.kings, it.side.index());
    let keys: Vec<_> = line.positions().iter().map(|it| key(it.setup())).collect();
    (!line.has_standard_start(), keys)
}
