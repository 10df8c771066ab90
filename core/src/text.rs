//! Text as people really save it, and as it can safely be shown.

use std::any::Any;
use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::{Error, Result};

const MARK: char = '\u{feff}';

/// Reads a user's file with [`decode`]. Our own files are plain UTF-8.
///
/// # Errors
/// Names the file if it cannot be read or holds more than `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> Result<String> {
    Ok(decode(&read_bytes(path, limit)?).into_owned())
}

/// Reads the file at `path` as it is stored.
///
/// # Errors
/// As [`read_file`].
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let name = || printable(&path.to_string_lossy(), 200);
    let mut bytes = Vec::new();
    let mut read = || {
        let file = File::open(path)?;
        match file.metadata()?.len() {
            size if size > limit => Ok(size),
            // A pipe or a device does not know its size.
            _ => file.take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
        }
    };
    if read().map_err(|cause| Error::Io(cause).within(format!("cannot read {}", name())))? > limit {
        return Err(Error::new(format!("{} is over the limit of {limit} bytes", name())));
    }
    Ok(bytes)
}

/// A user's file as text, in its [`encoding`] unless a byte order mark names another.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    tidy(encoding(bytes).decode(bytes).0)
}

/// UTF-8 if `bytes` are that, and else the legacy encoding that they look like.
pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, so it sees only this much of what is not UTF-8.
    const SAMPLE: usize = 256 << 10;
    let Err(fault) = str::from_utf8(bytes) else { return UTF_8 };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let line = bytes[..fault.valid_up_to()].rsplit(|&byte| byte == b'\n').next().unwrap_or(bytes);
    let rest = &bytes[fault.valid_up_to() - line.len()..];
    detector.feed(&rest[..rest.len().min(SAMPLE)], rest.len() <= SAMPLE);
    // A Western domain makes Latin-1 the guess when a few accented names are all there is to go by.
    detector.guess(Some(b"fr"), Utf8Detection::Deny)
}

/// `text` with every line ending in `\n`, and without the byte order marks that joined files have.
pub fn tidy(text: Cow<'_, str>) -> Cow<'_, str> {
    match text.contains('\r') || text.contains(MARK) {
        true => text.replace("\r\n", "\n").replace('\r', "\n").replace(MARK, "").into(),
        false => text,
    }
}

/// The bytes of `text` that `part`, which must be a slice of it, covers.
pub fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// `text` on one line of about `most` characters at most, with everything that a terminal would
/// act on written as an escape.
pub fn printable(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == most {
            shown.push_str("...");
            break;
        }
        if is_acted_on(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The same for a text of several lines, such as a traceback, which stay lines.
pub fn printable_lines(text: &str, most: usize) -> String {
    let end = text.char_indices().nth(most).map_or(text.len(), |(at, _)| at);
    let lines: Vec<_> = text[..end].split('\n').map(|line| printable(line, usize::MAX)).collect();
    lines.join("\n") + if end < text.len() { "..." } else { "" }
}

/// A path as it can safely be shown.
pub fn path_text(path: &Path) -> String {
    printable(&path.to_string_lossy(), 300)
}

/// `json` with the same values, and as safe to show as [`printable`] text. JSON itself escapes only
/// the control characters below the space.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    let is_left = |character: char| character > '~' && is_acted_on(character);
    if json.bytes().max() <= Some(b'~') || !json.contains(is_left) {
        return json.into();
    }
    let escape = |it| if is_left(it) { format!("\\u{:04x}", u32::from(it)) } else { it.into() };
    json.chars().map(escape).collect()
}

/// Whether `character` is a control character, or reorders the text around it.
fn is_acted_on(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// What a caught panic said.
pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// `text` such that no spreadsheet takes it for a formula, not even one that splits cells at `;`.
pub fn no_formula(text: &str) -> String {
    let parts = text.split(';').map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(['=', '+', '-', '@']) { format!("'{part}") } else { part.to_owned() }
    });
    parts.collect::<Vec<_>>().join(";")
}

/// `text` as it can stand between the tags of a page, or in its quotes.
#[doc(hidden)]
pub fn no_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let units = || "\u{feff}café\r\nf5".encode_utf16();
        let files: [Vec<u8>; 5] = [
            "café\nf5".into(),
            "\u{feff}café\r\nf5".into(),
            b"caf\xe9\rf5".into(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ];
        for file in files {
            assert_eq!(decode(&file), "café\nf5");
        }
    }

    #[test]
    fn joined_files_read_as_each_did() {
        let file = "\u{feff}café\r\n".as_bytes();
        assert_eq!(decode(&file.repeat(2)), "café\n".repeat(2));
    }

    #[test]
    fn names_in_legacy_encodings_read_right() {
        use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
        let latin1 = "René|Søren Ås|Müller|Zoë|Íñigo|João|Þór|Niccolò|Championnat d'été|Ça|Çà è lì";
        let names = latin1.split('|').map(|name| (WINDOWS_1252, name));
        for (encoding, name) in names.chain([(SHIFT_JIS, "全日本オセロ選手権大会")]) {
            let text = format!("[Event \"{name}\"]\n1. f5");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }

    #[test]
    fn escape_codes_stay_text() {
        assert_eq!(printable("a\x1b[2J\né", 20), "a\\u{1b}[2J\\né");
        assert_eq!(printable("abcdef", 3), "abc...");
        assert_eq!(printable_json("[\n\"é\u{9b}\u{202e}\"]"), "[\n\"é\\u009b\\u202e\"]");
    }
}
