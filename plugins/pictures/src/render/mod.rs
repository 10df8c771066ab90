//! Scenes as files, `width` pixels wide.

mod canvas;
mod gif;
mod mp4;
mod svg;

pub use self::canvas::png;
pub use self::gif::gif;
pub use self::mp4::mp4;
pub use self::svg::{svg, svg_element};
