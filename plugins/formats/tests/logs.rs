//! What the three logs hold.

use std::time::{Duration, SystemTime};

use othello_board::{Othello, Othello4};
use othello_core::{
    Book, Error, Exporter, Game, Importer, Limits, Line, Move, Options, Player, PluginKind,
    Position, Record, Registry, Report, Result, Score, ScoreKind, Side, Source,
};
use othello_formats as _;

const WITH_PASS: &str = "d3c3b3b2f5a3a1c1e3";

/// Calls the position after two moves by one name.
struct OneName(&'static str);

impl Book for OneName {
    fn moves(&self, _: &Position) -> Result<Vec<Move>> {
        Ok(Vec::new())
    }

    fn name(&self, position: &Position) -> Option<String> {
        (position.moves_left() == Some(58)).then(|| self.0.to_owned())
    }
}

/// Black is a person. White's first move is from the book, and its others are searched.
fn game(transcript: &str, opening: &'static str) -> Record {
    let start = Line::new(Game::of::<Othello>().start());
    let mut line = start.clone();
    line.play_transcript(transcript).unwrap();
    let engine = Player::engine("engine", Limits::time(Duration::from_millis(500)));
    let mut record = Record::new(start, [Player::person("You"), engine], "Player vs AI");
    // The middle of June 2020, in every time zone.
    record.started = SystemTime::UNIX_EPOCH + Duration::from_secs(1_592_222_400);
    for (ply, &mv) in line.moves().iter().enumerate() {
        let mut report = Report::new(mv);
        if ply == 1 {
            report.kind = ScoreKind::Book;
        } else {
            (report.score, report.depth, report.nodes) = (Score::Discs(-150), 7, 1000 + ply as u64);
        }
        record.play(mv, (ply % 2 == 1).then_some(report)).unwrap();
    }
    record.name_openings(&OneName(opening));
    record
}

fn set_up() -> Record {
    let start = Game::of::<Othello4>().parse_position("4/1WB1/1BBB/4 W", None).unwrap();
    let mut line = Line::new(start);
    line.play_transcript("d2").unwrap();
    Record::new(line, [Player::person("A"), Player::engine("B", Limits::depth(3))], "Puzzle")
}

fn exporter(name: &str) -> Box<dyn Exporter> {
    let registry = Registry::linked().unwrap();
    let plugin = registry.find(PluginKind::Exporter, name).unwrap();
    plugin.build_exporter(Game::of::<Othello>(), &Options::default()).unwrap()
}

fn export(name: &str, record: &Record) -> String {
    let (exporter, mut out) = (exporter(name), Vec::new());
    assert_eq!(exporter.extension(), name);
    exporter.export(record, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn rows(record: &Record) -> Vec<csv::StringRecord> {
    let text = export("csv", record);
    csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect()
}

#[test]
fn log_is_the_transcript() {
    assert_eq!(export("log", &game(WITH_PASS, "")), format!("{WITH_PASS}\n"));
    assert_eq!(export("log", &set_up()), "-----OX--XXX---- O | d2\n");
}

#[test]
fn csv_has_a_row_for_each_engine_move() {
    let record = game(WITH_PASS, "Diagonal");
    let date = rows(&record)[0][5].to_owned();
    assert!(date.starts_with("2020-06-1") && date.len() == 19, "{date}");
    let expected = "\
move_number,score,depth,nodes,opening,date,game_mode,player_color,time_limit_b,time_limit_w
2,0,-1,0,Diagonal,DATE,Player vs AI,Black,,0.5
4,-1.5,7,1003,Diagonal,DATE,Player vs AI,Black,,0.5
6,-1.5,7,1005,Diagonal,DATE,Player vs AI,Black,,0.5
8,-1.5,7,1007,Diagonal,DATE,Player vs AI,Black,,0.5
9,-1.5,7,1009,Diagonal,DATE,Player vs AI,Black,,0.5
";
    assert_eq!(export("csv", &record), expected.replace("DATE", &date));
}

#[test]
fn csv_gives_only_the_limits_that_are_times() {
    let mut record = game("f5d6", "");
    record.players = [Limits::default(), Limits::depth(3)].map(|it| Player::engine("AI", it));
    assert_eq!(rows(&record)[0].iter().skip(7).collect::<Vec<_>>(), ["", "1", ""]);
}

#[test]
fn txt_has_settings_moves_result_and_board() {
    let mut record = game(WITH_PASS, "Diagonal");
    record.resign(Side::Black);
    let expected = "\
Game log, format 1

Game:          othello
Date:          DATE
Mode:          Player vs AI
Black:         You
White:         engine
White's limit: 0.5 s
Opening:       Diagonal
Moves:         d3c3b3b2f5a3a1c1e3
On the board:  Black 6, White 7
Result:        White wins: Black resigned

 No.  Side   Move      Pieces       Score  Depth        Nodes  Opening
   1  Black  d3           4-1
   2  White  c3           3-3           -     -1            0  Diagonal
   3  Black  b3           5-2
   4  White  b2           4-4       -1.50      7         1003
   5  Black  f5           6-3
   6  White  a3           5-5       -1.50      7         1005
   7  Black  a1           9-2
   8  White  c1           8-4       -1.50      7         1007
      Black  pass
   9  White  e3           6-7       -1.50      7         1009

     a b c d e f g h
   1 b . w . . . . .
   2 . w . . . . . .
   3 w w w w w . . .
   4 . . . b b . . .
   5 . . . b b b . .
   6 . . . . . . . .
   7 . . . . . . . .
   8 . . . . . . . .
";
    assert_eq!(export("txt", &record), expected.replace("DATE", &rows(&record)[0][5]));
}

#[test]
fn txt_tells_each_ending() {
    let mut forfeited = game("f5", "");
    forfeited.forfeit(Side::White, "it crashed");
    for (record, result) in [
        (game("e6f4e3f6g5d6e7f5c5", ""), "Black 13, White 0\nResult:        Black wins by 64\n"),
        (game("f5", ""), "Result:        Unfinished\n"),
        (forfeited, "Result:        Black wins: White forfeited: it crashed\n"),
        (set_up(), "Start:         -----OX--XXX---- O\n"),
    ] {
        let text = export("txt", &record);
        assert!(text.contains(result), "{text}");
    }
}

#[test]
fn names_stay_text() {
    for (name, cell) in [
        ("a,\"b\"]<", "a,\"b\"]<"),
        ("two\nlines\x1b[2J", "two\\nlines\\u{1b}[2J"),
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2;+3", "'-2;'+3"),
    ] {
        let mut record = game("f5d6", name);
        record.event = name.to_owned();
        record.players[0].name = name.to_owned();
        record.forfeit(Side::Black, name);
        let row = &rows(&record)[0];
        assert_eq!([&row[4], &row[6]], [cell; 2]);
        let text = export("txt", &record);
        assert!(!text.contains('\x1b') && !text.contains("\nlines"), "{text}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for name in ["log", "txt", "csv"] {
        let mut disk = &mut [0; 4][..];
        assert!(exporter(name).export(&game(WITH_PASS, ""), &mut disk).is_err(), "{name}");
    }
}

fn import(name: &str, game: Game, text: &str) -> Result<Record, Error> {
    Ok(importer(name).import(game, &Source::new(text)).next().unwrap()?)
}

fn importer(name: &str) -> Box<dyn Importer> {
    let name = if name == "log" { "transcript" } else { name };
    let registry = Registry::linked().unwrap();
    let plugin = registry.find(PluginKind::Importer, name).unwrap();
    plugin.build_importer(Game::of::<Othello>(), &Options::default()).unwrap()
}

#[test]
fn logs_load_back_as_the_same_game() {
    let (mut resigned, mut forfeited) = (game(WITH_PASS, ""), game("", ""));
    resigned.resign(Side::Black);
    forfeited.forfeit(Side::White, "it crashed: signal 11");
    for record in [resigned, forfeited, set_up(), game("e6f4e3f6g5d6e7f5c5", "")] {
        let [log, txt] = ["log", "txt"].map(|name| {
            let text = export(name, &record);
            assert!(importer(name).recognises(&Source::new(&*text)));
            import(name, record.line().game(), &text).unwrap()
        });
        assert_eq!([log.line(), txt.line()], [record.line(); 2]);
        assert_eq!((txt.ending(), &txt.event), (record.ending(), &record.event));
        assert_eq!(txt.players[1].name, record.players[1].name);
        assert!(record.started.duration_since(txt.started).unwrap() < Duration::from_secs(1));
        assert!(!export("txt", &log).contains("Date:"));
    }
}

#[test]
fn a_faulty_log_is_refused_at_the_place() {
    let txt = export("txt", &game("f5d6c3", ""));
    let log = format!("{} | f5 a1", Game::of::<Othello>().start());
    for (name, text, place, cause) in [
        (
            "txt",
            txt.replace("format 1", "format 2"),
            "2",
            "format version 2, but this othello reads only version 1",
        ),
        ("txt", txt.replace("othello", "checkers"), "checkers", "expected othello"),
        ("txt", txt.replace("f5d6c3", "f5d6h8"), "h8", "move 3: h8 flips nothing"),
        ("log", log, "a1", "move 2: a1 flips nothing"),
    ] {
        let error = import(name, Game::of::<Othello>(), &text).unwrap_err();
        let Error::Parse(fault) = error else { panic!("{error}") };
        assert_eq!(&text[fault.span], place);
        assert!(fault.message.contains(cause), "{}", fault.message);
    }
    let cut = &txt[..txt.find("d6c3").unwrap()];
    let error = import("txt", Game::of::<Othello>(), cut).unwrap_err();
    assert_eq!(error.to_string(), "this log has no `Result:` line");
}
