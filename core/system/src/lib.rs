//! Every call that differs between operating systems, and writing a file whole.
#![doc(hidden)]

mod cgroup;
pub mod child;
pub mod customs;
mod draft;
mod family;
pub mod library;
mod memory;
mod network;
mod pages;
mod peer;
mod priority;
pub mod sharing;
pub mod signals;
mod stack;
mod transient;
mod unnamed;
#[cfg(windows)]
mod windows;
pub mod words;

pub use draft::{Draft, hidden_file, is_taken};
pub use family::Family;
pub use memory::usable_memory;
pub use network::is_on_network;
pub use pages::Pages;
pub use peer::is_strangers;
pub use priority::yield_to_interface;
pub use stack::with_main_stack;
pub use transient::Transient;
