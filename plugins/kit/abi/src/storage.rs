//! Keeping our memory alive for the other side.

use std::any::Any;
use std::ffi::{CString, c_char};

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
