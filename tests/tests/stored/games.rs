//! Saved games.

use crate::*;

#[test]
fn saved_games_keep_all_that_their_format_holds() {
    for (game, plies, result) in [("othello", 63, 46), ("checkers", 23, 1)] {
        let samples = Samples::v1();
        let convert = |suffix| format!("convert games/{game}.{suffix} - --game {game}");
        let stored = samples.json(&format!("games/{game}.json"));
        assert_eq!(stored["moves"].as_array().unwrap().len(), plies);
        assert_eq!(stored["result"], result);
        // A text log's date is in local time.
        for (suffix, keys) in [
            ("log", "start moves result"),
            ("txt", "start moves result black white event"),
            ("json", "start moves result black white event date limits reports"),
        ] {
            let found = samples.ask(&convert(suffix));
            keys.split(' ').for_each(|key| assert_holds(&found[key], &stored[key]));
        }
        for (suffix, mark) in [("txt", "format "), ("json", "\"version\":")] {
            let name = format!("games/{game}.{suffix}");
            samples.assert_newer_is_refused(&name, mark, &convert(suffix));
        }
    }
}

#[test]
fn a_game_keeps_its_notes_its_tags_and_its_agreed_draw() {
    let samples = Samples::v1_1();
    let game = json!({
        "black": "Lévy", "white": "Ada", "date": "2026", "moves": ["f5", "d6", "c3", "d3"], "result": 0,
    });
    assert_holds(&samples.ask("convert games/game.txt -"), &game);
    let notes = json!({
        "variations": [["f5", "d6", "c5", "f4"]],
        "tags": [["Site", "Lyon"], ["Imposed", "2"]],
        "annotations": [
            { "after": ["f5", "d6", "c3"], "comment": "The Tiger", "marks": [1] },
            { "after": ["f5", "d6", "c5", "f4"], "comment": "A side line", "marks": [6] },
        ],
    });
    let found = samples.ask("convert games/game.json -");
    assert_holds(&found, &game);
    assert_holds(&found, &notes);
}
