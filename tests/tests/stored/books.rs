//! Books of values.

use crate::*;

#[test]
fn books_of_values_keep_their_values() {
    for (game, best) in [("othello", json!(["d3", 0.45])), ("checkers", json!(["10-15", 2.0]))] {
        let (samples, name) = (Samples(Sandbox::default()), format!("{game}.book"));
        samples
            .0
            .write(&name, fs::read(repository().join("tests/stored/book-v1").join(&name)).unwrap());
        let show = format!("book show {name} --game {game} --json");
        let first = samples.run(&show).json().remove(0);
        assert_eq!(json!([first["move"], first["score"]]), best);
        samples.assert_newer_is_refused(&name, "OTHLBOOK\0\0\0", &show);
    }
}

/// NBoard's `learn` made it, over the built-in book of 1.1.0.
#[test]
fn a_users_own_book_keeps_what_it_has_learned() {
    let (samples, show) = (Samples::v1_1(), "book show --moves f5f6e6f4g7h8g5 --json");
    assert!(samples.run(show).json().is_empty());
    let own = samples.0.home().join(".local/share/othello/books/othello.book");
    samples.0.write(own, samples.read("own.book"));
    let values = samples.run(show).json();
    assert_holds(&json!(values), &json!([{ "move": "e7", "score": 13.8, "depth": 20 }]));
}
