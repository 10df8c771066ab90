//! Whose games a tab sees.

use super::*;

const PUBLIC: [&str; 2] = ["--allow-host", "den.test"];

fn visit(server: &Server, key: &str) -> Tab {
    let mut tab = server.tab();
    tab.tell(json!({ "type": "open", "visitor": key.repeat(48) }));
    tab
}

/// The moves of each game in the tab's library, once it has so many.
fn library(tab: &mut Tab, count: usize) -> Vec<String> {
    let mut list = || tab.ask(json!({ "type": "list", "of": "own" }))["page"]["rows"].clone();
    outside::await_that("the games are stored", || list().as_array().unwrap().len() >= count);
    list().as_array().unwrap().iter().map(|row| row[5].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_visitor_sees_nothing_of_the_host_s_or_of_another_visitor_s() {
    let sandbox = Sandbox::default();
    let config = format!("tui.archives = [{}]", json!(repository().join("tests/inputs/club.pgn")));
    let private = serve(&sandbox, &config, &[]);
    let mut host = visit(&private, "h");
    host.tell(paste("f5d6c3")).tell(json!({ "type": "repertoire" }));
    assert_eq!(library(&mut visit(&private, "x"), 1), ["f5d6c3"]);
    assert_eq!(host.ask(json!({ "type": "list", "of": "archives" }))["page"]["count"], 5);

    let public = serve(&sandbox, &config, &PUBLIC);
    let (mut one, mut two) = (visit(&public, "a"), visit(&public, "b"));
    assert_eq!(library(one.tell(paste("d3c3")), 1), ["d3c3"]);
    assert_eq!(library(&mut two, 0), [""; 0]);
    assert_has(&two.refusal(json!({ "type": "list", "of": "archives" })), "no files");
    assert_has(
        &two.refusal(json!({ "type": "drill", "course": { "repertoire": "black" } })),
        "no line",
    );
    let by_number = r#"{"version":2,"seats":null,"record":null,"is_paused":false,"entry":[1,0]}"#;
    let answer = two.ask(json!({ "type": "open", "saved": by_number }));
    assert_has(answer["refusal"].as_str().unwrap(), "not reopened");
    let heard = json!(two.view).to_string();
    assert!(!heard.contains("club.pgn") && !heard.contains(".sqlite"), "{heard}");

    assert_eq!(library(&mut host, 1), ["f5d6c3"]);
    assert_eq!(library(&mut visit(&public, "a"), 1), ["d3c3"]);
    let stores = sandbox.home().join(".local/share/othello/visitors").read_dir().unwrap();
    let is_store = |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "sqlite");
    assert_eq!(stores.map(|it| it.unwrap().path()).filter(is_store).count(), 1);
}

#[test]
fn a_tab_that_missed_its_last_answer_does_not_double_its_game() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = visit(&server, "a");
    let comment = |text| json!({ "type": "comment", "text": text, "ply": 2 });
    library(tab.tell(paste("f5d6")), 1);
    let saved = tab.tell(comment("ab")).view["saved"].clone();
    tab.tell(comment("abc"));
    outside::await_that("the note is stored", || {
        tab.ask(json!({ "type": "list", "of": "own" }));
        tab.ask(json!({ "type": "page", "first": 0, "words": "abc" }))["page"]["count"] == 1
    });
    let mut reloaded = server.tab();
    assert_eq!(
        reloaded.tell(json!({ "type": "open", "saved": saved })).view["note"]["comment"],
        "abc"
    );
    assert_eq!(library(&mut reloaded, 1), ["f5d6"]);
}

#[test]
fn a_public_server_takes_no_archive_and_no_short_key() {
    let sandbox = Sandbox::default();
    let refusal = sandbox.run(&["serve", "--port=0", "--allow-host=den.test", "--archive=."]);
    assert_has(&refusal.failure(1), "--archive is for a server on loopback");
    let server = serve(&sandbox, "", &PUBLIC);
    let answer = server.tab().ask(json!({ "type": "open", "visitor": "" }));
    assert_has(answer["refusal"].as_str().unwrap(), "key is faulty");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "it needs root"]
fn another_account_reaches_only_a_server_that_is_shared() {
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;
    let script = r#"exec 3<>"/dev/tcp/${1/://}"
        printf '%s\r\n' 'GET /socket HTTP/1.1' 'Host: localhost' 'Connection: upgrade' 'Upgrade: websocket' \
            'Sec-WebSocket-Version: 13' 'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==' '' >&3
        head -c 300 <&3"#;
    let sandbox = Sandbox::default();
    for (args, heard) in [(&[][..], "another user's"), (&["--allow-host", "localhost"], "catalog")]
    {
        let server = serve(&sandbox, "", args);
        let mut bash = Command::new("bash");
        bash.args(["-c", script, "bash", &server.host]).current_dir("/").uid(NOBODY);
        assert_has(&String::from_utf8_lossy(&bash.output().unwrap().stdout), heard);
    }
}
