//! Files that are packed with gzip or bzip2.

use std::io::Read;

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use othello_core::Source;

use crate::{Context as _, Result, ensure};

/// The contents of `source` if it is packed, and else `source` itself.
pub fn unpack(name: &str, source: Source, limit: u64) -> Result<Source> {
    let packed = source.bytes();
    refuse_archive(name, packed)?;
    let decoder = || -> Option<Box<dyn Read + '_>> {
        match packed {
            [0x1f, 0x8b, ..] => Some(Box::new(MultiGzDecoder::new(packed))),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Box::new(MultiBzDecoder::new(packed))),
            _ => None,
        }
    };
    let Some(decoder) = decoder() else { return Ok(source) };
    let mut bytes = Vec::new();
    let size = decoder.take(limit + 1).read_to_end(&mut bytes);
    let size = size.with_context(|| format!("cannot unpack {name}"))?;
    ensure!(size as u64 <= limit, "{name} is over the limit of {limit} bytes once unpacked");
    refuse_archive(name, &bytes)?;
    Ok(source.path().into_iter().fold(Source::new(bytes), Source::at))
}

/// Parts of the files in an archive may be plain text, and must not pass for all of it.
fn refuse_archive(name: &str, bytes: &[u8]) -> Result<()> {
    let is_tar = matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar ")) && bytes[99] == 0;
    ensure!(
        !is_tar && !bytes.starts_with(b"PK\x03\x04"),
        "{name} is an archive of files: unpack it, and give the folder"
    );
    Ok(())
}
