//! The book as an engine sees it.

use std::collections::BTreeSet;
use std::sync::Arc;

use othello_board::Othello;
use othello_books as _;
use othello_books::openings::Losses;
use othello_core::{
    Board, Book, Game, Line, Options, PluginKind, Position, Registry, Result, Value,
};

fn build(options: &Options) -> Result<Arc<dyn Book>> {
    let registry = Registry::linked()?;
    registry.find(PluginKind::Book, "openings")?.build_book(Game::of::<Othello>(), options)
}

fn from_file(contents: impl AsRef<[u8]>, max_loss: Option<f64>) -> Result<Arc<dyn Book>> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, contents)?;
    let mut options = Options::default();
    options.set("file", Value::Text(file.path().display().to_string()));
    if let Some(max_loss) = max_loss {
        options.set("max_loss", Value::Float(max_loss));
    }
    build(&options)
}

fn book(contents: impl AsRef<[u8]>) -> Arc<dyn Book> {
    from_file(contents, None).unwrap()
}

fn line(transcript: &str) -> Line {
    let mut line = Line::new(Game::of::<Othello>().start());
    line.play_transcript(transcript).unwrap();
    line
}

fn name(book: &dyn Book, transcript: &str) -> Option<String> {
    book.name(line(transcript).position())
}

/// The book's moves after `transcript`, sorted.
fn moves(book: &dyn Book, transcript: &str) -> String {
    let position = *line(transcript).position();
    let moves = book.moves(&position).unwrap();
    let mut texts: Vec<String> = moves.iter().map(|&mv| position.move_text(mv)).collect();
    texts.sort();
    texts.join(" ")
}

fn shipped_lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("../openings.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| {
        let mut fields = line.split('|');
        fields.next().zip(fields.next())
    })
}

#[test]
fn the_shipped_book_is_sound() {
    let book = build(&Options::default()).unwrap();
    assert_eq!(book.warnings(), [""; 0]);
    let names: BTreeSet<&str> = shipped_lines().map(|(name, _)| name).collect();
    assert_eq!(names.len(), shipped_lines().count(), "a name is used twice");
    assert!(names.len() >= 117);
    assert_eq!(name(&*book, "f5d6c3d3c4").unwrap(), "Tiger");
}

#[test]
fn every_shipped_line_is_followed_and_named_in_every_orientation() {
    let book = build(&Options::default()).unwrap();
    let images = |position: &Position| {
        let board: Othello = position.board().unwrap();
        [board].into_iter().chain(board.symmetries()).map(|image| Position::of(&image))
    };
    for (name, transcript) in shipped_lines() {
        let line = line(transcript);
        for pair in line.positions().windows(2) {
            for (before, after) in images(&pair[0]).zip(images(&pair[1])) {
                let moves = book.moves(&before).unwrap();
                let mut children = moves.iter().map(|&mv| before.play(mv).expect("a legal move"));
                assert!(children.any(|child| child == after), "{name} at {before}");
            }
        }
        for end in images(line.position()) {
            assert_eq!(book.name(&end).as_deref(), Some(name));
        }
    }
}

#[test]
fn one_line_serves_all_four_first_moves() {
    let book = book("Tiger|f5 d6 c3 d3 c4");
    assert_eq!(moves(&*book, ""), "c4 d3 e6 f5");
    for transcript in ["f5d6c3d3c4", "e6f4c3c4d3", "d3c5f6f5e6", "c4e3f6e6f5"] {
        assert_eq!(moves(&*book, &transcript[..8]), &transcript[8..]);
        assert_eq!(name(&*book, &transcript[..8]), None);
        assert_eq!(name(&*book, transcript).unwrap(), "Tiger");
        assert_eq!(moves(&*book, transcript), "");
    }
}

#[test]
fn a_transposition_shares_name_and_moves() {
    let book = book("Tiger|f5 d6 c3 d3 c4\nCentral|f5 d6 c3 d3 c4 f4 c5");
    assert_eq!(line("f5d6c4d3c3").position(), line("f5d6c3d3c4").position());
    assert_eq!(name(&*book, "f5d6c4d3c3").unwrap(), "Tiger");
    assert_eq!(moves(&*book, "f5d6c4d3c3"), "f4");
}

#[test]
fn a_symmetric_position_offers_both_images_of_a_move() {
    assert_eq!(moves(&*book("Diagonal|f5 f6 e6 f4"), "f5f6e6"), "d6 f4");
}

#[test]
fn a_move_is_as_likely_as_it_has_lines() {
    assert_eq!(moves(&*book("A|f5 d6 c3\nB|e6 f4 e3\nC|f5 f6"), "f5"), "d6 d6 f6");
}

#[test]
fn the_first_name_of_a_position_wins_and_a_line_may_have_none() {
    let book = book("|f5 d6\nFirst|f5 d6\nSecond|e6 f4\n|f5 f6");
    assert_eq!(name(&*book, "e6f4").unwrap(), "First");
    assert_eq!(name(&*book, "f5f6"), None);
}

#[test]
fn a_pass_may_be_written_or_not() {
    for pass in ["", "pass"] {
        let book = book(format!("Stuck|d3c3b3b2f5a3a1c1 {pass}\nOn|d3c3b3b2f5a3a1c1 {pass} e3"));
        let stuck = line("d3c3b3b2f5a3a1c1");
        for position in &stuck.positions()[8..=9] {
            assert_eq!(book.name(position).unwrap(), "Stuck");
        }
        assert_eq!(moves(&*book, "d3c3b3b2f5a3a1c1"), "e3");
        assert_eq!(name(&*book, "d3c3b3b2f5a3a1c1e3").unwrap(), "On");
    }
}

#[test]
fn files_read_as_people_save_them() {
    let files: [&[u8]; 4] = [
        b"\xef\xbb\xbfParall\xc3\xa8le|f5 f4\r\n",
        b"# Latin-1\r\n\r\nParall\xe8le|F5 F4",
        "  Parallèle | 1. F5\tf4  # rare\n".as_bytes(),
        "Parallèle|f5f4||\r".as_bytes(),
    ];
    for file in files {
        let book = book(file);
        assert_eq!(book.warnings(), [""; 0]);
        assert_eq!(name(&*book, "f5f4").unwrap(), "Parallèle");
    }
}

#[test]
fn a_faulty_line_is_skipped_whole_with_its_number() {
    for (faulty, cause) in [
        ("Tiger f5 d6", "no `|`"),
        ("Tiger|f5 d6 c4 a1", "move 4: a1 flips nothing"),
        ("Tiger|f5 d6 é", "unexpected `é`"),
        ("Tiger| ", "no moves"),
        ("Tiger|f5 d6 c3|0 0", "2 losses: expected 3"),
        ("Tiger|f5 d6|0 nan", "`nan` is not a loss"),
        ("Tiger|f5 d6|0 -1", "`-1` is not a loss"),
    ] {
        let book = book(format!("# comment\n\n{faulty}\nDiagonal|f5 f6"));
        let [warning] = &book.warnings()[..] else { panic!("{:?}", book.warnings()) };
        assert!(warning.contains(&format!("skipped line 3: {cause}")), "{warning}");
        assert_eq!(moves(&*book, "f5"), "f6");
    }
}

#[test]
fn a_file_that_is_no_book_gets_few_warnings() {
    let warnings = book("junk\n".repeat(5000)).warnings();
    assert_eq!(warnings.len(), 101);
    assert!(warnings[100].ends_with("skipped 5000 lines in all"));
}

#[test]
fn entries_give_position_move_and_source() {
    let entries = book("\nDiagonal|f5 f6").entries();
    let found: Vec<_> = entries
        .iter()
        .map(|it| (it.position, it.position.move_text(it.mv), it.source_line, &*it.opening))
        .collect();
    let entry = |before, mv: &str| (*line(before).position(), mv.to_owned(), 2, "Diagonal");
    assert_eq!(found, [entry("", "f5"), entry("f5", "f6")]);
}

#[test]
fn escape_codes_in_a_name_stay_text() {
    assert_eq!(name(&*book("\x1b[2J|f5"), "f5").unwrap(), "\\u{1b}[2J");
}

#[test]
fn a_missing_or_oversized_file_is_refused() {
    let mut options = Options::default();
    options.set("file", Value::Text("no such book.txt".into()));
    assert!(build(&options).err().unwrap().to_string().contains("cannot read no such book.txt"));
    let error = from_file("#".repeat((1 << 20) + 1), None).err().unwrap();
    assert!(error.to_string().contains("over the limit of 1048576 bytes"));
}

#[test]
fn max_loss_leaves_out_a_move_but_keeps_its_name_and_replies() {
    let text = "Parallel|f5 f4 e3|0 6 0\nUnmeasured|e6 d6\nDiagonal|f5 f6|0 0.5";
    assert_eq!(moves(&*book(text), "f5"), "f4 f4 f6");
    assert_eq!(moves(&*from_file(text, Some(6.0)).unwrap(), "f5"), "f4 f4 f6");
    let strict = from_file(text, Some(2.0)).unwrap();
    assert_eq!(moves(&*strict, "f5"), "f6");
    assert_eq!(moves(&*strict, "f5f4"), "e3");
    assert_eq!(name(&*strict, "f5f4e3").unwrap(), "Parallel");
    assert_eq!(strict.warnings(), [""; 0]);
}

#[test]
fn a_sides_losses_add_up_along_a_line() {
    let text = "Drift|f5 d6 c3 d3 c4 f4 e3|0 0.1 0.2 0.2 0.2 0 0";
    let book = from_file(text, Some(0.3)).unwrap();
    let next = ["f5d6c3", "f5d6c3d3", "f5d6c3d3c4f4"].map(|before| moves(&*book, before));
    assert_eq!(next, ["d3", "", "e3"]);
}

#[test]
fn a_book_without_losses_is_kept_whole_and_is_no_fault() {
    let book = from_file("Diagonal|f5 f6", Some(0.0)).unwrap();
    assert_eq!(moves(&*book, "f5"), "f6");
    assert_eq!(book.warnings(), [""; 0]);
}

#[test]
fn losses_are_measured_once_and_all_else_is_kept() {
    let text = "# mine\n\nNo. #1 | 1. F5 d6  # best\nMirror|e6 f4 e3|9 9 9";
    let mut answers = [-0.01, 1.26, 3.0].into_iter();
    let losses = Losses::measure(text, |_, _| Ok(answers.next().unwrap())).unwrap();
    let measured = String::from_utf8(losses.write_into(text.as_bytes()).unwrap().0).unwrap();
    assert_eq!(measured, "# mine\n\nNo. #1 | 1. F5 d6|0 1.3  # best\nMirror|e6 f4 e3|0 1.3 3");
    assert_eq!(book(measured).warnings(), [""; 0]);
}

#[test]
fn a_measured_book_keeps_its_encoding_and_line_ends() {
    let losses = Losses::measure("A|f5", |_, _| Ok(2.0)).unwrap();
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}# é\r\né{text}").into(),
        |text| [b"Caf\xe9", text.as_bytes()].concat(),
        // The second byte of ポ is that of `|`.
        |text| encoding_rs::SHIFT_JIS.encode(&format!("うさぎ定石のポイント{text}")).0.into(),
        |text| format!("\u{feff}虎{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}虎{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let written = losses.write_into(&encode("|f5\r\n\nB|e6|\rC|c4 # c")).unwrap();
        assert_eq!(written, (encode("|f5|2\r\n\nB|e6|2\rC|c4|2 # c"), vec![]));
    }
    let error = losses.write_into(b"\xef\xbb\xbfCaf\xe9|f5").unwrap_err();
    assert!(error.to_string().contains("save it as UTF-8"), "{error}");
}

#[test]
fn a_line_with_new_moves_or_losses_is_left_alone() {
    let losses = Losses::measure("A|f5 d6|1 1", |_, _| Ok(2.0)).unwrap();
    let left = "Own|f5 d6|0 7\r\nNew|f5 f6\r\nBad|a1\r\n";
    let written = losses.write_into(format!("{left}Renamed|f5 d6| 1 1 | #").as_bytes()).unwrap();
    assert_eq!(written, (format!("{left}Renamed|f5 d6| 2 2 | #").into(), vec![1, 2, 3]));
}

#[test]
fn a_file_can_add_to_the_built_in_openings() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "My Tiger|f5 d6 c3 d3 c4\nMine|f5 f4 g3\n").unwrap();
    let mut options = Options::default();
    options.set("add", Value::Text(file.path().display().to_string()));
    let book = build(&options).unwrap();
    let names = ["f5d6c3d3c4", "f5f4g3", "f5d6c3"].map(|line| name(&*book, line).unwrap());
    assert_eq!(names, ["My Tiger", "Mine", "Tiger Category"]);
    assert!(moves(&*book, "f5f4").contains("g3"));
}

#[test]
fn zebra_s_list_gives_moves_and_names() {
    let list = "3\nC4c3          Corner to corner\nC4e3F6e6F5    One / Two\n";
    let book = book(list);
    assert_eq!(name(&*book, "f5d6c3d3c4").as_deref(), Some("One / Two"));
    assert_eq!(moves(&*book, "f5"), "d6 f6");
    assert!(book.warnings()[0].ends_with("is cut short: it has 2 of its 3 openings"));
}

#[test]
fn egaroucid_s_list_gives_names() {
    let after_f5d6 = "...........................10......100.....1....................";
    let book = book(format!("{after_f5d6} 縦取り\n0101 Short\n"));
    assert_eq!(name(&*book, "c4e3").as_deref(), Some("縦取り"));
    assert_eq!((name(&*book, "f5f6"), moves(&*book, "f5")), (None, String::new()));
    assert!(book.warnings()[0].contains("skipped line 2: expected 64"));
}
