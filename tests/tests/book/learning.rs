//! The user's own book, which NBoard's `learn` adds games to.

use othello_tests::conversation::Conversation;
use othello_tests::outside::await_that;
use othello_tests::web::Server;
use serde_json::json;

use crate::*;

const OWN: &str = "../home/.local/share/othello/books/othello.book";

/// Openings that no book has, since they give a corner away.
const ODD: [&str; 2] = ["d3c3b3b2f5a3a1c1e3c2", "f5f6e6f4g7h8g5"];

fn set_game(moves: &str) -> String {
    let ggf = run(&Sandbox::default(), &format!("convert {moves} - --to ggf")).success();
    format!("set game {}", ggf.trim())
}

fn nboard(sandbox: &Sandbox, commands: &str) -> Conversation {
    let mut engine = Conversation::start(sandbox.command(&["nboard"]));
    engine.send(commands);
    engine
}

/// The finding of each `book` line that a hint brings.
fn hints(engine: &mut Conversation, count: usize) -> Vec<String> {
    engine.send(&format!("hint {count}"));
    let mut lines = Vec::new();
    while lines.last().is_none_or(|last| last != "status") {
        lines.extend(engine.until("status"));
    }
    lines.retain(|line| line.starts_with("book ") || line.starts_with("search "));
    lines
}

#[test]
fn a_learned_game_is_known_at_once_and_in_every_later_run() {
    let sandbox = Sandbox::default();
    assert!(show(&sandbox, &format!("--moves {}", ODD[0])).is_empty());
    // A ping does not stop it.
    let mut engine = nboard(&sandbox, &format!("{}\nlearn\nping 1", set_game(ODD[0])));
    engine.until("pong 1");
    let values = show(&sandbox, &format!("--moves {}", ODD[0]));
    assert_eq!(values[0].2, 20);
    let expected = format!("book {} {:.2} 0 20", values[0].0.to_uppercase(), values[0].1);
    assert_eq!(hints(&mut engine, 1), [expected]);
    // What the built-in book knows is still there, and that book is unchanged.
    assert_eq!(show(&sandbox, "--moves f5d6c3"), show(&sandbox, "built-in --moves f5d6c3"));
    assert!(show(&sandbox, &format!("built-in --moves {}", ODD[0])).is_empty());

    // A match does without it, unless it is asked for.
    let own = |options: &str, out: &str| {
        let flags = "--games 2 --depth 1 --hash 1 --out";
        run(&sandbox, &format!("match default{options} random {flags} {out}")).success();
        let manifest = std::fs::read(sandbox.folder().join(out).join("manifest.json")).unwrap();
        let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap();
        manifest["engines"][0]["settings"]["next_book"]["options"]["own"].to_string()
    };
    assert_eq!(own("", "plain"), r#""""#);
    assert!(own(&format!(",values.own={OWN}"), "taught").contains("sha256:"));

    #[cfg(unix)]
    {
        let folder = sandbox.folder().join(OWN).with_file_name("").metadata().unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder) & 0o777, 0o700);
    }
    // Visitors from a network do not see it.
    for (flags, is_shown) in [(&[][..], true), (&["--allow-host", "club.example"], false)] {
        let server = Server::start(&sandbox, flags);
        let mut tab = server.tab();
        tab.tell(json!({ "type": "paste", "text": ODD[0] }))
            .tell(json!({ "type": "scores", "on": true }));
        let kinds = |view: &serde_json::Map<_, _>| {
            view["scores"]["moves"].as_array().cloned().unwrap_or_default()
        };
        tab.until(|view| !kinds(view).is_empty());
        let shown = kinds(&tab.view);
        assert_eq!(shown.iter().any(|it| it["kind"] == "book 20"), is_shown, "{shown:?}");
    }
}

#[test]
fn two_writers_lose_nothing_though_one_is_killed() {
    let sandbox = Sandbox::default();
    let long = "c4c3c2e3f3b2a2d6d3g2c5b1f4c6d7g4b4a5b3a4a3f2c7b8e7b5";
    let [killed, mut first, mut second] =
        [long, ODD[0], ODD[1]].map(|game| nboard(&sandbox, &format!("{}\nlearn", set_game(game))));
    // A game is learned from its end.
    await_that("a search is saved", || !show(&sandbox, &format!("--moves {long}")).is_empty());
    drop(killed);
    first.until("learned");
    second.until("learned");
    for game in ODD {
        let mut moves = (2..=game.len()).step_by(2).map(|end| &game[..end]);
        assert!(
            moves.all(|moves| !show(&sandbox, &format!("--moves {moves}")).is_empty()),
            "{game}"
        );
    }
    assert!(!show(&sandbox, &format!("--moves {long}")).is_empty());
}

#[test]
fn a_damaged_book_of_the_user_s_is_named_and_left_alone() {
    let sandbox = Sandbox::default();
    let mut engine = nboard(&sandbox, "ping 1");
    engine.until("pong");
    sandbox.write(OWN, "my notes");
    engine.send("learn");
    let complaint = engine.until("status error").pop().unwrap();
    assert!(complaint.contains("othello.book: it is not a book"), "{complaint}");
    assert!(run(&sandbox, "book show").failure(1).contains("othello.book"));
    assert_eq!(read(&sandbox, OWN), b"my notes");
}

#[test]
fn an_engine_without_a_book_learns_nothing() {
    let sandbox = Sandbox::default();
    let input = format!("{}\nlearn\n", set_game(ODD[1]));
    assert_eq!(sandbox.run_with_input(&["nboard", "--no-book"], input).success(), "learned\n");
    assert!(!sandbox.folder().join(OWN).exists());
}

#[test]
fn a_hint_has_the_book_s_values_with_their_openings_and_then_searches_the_rest() {
    let sandbox = Sandbox::default();
    let line = "f5d6c3d3c4f4f6f3e6e7d7";
    let values = show(&sandbox, &format!("--moves {line}"));
    let mut engine = nboard(&sandbox, &format!("set depth 2\n{}", set_game(line)));
    let lines = hints(&mut engine, 30);
    let (book, searched) = lines.split_at(values.len());
    for (line, (mv, score, depth)) in book.iter().zip(&values) {
        assert!(line.starts_with(&format!("book {}", mv.to_uppercase())), "{line}");
        assert!(line.contains(&format!(" {score:.2} 0 {}", depth.min(&60))), "{line}");
        assert!(searched.iter().all(|it| it[7..9] != mv.to_uppercase()), "{searched:?}");
    }
    assert!(!searched.is_empty() && book.iter().any(|it| it.ends_with(" Scorpion")), "{lines:#?}");
}
