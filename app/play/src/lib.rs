//! Playing and studying: the [`Driver`] of every game, and the review of one.
//!
//! # Play a game and review it
//!
//! ```
#![doc = include_str!("../examples/review.rs")]
//! ```

// The workspace's own crates share these. They are no part of the API, and may change.
#[doc(hidden)]
pub mod book;
#[doc(hidden)]
pub mod drill;
#[doc(hidden)]
pub mod driver;
#[doc(hidden)]
pub mod editor;
#[doc(hidden)]
pub mod explorer;
#[doc(hidden)]
pub mod game_list;
#[doc(hidden)]
pub mod handout;
#[doc(hidden)]
pub mod headless;
#[doc(hidden)]
pub mod json;
#[doc(hidden)]
pub mod lines;
#[doc(hidden)]
pub mod live;
#[doc(hidden)]
pub mod overview;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod repertoire;
#[doc(hidden)]
pub mod review;
#[doc(hidden)]
pub mod share;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod words;
#[doc(hidden)]
pub mod work;

pub use self::driver::Driver;
pub use self::review::{Review, Totals, Verdict, review_game};
