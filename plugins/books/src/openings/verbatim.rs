//! Changing a text file and keeping its encoding, byte order mark and line ends.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use othello_core::{Error, Result, text};

/// The `file` with each line replaced by what `edit` returns for its number and text.
pub(crate) fn edit_lines(
    file: &[u8],
    mut edit: impl FnMut(usize, &str) -> String,
) -> Result<Vec<u8>> {
    let encoding = Encoding::for_bom(file).map_or_else(|| text::encoding(file), |(it, _)| it);
    let old = encoding.decode_without_bom_handling(file).0;
    if encode(&old, encoding) != file {
        let name = encoding.name();
        return Err(Error::new(format!("some bytes would change as {name}: save it as UTF-8")));
    }
    let (mut new, mut rest, mut number) = (String::new(), &*old, 0);
    while !rest.is_empty() {
        let (line, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
        let end = ["\r\n", "\r", "\n"].into_iter().find(|it| after.starts_with(it)).unwrap_or("");
        number += 1;
        new.extend([&*edit(number, line), end]);
        rest = &after[end.len()..];
    }
    Ok(encode(&new, encoding))
}

/// encoding_rs writes no UTF-16.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}
