//! Text as people really save it, and as it can safely be shown.

use std::any::Any;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use crate::{Error, Result};

/// Reads the file at `path` with [`decode`].
///
/// # Errors
/// Names the file if it cannot be read or holds more than `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> Result<String> {
    Ok(decode(&read_bytes(path, limit)?))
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
    if read().map_err(|cause| Error::new(format!("cannot read {}: {cause}", name())))? > limit {
        return Err(Error::new(format!("{} is over the limit of {limit} bytes", name())));
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 or Latin-1, drops a byte order mark and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            match str::from_utf8(bytes) {
                Ok(text) => text.to_owned(),
                Err(_) => bytes.iter().copied().map(char::from).collect(),
            }
        }
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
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
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders_text {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let units = || "\u{feff}café\r\nf5".encode_utf16();
        let files: [Vec<u8>; 6] = [
            "café\nf5".into(),
            "\u{feff}café\r\nf5".into(),
            b"caf\xe9\rf5".into(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
            units().skip(1).flat_map(u16::to_le_bytes).collect(),
        ];
        for file in files {
            assert_eq!(decode(&file), "café\nf5");
        }
    }

    #[test]
    fn escape_codes_stay_text() {
        assert_eq!(printable("a\x1b[2J\né", 20), "a\\u{1b}[2J\\né");
        assert_eq!(printable("abcdef", 3), "abc...");
    }
}
