//! Finds the best move after an opening.

use othello_core::{Choice, EngineSpec, Limits, Line, Result, Turn};

fn main() -> Result<()> {
    let registry = othello_builtin::registry()?;
    let game = registry.game("othello")?;

    let mut spec = EngineSpec::new("negascout");
    spec.evaluator = Some(Choice::new("nnue"));
    let mut engine = registry.engine(game, &spec)?;

    let mut line = Line::new(game.start());
    line.play_transcript("f5d6c3d3c4")?;
    let turn = Turn::new(&line, Limits::depth(10), 0);
    let report = engine.think(&turn, &mut |so_far| eprintln!("depth {}", so_far.depth))?;
    println!("{} scores {}", line.position().move_text(report.best), report.score);
    assert_eq!(report.depth, 10);
    Ok(())
}
