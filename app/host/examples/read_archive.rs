//! Reads every game of a file. It could as well be WTHOR, GGF, SGF, or a folder of such files.

use othello_host::{Host, Result, read_games};

const ARCHIVE: &str = r#"
[Black "Ann"]
[White "Ben"]
1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5

[Black "Ben"]
[White "Ann"]
1. f5 a1
"#;

fn main() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, ARCHIVE)?;

    let read = read_games(&Host::built_in()?, &file, |game| {
        let [black, white] = &game.players;
        println!("{} against {}: {}", black.name, white.name, game.line().transcript());
        assert_eq!(game.margin(), Some(64));
        Ok(())
    })?;
    // The second game has an illegal move.
    assert_eq!((read.games, read.skipped), (1, 1));
    Ok(())
}
