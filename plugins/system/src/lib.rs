//! Everything that differs between operating systems, so that no other crate need ask which it is on.
#![doc(hidden)]

pub mod child;
mod family;
pub mod library;
mod memory;
mod pages;
pub mod signals;

pub use family::Family;
pub use memory::usable_memory;
pub use pages::Pages;
