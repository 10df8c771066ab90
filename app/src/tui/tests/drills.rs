use std::time::SystemTime;

use othello_play::drill::{Drill, Stage};
use othello_play::store::{Change, Kind, Question};

use super::*;

pub fn drill(tui: &Tui) -> &Drill {
    let Some(Screen::Drill(drill)) = tui.app.screen() else { panic!("{}", tui.screen()) };
    &drill.drill
}

pub fn answer_best(tui: &mut Tui) -> &mut Tui {
    let drill = drill(tui.settle());
    let best = drill.question.expected.first().copied();
    let best = best.unwrap_or(drill.report.as_ref().unwrap().best);
    let text = drill.question.line.position().move_text(best);
    tui.keys(&text).keys("\n").shows("Right").keys("\n").settle()
}

#[test]
fn a_missed_mistake_comes_back_in_the_drill_and_in_the_deck() {
    let mut tui = Tui::new("othello");
    let position = *tui.paste(&LOST[..108]).study().position();
    tui.paste(&position.to_string()).paste("h7h5a6e1h8g8").keys("r").settle().keys("t1").settle();
    assert!(!tui.shows("Move 1 lost 16").screen().contains("Exact"));
    tui.keys("h7\n").shows("Missed: h7 loses 16; best is e1").shows("Exact scores").keys("\n");
    answer_best(&mut tui).shows("Done: 0 right, 1 missed").keys("m").shows("1 due").keys("61");
    answer_best(&mut tui).shows("Done: 1 right").keys("m61").shows("nothing is due");
}

#[test]
fn a_card_rests_longer_after_each_right_answer_and_then_retires() {
    let tui = Tui::new("othello");
    let (store, host) = (Store::at(tui.folder.path()), tui.app.host());
    let line = othello_core::Line::new(host.game().start());
    let question = Question::new(Kind::Best, "", line);
    let day = |day: u64| SystemTime::UNIX_EPOCH + Duration::from_secs(day * 86_400);
    store.answer(&question, false, Duration::ZERO, day(0)).unwrap();
    let is_asked = |&today: &u64| {
        let is_due = !store.due(host.game(), day(today)).unwrap().is_empty();
        store.answer(&question, true, Duration::ZERO, day(today)).unwrap();
        is_due
    };
    assert_eq!((0..200).filter(is_asked).collect::<Vec<_>>(), [0, 1, 4, 11, 32]);
}

#[test]
fn one_position_has_a_card_for_each_expected_move() {
    let tui = Tui::new("othello");
    let (store, game) = (Store::at(tui.folder.path()), tui.app.host().game());
    let (line, now) = (othello_core::Line::new(game.start()), SystemTime::now());
    let moves = line.position().moves();
    let question = |expected: Option<_>| Question {
        expected: expected.into_iter().collect(),
        ..Question::new(Kind::Opening, "", line.clone())
    };
    for expected in [None, Some(moves[0]), Some(moves[1]), Some(moves[1]), None] {
        store.answer(&question(expected), false, Duration::ZERO, now).unwrap();
    }
    store.answer(&question(Some(moves[0])), true, Duration::ZERO, now).unwrap();
    let due: Vec<_> =
        store.due(game, now).unwrap().iter().map(|it| it.expected.first().copied()).collect();
    assert_eq!(due, [Some(moves[1]), None]);
}

#[test]
fn two_terminals_that_answer_at_once_lose_no_card() {
    let first = Tui::new("othello");
    let mut line = othello_core::Line::new(first.app.host().game().start());
    line.play_transcript(LOST).unwrap();
    let mut lines: Vec<_> = (0..line.moves().len()).map(|_| line.clone()).collect();
    lines.iter_mut().enumerate().for_each(|(plies, line)| line.truncate(plies));
    lines.retain(|line| line.position().forced_pass().is_none());
    let terminals = [first.another(), first];
    for (line, tui) in lines.into_iter().zip(terminals.iter().cycle()) {
        let question = Question::new(Kind::Best, "", line);
        tui.app.writer.submit(Change::Answer {
            question,
            is_right: false,
            took: Duration::ZERO,
            time: SystemTime::now(),
        });
    }
    let [mut first, mut second] = terminals;
    first.wait(0);
    second.wait(0).shows("60 due");
}

#[test]
fn an_opening_is_asked_move_by_move() {
    let mut tui = Tui::new("othello");
    tui.keys("62").choose("Tiger").shows("Black to move");
    let questions = drill(&tui).queue.len() + 1;
    tui.keys("i").settle().shows("The move is").keys("n");
    for _ in 0..questions {
        answer_best(&mut tui);
    }
    tui.shows(&format!("Done: {} right, 1 missed", questions - 1));
}

#[test]
fn an_endgame_is_played_to_its_end_and_another_follows() {
    let mut tui = Tui::new("othello");
    tui.keys("6")
        .choose("Empties")
        .choose("6")
        .choose("Endgames")
        .settle()
        .shows("Endgame, 6 empty");
    let first = drill(&tui).question.line.clone();
    while drill(&tui).question.line.moves().starts_with(first.moves()) {
        answer_best(&mut tui);
    }
    assert!(matches!(drill(tui.shows("6 empty").shows("0 missed")).stage, Stage::Asking));
}
