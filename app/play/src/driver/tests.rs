use othello_core::Ending;
use othello_host::Host;

use super::*;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Both sides have a second, and gain a fifth of one with each move.
fn timed(moves: &str) -> Driver {
    let mut line = Line::new(Host::built_in().unwrap().game().start());
    line.play_transcript(moves).unwrap();
    let mut limits = Limits::default();
    limits.clock = Some(Clock::new(ms(1000), ms(200)));
    Driver::new(Record::anonymous(line), [limits; 2], 0)
}

fn play(game: &mut Driver, mv: &str, millis: u64) {
    game.spend(ms(millis));
    game.play(game.position().parse_move(mv).unwrap(), None).unwrap();
}

fn left(game: &Driver) -> [Duration; 2] {
    Side::BOTH.map(|side| game.clock(side).unwrap().remaining)
}

#[test]
fn a_clock_loses_each_move_s_time_and_gains_its_increment() {
    let mut game = timed("f5d6");
    assert_eq!(left(&game), [ms(1000); 2], "given moves are free");
    play(&mut game, "c3", 300);
    game.spend(ms(50));
    assert_eq!(left(&game), [ms(900), ms(950)]);
    assert_eq!(game.turn().limits.clock.unwrap().remaining, ms(950));
    game.truncate(2);
    assert_eq!(left(&game), [ms(1000); 2]);
}

#[test]
fn the_margin_is_for_the_whole_game() {
    let mut game = timed("");
    play(&mut game, "f5", 1060);
    play(&mut game, "d6", 0);
    game.spend(ms(240));
    assert!(!game.is_over());
    game.spend(ms(1));
    let lost = Ending::Forfeited(Side::Black, "ran out of time".to_owned());
    assert_eq!(game.record().ending(), Some(lost));
}

#[test]
fn a_move_that_comes_too_late_is_not_played() {
    let think = |turn: Turn<'_>| {
        std::thread::sleep(ms(2));
        Ok(Report::new(turn.line.position().moves()[0]))
    };
    let (mut game, mut lenient) = (timed(""), timed("").with_margin(Duration::MAX));
    for game in [&mut game, &mut lenient] {
        game.spend(ms(1099));
        game.take_turn(think).unwrap();
    }
    assert_eq!((game.is_over(), game.line().moves().len()), (true, 0));
    assert_eq!((lenient.is_over(), lenient.line().moves().len()), (false, 1));
}
