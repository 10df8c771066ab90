//! Pastes and files.

use super::*;

fn input(name: &str) -> Vec<u8> {
    std::fs::read(repository().join(name)).unwrap()
}

#[test]
fn moves_go_on_from_the_board_if_they_can() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = between_people(&server, "f5d6");
    assert_has(&tab.refusal(paste("c3d3a1")), "a1");
    assert_eq!(tab.tell(paste("c3 d3")).moves(), ["f5", "d6", "c3", "d3"]);
    tab.tell(paste("e6f4e3f6g5d6e7f5c5"));
    assert_eq!(tab.view["status"]["verdict"], "Black wins 13-0 (+64)");
    // These two moves could begin a game as well.
    let mut tab = between_people(&server, "f5f6");
    assert_eq!(tab.tell(paste("e6f4")).moves(), ["f5", "f6", "e6", "f4"]);
}

#[test]
fn a_game_opens_on_its_own_board() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = server.tab();
    for game in ["othello6", "checkers"] {
        tab.start(game, [PERSON, PERSON]).tell(paste("c4e3f6"));
        assert_eq!(tab.view["game"]["name"], "othello");
        assert_eq!(tab.moves(), ["c4", "e3", "f6"]);
    }
    assert_eq!(tab.tell(paste("B:W21-32:B1-12")).view["game"]["name"], "checkers");
}

#[test]
fn a_list_numbers_the_games_as_the_file_does() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = server.tab();
    let answer = tab.ask(paste("One: f5a1\nTwo: f5d6\nThree: d3c3"));
    assert_has(answer["notice"].as_str().unwrap(), "Game 2 of 3");
    assert_eq!(answer["listing"]["games"][0]["is_skipped"], true);
    assert_has(answer["listing"]["games"][0]["label"].as_str().unwrap(), "a1");
    let choose = |number| json!({ "type": "choose", "number": number });
    assert_eq!(tab.tell(choose(3)).moves(), ["d3", "c3"]);
    assert_has(&tab.refusal(choose(1)), "a1");
    assert_has(&tab.refusal(choose(4)), "no game 4");
}

#[test]
fn files_that_are_not_text_open() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = server.tab();
    let listing = &tab.open(input("fuzz/seeds/wthor/two"))["listing"];
    assert_eq!(listing["games"].as_array().unwrap().len(), 2);
    assert_eq!(tab.open(input("tests/inputs/game.ggf.gz"))["notice"], "The game is on the board.");
    let refusal = &tab.open(input("tests/inputs/endless.bz2"))["refusal"];
    assert_has(refusal.as_str().unwrap(), "limit of 1048576 bytes once unpacked");
}

#[test]
fn a_line_that_is_tried_in_a_real_game_is_saved_as_a_variation() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = between_people(&server, "[Black \"north\"]\n1. f5 {Usual} d6 2. c3 *");
    tab.tell(json!({ "type": "show", "ply": 1 }));
    assert_eq!(tab.tell(json!({ "type": "play", "text": "f6" })).moves(), ["f5", "f6"]);
    let mut reloaded = server.tab();
    reloaded.tell(json!({ "type": "open", "saved": tab.view["saved"] }));
    for tab in [&mut tab, &mut reloaded] {
        let mut export = |format| tab.ask(json!({ "type": "export", "format": format }));
        let text = &export("pgn")["file"]["text"];
        assert_has(text.as_str().unwrap(), "1. f5 {Usual} 1... d6 (1... f6) 2. c3");
        assert_eq!(export("ggf")["file"]["left_out"], "variations, comments");
    }
}
