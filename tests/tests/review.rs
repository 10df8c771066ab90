//! `analyze`: reviews that repeat, and the figures of a record beside them.

use othello_tests::Sandbox;
use serde_json::{Value, json};

/// The first moves of a game.
const OPENING: &str = "f5d6c3d3c4f4f6g5";

fn analyze(args: &[&str]) -> Vec<Value> {
    Sandbox::default().run(&[&["analyze", "--json"], args].concat()).json()
}

/// `moves` mirrored in the diagonal from a1 if `transposes`, and turned by half if `turns`.
fn image(moves: &str, transposes: bool, turns: bool) -> String {
    let squares = moves.as_bytes().chunks(2).flat_map(|square| {
        let [column, row] =
            [square[0] - b'a', square[1] - b'1'].map(|it| if turns { 7 - it } else { it });
        if transposes { [b'a' + row, b'1' + column] } else { [b'a' + column, b'1' + row] }
    });
    squares.map(char::from).collect()
}

#[test]
fn a_review_repeats_whatever_was_searched_before_or_beside_it() {
    let (sandbox, alone) = (Sandbox::default(), analyze(&[OPENING]));
    let file = sandbox.write("three.txt", format!("{OPENING}e6f7\nf5f6\n{OPENING}\n"));
    for threads in ["1", "2"] {
        let mut last = analyze(&[file.to_str().unwrap(), "--threads", threads]).split_off(12);
        last.iter_mut().for_each(|it| it["game_number"] = json!(1));
        assert_eq!(last, alone);
    }
}

#[test]
fn engines_that_share_a_game_give_the_review_of_one() {
    const GAME: &str =
        "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1f7e2g3h4f1e1f2g1b1f8g8b3h3b2";
    let [one, two] = ["1", "2"].map(|it| analyze(&[GAME, "--nodes", "5000", "--threads", it]));
    assert!(one.len() >= GAME.len() / 2);
    assert_eq!(one, two);
}

#[test]
fn mirror_images_get_the_same_review_and_no_first_move_loses() {
    let review = |moves: &str| analyze(&[moves, "--nodes", "20000"]);
    let original = review(OPENING);
    assert_eq!((&original[0]["loss"], &original[0]["best"]), (&json!(0.0), &json!("f5")));
    assert!(original.iter().any(|it| it["best"] != it["move"]));
    for (transposes, turns) in [(true, false), (false, true), (true, true)] {
        let mirror = |mv: &mut Value| *mv = json!(image(mv.as_str().unwrap(), transposes, turns));
        let mut mirrored = review(&image(OPENING, transposes, turns));
        for verdict in &mut mirrored {
            ["move", "best"].into_iter().for_each(|key| mirror(&mut verdict[key]));
            verdict["pv"].as_array_mut().unwrap().iter_mut().for_each(mirror);
        }
        assert_eq!(mirrored, original);
    }
}

#[test]
fn a_suspected_mistake_is_searched_deeper_before_it_is_called_one() {
    // With `alphabeta`, a line is as long as its search was deep.
    let verdicts = analyze(&[OPENING, "--engine", "alphabeta+discs,depth=1"]);
    let depth = |verdict: &Value| verdict["pv"].as_array().unwrap().len();
    let mistakes = verdicts.iter().filter(|it| it["loss"].as_f64() >= Some(2.0));
    let depths: Vec<usize> = mistakes.map(depth).collect();
    assert!(!depths.is_empty() && depths.iter().all(|&it| it == 3), "{verdicts:?}");
    assert_eq!(depth(&verdicts[0]), 1);
}

#[test]
fn a_missed_wipe_out_is_set_against_a_full_search_of_the_move_played() {
    let missed = analyze(&["d3c3b3d2e1d6d7e3f3", "--depth", "8"]).pop().unwrap();
    assert_eq!((&missed["best"], &missed["best_score"]), (&json!("f4"), &json!(64.0)));
    assert!(missed["kind"] == "heuristic" && missed["score"].as_f64() < Some(-20.0), "{missed}");
}

#[test]
fn a_record_s_own_score_depth_and_time_stand_beside_the_review() {
    let sandbox = Sandbox::default();
    sandbox.write("config.toml", "exporters = ['json']");
    let played = sandbox.run(&["selfplay", "--engine", "negascout,depth=3", "--json"]).json();
    let verdicts = sandbox.run(&["analyze", "logs", "--depth", "1", "--json"]).json();
    for key in ["move", "score", "unit", "kind", "depth", "nodes", "seconds"] {
        assert_eq!(verdicts[5]["logged"][key], played[5][key], "{key}");
    }
    assert_eq!(analyze(&["f5", "--depth", "1"])[0]["logged"], Value::Null);

    let start = "8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";
    let ggf = format!("(;GM[Othello]TY[8]BO[{start}]B[f5]W[d6/1.50/2.5];)");
    let table = sandbox.run_with_input(&["analyze", "-", "--depth", "1"], ggf).success();
    let logged = table.lines().filter_map(|row| Some(row.split_once('|')?.1.split_whitespace()));
    let logged: Vec<String> = logged.map(|it| it.collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(logged, ["Logged Depth Time", "", "-1.50 2.5 s"]);
}
