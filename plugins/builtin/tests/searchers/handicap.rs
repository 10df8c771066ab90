use othello_core::{Limits, Turn, Value};

use crate::{after, engine, game, spec, survey};

#[test]
fn the_move_that_it_plays_comes_first_and_the_others_keep_their_order() {
    let (line, limits) = (after(game("othello"), "f5d6c3"), Limits::depth(3));
    let level =
        |loss| engine(line.game(), &spec("handicap+discs", &[("loss", Value::Float(loss))]));
    let mut expected = survey(&mut *level(0.0), &line, limits).candidates;
    let worst = expected.last().unwrap().score;
    assert_ne!(expected[0].score, worst);

    for wanted in [expected.len(), 2, 1] {
        let mut turn = Turn::new(&line, limits, 0);
        turn.candidates = wanted;
        let report = level(64.0).think(&turn, &mut |_| {}).unwrap();
        expected.sort_by_key(|it| it.mv != report.best);
        assert_eq!((report.score, &report.candidates[..]), (worst, &expected[..wanted]));
    }
}
