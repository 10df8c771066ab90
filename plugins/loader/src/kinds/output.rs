use std::cell::RefCell;
use std::ffi::c_char;

use othello_abi::memory::slice;
use othello_abi::raw::OthelloOutput;
use othello_core::Result;

use crate::refuse;

const MOST_MIB: usize = 256;

#[repr(C)]
struct Buffer {
    raw: OthelloOutput,
    /// `None` once it has overflowed.
    bytes: RefCell<Option<Vec<u8>>>,
}

/// What `call` writes to the output that it is given.
pub fn collect(call: impl FnOnce(*const OthelloOutput)) -> Result<Vec<u8>> {
    let raw = OthelloOutput { size: size_of::<OthelloOutput>(), write };
    let buffer = Buffer { raw, bytes: RefCell::new(Some(Vec::new())) };
    call((&raw const buffer).cast());
    buffer.bytes.into_inner().map_or_else(|| refuse(format!("it wrote over {MOST_MIB} MiB")), Ok)
}

unsafe extern "C" fn write(output: *const OthelloOutput, start: *const c_char, length: usize) {
    // SAFETY: `collect` made the output, at the start of a buffer.
    let mut bytes = unsafe { &*output.cast::<Buffer>() }.bytes.borrow_mut();
    bytes.take_if(|bytes| bytes.len().saturating_add(length) > MOST_MIB << 20);
    if let Some(bytes) = &mut *bytes {
        // SAFETY: the header's rules for the arguments.
        bytes.extend_from_slice(unsafe { slice(start.cast(), length) });
    }
}
