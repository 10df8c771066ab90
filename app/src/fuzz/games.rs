//! Positions, moves and the files that hold them.

use othello_core::text::decode;
use othello_core::{Choice, Error, Line, Record, Value};
use othello_host::game_files::{GameFile, Input, exchange_formats, export};
use othello_host::{Host, Result, ensure};
use othello_lab::arena::openings::Openings;

use super::{HOST, file, in_any_game};

/// A position, in any of a game's forms.
pub fn position(input: &[u8]) -> Result<()> {
    let text = decode(input);
    in_any_game(|host| {
        let game = host.game();
        let position = game.parse_position(&text, None).inspect_err(|fault| {
            assert!(text.get(fault.span.clone()).is_some(), "{fault} points outside the text");
        })?;
        assert_eq!(game.parse_position(&position.to_string(), None), Ok(position));
        for mv in position.moves() {
            assert_eq!(position.parse_move(&position.move_text(mv)).unwrap(), mv);
            position.play(mv).unwrap();
        }
        Ok(())
    })
}

/// Moves from the start.
pub fn transcript(input: &[u8]) -> Result<()> {
    let text = decode(input);
    in_any_game(|host| {
        let game = host.game();
        let [mut line, mut again] = [(); 2].map(|()| Line::new(game.start()));
        line.play_transcript(&text).inspect_err(|fault| {
            assert!(text.get(fault.span.clone()).is_some(), "{fault} points outside the text");
        })?;
        again.play_transcript(&line.transcript()).unwrap();
        assert_eq!(again, line);
        Ok(())
    })
}

/// A file in any format that is read. Its seeds lead the fuzzer to one format or another.
pub fn archive(input: &[u8]) -> Result<()> {
    let path = file("games", input);
    in_any_game(|host| {
        let archive = Input::open(host, &path)?;
        for fault in archive.file().into_iter().flat_map(GameFile::read).filter_map(Result::err) {
            let (Some(file), Error::Parse(fault)) = (archive.file(), fault.cause) else { continue };
            assert!(
                file.source().text().get(fault.span.clone()).is_some(),
                "{fault} points outside"
            );
        }
        archive.at_most(2)?.0.iter().for_each(|record| loads_back(host, record));
        Ok(())
    })
}

fn loads_back(host: &Host, record: &Record) {
    let moves = |it: &Record| (*it.line().start(), it.line().transcript());
    export(host, "csv", record).unwrap();
    for format in exchange_formats(host).chain(["txt"]) {
        let text = export(host, format, record).unwrap();
        let again = GameFile::of_text(host, format, &text).and_then(|it| it.first());
        assert_eq!(moves(&again.expect(&text)), moves(record), "{text}");
    }
}

/// The file of `--openings`.
pub fn openings(input: &[u8]) -> Result<()> {
    let path = file("openings", input);
    in_any_game(|host| {
        assert_eq!(Openings::listed(host, &path, None, 0)?.line(0).unwrap().outcome(), None);
        Ok(())
    })
}

/// An opening book.
pub fn book(input: &[u8]) -> Result<()> {
    let mut choice = Choice::new("openings");
    choice.options.set("file", Value::Text(file("book", input).display().to_string()));
    choice.options.set("max_loss", Value::Float(4.0));
    let plugin = HOST.registry().find(othello_core::PluginKind::Book, &choice.name)?;
    let book = plugin.build_book(HOST.game(), &choice.options)?;
    for entry in book.entries() {
        let moves = book.moves(&entry.position).unwrap();
        assert!(moves.contains(&entry.mv));
        assert!(moves.iter().all(|&mv| entry.position.play(mv).is_some()));
    }
    let warnings = book.warnings();
    ensure!(warnings.is_empty(), "{}", warnings.join("\n"));
    Ok(())
}
