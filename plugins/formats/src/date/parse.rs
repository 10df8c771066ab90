//! Dates as files have them: `2003.12.15_12:33:18.MST`, `1998.??.??`, `4 March 1955`,
//! `Mon Jan 01 12:00:00 GMT+09:00 2024`, Unix seconds. Nothing is guessed.

use jiff::Timestamp;
use jiff::civil::{self, Time};
use jiff::tz::Offset;
use othello_core::DatePrecision;

use super::Date;

const MONTHS: &str =
    "january february march april may june july august september october november december";
/// Words that add nothing to a date.
const FILLERS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// Hours east of Greenwich: the zones of RFC 2822, and those of Europe and Japan.
const ZONES: [(&str, i32); 16] = [
    ("", 0),
    ("z", 0),
    ("ut", 0),
    ("utc", 0),
    ("gmt", 0),
    ("edt", -4),
    ("est", -5),
    ("cdt", -5),
    ("cst", -6),
    ("mdt", -6),
    ("mst", -7),
    ("pdt", -7),
    ("pst", -8),
    ("cet", 1),
    ("cest", 2),
    ("jst", 9),
];

/// The date, and whether that is all that `text` says.
pub fn parse(text: &str) -> Option<(Date, bool)> {
    let text = text.trim().to_lowercase();
    match text.parse::<i64>() {
        Ok(seconds @ 100_000_000..10_000_000_000) => return moment(seconds),
        Ok(millis @ 100_000_000_000..10_000_000_000_000) => return moment(millis / 1000),
        Ok(10_000_000..100_000_000) if text.len() == 8 => {
            return parse(&format!("{}-{}-{}", &text[..4], &text[4..6], &text[6..]));
        }
        _ => {}
    }
    let (day, clock) = split_clock(&text);
    // Java puts the year after the time.
    let (clock, year) = match clock.rsplit_once(' ') {
        Some((clock, year))
            if year.len() == 4 && year.parse::<u16>().is_ok() && clock.len() > 4 =>
        {
            (clock, year)
        }
        _ => (clock, ""),
    };
    let (fields, mut is_whole) = fields(&format!("{day} {year}"))?;
    let field = |index: usize| i8::try_from(*fields.get(index)?).ok();
    let day = civil::Date::new(fields[0], field(1).unwrap_or(1), field(2).unwrap_or(1)).ok()?;
    let time = match (fields.len(), clock) {
        (..=3, "") => None,
        (3, clock) => time(clock),
        (5 | 6, "") => {
            Time::new(field(3)?, field(4)?, field(5).unwrap_or(0), 0).ok().zip(Some(Offset::UTC))
        }
        _ => None,
    };
    is_whole &= time.is_some() || clock.is_empty() && fields.len() <= 3;
    let precision = match fields.len() {
        _ if time.is_some() => DatePrecision::Second,
        1 => DatePrecision::Year,
        2 => DatePrecision::Month,
        _ => DatePrecision::Day,
    };
    let (time, zone) = time.unwrap_or((Time::midnight(), Offset::UTC));
    Some((Date(zone.to_timestamp(day.to_datetime(time)).ok()?, precision), is_whole))
}

fn moment(seconds: i64) -> Option<(Date, bool)> {
    Some((Date(Timestamp::from_second(seconds).ok()?, DatePrecision::Second), true))
}

/// `text` before its time of day, and from it on.
fn split_clock(text: &str) -> (&str, &str) {
    let before = text.split_once(':').map(|(it, _)| it.trim_end_matches(|c: char| c.is_numeric()));
    text.split_at(before.map_or(text.len(), str::len))
}

/// The numbers from the year on, as far as they are sure, and whether those are all of `text`.
fn fields(text: &str) -> Option<(Vec<i16>, bool)> {
    let is_start_of = |word: &str, names: &str| {
        names.split(' ').position(|name| word.len() >= 3 && name.starts_with(word))
    };
    let (mut month, mut is_whole) = (None, true);
    for word in text.split(|c: char| !c.is_alphabetic()) {
        match is_start_of(word, MONTHS) {
            Some(index) if month.is_none() => month = Some(index as i16 + 1),
            _ if matches!(word, "" | "t" | "st" | "nd" | "rd" | "th" | "of") => {}
            _ => is_whole &= is_start_of(word, FILLERS).is_some(),
        }
    }
    let runs = |text| str::split(text, |c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    let digits: Vec<&str> = runs(text).take(10).collect();
    let at = digits.iter().position(|it| it.len() == 4)?;
    let mut rest: Vec<i16> = digits.iter().map(|it| it.parse().unwrap_or(i16::MAX)).collect();
    let (year, count) = (rest.remove(at), rest.len());
    let rest = match (month, at, &rest[..]) {
        (Some(month), _, &[day]) => vec![month, day],
        (Some(month), ..) => {
            is_whole &= count == 0;
            vec![month]
        }
        (None, 0, _) => {
            // SGF lists further days after a comma. Zeros stand for what is unknown.
            let known = runs(text.split(['?', ',']).next()?).count();
            let sure = rest.iter().take(known.saturating_sub(1)).enumerate();
            let sure: Vec<i16> = sure
                .take_while(|&(index, &it)| index > 1 || (1..=[12, 31][index]).contains(&it))
                .map(|(_, &it)| it)
                .collect();
            is_whole &= rest[sure.len()..].iter().all(|&it| it == 0);
            sure
        }
        (None, 1, &[month @ 1..=12]) if !text.contains('?') => vec![month],
        (None, 2, &[day @ 13..=31, month] | &[month, day @ 13..=31]) => vec![month, day],
        (None, 2, &[day, month]) if day == month => vec![month, day],
        _ => {
            is_whole = false;
            Vec::new()
        }
    };
    Some(([vec![year], rest].concat(), is_whole))
}

/// Reads `12:33`, `12:33:18.5 pm` or `12:33:18.MST`. With no zone it is in UTC.
fn time(text: &str) -> Option<(Time, Offset)> {
    let zone = text.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, ':' | '.'));
    let mut numbers = text[..text.len() - zone.len()].split('.').next()?.split(':');
    let mut number = || numbers.next().map_or(Some(0), |it| it.parse::<i8>().ok());
    let (hour, minute, second, zone) = (number()?, number()?, number()?, zone.trim());
    let (hour, zone) = match zone.split_at_checked(2) {
        Some(("am", zone)) => (hour % 12, zone),
        Some(("pm", zone)) => (hour % 12 + 12, zone),
        _ => (hour, zone),
    };
    Some((Time::new(hour, minute, second, 0).ok()?, offset(zone.trim())?))
}

/// Reads `EST`, `+0900` or `GMT+09:00`.
fn offset(text: &str) -> Option<Offset> {
    let (name, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let hours = ZONES.iter().find(|(zone, _)| *zone == name.trim())?.1;
    let digits = shift.replace(':', "");
    let minutes = match digits.parse::<i16>().map(i32::from) {
        _ if shift.is_empty() => 0,
        Ok(hours) if digits.len() <= 3 => 60 * hours,
        Ok(both) => 60 * (both / 100) + both % 100,
        Err(_) => return None,
    };
    Offset::from_seconds(3600 * hours + 60 * minutes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<(String, bool)> {
        let (date, is_whole) = parse(text)?;
        Some((date.time().map_or(date.day(), |time| format!("{} {time}", date.day())), is_whole))
    }

    #[test]
    fn dates_are_read_as_far_as_they_go() {
        for (text, expected) in [
            ("2003.12.15_12:33:18.MST", "2003-12-15 19:33:18"),
            ("2000-4-16 11:13 EST", "2000-04-16 16:13:00"),
            ("2014-02-21T20:52:27.250Z", "2014-02-21 20:52:27"),
            ("2014-02-21T01:52:27+05:30", "2014-02-20 20:22:27"),
            ("Mon Jan 01 12:00:00 GMT+09:00 2024", "2024-01-01 03:00:00"),
            ("Tue, 2 Jan 2024 1:05 PM -0800", "2024-01-02 21:05:00"),
            ("2024_01_02_03_04_05", "2024-01-02 03:04:05"),
            ("1071491598", "2003-12-15 12:33:18"),
            ("20031215", "2003-12-15"),
            ("March 4th, 1955", "1955-03-04"),
            ("25/12/1998", "1998-12-25"),
            ("1998.05.??", "1998-05"),
            ("1841.??.??", "1841"),
            ("1998-00-00", "1998"),
        ] {
            assert_eq!(read(text), Some((expected.to_owned(), true)), "{text}");
        }
    }

    #[test]
    fn what_is_unsure_is_not_guessed() {
        for (text, expected) in [
            ("03/04/1998", "1998"),
            ("1998.??.05", "1998"),
            ("1996-05-06,07", "1996-05-06"),
            ("2000-04-16 11:13 IST", "2000-04-16"),
            ("Spring 1977", "1977"),
        ] {
            assert_eq!(read(text), Some((expected.to_owned(), false)), "{text}");
        }
        assert_eq!(read("2023-02-30"), None);
    }
}
