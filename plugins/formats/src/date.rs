//! When a game began, to as many places as its file gives. Exchange formats are in UTC, and logs
//! in local time.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{TimeZone, offset};
use othello_core::{DatePrecision, Record};

const LOCAL_FORMAT: &str = "%Y-%m-%d %H:%M:%S";

pub struct Date(Timestamp, DatePrecision);

impl Date {
    pub fn of(record: &Record) -> Option<Self> {
        Some(Self(record.known_start()?.try_into().ok()?, record.precision))
    }

    /// `2003-12-15`, `2003-12` or `2003`.
    pub fn day(&self) -> String {
        let format = match self.1 {
            DatePrecision::Year => "%Y",
            DatePrecision::Month => "%Y-%m",
            _ => "%Y-%m-%d",
        };
        self.0.strftime(format).to_string()
    }

    /// `12:33:18`.
    pub fn time(&self) -> Option<String> {
        (self.1 == DatePrecision::Second).then(|| self.0.strftime("%H:%M:%S").to_string())
    }

    /// Reads Unix seconds, or the numbers from the year on with anything between them:
    /// `2003.12.15_12:33:18.MST`, `2014-02-21 20:52:27 GMT`, `1998.??.??`. A date with its year
    /// last gives only the year, since the order of its day and month cannot be told.
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Ok(seconds @ 100_000_000..) = text.parse() {
            return Some(Self(Timestamp::from_second(seconds).ok()?, DatePrecision::Second));
        }
        let known = text.split(['?', ',']).next()?;
        let mut numbers = known.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let (year, rest): (&str, Vec<i8>) = match numbers.next()? {
            year if year.len() == 4 => {
                (year, numbers.map_while(|it| it.parse().ok()).take(5).collect())
            }
            _ => (text.split(|c: char| !c.is_ascii_digit()).find(|it| it.len() == 4)?, Vec::new()),
        };
        let precision = match rest.len() {
            0 => DatePrecision::Year,
            1 => DatePrecision::Month,
            2 | 3 => DatePrecision::Day,
            _ => DatePrecision::Second,
        };
        let day = |index| rest.get(index).copied().unwrap_or(1);
        let time = |index| rest.get(index).copied().filter(|_| rest.len() > 3).unwrap_or(0);
        let civil = DateTime::new(year.parse().ok()?, day(0), day(1), time(2), time(3), time(4), 0);
        // The game servers kept Mountain Time.
        let hours = [("MST", -7), ("MDT", -6)].iter().find(|(zone, _)| text.ends_with(zone));
        let zone = offset(hours.map_or(0, |(_, hours)| *hours));
        Some(Self(zone.to_timestamp(civil.ok()?).ok()?, precision))
    }
}

/// Dates `record` by `text`, if that is a date.
pub fn read(record: &mut Record, text: &str) {
    if let Some(Date(time, precision)) = Date::parse(text)
        && let Ok(started) = time.try_into()
    {
        (record.started, record.precision) = (started, precision);
    }
}

/// The date as a log gives it.
pub fn local(record: &Record) -> String {
    match Date::of(record) {
        Some(Date(time, DatePrecision::Second)) => {
            time.to_zoned_datetime(TimeZone::system()).strftime(LOCAL_FORMAT).to_string()
        }
        date => date.map(|date| date.day()).unwrap_or_default(),
    }
}

/// Dates `record` by what [`local`] wrote.
pub fn read_local(record: &mut Record, text: &str) {
    let civil = DateTime::strptime(LOCAL_FORMAT, text).ok();
    let local = civil.and_then(|civil| civil.to_zoned_datetime(TimeZone::system()).ok());
    match local.and_then(|local| local.timestamp().try_into().ok()) {
        Some(started) => record.started = started,
        None => read(record, text),
    }
}
