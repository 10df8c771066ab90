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
    /// What was written, or the first fault.
    bytes: RefCell<Result<Vec<u8>>>,
}

/// What `call` writes to the output that it is given.
pub fn collect(call: impl FnOnce(*const OthelloOutput)) -> Result<Vec<u8>> {
    let raw = OthelloOutput { size: size_of::<OthelloOutput>(), write };
    let buffer = Buffer { raw, bytes: RefCell::new(Ok(Vec::new())) };
    call((&raw const buffer).cast());
    buffer.bytes.into_inner()
}

unsafe extern "C" fn write(output: *const OthelloOutput, start: *const c_char, length: usize) {
    // SAFETY: `collect` made the output, at the start of a buffer.
    let mut written = unsafe { &*output.cast::<Buffer>() }.bytes.borrow_mut();
    let Ok(bytes) = &mut *written else { return };
    if bytes.len().saturating_add(length) > MOST_MIB << 20 {
        *written = refuse(format!("it wrote over {MOST_MIB} MiB"));
    } else if start.is_null() && length > 0 {
        *written = refuse(format!("it wrote {length} bytes from NULL"));
    } else {
        // SAFETY: the header's rules for the arguments.
        bytes.extend_from_slice(unsafe { slice(start.cast(), length) });
    }
}
