//! Every call that differs between operating systems.
#![doc(hidden)]

mod cgroup;
pub mod child;
mod family;
pub mod library;
mod memory;
mod pages;
pub mod signals;
mod transient;
pub mod unnamed;

pub use family::Family;
pub use memory::usable_memory;
pub use pages::Pages;
pub use transient::Transient;
