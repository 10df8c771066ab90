//! When a game began, to as many places as its file gives. Exchange formats are in UTC, and logs
//! in local time.

mod parse;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use othello_core::{DatePrecision, Record};

use self::parse::parse;
use crate::notes;

/// The tag that keeps a date which could be read only in part, such as `03/04/1998`.
pub const TAG: &str = "Date";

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

    /// Gives `record` this date.
    fn give_to(self, record: &mut Record) {
        if let Ok(started) = self.0.try_into() {
            (record.started, record.precision) = (started, self.1);
        }
    }
}

/// Dates `record` by `text`. If that says more than can be read, it is kept as the tag [`TAG`].
pub fn read(record: &mut Record, text: &str) {
    if text.chars().all(|c| !c.is_alphanumeric()) {
        return;
    }
    let (date, is_whole) = parse(text).map_or((None, false), |it| (Some(it.0), it.1));
    date.into_iter().for_each(|date| date.give_to(record));
    if !is_whole {
        notes::tag(record, TAG, text);
    }
}

/// Dates `record` by a `day` and a `time` that a file keeps apart, and says if the time was used.
pub fn read_with_time(record: &mut Record, day: &str, time: &str) -> bool {
    match parse(&format!("{day} {time}")) {
        Some((date @ Date(_, DatePrecision::Second), true)) => {
            date.give_to(record);
            true
        }
        _ => {
            read(record, day);
            false
        }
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
