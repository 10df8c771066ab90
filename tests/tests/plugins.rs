//! Loaded plugins: that sound ones are like built-in ones, and what faulty ones get.
#![cfg(unix)]

use std::fs;

use othello_tests::Sandbox;
use othello_tests::libraries::{compile, faulty, rust_library};
use serde_json::Value;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Everything about each move of a game but its time.
fn game(sandbox: &Sandbox, library: &str, engine: &str) -> Vec<[Value; 4]> {
    let args = ["selfplay", "--json", "--seed", "5", "--plugin", library, "--engine", engine];
    let moves = sandbox.run(&args).json().into_iter().filter(|it| it.get("nodes").is_some());
    let moves = moves.map(|it| ["move", "score", "depth", "nodes"].map(|key| it[key].clone()));
    let moves: Vec<_> = moves.collect();
    assert!(moves.len() >= 9, "{moves:?}");
    moves
}

#[test]
fn an_evaluator_plays_the_same_game_built_in_loaded_and_isolated() {
    let (sandbox, library) = (Sandbox::default(), rust_library("othello-test-plugins"));
    let play = |rest| game(&sandbox, &library, &format!("negascout+{rest},depth=4,mobility=7"));
    let expected = play("positional");
    for rest in ["loaded-positional", "loaded-positional,isolate=false", "positional,isolate=true"]
    {
        assert_eq!(play(rest), expected, "{rest}");
    }
}

#[test]
fn the_examples_pass_their_checks_and_agree_across_languages() {
    let sandbox = Sandbox::default();
    let mut libraries = ["rust-evaluator", "rust-searcher"].map(rust_library).to_vec();
    for kind in ["evaluator", "searcher", "exporter"] {
        libraries.push(format!("{kind}.so"));
        compile(&sandbox, &format!("plugins/examples/c/{kind}.c"), &format!("{kind}.so"), &[]);
    }
    for library in &libraries {
        let report = sandbox.run(&["plugins", "check", library]).success();
        assert!(report.starts_with("ok ") && report.contains(" checks"), "{report}");
    }

    let installed = sandbox.home().join(".config/othello/plugins");
    fs::create_dir_all(&installed).unwrap();
    for (index, library) in libraries.iter().enumerate().skip(1) {
        let name = format!("{index}{}", std::env::consts::DLL_SUFFIX);
        fs::copy(sandbox.folder().join(library), installed.join(name)).unwrap();
    }
    let play = |engine| game(&sandbox, &libraries[0], &format!("{engine},depth=3"));
    assert_eq!(play("rust-searcher+c-evaluator"), play("c-searcher+rust-evaluator"));
    assert_eq!(play("negascout+c-evaluator"), play("negascout+rust-evaluator"));
    sandbox.run(&words("selfplay --game checkers --engine rust-searcher,depth=2")).success();
}

#[test]
fn a_loaded_exporter_writes_the_logs() {
    let sandbox = Sandbox::default();
    compile(&sandbox, "plugins/examples/c/exporter.c", "table.so", &[]);
    sandbox.write("mine.toml", "libraries = ['table.so']\nexporters = ['c-exporter']");
    let command = "selfplay --config mine.toml --engine random,name=<b> --moves d3c3b3b2f5a3a1c1";
    sandbox.run(&words(command)).success();
    let log = sandbox.folder().join("logs").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(log.extension().unwrap(), "md");
    let text = fs::read_to_string(log).unwrap();
    assert!(text.starts_with("# &#60;b&#62;") && text.ends_with(" wins.\n"), "{text}");
    assert!(text.contains("| 8 | White | c1 |\n| 9 | Black | pass |\n"), "{text}");
}

#[test]
fn a_library_for_abi_1_still_loads_and_plays() {
    let sandbox = Sandbox::default();
    // A file's own folder is searched first, so this gets the frozen header.
    compile(&sandbox, "tests/plugins/v1/plugins.c", "v1.so", &[]);
    sandbox.run(&words("plugins check v1.so")).success();

    let search = "search --json --plugin v1.so --engine v1-searcher+v1-evaluator,book=v1-book";
    let found = &sandbox.run(&words(search)).json()[0];
    assert_eq!([&found["move"], &found["kind"]], ["e6", "book"]);
    let options = format!("{search},weight=5,mood=modest --moves e6");
    let found = &sandbox.run(&words(&options)).json()[0];
    assert_eq!([&found["score"], &found["nodes"]].map(Value::as_f64), [Some(0.0), Some(3.0)]);
    let found = &sandbox.run(&words(&format!("{options}f4"))).json()[0];
    assert_eq!(found["score"], -15.0);
    assert!(sandbox.run(&words(&options.replace("--json ", ""))).success().contains("Frozen"));

    sandbox.write("config.toml", "exporters = ['v1-exporter']");
    sandbox
        .run(&words("selfplay --plugin v1.so --moves e6f4e3f6g5d6e7f5 --engine beginner"))
        .success();
    let log = sandbox.folder().join("logs").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(fs::read_to_string(log).unwrap(), "e6 f4 e3 f6 g5 d6 e7 f5 c5 ending 1 winner 0\n");
}

#[test]
fn a_file_that_is_no_library_gets_a_message_of_its_own() {
    let sandbox = faulty(&[]);
    let whole = fs::read(sandbox.folder().join("faulty.so")).unwrap();
    sandbox.write("text.so", "int main() {}");
    sandbox.write("folder/empty.so", "");
    sandbox.write("half.so", &whole[..whole.len() / 2]);
    for (library, problem) in [
        ("missing.so", "No such file"),
        ("text.so", "it is not a shared library"),
        ("folder/empty.so", "it is not a shared library"),
        ("folder", "it is not a file"),
        ("half.so", "it is cut short"),
    ] {
        for command in ["plugins list --plugin", "plugins check"] {
            let error = sandbox.run(&words(&format!("{command} {library}"))).failure(1);
            assert!(error.contains(&format!("cannot load {library}: {problem}")), "{error}");
        }
    }
}

#[test]
fn a_faulty_library_gets_a_message_of_its_own() {
    for (flag, problem) in [
        ("-DENTRY=other", "no entry symbol `othello_plugins`"),
        ("-DVERSION=999", "needs plugin ABI 999, but this othello knows only ABI 1"),
        ("-DSCORE=NULL", "`faulty`: the required function OthelloEvaluator.position is NULL"),
        ("-DSIZE=0", "set it to sizeof(OthelloEvaluator)"),
        ("-DNAME=\"positional\"", "duplicate name: evaluator `positional` is taken by a built-in"),
        ("-DNAME=\"My Eval\"", "`My Eval` is no valid name"),
        ("-DNAME=NULL", "is no valid name"),
        ("-DGAMES=\"otello\"", "unknown game `otello`; did you mean `othello`?"),
        ("-DON_LOAD=return NULL", "`othello_plugins` returned NULL"),
        ("-DON_LOAD=missing_function()", "undefined symbol: missing_function"),
    ] {
        let error = faulty(&[flag]).run(&words("plugins list --plugin faulty.so")).failure(1);
        assert!(error.contains("cannot load faulty.so: ") && error.contains(problem), "{error}");
    }
    let sandbox = faulty(&[]);
    fs::copy(sandbox.folder().join("faulty.so"), sandbox.folder().join("twin.so")).unwrap();
    let error = sandbox.run(&words("plugins list --plugin faulty.so --plugin twin.so")).failure(1);
    assert!(error.contains("twin.so: duplicate name: evaluator `faulty` is taken by faulty.so"));
}

#[test]
fn fields_past_a_structs_size_are_not_read() {
    // The evaluator's `child`, which drifts, lies past this size.
    let sandbox = faulty(&["-DSIZE=offsetof(OthelloEvaluator, child)", "-DFAULT=\"drift\""]);
    sandbox.run(&words("plugins check faulty.so --only faulty")).success();
}

#[test]
fn a_wrong_answer_is_an_error_that_names_the_plugin() {
    let (sandbox, rust) = (faulty(&[]), rust_library("othello-test-plugins"));
    for (engine, problem) in [
        ("reckless,fault=occupied", "searcher `reckless`: illegal move d4 in "),
        ("reckless,fault=pass", "searcher `reckless`: illegal move pass in "),
        ("reckless,fault=wild", "searcher `reckless`: the score 1000000000 is not from"),
        ("reckless,fault=mute", "searcher `reckless`: `search` returned without an `answer`"),
        ("reckless,fault=fail", "searcher `reckless`: out of \\u{1b}[2Jideas"),
        ("negascout+faulty,fault=wild", "evaluator `faulty`: the score 1000000 is beyond ±30000"),
        ("random,book=dubious,fault=occupied", "book `dubious`: illegal move d4 in "),
        ("panicky", "searcher `panicky`: panicked at tests/plugins/rust/src/lib.rs:"),
        ("negascout+panicky", "evaluator `panicky`: panicked at tests/plugins/rust/src/lib.rs:"),
    ] {
        for isolate in [true, false] {
            let engine = format!("{engine},depth=3,isolate={isolate}");
            let args = ["search", "--plugin", "faulty.so", "--plugin", &rust, "--engine", &engine];
            let error = sandbox.run(&args).failure(1);
            assert!(error.contains(problem), "{engine}: {error}");
        }
    }
}

#[test]
fn an_exporters_extension_cannot_leave_the_log_folder() {
    let sandbox = faulty(&["-DEXTENSION=\"/../x\""]);
    let run = sandbox.run(&words("plugins check faulty.so --only sloppy"));
    assert!(run.stdout.contains("its extension must be 1 to 16 letters and digits"), "{run:?}");
}
