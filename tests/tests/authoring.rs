//! `othello plugins new` and `check`, and the tutorial.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use othello_tests::libraries::{build, faulty, projects_target, rust_library};
use othello_tests::{Sandbox, binary, repository};
use serde_json::Value;

/// A shell in `folder` that finds `othello`, and builds Rust projects quickly in one shared place.
fn shell(sandbox: &Sandbox, folder: &Path, script: &str) -> Command {
    let mut shell = Command::new("sh");
    let path = env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let path = [binary().parent().unwrap().to_owned()].into_iter().chain(path);
    shell.args(["-ec", script]).current_dir(folder).env("PATH", env::join_paths(path).unwrap());
    for (name, default) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
        shell.env(
            name,
            env::var_os(name).map_or(env::home_dir().unwrap().join(default), PathBuf::from),
        );
    }
    shell.env("HOME", sandbox.home()).env_remove("XDG_CONFIG_HOME");
    shell.env("CARGO_TARGET_DIR", projects_target());
    shell.envs([("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"), ("CARGO_PROFILE_RELEASE_LTO", "off")]);
    shell
}

#[test]
fn the_tutorial_works_step_by_step() {
    let sandbox = Sandbox::default();
    let page = fs::read_to_string(repository().join("docs/plugins.md")).unwrap();
    let mut folder = sandbox.folder();
    let blocks = page.split("```").skip(1).step_by(2).map(|it| it.split_once('\n').unwrap());
    for (language, block) in blocks {
        if language == "diff" {
            let side = |sign| block.lines().filter_map(move |it| it.strip_prefix(sign));
            let [old, new] = ['-', '+'].map(|sign| side(sign).collect::<Vec<_>>().join("\n"));
            let code = fs::read_to_string(folder.join("src/lib.rs")).unwrap();
            assert!(code.contains(&old), "the project lacks {old}");
            fs::write(folder.join("src/lib.rs"), code.replace(&old, &new)).unwrap();
            continue;
        }
        for line in block.lines() {
            if let Some(name) = line.strip_prefix("cd ") {
                folder.push(name);
            } else {
                let line = line.replace("target/", "\"$CARGO_TARGET_DIR\"/");
                let printed = build(&mut shell(&sandbox, &folder, &line));
                assert!(!printed.contains("warning:") || line.starts_with("othello"), "{printed}");
            }
        }
    }
    let explained = sandbox.run(&["search", "--engine", "greedy+my-eval", "--explain"]).success();
    assert!(explained.contains("frontier"), "{explained}");
}

/// The tutorial has the other two.
#[test]
fn each_kind_of_project_builds_and_passes_its_check() {
    let sandbox = Sandbox::default();
    for (language, kind, make) in
        [("rust", "searcher", "cargo build --release"), ("c", "evaluator", "make")]
    {
        let folder = format!("déjà vu/My {kind}");
        let new = ["plugins", "new", &folder, "--lang", language, "--kind", kind, "--json"];
        let library = sandbox.run(&new).json()[0]["library"].as_str().unwrap().to_owned();
        let folder = sandbox.folder().join(folder);
        build(&mut shell(&sandbox, &folder, make));
        let library = library
            .strip_prefix("target/")
            .map_or(folder.join(&library), |it| projects_target().join(it));
        let check = ["plugins", "check", library.to_str().unwrap(), "--game", "othello"];
        let report = sandbox.run(&check).success();
        assert!(report.contains(&format!("{kind} `my-{kind}` on othello")), "{report}");
        assert!(report.trim_end().ends_with("/s"), "{report}");
    }
}

#[test]
#[ignore = "needs a second Rust toolchain: OTHELLO_OTHER_TOOLCHAIN, or nightly"]
fn a_plugin_from_another_compiler_agrees() {
    let sandbox = Sandbox::default();
    let toolchain = env::var("OTHELLO_OTHER_TOOLCHAIN").unwrap_or("nightly".to_owned());
    let script = format!(
        "test \"$(rustc -V)\" != \"$(rustup run {toolchain} rustc -V)\"
         othello plugins new other && cd other && rustup run {toolchain} cargo build --release"
    );
    build(&mut shell(&sandbox, &sandbox.folder(), &script));
    let other = projects_target().join(format!("release/libother{}", env::consts::DLL_SUFFIX));
    let search = |library: &str, name: &str| {
        let engine = format!("negascout+{name},depth=6");
        let found = sandbox.run(&[
            "search", "--json", "--plugin", library, "--engine", &engine, "--moves", "f5d6c4g5",
        ]);
        let found = &found.json()[0];
        ["pv", "score", "nodes"].map(|key| found[key].clone())
    };
    let ours = search(&rust_library("rust-evaluator"), "rust-evaluator");
    assert_eq!(search(other.to_str().unwrap(), "other"), ours);
}

#[test]
fn new_refuses_a_bad_name_and_overwrites_nothing() {
    let sandbox = Sandbox::default();
    let precious = sandbox.write("taken/README.md", "mine");
    for (folder, problem) in [
        ("taken", "it is not empty"),
        ("taken/README.md", "cannot write taken/README.md"),
        ("9lives", "start with a letter"),
        ("café", "start with a letter"),
        ("positional", "already uses the name"),
        ("othello_sdk", "already uses the name"),
    ] {
        let error = sandbox.run(&["plugins", "new", folder]).failure(1);
        assert!(error.contains(problem), "{error}");
    }
    assert_eq!(fs::read_to_string(precious).unwrap(), "mine");
    assert_eq!(sandbox.folder().read_dir().unwrap().count(), 1);
}

fn first_failure(sandbox: &Sandbox, command: &str) -> Value {
    let args: Vec<&str> = command.split(' ').skip(1).chain(["--json"]).collect();
    let output = sandbox.command(&args).env("OTHELLO_WATCHDOG", "5").output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["failures"][0].clone()
}

#[test]
fn check_gives_each_failure_a_position_and_a_command_that_reproduces_it() {
    let sandbox = faulty(&[]);
    for (plugin, fault, check, problem) in [
        ("faulty", "wild", "range", "the score 1000000 is beyond"),
        ("faulty", "drift", "child", "`child` gives 1"),
        ("faulty", "crash", "range", "it crashed (signal: 11"),
        ("faulty", "hang", "range", "it hung"),
        ("reckless", "occupied", "legality", "illegal move d4"),
        ("sloppy", "crash", "a set-up position", "it crashed"),
    ] {
        let options = format!("--only {plugin} --set fault={fault} --set after=20");
        let failure =
            first_failure(&sandbox, &format!("othello plugins check faulty.so {options}"));
        let text = |key: &str| failure[key].as_str().unwrap();
        assert!(text("check") == check && text("problem").contains(problem), "{failure}");
        assert!(text("moves").len() >= 2 * 15, "{failure}");
        sandbox.run(&["perft", "1", "--position", text("position")]).success();
        match fault {
            "hang" => {}
            "crash" => {
                let again: Vec<&str> = text("reproduce").split(' ').skip(1).collect();
                assert_eq!(sandbox.run(&again).code, None, "{failure}");
            }
            _ => assert_eq!(first_failure(&sandbox, text("reproduce")), failure),
        }
    }
}

#[test]
fn check_goes_on_after_a_crash_and_survives_one_while_loading() {
    let run = faulty(&["-DFAULT=\"crash\""]).run(&["plugins", "check", "faulty.so"]);
    assert_eq!(run.stdout.matches("FAILED").count(), 4, "{run:?}");
    assert!(run.failure(1).contains("4 of 4 failed"));
    let error = faulty(&["-DON_LOAD=abort()"]).run(&["plugins", "check", "faulty.so"]).failure(1);
    assert!(error.contains("while it was loaded, faulty.so crashed (signal: 6"), "{error}");
}

#[test]
fn check_refuses_to_check_nothing() {
    let sandbox = faulty(&[]);
    for (flag, value, problem) in [
        ("--only", "fualty", "did you mean `faulty`?"),
        ("--game", "checkers", "no plugin for checkers"),
        ("--set", "falt=hang", "did you mean `fault`?"),
        ("--set", "after=65", "from 0 to 64"),
    ] {
        let error = sandbox.run(&["plugins", "check", "faulty.so", flag, value]).failure(1);
        assert!(error.contains(problem), "{error}");
    }
}
