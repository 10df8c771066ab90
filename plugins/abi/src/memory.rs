//! Reading the other side's memory, and keeping ours alive for it.

use std::any::Any;
use std::ffi::{CStr, CString, c_char};
use std::ptr;

use othello_core::text::printable;
use othello_core::{Error, Result};

use crate::raw::*;

/// A struct that starts with its size, so that it can grow.
///
/// # Safety
/// The first field is a `usize`, and all zeroes are a valid value.
pub unsafe trait Growing: Copy {
    /// Its name in the header.
    const NAME: &str;

    /// The struct with only its size set.
    fn empty() -> Self {
        // SAFETY: the trait's promises.
        unsafe {
            let mut this: Self = std::mem::zeroed();
            (&raw mut this).cast::<usize>().write(size_of::<Self>());
            this
        }
    }

    /// Copies a struct of any age. The fields that it lacks are zero.
    ///
    /// # Errors
    /// If it is missing, or its size was not set.
    ///
    /// # Safety
    /// `source` is null, or points to as many bytes as its size says.
    unsafe fn read(source: *const Self) -> Result<Self> {
        const LARGEST: usize = 1 << 16;
        // SAFETY: the struct starts with its size.
        let size = unsafe { source.cast::<usize>().as_ref() };
        let &size = size.ok_or_else(|| Error::new(format!("an {} is NULL", Self::NAME)))?;
        if !(2 * size_of::<usize>()..LARGEST).contains(&size) || size % align_of::<Self>() != 0 {
            let name = Self::NAME;
            return Err(Error::new(format!("{name}.size is {size}: set it to sizeof({name})")));
        }
        let mut this = Self::empty();
        let known = size.min(size_of::<Self>());
        // SAFETY: both have that many bytes.
        unsafe { ptr::copy_nonoverlapping(source.cast::<u8>(), (&raw mut this).cast(), known) };
        Ok(this)
    }

    /// Copies an array, whose stride is the size of its elements.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    ///
    /// # Safety
    /// `first` is null, or points to `count` structs as [`read`](Self::read) needs them.
    unsafe fn read_all(first: *const Self, count: usize) -> Result<Vec<Self>> {
        let (mut all, mut next) = (Vec::new(), first);
        for _ in 0..count {
            // SAFETY: the caller's promise. A struct that could be read has a size.
            unsafe {
                all.push(Self::read(next)?);
                next = next.byte_add(next.cast::<usize>().read());
            }
        }
        Ok(all)
    }
}

macro_rules! growing {
    ($($name:ident)*) => {$(
        // SAFETY: each starts with `size`, and holds only numbers, pointers and optional functions.
        unsafe impl Growing for $name {
            const NAME: &str = stringify!($name);
        }
    )*};
}

growing! {
    OthelloBook OthelloCandidate OthelloEvaluator OthelloExporter OthelloLibrary OthelloLimits
    OthelloOption OthelloPlugin OthelloPly OthelloRecord OthelloReport OthelloSearcher OthelloTraits
}

/// A function that the header requires.
///
/// # Errors
/// Names the `field` if it is null.
pub fn required<F>(function: Option<F>, field: &str) -> Result<F> {
    function.ok_or_else(|| Error::new(format!("the required function {field} is NULL")))
}

/// The array at `first`, which is empty if that is null.
///
/// # Safety
/// `first` is null, or points to `count` values that last for `'a`.
pub unsafe fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    if first.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } }
}

/// The text at `start`, which is empty if that is null.
///
/// # Safety
/// `start` is null, or points to text that ends with a 0 byte.
pub unsafe fn text(start: *const c_char) -> String {
    if start.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(start) }.to_string_lossy().into_owned()
}

/// [`text`] as one line that is safe to show.
///
/// # Safety
/// As [`text`].
pub unsafe fn label(start: *const c_char) -> String {
    // SAFETY: the caller's promise.
    printable(&unsafe { text(start) }, 500)
}

/// `text` for C, where a 0 byte would cut it short.
pub fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Owns what a struct of ours points to.
#[derive(Default)]
pub struct Storage(Vec<Box<dyn Any>>);

impl Storage {
    /// A pointer to `items` that lasts as long as the storage.
    pub fn array<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let first = items.as_ptr();
        self.0.push(Box::new(items));
        first
    }

    /// The same for one item.
    pub fn one<T: 'static>(&mut self, item: T) -> *const T {
        self.array(vec![item])
    }

    /// The same for text.
    pub fn text(&mut self, text: &str) -> *const c_char {
        self.array(c_text(text).into_bytes_with_nul()).cast()
    }
}
