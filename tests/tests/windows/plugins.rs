//! Plugins in DLLs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use othello_tests::conversation::Conversation;
use othello_tests::libraries::build;
use othello_tests::repository;

use super::*;

/// The folder of the libraries that builds.txt lists. `OTHELLO_DLLS` names one that is ready.
static DLLS: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(ready) = std::env::var_os("OTHELLO_DLLS") {
        return ready.into();
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let sources = repository().join("tests/plugins/windows");
    for line in fs::read_to_string(sources.join("builds.txt")).unwrap().lines() {
        let (name, rest) = line.split_once(' ').unwrap();
        let mut gcc = Command::new("gcc");
        gcc.current_dir(&sources).args([
            "-shared",
            "-static-libgcc",
            "-I../../../plugins/kit/abi/include",
        ]);
        build(gcc.arg("-L").arg(folder).arg("-o").arg(folder.join(name)).args(words(rest)));
    }
    folder.to_owned()
});

fn install(sandbox: &Sandbox, library: &str, name: &str) -> PathBuf {
    sandbox.write(name, fs::read(DLLS.join(library)).unwrap())
}

/// The score of a first move, which leads by three discs.
fn score(sandbox: &Sandbox, engine: &str) -> Value {
    last(sandbox, "search --depth 1 --engine", &[engine])["score"].take()
}

#[test]
fn a_library_that_is_in_use_can_be_rebuilt_and_its_copies_do_not_pile_up() {
    for isolate in [true, false] {
        let sandbox = Sandbox::default();
        let engine = format!("alphabeta+mine,depth=1,library=mine.dll,isolate={isolate}");
        let start = || {
            let mut command = sandbox.command(&["nboard", "--engine", &engine]);
            command.env("TMP", sandbox.home());
            let mut nboard = Conversation::start(command);
            nboard.send("go");
            nboard.until("===");
            nboard
        };
        let copies = || sandbox.home().join("othello-plugins").read_dir().unwrap().count();
        install(&sandbox, "old.dll", "mine.dll");
        let mut first = start();
        install(&sandbox, "new.dll", "mine.dll");
        assert_eq!(score(&sandbox, &engine), 6.0);
        let second = start();
        first.send("go");
        first.until("===");
        assert_eq!(copies(), 2);
        drop((first, second));
        await_that("the old copies are cleared away", || (start(), copies()).1 == 1);
    }
}

#[test]
fn a_library_finds_its_helper_and_its_files_beside_itself() {
    let sandbox = Sandbox::default();
    let [helped, rowdy, helper] = ["helped.dll", "rowdy.dll", "helper.dll"]
        .map(|it| install(&sandbox, it, &format!(r"my plugins\{it}")));
    sandbox.write(r"my plugins\weights", "");
    let helped = format!("alphabeta+mine,library={}", helped.display());
    assert_eq!(score(&sandbox, &helped), 9.0);
    assert_eq!(score(&sandbox, &format!("alphabeta+rowdy,library={}", rowdy.display())), 1.0);

    // The working folder is not trusted.
    fs::rename(helper, sandbox.folder().join("helper.dll")).unwrap();
    let error = sandbox.run(&["search", "--engine", &helped]).failure(1);
    assert!(error.contains("cannot load") && !error.contains(r"\\?\"), "{error}");
}

#[test]
fn an_isolated_plugin_may_print_and_read_and_its_crash_costs_a_game() {
    let sandbox = Sandbox::default();
    install(&sandbox, "rowdy.dll", "rowdy.dll");
    copy_program(&sandbox, r"Edax\edax.exe");
    for (fault, forfeits) in [("chatter", 0), ("crash", 2)] {
        let line = format!("match --games 2 --plugin rowdy.dll greedy+rowdy,fault={fault}");
        let totals = last(&sandbox, &line, &[r"gtp,command=Edax\edax.exe gtp --engine random"]);
        assert!(totals["games"] == 2 && totals["forfeits"] == forfeits, "{totals}");
    }
    let crash = words("search --plugin rowdy.dll --engine greedy+rowdy,fault=crash");
    let error = sandbox.run(&crash).failure(1);
    assert!(error.contains("crashed") && error.contains("0xc0000005"), "{error}");
}

#[test]
fn a_hung_plugin_and_what_it_started_end_when_we_are_killed() {
    let sandbox = Sandbox::default();
    install(&sandbox, "rowdy.dll", "rowdy.dll");
    let [othello, endless] = ["othello.exe", "endless.exe"].map(|it| copy_program(&sandbox, it));
    let mut command = sandbox.confine(Command::new(&othello));
    command.args(words("search --plugin rowdy.dll --engine greedy+rowdy,fault=hang"));
    let search = command.env("OTHELLO_WATCHDOG", "600").stdout(Stdio::null()).spawn().unwrap();
    await_that("the plugin hangs", || sandbox.folder().join("run/games.jsonl").exists());
    assert!(is_running(&endless));
    kill(search);
    await_that("both end", || !is_running(&othello) && !is_running(&endless));
}

#[test]
fn a_new_project_s_steps_are_those_of_windows() {
    let sandbox = Sandbox::default();
    let new = |folder, lang| sandbox.run(&["plugins", "new", folder, "--lang", lang]).success();
    let steps = new(r"my plugins\my-eval", "rust");
    assert!(steps.contains("cd \"my plugins\\my-eval\"\n"), "{steps}");
    assert!(steps.contains("check target/release/my_eval.dll\n"), "{steps}");
    assert!(sandbox.folder().join(r"my plugins\my-eval\sdk\othello-core\src\lib.rs").is_file());
    let folder = sandbox.folder().join("model");
    assert!(new(folder.to_str().unwrap(), "python").contains("pushd "));
    assert!(fs::read_to_string(folder.join("README.md")).unwrap().contains("python -m unittest"));
}
