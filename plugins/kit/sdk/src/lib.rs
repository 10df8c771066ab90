//! Write `othello` plugins in safe Rust.
//!
//! Implement the same traits as a built-in plugin does, name the result in [`export!`], and build
//! the crate as a `cdylib`. `othello plugins new` writes such a crate.
//!
//! ```
//! use othello_sdk::{Evaluator, Othello, Plugin, Worker};
//!
//! struct Corners;
//!
//! impl Evaluator<Othello> for Corners {
//!     fn worker(&self) -> Box<dyn Worker<Othello> + '_> {
//!         let corners = |discs: u64| (discs & Othello::CORNERS).count_ones() as i32;
//!         Box::new(move |board: &Othello| corners(board.mover()) - corners(board.opponent()))
//!     }
//! }
//!
//! fn plugin() -> Plugin {
//!     Plugin::new("corners", "Counts corners").evaluator::<Othello, _>(|_| Ok(Corners))
//! }
//!
//! othello_sdk::export!(plugin());
//! # othello_sdk::assert_conforms(plugin());
//! ```

#[cfg(panic = "abort")]
compile_error!("a plugin needs `panic = \"unwind\"`, or its panics would end the host");

mod export;
mod testing;

pub use othello_board::{self as board, Othello, Othello4, Othello6, OthelloBoard};
pub use othello_checkers::{self as checkers, Checkers};
pub use othello_core::*;
pub use testing::assert_conforms;

/// Makes a [`Plugin`], or a `Vec` of them, the contents of this library. Use it once.
#[macro_export]
macro_rules! export {
    ($plugins:expr) => {
        const _: () = {
            #[unsafe(no_mangle)]
            extern "C" fn othello_plugins(_host_abi_version: u32) -> *const ::std::ffi::c_void {
                $crate::__export::entry(|| ::std::convert::Into::into($plugins))
            }
        };
    };
}

#[doc(hidden)]
pub mod __export {
    pub use crate::export::{describe, entry};
}

othello_core::embed_sources!();
