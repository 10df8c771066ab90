//! Measuring a book's losses, and playing by them.

use othello_tests::Sandbox;

#[test]
fn measured_losses_keep_an_engine_from_a_bad_line() {
    // White's f5 lets Black take every disc with c5.
    let moves = "e6 f4 e3 f6 g5 d6 e7 f5 c5";
    let sandbox = Sandbox::default();
    let book = sandbox.write("book.txt", format!("# traps\r\nWipe-out|{moves}\r\n"));
    let measure = ["book", "measure", "book.txt", "--engine", "alphabeta+discs,depth=2", "--json"];
    assert_eq!(sandbox.run(&measure).json()[0]["moves"], 9);
    let text = std::fs::read_to_string(book).unwrap();
    let losses = text.strip_prefix(&format!("# traps\r\nWipe-out|{moves}|")).expect(&text);
    let losses: Vec<f64> = losses.split_whitespace().map(|it| it.parse().unwrap()).collect();
    assert_eq!((losses.len(), losses[0], losses[8]), (9, 0.0, 0.0));

    for (max_loss, kind) in [(128, "book"), (40, "heuristic")] {
        let options = format!("[options.openings]\nfile = 'book.txt'\nmax_loss = {max_loss}");
        sandbox.write("config.toml", options);
        let search =
            ["search", "--moves", &moves[..20], "--engine", "amateur,book=openings", "--json"];
        assert_eq!(sandbox.run(&search).json().last().unwrap()["kind"], kind);
    }
}

#[test]
fn a_book_that_cannot_be_measured_is_left_alone() {
    for (text, engine, cause) in [
        (
            "Good|f5 d6\nBad|f5 a1\n",
            "alphabeta+discs",
            "book.txt: line 2: move 2: a1 flips nothing",
        ),
        ("A|f5 d6\nB|f5 f6\n", "alphabeta+positional", "does not score in discs"),
    ] {
        let sandbox = Sandbox::default();
        let book = sandbox.write("book.txt", text);
        let args = ["book", "measure", "book.txt", "--engine", engine, "--depth", "2"];
        let error = sandbox.run(&args).failure(1);
        assert!(error.contains(cause), "{error}");
        assert_eq!(std::fs::read_to_string(book).unwrap(), text);
    }
}

#[test]
#[cfg(unix)]
fn an_edit_made_while_a_book_is_measured_stays() {
    let sandbox = Sandbox::default();
    let book = sandbox.write("book.txt", b"Caf\xe9|f5\r\nGone|f5 d6\r\n");
    sandbox.write("edited.txt", b"# mine\r\nTh\xe9|f5\r\nNew|f5 f6\r\n");
    // The engine starts once the book has been read.
    let program = othello_tests::binary().display();
    sandbox.write("engine.sh", format!("cp edited.txt book.txt; exec '{program}' nboard"));
    let engine = "nboard,command=sh engine.sh,depth=1";
    let output = sandbox.run(&["book", "measure", "book.txt", "--engine", engine]);
    assert!(output.stderr.contains("book.txt: line 3 was edited meanwhile"), "{output:?}");
    output.success();
    assert_eq!(std::fs::read(book).unwrap(), b"# mine\r\nTh\xe9|f5|0\r\nNew|f5 f6\r\n");
}

#[test]
fn every_command_that_loads_a_faulty_book_warns_once_as_search_does() {
    let sandbox = Sandbox::default();
    sandbox.write("openings.txt", "Good|f5 d6\nBad|f5 a1\n");
    let warnings = |line: &str| {
        let output = sandbox.run(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(output.code, Some(0), "{output:?}");
        output.stderr.lines().filter(|it| it.contains("openings.txt")).collect::<String>()
    };
    let expected = warnings("search --depth 1");
    assert!(expected.contains("a1 flips nothing"), "{expected}");
    for line in [
        "match random random --games 2",
        "match amateur,book=openings random --games 2",
        "tournament random greedy --games 2",
        "tune greedy+mobility --param mobility.moves --games 8",
        "gtp --engine amateur,book=openings",
        "gtp --engine amateur,book=openings,isolate=true",
    ] {
        assert_eq!(warnings(line), expected, "{line}");
    }
}
