//! Journals, the user's book and the store.

use othello_tests::conversation::Conversation;
use othello_tests::web::Server;

use super::*;

fn lines(sandbox: &Sandbox, file: &str) -> usize {
    fs::read_to_string(sandbox.folder().join(file)).unwrap_or_default().lines().count()
}

#[test]
fn a_match_that_is_killed_resumes_and_has_one_writer() {
    let sandbox = Sandbox::default();
    let line = "match professional random --games 100000 --resume --out";
    let first = start(&sandbox, &words(&format!("{line} run")));
    await_that("games are saved", || lines(&sandbox, "run/games.jsonl") > 5);
    let error = sandbox.run(&words(&format!("{line} run"))).failure(1);
    assert!(error.contains("another run is writing"), "{error}");
    kill(first);

    let saved = fs::read_to_string(sandbox.folder().join("run/games.jsonl")).unwrap();
    sandbox.write("run/games.jsonl", format!("{saved}{{\"torn"));
    let second = start(&sandbox, &words(&format!("{line} run")));
    await_that("it goes on", || lines(&sandbox, "run/games.jsonl") > saved.lines().count() + 5);
    kill(second);
    let longer = fs::read_to_string(sandbox.folder().join("run/games.jsonl")).unwrap();
    assert!(longer.starts_with(&saved) && !longer.contains("torn"));
    // It fails only because the run is unfinished.
    let totals = sandbox.run(&words("merge run --json")).stdout;
    assert_eq!(serde_json::from_str::<Value>(&totals).unwrap()["games"], longer.lines().count());
}

#[test]
fn a_tournament_replaces_its_journal_when_an_entry_is_mended() {
    let sandbox = Sandbox::default();
    let play = || {
        let bot = r"gtp,name=bot,command=.\bot.exe gtp --engine random";
        last(&sandbox, "tournament --games 2 --out run --resume greedy random", &[bot])
    };
    assert_eq!(play()["engines"][2]["forfeits"], 4);
    copy_program(&sandbox, "bot.exe");
    assert_eq!(play()["engines"][2]["forfeits"], 0);
    assert_eq!(lines(&sandbox, "run/games.jsonl"), 6);
}

#[test]
fn a_dataset_reads_its_journal_and_removes_it() {
    let sandbox = Sandbox::default();
    sandbox.run(&words("dataset --selfplay 2 --engine greedy rows.jsonl")).success();
    assert!(lines(&sandbox, "rows.jsonl") > 20);
    assert_eq!(sandbox.folder().read_dir().unwrap().count(), 1);
}

#[test]
fn the_user_s_book_is_replaced_while_an_engine_uses_it() {
    let sandbox = Sandbox::default();
    let book = sandbox.home().join(".local/share/othello/books/othello.book");
    let mut engine = Conversation::start(sandbox.command(&["nboard"]));
    let mut size = 0;
    for moves in ["f5f6f7g7", "f5f4f3g4g3g2"] {
        let game = sandbox.run(&["convert", moves, "-", "--to", "ggf"]).success();
        engine.send(&format!("set depth 2\nset game {}\ngo", game.trim()));
        engine.until("===");
        engine.send("learn\nping 1");
        engine.until("pong 1");
        let before = std::mem::replace(&mut size, book.metadata().unwrap().len());
        assert!(size > before);
    }
    assert_eq!(book.parent().unwrap().read_dir().unwrap().count(), 1);
}

#[test]
fn the_page_is_served_and_its_games_outlast_a_kill() {
    let sandbox = Sandbox::default();
    let open = json!({ "type": "open", "visitor": "a".repeat(48) });
    let library = |server: &Server| {
        let list = server.tab().tell(open.clone()).ask(json!({ "type": "list", "of": "own" }));
        list["page"]["rows"].to_string()
    };
    let server = Server::start(&sandbox, &[]);
    assert!(server.get("/", &["Host: localhost"]).contains("<title>"));
    let mut tab = server.tab();
    tab.tell(open.clone()).tell(json!({ "type": "paste", "text": "f5d6c3" }));
    await_that("the game is stored", || library(&server).contains("f5d6c3"));
    drop(server);
    assert!(sandbox.home().join(".local/share/othello/store.sqlite").is_file());
    let server = Server::start(&sandbox, &[]);
    await_that("the game is listed", || library(&server).contains("f5d6c3"));
}
