//! What a user sets up after installing: completions and man pages.

use std::fs;
#[cfg(unix)]
use std::process::Command;

use othello_tests::Sandbox;

#[cfg(unix)]
#[test]
fn bash_completes_a_command_and_its_option() {
    let sandbox = Sandbox::default();
    let script = sandbox.write("script", sandbox.run(&["completions", "bash"]).success());
    let complete = r#"source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _othello othello "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}""#;
    for (typed, completed) in [
        ("othello tour", "tournament\n"),
        ("othello match --spr", "--sprt\n"),
        ("othello match --openings scr", "script\n"),
        ("othello search --depth scr", "scr\n"),
        ("othello search --engine scr", "\n"),
        ("othello search --engine am", "amateur\n"),
        ("othello search --game ch", "checkers\n"),
    ] {
        let mut bash = Command::new("bash");
        bash.current_dir(sandbox.folder());
        let output = bash.args(["-c", complete]).arg(&script).args(typed.split(' ')).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), completed);
    }
}

#[test]
fn each_command_that_is_shown_has_a_man_page() {
    let sandbox = Sandbox::default();
    sandbox.run(&["man", "man/man1"]).success();
    let page = |name| fs::read_to_string(sandbox.folder().join("man/man1").join(name));
    assert!(page("othello.1").unwrap().contains(r"othello\-match(1)"));
    let text = page("othello-plugins-new.1").unwrap();
    assert!(text.contains(r"\-\-lang") && text.contains(".nf\nothello plugins new my"), "{text}");
    assert!(page("othello-engine-host.1").is_err());
}
