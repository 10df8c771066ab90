//! What only Windows needs. The rest of the crate decides when.
#![allow(unsafe_code)]

pub mod console;
pub mod held;
pub mod job;
pub mod stdio;

use std::io;

/// The outcome of a call that gives zero when it fails.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
