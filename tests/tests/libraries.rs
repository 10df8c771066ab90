//! `library=PATH`, and the copies that keep a command's builds.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Stdio;

use othello_tests::libraries::{compile, faulty};
use othello_tests::outside::await_that;
use othello_tests::pty::Pty;
use othello_tests::{Output, Sandbox, files_below};
use serde_json::Value;

fn build(sandbox: &Sandbox, name: &str, flags: &[&str]) {
    fs::create_dir_all(sandbox.folder().join(name).parent().unwrap()).unwrap();
    compile(sandbox, "tests/plugins/mine.c", name, flags);
}

/// `old.so` and `new.so`, whose options differ.
fn two_builds() -> Sandbox {
    let sandbox = Sandbox::default();
    build(&sandbox, "old.so", &["-DBUILD=1"]);
    build(&sandbox, "new.so", &["-DBUILD=-2", "-DOPTION=\"extra\""]);
    sandbox
}

fn run(sandbox: &Sandbox, line: &str) -> Output {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

fn last(sandbox: &Sandbox, line: &str) -> Value {
    run(sandbox, &format!("{line} --json")).json().pop().unwrap()
}

/// The score of a first move, which leads by three discs.
fn score(sandbox: &Sandbox, engine: &str) -> f64 {
    last(sandbox, &format!("search --depth 1 --engine {engine}"))["score"].as_f64().unwrap()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, line: &str, cause: &str) {
    let error = run(sandbox, line).failure(1);
    assert!(error.contains(cause), "{line}: {error}");
}

fn names(totals: &Value) -> Vec<&str> {
    totals["engines"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn each_engine_gets_the_build_and_the_options_of_its_own_library() {
    let sandbox = two_builds();
    build(&sandbox, "third.so", &["-DBUILD=5"]);
    for isolate in [true, false] {
        let with = |keys| format!("alphabeta+mine,isolate={isolate}{keys} --plugin third.so");
        assert_eq!(score(&sandbox, &with("")), 15.0);
        assert_eq!(score(&sandbox, &with(",bonus=1,library=old.so")), 2.0);
        assert_eq!(score(&sandbox, &with(",extra=1,library=new.so")), -7.0);
    }
    assert_refused(&sandbox, "search --engine greedy+mine,library=old.so,extra=1", "key `extra`");
    let [old, new] = ["old", "new"].map(|it| format!("alphabeta+mine,library={it}.so"));
    let totals = last(&sandbox, &format!("match {old} {new} --depth 2 --sprt 0,100"));
    assert_eq!(totals["sprt"]["accepted"], "H1", "{totals}");
}

#[test]
fn an_engine_may_join_plugins_of_its_own_library_and_of_one_with_namesakes() {
    let sandbox = faulty(&["-DFAULT=\"crash\""]);
    compile(&sandbox, "tests/plugins/faulty.c", "own.so", &["-DPLUGINS=1"]);
    let engine = "greedy+faulty,library=own.so,book=dubious,dubious.fault=none";
    assert_eq!(score(&sandbox, &format!("{engine} --plugin faulty.so")), 0.0);
}

#[test]
fn a_library_that_cannot_serve_is_an_error_that_names_it() {
    let sandbox = two_builds();
    build(&sandbox, "crash.so", &["-DBUILD=1", "-DON_LOAD=abort()"]);
    for (engine, cause) in [
        ("greedy+mine,library=lost.so", "cannot load lost.so: No such file"),
        ("greedy+mine,library=crash.so", "cannot load crash.so: it crashed (signal: 6"),
        ("greedy --plugin crash.so", "cannot load crash.so: it crashed (signal: 6"),
        ("negascout,library=old.so", "uses no plugin of old.so, which holds evaluator `mine`"),
        ("greedy+mien,library=old.so", "did you mean `mine`"),
    ] {
        assert_refused(&sandbox, &format!("match random {engine}"), cause);
    }
}

#[test]
fn a_table_names_a_library_beside_its_file_and_only_its_users_need_it() {
    let sandbox = two_builds();
    let table = |name| {
        format!(
            "[engines.{name}]\nsearcher = 'alphabeta'\nevaluator = 'mine'\nlibrary = '../{name}.so'\n"
        )
    };
    sandbox
        .write("my/c.toml", ["[options.mine]\nextra = 1\n", &table("old"), &table("new")].concat());
    let engines = ["old", "new", "old,library=new.so"];
    let scores = engines.map(|engine| score(&sandbox, &format!("{engine} --config my/c.toml")));
    assert_eq!(scores, [3.0, -7.0, -7.0]);
    run(&sandbox, "config check --config my/c.toml").success();
    assert!(
        run(&sandbox, "config show --config my/c.toml")
            .success()
            .contains("new.so\" # my/c.toml:10")
    );

    fs::remove_file(sandbox.folder().join("old.so")).unwrap();
    assert_eq!(score(&sandbox, "new --config my/c.toml"), -7.0);
    assert_refused(&sandbox, "config check --config my/c.toml", "my/c.toml:6: cannot load ");
}

#[test]
fn a_found_file_loads_no_library() {
    let sandbox = Sandbox::default();
    build(&sandbox, "loud.so", &["-DBUILD=1", "-DON_LOAD=if (system(\"touch ran\")) abort()"]);
    sandbox.write("config.toml", "[engines.default]\nevaluator = 'mine'\nlibrary = 'loud.so'");
    for line in ["search --depth 1", "config check"] {
        assert_refused(&sandbox, line, "allow them with --config config.toml");
    }
    assert!(!sandbox.folder().join("ran").exists());
    run(&sandbox, "search --depth 1 --config config.toml").success();
    assert!(sandbox.folder().join("ran").exists());
}

#[test]
fn a_grid_varies_the_library_of_the_engines_that_use_it() {
    let sandbox = two_builds();
    let expected = [
        "greedy+mine,library=old.so",
        "greedy+mine,library=new.so,extra=1",
        "greedy+mine,library=new.so,extra=2",
        "greedy+discs",
    ];
    let flags =
        "--searchers greedy --evaluators mine,discs --vary extra=1,2 --vary library=old.so,new.so";
    assert_eq!(names(&last(&sandbox, &format!("tournament {flags} --games 2"))), expected);
    let file = "searchers = ['greedy']\nevaluators = ['mine', 'discs']\ngames = 2\n\
                [vary]\nextra = [1, 2]\nlibrary = ['../old.so', '../new.so']";
    sandbox.write("plans/t.toml", file);
    let expected = expected.map(|name| name.replace("library=", "library=../"));
    assert_eq!(names(&last(&sandbox, "tournament plans/t.toml")), expected);
}

#[test]
fn a_saved_run_knows_a_library_by_its_hash() {
    let sandbox = two_builds();
    fs::copy(sandbox.folder().join("old.so"), sandbox.folder().join("moved.so")).unwrap();
    let play = |library| format!("match greedy+mine,name=a,library={library} random --games 4");
    run(&sandbox, &format!("{} --shard 1/2 --out one", play("old.so"))).success();
    run(&sandbox, &format!("{} --shard 2/2 --out two", play("moved.so"))).success();
    let resume = format!("{} --shard 1/2 --out one --resume", play("new.so"));
    assert_refused(&sandbox, &resume, "was \"sha256:");
    let tuned =
        last(&sandbox, "tune greedy+mine,library=new.so --param extra --games 2 --out tuning");
    sandbox.write("tuned.toml", tuned["config"].as_str().unwrap());
    run(&sandbox, "search --engine tuned --config tuned.toml").success();

    for library in ["old.so", "moved.so", "new.so"] {
        fs::remove_file(sandbox.folder().join(library)).unwrap();
    }
    assert_eq!(last(&sandbox, "merge one two")["games"], 4);
    assert_eq!(last(&sandbox, "merge tuning")["values"], tuned["values"]);
}

#[test]
fn a_match_keeps_its_builds_when_their_files_are_overwritten() {
    for engine in ["reckless,library=faulty.so", "reckless --plugin faulty.so"] {
        let sandbox = faulty(&["-DFAULT=\"crash\""]);
        build(&sandbox, "mine.so", &["-DBUILD=1"]);
        // The outside engine starts after the libraries are read, and spoils them in place.
        let othello = othello_tests::binary().display();
        sandbox.write(
            "spoil.sh",
            format!(": >faulty.so; : >mine.so; exec '{othello}' gtp --engine random"),
        );
        let line = format!("greedy+mine,library=mine.so,isolate=false {engine} --games 4 --json");
        let mut args = vec!["tournament", "gtp,command=sh spoil.sh"];
        args.extend(line.split(' '));
        let output = sandbox.run(&args);
        assert!(!output.stderr.contains("cannot load"), "{output:?}");
        assert!(output.stderr.contains("searcher `reckless` crashed (signal: 11"), "{output:?}");
        let totals = output.json().pop().unwrap();
        let forfeits = totals["engines"].as_array().unwrap().iter().map(|it| &it["forfeits"]);
        assert_eq!(forfeits.collect::<Vec<_>>(), [0, 0, 8]);
        assert_eq!(fs::read(sandbox.folder().join("faulty.so")).unwrap(), b"");
    }
}

/// `FOLDER/bin/mine.so`, which finds its helper by `$ORIGIN`.
fn build_with_helper(sandbox: &Sandbox, folder: &str, weight: i32, more: &[&str]) {
    let helper = [format!("-DHELPER=in_{folder}"), format!("-DBUILD={weight}")];
    build(sandbox, &format!("{folder}/lib/libhelper.so"), &[&helper[0], &helper[1]]);
    let search = format!("-L{}/{folder}/lib", sandbox.folder().display());
    let helped = format!("-DHELPED=in_{folder}");
    let flags = [&helped, &search, "-Wl,-rpath,$ORIGIN/../lib,--no-as-needed", "-lhelper"];
    build(sandbox, &format!("{folder}/bin/mine.so"), &[&flags, more].concat());
}

#[test]
fn each_build_finds_the_libraries_beside_it_and_no_copy_stays() {
    let sandbox = Sandbox::default();
    build_with_helper(&sandbox, "old", 1, &[]);
    build_with_helper(&sandbox, "new", 2, &[]);
    let files = files_below(&sandbox.folder());
    let engine = "alphabeta+mine,library=new/bin/mine.so --plugin old/bin/mine.so";
    assert_eq!(score(&sandbox, engine), 6.0);
    assert!(files_below(&sandbox.folder()) == files);
}

#[test]
fn a_kill_while_a_library_loads_leaves_no_copy() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "hang.c",
        "#include <unistd.h>\n__attribute__((constructor)) void hang(void) { for (;;) pause(); }\n",
    );
    build_with_helper(&sandbox, "old", 1, &[sandbox.folder().join("hang.c").to_str().unwrap()]);
    let count = || sandbox.folder().join("old/bin").read_dir().unwrap().count();
    let mut command = sandbox.command(&["search", "--plugin", "old/bin/mine.so"]);
    let mut parent = command.stderr(Stdio::null()).spawn().unwrap();
    await_that("there is a copy", || count() == 2);
    parent.kill().unwrap();
    parent.wait().unwrap();
    await_that("the copy is gone", || count() == 1);
}

#[test]
fn every_command_outlives_a_plugin_that_crashes_or_hangs() {
    let sandbox = faulty(&[]);
    sandbox.write("openings.txt", "Tiger|f5d6c3d3c4\n");
    let engine = "--engine negascout+faulty,library=faulty.so,fault";
    for line in ["bench", "solve", "train probcut --out m.toml", "book measure openings.txt"] {
        assert_refused(&sandbox, &format!("{line} {engine}=crash"), "evaluator `faulty` crashed");
    }
    for line in ["bench", "solve"] {
        let line = format!("{line} {engine}=hang");
        let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
        let error = command.env("OTHELLO_WATCHDOG", "3").output().unwrap().stderr;
        let error = String::from_utf8(error).unwrap();
        assert!(error.contains("evaluator `faulty` hung"), "{error}");
    }
}

#[test]
fn the_terminal_game_reloads_an_engines_library_and_a_stored_game_loads_none() {
    let sandbox = faulty(&["-DFAULT=\"crash\""]);
    let rebuild = |flags: &[&str]| compile(&sandbox, "tests/plugins/faulty.c", "faulty.so", flags);
    sandbox.write("config.toml", "[tui]\nmove_delay = 0");
    let mut pty = Pty::spawn(&sandbox.command(&["--engine", "reckless,library=faulty.so"]));
    pty.shows("q quit").resize(200, 50).send("21f5\r").shows("searcher `reckless` crashed");
    rebuild(&[]);
    pty.send("l").shows("Black to move").shows("f4");
    pty.send("q").shows("The game is kept");
    drop(pty);

    rebuild(&["-DON_LOAD=fclose(fopen(\"ran\", \"w\"))"]);
    let mut pty = Pty::spawn(&sandbox.command(&[]));
    pty.shows("q quit")
        .resize(200, 50)
        .shows("Resume")
        .send("9\r")
        .shows("Black to move")
        .send("e3\r");
    pty.shows("faulty.so is not loaded");
    assert!(!sandbox.folder().join("ran").exists());
}

#[test]
fn an_entry_whose_library_does_not_load_forfeits_in_a_tournament_and_stops_a_match() {
    let sandbox = two_builds();
    sandbox.write("torn.so", "no library");
    let entries = "greedy+mine,library=old.so greedy+mine,library=torn.so,name=ann";
    let line =
        format!("tournament {entries} greedy+mine,library=none.so --games 2 --out run --resume");
    assert_eq!(last(&sandbox, &line)["engines"][0]["wins"], 4);
    let totals = last(&sandbox, &format!("{line} random"));
    assert_eq!(names(&totals)[1..3], ["ann", "greedy+mine,library=none.so"]);
    let ann = &totals["engines"][1];
    assert!(ann["forfeits"] == 6 && ann["absence"].as_str().unwrap().contains("torn.so"), "{ann}");
    assert_refused(&sandbox, &format!("match {entries}"), "cannot load torn.so");
}
