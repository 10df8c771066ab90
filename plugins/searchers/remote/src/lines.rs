//! The lines that another program sends, whichever end of a protocol it is.

use std::io::{BufRead, Read};

/// The most bytes of a line that are kept.
pub const LIMIT: usize = 64 * 1024;

/// A line that was longer than [`LIMIT`], with its beginning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLong(pub String);

/// The lines of `input`, until it ends or fails. They come without outer white space or a byte
/// order mark, and with invalid UTF-8 replaced.
pub fn read(mut input: impl BufRead) -> impl Iterator<Item = Result<String, TooLong>> {
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        let count = input.by_ref().take(LIMIT as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if count > LIMIT && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
            return Some(Err(TooLong(text)));
        }
        (count > 0).then_some(Ok(text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_cleaned_and_capped() {
        let (longest, over) = ("x".repeat(LIMIT), "y".repeat(3 * LIMIT));
        let input =
            [b"\xef\xbb\xbfa\r\n\n\xff\n", format!("{longest}\n{over}\nz").as_bytes()].concat();
        let line = |text: &str| Ok(text.to_owned());
        let cut = Err(TooLong(over[..=LIMIT].to_owned()));
        let expected = [line("a"), line(""), line("\u{fffd}"), line(&longest), cut, line("z")];
        assert_eq!(read(&input[..]).collect::<Vec<_>>(), expected);
    }
}
