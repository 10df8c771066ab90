//! The documented API, as a program of one's own uses it.

use std::io;

use othello_host::{ErrorKind, Host, HostOptions, read_games};

#[test]
fn an_error_has_the_kind_of_its_cause() {
    let (host, folder) = (Host::built_in().unwrap(), tempfile::tempdir().unwrap());
    let kind = |text: &str| host.spec(text).unwrap_err().kind();
    assert_eq!(kind("negascout,depth=0"), ErrorKind::Invalid);
    assert_eq!(kind("negascout,library=missing.so"), ErrorKind::Library);

    let path = folder.path().join("file");
    let read = || read_games(&host, &path, |_| Ok(())).unwrap_err().kind();
    assert_eq!(read(), ErrorKind::Io(io::ErrorKind::NotFound));
    std::fs::write(&path, "f5 a1").unwrap();
    assert_eq!(read(), ErrorKind::Parse);

    let mut options = HostOptions::default();
    options.config = Some(path);
    assert_eq!(Host::load(&options).err().unwrap().kind(), ErrorKind::Parse);
}

#[test]
fn a_program_is_not_made_a_child_unless_it_agrees() {
    let host = Host::built_in().unwrap();
    let error = host.engine(&host.spec("random,isolate=true").unwrap()).err().unwrap();
    assert!(error.to_string().contains("enable_isolation"), "{error}");
}

#[test]
fn only_a_search_with_a_time_limit_gets_several_threads() {
    let host = Host::built_in().unwrap();
    for (text, repeats) in [
        ("negascout,depth=9", true),
        ("negascout,nodes=9", true),
        ("mcts,simulations=9", true),
        ("mcts,simulations=9,time=1", false),
        ("mcts", false),
    ] {
        let spec = host.spec(text).unwrap();
        assert_eq!(host.is_repeatable(&spec), repeats, "{text}");
        assert!(!repeats || host.threads(&spec) == 1, "{text}");
    }
}
