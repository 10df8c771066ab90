use crossterm::event::KeyCode::{Backspace, Down, End, Home, Left, Right, Up};
use othello_core::{EngineSpec, Side, Value};
use othello_play::live::engines::parts;

use super::*;

fn engine(tui: &Tui, side: Side) -> &EngineSpec {
    tui.game().plan.engine(side).unwrap()
}

#[test]
fn arrows_letters_numbers_and_clicks_all_choose() {
    Tui::new("othello").press(&[Down, Down, Up]).keys("\n").shows("· AI vs AI");
    Tui::new("othello").keys("jjk ").shows("· AI vs AI");
    Tui::new("othello").keys("03").shows("· AI vs AI").keys("\x1b").shows("· Main menu");
    Tui::new("othello").input(Input::Click(Target::Row(2))).shows("· AI vs AI");
}

#[test]
fn each_side_has_its_own_engine_and_time() {
    let mut tui = Tui::new("othello");
    tui.keys("330,25 s\n2").press(&[Up]).keys("\n");
    tui.input(Input::Click(Target::Arrow(5, true))).press(&[Right, Right, Left]).keys("1");
    let seats = Side::BOTH.map(|side| engine(&tui, side));
    assert_ne!(seats[0].name, "amateur");
    assert_eq!(seats[1].name, "amateur");
    assert_eq!(
        seats.map(|it| it.limits.time),
        [250, 200].map(|it| Some(Duration::from_millis(it)))
    );
}

#[test]
fn a_wrong_time_is_refused_and_zero_is_the_default() {
    let mut tui = Tui::new("othello");
    tui.keys("24");
    for time in ["-1", "nan", "inf", "1e30", "0.05", "1,000", "soon"] {
        tui.keys(time).keys("\n").shows("the time must be 0.1 to 86400 seconds");
    }
    tui.keys("0\n1");
    assert_eq!(engine(&tui, Side::White).limits.time, Some(Duration::from_secs(1)));
}

#[test]
fn an_engine_is_composed_from_the_registry() {
    let mut tui = Tui::new("othello");
    for label in ["Player vs AI", "Parts", "Searcher", "random", "Evaluator"] {
        tui.choose(label);
    }
    assert!(!tui.screen().contains("positional"));
    for label in ["none", "Searcher", "greedy", "Evaluator", "positional", "corner"] {
        tui.choose(label);
    }
    tui.keys("many\n").shows("`corner` must be a whole number").keys("77\n\x1b1");
    let spec = engine(&tui, Side::White);
    assert_eq!((&*spec.name, &*parts(spec)), ("greedy+positional", "greedy+positional"));
    assert_eq!(spec.evaluator.as_ref().unwrap().options.get("corner"), Some(&Value::Int(77)));
}

#[test]
fn another_game_gets_engines_that_can_play_it() {
    let mut tui = Tui::with("othello", "greedy+positional", "exporters = []", |_| {});
    tui.choose("Game").choose("checkers").keys("24");
    tui.keys("0.1\n1").keys("11-15\n").settle();
    assert_eq!(tui.game().record().line().moves().len(), 2);
}

#[test]
fn a_puzzle_takes_both_forms_and_keeps_its_colours_for_either_mover() {
    let after_f5 = "...........................WB......BBB..........................";
    for text in ["8/8/8/3WB3/3BBB2/8/8/8", after_f5] {
        for keys in [format!("42{text}\n3"), format!("432{text}\n")] {
            let mut tui = Tui::new("othello");
            tui.keys(&keys).keys("41");
            let position = tui.game().position();
            assert_eq!(position.side(), Side::White);
            assert_eq!(Side::BOTH.map(|side| position.count(side)), [4, 1]);
            assert!(tui.game().awaits_person());
        }
    }
}

#[test]
fn a_wrong_position_is_pointed_at_and_can_be_mended() {
    let mut tui = Tui::new("othello");
    tui.keys("42").paste(" 8/8/8/3WBé3/3BW3/8/8/\r\n").keys("8\n").shows("unexpected `é`");
    assert_eq!(tui.app.menu.editor.as_ref().unwrap().caret, 9);
    tui.press(&[Right, Backspace, Home, Backspace, Left, End, Right]).keys("\n");
    assert!(tui.app.menu.editor.is_none());
    tui.keys("2").keys(&".".repeat(63)).keys("\n").shows("only 63 squares: expected 64");
}

#[test]
fn a_level_is_chosen_and_its_loss_adjusted() {
    let mut tui = Tui::new("othello");
    tui.keys("2").choose("Engine").shows("Medium: gives away 4 discs a move");
    let place = |name| tui.screen().find(name).unwrap();
    assert!(["lose-8", "beginner", "professional", "lose-1", "default"].map(place).is_sorted());
    assert!(!tui.screen().contains("review") && !tui.screen().contains("analyst"));
    tui.choose("lose-4").shows("Loses").press(&[Down, Left]).keys("1").shows("lose-3");
    assert_eq!(engine(&tui, Side::White).searcher.options.get("loss"), Some(&Value::Float(3.0)));
}
