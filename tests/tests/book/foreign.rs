//! Other programs' books. Edax 4.5 made `files/edax.dat`, and Egaroucid 7.8 took that in and saved it
//! as `files/egaroucid.egbk3`.

use othello_tests::conversation::Conversation;

use crate::*;

const EDAX: &[u8] = include_bytes!("files/edax.dat");
const EGAROUCID: &[u8] = include_bytes!("files/egaroucid.egbk3");

/// After c1, Black must pass.
const BEFORE_PASS: &str = "d3c3b3b2f5a3a1";

fn scores(sandbox: &Sandbox, book: &str, moves: &str) -> String {
    let values = show(sandbox, &format!("{book} --moves {moves}"));
    Vec::from_iter(values.iter().map(|(mv, score, _)| format!("{mv}:{score:+}"))).join(" ")
}

#[test]
fn their_books_have_the_values_that_edax_shows() {
    let sandbox = Sandbox::default();
    sandbox.write("book.dat", EDAX);
    sandbox.write("book.egbk3", EGAROUCID);
    run(&sandbox, "book convert book.dat ours.book").success();
    run(&sandbox, "book convert ours.book again.dat").success();
    for book in ["book.dat", "book.egbk3", "ours.book", "again.dat"] {
        assert_eq!(scores(&sandbox, book, "f5d6"), "c3:+1 c4:+1 c6:+1 c5:-1", "{book}");
        assert_eq!(scores(&sandbox, book, "c4e3"), "f3:+1 f5:+1 f6:+1 f4:-1", "{book}");
        assert_eq!(scores(&sandbox, book, BEFORE_PASS), "e3:-22 c1:-29", "{book}");
    }
    // Edax counts 70 positions, the pass among them.
    assert_eq!(read(&sandbox, "again.dat")[38..42], EDAX[38..42]);

    sandbox.write("config.toml", "[options.values]\nfile = 'book.dat'");
    assert_eq!(show(&sandbox, "--moves f5d6")[3], ("c5".to_owned(), -1.0, 4));
    let other_game = run(&sandbox, "search --game othello4 --depth 2");
    assert!(other_game.stderr.contains("is not a book for othello4"), "{other_game:?}");
    other_game.success();
}

#[test]
fn a_cut_damaged_or_foreign_file_is_refused_by_name() {
    let sandbox = Sandbox::default();
    sandbox.write("whole.dat", EDAX);
    run(&sandbox, "book convert whole.dat ours.book").success();
    let ours = read(&sandbox, "ours.book");
    let changed = |bytes: &[u8], at: usize| [&bytes[..at], &[7], &bytes[at + 1..]].concat();
    let mut cases = vec![
        (changed(&ours, 200), "it is damaged"),
        (changed(&ours, 11), "format version 7"),
        (changed(EDAX, 8), "Edax 7"),
        (changed(EGAROUCID, 9), "format 7"),
        (b"Tiger|f5d6c3d3c4\n".to_vec(), "not a book of values"),
        (Vec::new(), "not a book of values"),
    ];
    for whole in [EDAX, EGAROUCID, &ours] {
        cases.extend([12, 100, whole.len() - 1].map(|size| (whole[..size].to_vec(), "cut short")));
        cases.push(([whole, &[0]].concat(), "bytes after its last position"));
    }
    for (bytes, cause) in cases {
        sandbox.write("bad", bytes);
        for line in [
            "book show bad",
            "book convert bad out.book",
            "search --engine default,values.file=bad",
        ] {
            let error = run(&sandbox, line).failure(1);
            assert!(error.contains("bad: ") && error.contains(cause), "{line}: {error}");
        }
    }
    assert!(!sandbox.folder().join("out.book").exists());
}

#[test]
fn a_large_book_is_converted_once_and_then_not_read_whole() {
    const PADDING: u64 = 1_400_000;
    let sandbox = Sandbox::default();
    let count = u32::from_le_bytes(EGAROUCID[10..14].try_into().unwrap()) + PADDING as u32;
    let mut bytes = [&EGAROUCID[..10], &count.to_le_bytes(), &EGAROUCID[14..]].concat();
    for number in 0..PADDING {
        // The start, with more discs in the first three rows.
        let boards = [0x0008_1000_0000 | number << 40, 0x0010_0800_0000u64];
        bytes.extend(
            boards
                .map(u64::to_le_bytes)
                .as_flattened()
                .iter()
                .chain(&[0, 1, 0, 0, 0, 0, 0, 125, 0]),
        );
    }
    sandbox.write("large.egbk3", bytes);
    let refusal = run(&sandbox, "book show large.egbk3").failure(1);
    assert!(refusal.contains("large.egbk3") && refusal.contains("book convert"), "{refusal}");
    assert!(positions(&sandbox, "convert large.egbk3 large.book") > PADDING / 2);

    // Only a command that reads it whole finds damage to its last record.
    let mut bytes = read(&sandbox, "large.book");
    *bytes.last_mut().unwrap() ^= 1;
    sandbox.write("large.book", bytes);
    assert_eq!(scores(&sandbox, "large.book", "f5d6"), "c3:+1 c4:+1 c6:+1 c5:-1");
    assert!(run(&sandbox, "book convert large.book x").failure(1).contains("damaged"));
}

#[test]
#[ignore = "needs OTHELLO_EDAX, the command that runs Edax"]
fn real_edax_loads_our_book_and_finds_nothing_to_fix() {
    let sandbox = Sandbox::default();
    sandbox.write("games.txt", format!("{BEFORE_PASS}c1e3c2\ne6f4e3f6g5d6e7f5c5\n"));
    positions(&sandbox, "build a.book --games games.txt --depth 6 --positions 300");
    run(&sandbox, "book convert a.book a.dat").success();

    let edax = std::env::var("OTHELLO_EDAX").unwrap();
    let mut command = std::process::Command::new("sh");
    command.args(["-c", &format!("exec stdbuf -oL {edax} -book-file a.dat -verbose 0 2>&1")]);
    let mut edax = Conversation::start(sandbox.confine(command));
    edax.send("book fix\nbook info");
    let heard = edax.until("Hash balance").join("\n");
    // One position is a pass, and one the end of a game.
    assert!(heard.contains("Fixing book...0 done") && heard.contains("Positions: 302 "), "{heard}");
    for moves in ["f5d6c3", BEFORE_PASS, "e6f4e3f6g5d6e7f5"] {
        edax.send(&format!("init\nplay {moves}\nbook show"));
        let shown = edax.until("Moves:").pop().unwrap().to_lowercase();
        for (mv, score, _) in show(&sandbox, &format!("a.book --moves {moves}")) {
            assert!(
                shown.contains(&format!("{mv}:{:+}", score.round() as i32)),
                "{mv} {score}: {shown}"
            );
        }
    }
}
