//! Values as people type them.

use std::path::PathBuf;
use std::time::Duration;

use othello_core::text::printable;
use othello_core::{Clock, Limits};
use othello_host::{Context as _, Result, bail};

/// A time such as `2`, `0.5 s` or `0,5`.
pub fn seconds(text: &str) -> Result<Duration> {
    const LEAST: f64 = 0.1;
    const MOST: f64 = 86_400.0;
    let refusal = || {
        let text = printable(text, 20);
        format!("the time must be {LEAST} to {MOST} seconds, or 0 for the default, not `{text}`")
    };
    match number(text.trim().trim_end_matches('s')).with_context(refusal)? {
        0.0 => Ok(Limits::DEFAULT_TIME),
        seconds @ LEAST..=MOST => Ok(Duration::from_secs_f64(seconds)),
        _ => bail!("{}", refusal()),
    }
}

/// Minutes for the game and seconds added after each move, such as `5` or `3+2`.
pub fn clock(text: &str) -> Result<Option<Clock>> {
    if matches!(text.trim(), "" | "0" | "none") {
        return Ok(None);
    }
    let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
    let (Some(minutes @ 0.01..=600.0), Some(seconds @ 0.0..=600.0)) =
        (number(minutes), number(seconds))
    else {
        bail!(
            "the clock must be MINUTES or MINUTES+SECONDS, each up to 600, or none, not `{}`",
            printable(text, 20)
        )
    };
    let [remaining, increment] = [minutes * 60.0, seconds].map(Duration::from_secs_f64);
    Ok(Some(Clock::new(remaining, increment)))
}

/// A path, perhaps from the home folder, or in the quotes that a dropped file comes in.
pub fn path(text: &str) -> PathBuf {
    let text = text.trim();
    let quoted = ['\'', '"'].iter().find_map(|&it| text.strip_prefix(it)?.strip_suffix(it));
    let text = quoted.unwrap_or(text);
    othello_system::customs::from_home(text).unwrap_or_else(|| text.into())
}

fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    // `1,000` could be one or a thousand.
    let is_decimal_comma = text.split_once(',').is_some_and(|(_, rest)| rest.len() < 3);
    if is_decimal_comma { text.replace(',', ".").parse().ok() } else { text.parse().ok() }
}
