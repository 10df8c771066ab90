//! The committed header says what the Rust definitions say.

use std::path::Path;

const ENTRY: &str = "\
// The entry point. The host passes the newest ABI version that it knows, and serves every earlier
// one. It may call this again, on any thread, but makes one call at a time.
OTHELLO_EXPORT const OthelloLibrary *othello_plugins(uint32_t host_abi_version);

#endif";

#[test]
fn the_header_has_not_drifted() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/raw.rs"));
    let mut bytes = Vec::new();
    builder.generate().unwrap().write(&mut bytes);
    let text = String::from_utf8(bytes).unwrap();
    let (declarations, end) = text.rsplit_once("#endif").unwrap();
    let header = [declarations, ENTRY, end].concat();

    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(root.join("include/othello_plugin.h"), header).unwrap();
    } else {
        assert!(header == othello_abi::HEADER, "run this test with UPDATE_HEADER=1");
    }
}
