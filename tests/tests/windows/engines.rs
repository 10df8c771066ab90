//! Outside engines.

use super::*;

#[test]
fn a_command_keeps_its_backslashes_and_its_spaces() {
    let sandbox = Sandbox::default();
    let plain = copy_program(&sandbox, r"Edax\edax.exe");
    let spaced = copy_program(&sandbox, r"my engines\edax.exe");
    sandbox.write(
        r"Edax\my.toml",
        r#"engines.edax = { searcher = 'gtp', command = '.\edax.exe gtp --engine random' }"#,
    );
    for program in [
        r"Edax\edax.exe".to_owned(),
        r"Edax\edax".to_owned(),
        format!("\"{plain}\""),
        format!("\"{spaced}\""),
        format!("'{spaced}'"),
    ] {
        let engine = format!("gtp,command={program} gtp --engine random");
        let totals = last(&sandbox, "match --games 2 --out run --force greedy", &[&engine]);
        assert!(totals["games"] == 2 && totals["forfeits"] == 0, "{totals}");
        // The manifest has the program's hash.
        let manifest = fs::read_to_string(sandbox.folder().join("run/manifest.json")).unwrap();
        let key = json!(program.trim_matches(['"', '\'']));
        assert!(manifest.contains(&format!("{key}: \"sha256:")), "{manifest}");
        assert!(!manifest.contains(r"\\?\\"), "{manifest}");
    }
    assert_eq!(
        last(&sandbox, r"search --config Edax\my.toml --engine edax", &[])["move"]
            .as_str()
            .map(str::len),
        Some(2)
    );
}

#[test]
fn an_engine_behind_a_script_ends_when_we_are_killed_and_when_we_give_it_up() {
    let sandbox = Sandbox::default();
    let endless = copy_program(&sandbox, "endless.exe");
    sandbox.write("engine.bat", "@endless.exe serve --port 0 >started\r\n");
    let started = sandbox.folder().join("started");
    let await_start = || {
        await_that("it starts", || started.metadata().is_ok_and(|it| it.len() > 0));
        assert!(is_running(&endless));
    };
    let search = start(&sandbox, &["search", "--engine", r"gtp,command=.\engine.bat,timeout=600"]);
    await_start();
    kill(search);
    await_that("it ends", || !is_running(&endless) && fs::remove_file(&started).is_ok());

    let args = ["search", "--engine", r"gtp,command=.\engine.bat,timeout=10"];
    let mut search = start(&sandbox, &args);
    await_start();
    assert_eq!(search.wait().unwrap().code(), Some(1));
    await_that("it ends", || !is_running(&endless));
}
