//! Composes an engine from a SPEC, and asks it for a move.

use othello_core::{Line, Turn};
use othello_host::{ErrorKind, Host, Result};

fn main() -> Result<()> {
    // `Host::load` would read the user's config files too.
    let host = Host::built_in()?;
    let spec = host.spec("negascout+pattern,depth=8")?;
    let mut engine = host.engine(&spec)?;

    let mut line = Line::new(host.game().start());
    line.play_transcript("f5d6c3d3c4")?;
    let report = engine.think(&Turn::new(&line, spec.limits, 0), &mut |_| {})?;
    println!("{} scores {}", line.position().move_text(report.best), report.score);
    assert_eq!(report.depth, 8);

    let error = host.spec("negascout,dept=8").unwrap_err();
    println!("{error}");
    assert_eq!(error.kind(), ErrorKind::Invalid);
    Ok(())
}
