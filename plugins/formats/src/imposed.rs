//! The first moves of a game that its players did not choose, as in XOT.

use othello_core::Record;

/// The tag that counts them, passes aside.
const TAG: &str = "Imposed";
/// The length of every opening of XOT.
const XOT_MOVES: usize = 8;

/// How many moves were imposed: as many as the tag says, or else XOT's if the game's details name it.
pub fn count(record: &Record) -> usize {
    record.tag(TAG).and_then(|it| it.trim().parse().ok()).unwrap_or_else(|| implied(record))
}

/// Says that the first `moves` were imposed.
pub fn set(record: &mut Record, moves: usize) {
    record.tags.retain(|(name, _)| name != TAG);
    if moves != implied(record) {
        record.tags.push((TAG.to_owned(), moves.to_string()));
    }
}

/// Says that every move so far was imposed.
pub fn set_all(record: &mut Record) {
    set(record, record.move_count());
}

fn implied(record: &Record) -> usize {
    let details = [Some(record.event.as_str()), record.tag("Variant"), record.tag("Opening")];
    details.into_iter().flatten().map(named_by).max().unwrap_or(0)
}

/// As many as `text`, such as an event's name, stands for.
pub(crate) fn named_by(text: &str) -> usize {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    if words.any(|word| word.eq_ignore_ascii_case("xot")) { XOT_MOVES } else { 0 }
}

#[cfg(test)]
mod tests {
    use othello_board::Othello;
    use othello_core::{Game, Line};

    use super::*;

    #[test]
    fn an_event_that_names_xot_imposes_eight_moves_unless_the_tag_says_otherwise() {
        let mut record = Record::anonymous(Line::new(Game::of::<Othello>().start()));
        for (event, moves) in [("Exotic Open", 0), ("Winter XOT-cup", 8)] {
            record.event = event.to_owned();
            assert_eq!(count(&record), moves);
        }
        set(&mut record, 0);
        assert_eq!((count(&record), record.tag(TAG)), (0, Some("0")));
    }
}
