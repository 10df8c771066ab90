//! What an engine tells its searcher of the game so far.

use othello_checkers::Checkers;
use othello_core::{EvaluatorUse, Plugin, Position, Progress, Request, Result, Searcher};

use super::*;

/// Sends the positions and moves of each request.
struct Witness(std::sync::mpsc::Sender<(Vec<Position>, Vec<Move>)>);

impl Searcher<Checkers> for Witness {
    fn search(
        &mut self,
        request: &Request<'_, Checkers>,
        _: Progress<'_, othello_checkers::Move>,
    ) -> Result<Report<othello_checkers::Move>> {
        let positions = request.history.iter().chain([&request.board]).map(Position::of);
        let moves = request.moves.iter().map(|&mv| Move::of::<Checkers>(mv));
        self.0.send((positions.collect(), moves.collect())).unwrap();
        Ok(Report::new(request.board.moves().next().unwrap()))
    }
}

#[test]
fn a_searcher_sees_the_line_of_each_turn_whatever_came_before() {
    let (sender, seen) = std::sync::mpsc::channel();
    let witness = Plugin::new("witness", "").evaluator_use(EvaluatorUse::Never);
    let mut registry = othello_builtin::registry().unwrap();
    registry.add(witness.searcher(move |_| Ok(Witness(sender.clone())))).unwrap();
    let game = game("checkers");
    let mut engine = registry.engine(game, &EngineSpec::new("witness")).unwrap();
    for line in [
        after(game, "11-15"),
        after(game, "11-15 23-19 8-11"),
        after(game, "11-15 23-18 8-11"),
        after(game, "11-15 23-18"),
        checkers("B:W23,32:B1,11", "11-15 23-18"),
        after(game, ""),
    ] {
        think(&mut *engine, &line, Limits::default(), 0);
        assert_eq!(seen.try_recv().unwrap(), (line.positions().to_vec(), line.moves().to_vec()));
    }
}
