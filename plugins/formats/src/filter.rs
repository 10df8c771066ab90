//! Choosing games by player, colour, year and event.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::SystemTime;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use othello_core::text::printable;
use othello_core::{Error, Record, Side};

/// The characters at which WTHOR cuts a name, even within a word.
const WTHOR_NAME: usize = 19;

/// Words to look for. A text matches if it holds each of them, whatever their order, case and accents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    typed: String,
    folded: Vec<String>,
}

impl Words {
    /// The words of `text`.
    pub fn new(text: &str) -> Self {
        let folded = fold(text);
        let words = folded.split([' ', ',', '-']).filter(|word| !word.is_empty());
        Self { typed: text.trim().to_owned(), folded: words.map(str::to_owned).collect() }
    }

    /// Whether there are none, so that every text matches.
    pub fn is_empty(&self) -> bool {
        self.folded.is_empty()
    }

    /// Each word alone.
    pub(crate) fn each(&self) -> impl Iterator<Item = Self> {
        self.folded.iter().map(|word| Self::new(word))
    }

    /// Whether `text` holds them all.
    pub fn are_in(&self, text: &str) -> bool {
        self.is_empty() || {
            let (is_cut, text) = (text.chars().count() == WTHOR_NAME, fold(text));
            let stump = text.rsplit([' ', '-']).next().filter(|it| is_cut && it.len() >= 3);
            let is_in =
                |word: &String| text.contains(word) || stump.is_some_and(|it| word.starts_with(it));
            self.folded.iter().all(is_in)
        }
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.typed)
    }
}

/// `text` in lower case, with plain Latin letters and punctuation. Other scripts stay as they are,
/// since their transliterations would match many other names.
fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            _ if symbol.is_whitespace() => folded.push(' '),
            '\u{300}'..='\u{36f}' => {}
            '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' | '\u{2010}'..='\u{201f}' => {
                folded.extend(deunicode::deunicode_char(symbol));
            }
            _ => folded.push(symbol),
        }
    }
    folded.to_lowercase()
}

/// A span of years, such as `2015-2020`, `2015-`, `-2020` or `2015`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Years(RangeInclusive<i16>);

impl Years {
    const ALL: RangeInclusive<i16> = 1000..=9999;

    /// Whether a game that `started` then, if that is known, falls within them.
    pub(crate) fn hold(&self, started: Option<SystemTime>) -> bool {
        let time = started.and_then(|it| Timestamp::try_from(it).ok());
        time.is_some_and(|time| self.0.contains(&TimeZone::UTC.to_datetime(time).year()))
    }
}

impl FromStr for Years {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let year = |text: &str, open: &i16| match text.trim() {
            "" => Some(*open),
            text => text.parse().ok().filter(|year| Self::ALL.contains(year)),
        };
        let text = printable(text, 20);
        match year(first, Self::ALL.start()).zip(year(last, Self::ALL.end())) {
            Some((first, last)) if first > last => {
                Err(Error::new(format!("the years `{text}` must begin with the earlier one")))
            }
            Some((first, last)) if (first..=last) != Self::ALL => Ok(Self(first..=last)),
            _ => Err(Error::new(format!(
                "the years must be like 2015-2020, 2015- or 2015, not `{text}`"
            ))),
        }
    }
}

impl fmt::Display for Years {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.start(), self.0.end()) {
            (first, last) if first == last => write!(f, "{first}"),
            (first, last) if last == Self::ALL.end() => write!(f, "{first}-"),
            (first, last) if first == Self::ALL.start() => write!(f, "-{last}"),
            (first, last) => write!(f, "{first}-{last}"),
        }
    }
}

/// Which games count. The default admits every game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Words of one player's name.
    pub player: Words,
    /// The colour that this player had.
    pub side: Option<Side>,
    /// A game with no date is in no year.
    pub years: Option<Years>,
    /// Words of the event's name.
    pub event: Words,
}

impl Filter {
    /// Whether it admits every game.
    pub fn is_empty(&self) -> bool {
        self.player.is_empty() && self.years.is_none() && self.event.is_empty()
    }

    /// Whether `record` counts.
    pub fn admits(&self, record: &Record) -> bool {
        !self.sides(record).is_empty()
            && self.event.are_in(&record.event)
            && self.years.as_ref().is_none_or(|years| years.hold(record.known_start()))
    }

    /// The sides that the player had in `record`. With no player and no colour, those are both.
    pub fn sides(&self, record: &Record) -> Vec<Side> {
        self.colours().filter(|it| self.player.are_in(&record.players[it.index()].name)).collect()
    }

    pub(crate) fn colours(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.side.is_none_or(|it| it == side))
    }
}

/// Such as `tastet as Black, 2015-2020, Paris`.
impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.side.map(|side| format!(" as {side}")).unwrap_or_default();
        let parts = [
            (!self.player.is_empty()).then(|| format!("{}{side}", self.player)),
            self.years.as_ref().map(Years::to_string),
            (!self.event.is_empty()).then(|| self.event.to_string()),
        ];
        f.pad(&printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "), 200))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_match_in_any_order_case_and_accents() {
        for (sought, name, matches) in [
            ("rene LEVY", "Lévy René", true),
            ("Le\u{301}vy,\u{a0}René", "LEVY Rene", true),
            ("soren lukasz strauss", "Søren Łukasz Strauß", true),
            ("jean-luc o’neil", "O'Neil Jean Luc", true),
            ("高梨", "高梨 悠介", true),
            ("northumberland southampton", "Northumberland Sout", true),
            ("north southampton", "North Sout", false),
            ("li", "高梨 悠介", false),
            ("rene levy", "Lévy Anna", false),
        ] {
            assert_eq!(Words::new(sought).are_in(name), matches, "{sought}");
        }
    }

    #[test]
    fn years_are_a_span_that_may_be_open_at_one_end() {
        for text in ["2015", "2015-", "-2020", "2015-2020"] {
            assert_eq!(text.parse::<Years>().unwrap().to_string(), text);
        }
        assert_eq!(" 2015 – 2020".parse::<Years>().unwrap(), Years(2015..=2020));
        for text in ["", "-", "15-20", "2020-2015", "2015-2016-2017", "last"] {
            assert!(text.parse::<Years>().is_err(), "{text}");
        }
    }
}
