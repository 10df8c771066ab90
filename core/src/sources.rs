//! `othello plugins new` gives a project its own copy of the SDK. Each of the SDK's crates embeds its
//! own files for that, since a packaged crate cannot reach those of another.

/// Defines `__SOURCES`: the calling crate's manifest, and its `src` folder.
#[cfg(feature = "sources")]
#[doc(hidden)]
#[macro_export]
macro_rules! embed_sources {
    () => {
        #[doc(hidden)]
        pub const __SOURCES: (&str, $crate::__private::include_dir::Dir<'static>) = {
            use $crate::__private::include_dir;
            let manifest = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"));
            (manifest, include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"))
        };
    };
}

/// Does nothing without the `sources` feature.
#[cfg(not(feature = "sources"))]
#[doc(hidden)]
#[macro_export]
macro_rules! embed_sources {
    () => {};
}
