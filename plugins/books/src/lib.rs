//! The built-in books: named [`openings`] that people edit, and [`values`] that an engine searched.
#![doc(hidden)]

pub mod openings;
pub mod values;
