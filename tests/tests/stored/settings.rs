//! Config files and tournament files.

use crate::*;

#[test]
fn a_config_keeps_its_settings() {
    let samples = Samples::v1();
    assert_eq!(samples.ask("config check")["files"], json!(["config.toml"]));
    let settings = samples.run("config show --json").json();
    for (key, value, line) in [
        ("exporters", json!(["log", "txt", "csv", "pdn"]), 18),
        ("engines.default.openings.max_loss", json!(2), 31),
        ("engines.tuned.mobility.moves", json!(12), 267),
    ] {
        let setting = settings.iter().find(|it| it["key"] == key).expect(key);
        assert_holds(setting, &json!({ "value": value, "source": format!("config.toml:{line}") }));
    }
    samples.assert_newer_is_refused("config.toml", "\nversion = ", "config check");
}

#[test]
fn a_tournament_file_gives_the_same_tournament() {
    let samples = Samples::v1();
    assert_eq!(samples.ask("tournament tournament.toml")["games"], 6);
    let limits = json!({
        "time": { "secs": 30 }, "clock": { "remaining": { "secs": 600 } }, "depth": 2, "nodes": 100_000,
    });
    let varied = [5, 20].map(|it| format!("alphabeta+mobility,mobility.moves={it}"));
    let engines = ["beginner", "alphabeta+discs", &varied[0], &varied[1]].map(|name| {
        json!({ "settings": { "name": name, "limits": limits, "hash_mib": 1, "simd": "portable" } })
    });
    let expected = json!({
        "kind": "gauntlet",
        "game": "othello6",
        "seed": 7,
        "openings": "up to 5 generated, of 4 moves",
        "patience": { "timeout": 60, "clock_margin": 0.5 },
        "engines": engines,
    });
    assert_holds(&samples.json("played/manifest.json"), &expected);
    samples.assert_newer_is_refused("tournament.toml", "version = ", "tournament tournament.toml");
}

#[test]
fn a_config_of_1_1_keeps_its_second_book_and_its_analyst() {
    let samples = Samples::v1_1();
    assert_holds(&samples.ask("config check"), &json!({ "files": ["config.toml"], "ok": true }));
    let settings = samples.run("config show --json").json();
    for (key, value, line) in
        [("engines.default.next_book", "values", 32), ("engines.analyst.searcher", "negascout", 45)]
    {
        let setting = settings.iter().find(|it| it["key"] == key).expect(key);
        assert_holds(setting, &json!({ "value": value, "source": format!("config.toml:{line}") }));
    }
}
