//! Game logs and exchange formats.

pub mod ggf;
