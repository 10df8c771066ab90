//! What must hold of the repository itself.

use std::fs;
use std::process::Command;

use othello_tests::repository;

const TEMPLATES: &str = "app/lab/src/authoring/templates";

/// A package holds only what is below its own folder, so these files are there twice.
#[test]
fn each_packaged_copy_equals_its_original() {
    let examples = [
        ("c/evaluator.c", "evaluator.c"),
        ("c/searcher.c", "searcher.c"),
        ("rust-evaluator/src/lib.rs", "evaluator.rs"),
        ("rust-searcher/src/lib.rs", "searcher.rs"),
    ];
    let examples = examples
        .map(|(from, to)| (format!("plugins/kit/examples/{from}"), format!("{TEMPLATES}/{to}")));
    let book = ("openings.txt".to_owned(), "plugins/books/openings.txt".to_owned());
    let config = ("config.toml".to_owned(), "app/host/src/config/defaults.toml".to_owned());
    for (original, copy) in examples.into_iter().chain([book, config]) {
        let [ours, theirs] = [&original, &copy].map(|it| fs::read(repository().join(it)).unwrap());
        assert!(ours == theirs, "they differ: cp {original} {copy}");
    }
}

/// On Windows, git checks a link out as a file that holds its target's name.
#[test]
fn there_is_no_symbolic_link() {
    let mut git = Command::new("git");
    let listed = git.current_dir(repository()).args(["ls-files", "--stage"]).output().unwrap();
    assert!(listed.status.success(), "{listed:?}");
    let files = String::from_utf8(listed.stdout).unwrap();
    let links: Vec<&str> = files.lines().filter(|file| file.starts_with("120000")).collect();
    assert!(links.is_empty(), "{links:#?}");
}
