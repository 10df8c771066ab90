//! Lets two engines play a game, and finds the mistakes in it.

use othello_core::{Line, Record, Side, Stop};
use othello_host::{Host, Result};
use othello_play::{Driver, review_game};

fn main() -> Result<()> {
    let host = Host::built_in()?;
    let [black, white] = [host.spec("alphabeta+classic,depth=3")?, host.spec("random")?];
    let mut engines = [host.engine(&black)?, host.engine(&white)?];

    let record = Record::anonymous(Line::new(host.game().start()));
    let mut game = Driver::new(record, [black.limits, white.limits], 1);
    while !game.is_over() {
        let engine = &mut engines[game.position().side().index()];
        game.take_turn(|turn| Ok(engine.think(&turn, &mut |_| {})?))?;
    }

    let judge = Some("negascout+nnue,depth=4");
    let review = review_game(&host, game.record(), judge, &Stop::default(), |_| eprint!("."))?;
    for verdict in review.verdicts.iter().filter(|verdict| verdict.is_mistake()) {
        println!("move {} by {} lost {} discs", verdict.number, verdict.side, verdict.loss);
    }
    assert!(review.totals(Side::White).loss > review.totals(Side::Black).loss);
    Ok(())
}
