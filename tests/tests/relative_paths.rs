//! The paths and commands in a tournament's file and in a config file start from that file.
#![cfg(unix)]

use std::fs;

use othello_tests::{Output, Sandbox, binary};
use serde_json::Value;

fn run(sandbox: &Sandbox, folder: &str, line: &str) -> Output {
    let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
    let output = command.current_dir(sandbox.folder().join(folder)).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Output { code: output.status.code(), stdout, stderr }
}

fn totals(sandbox: &Sandbox, folder: &str, line: &str) -> Value {
    let totals = run(sandbox, folder, &format!("{line} --json")).json().pop().unwrap();
    assert_eq!(totals["forfeits"], 0, "{totals}");
    totals
}

fn write_bot(sandbox: &Sandbox, name: &str) {
    sandbox.write(name, format!("exec '{}' gtp --engine random --seed 1", binary().display()));
}

/// Plays half of a run in `here` and half in `there`, which stand for two machines.
fn assert_resumes_and_merges(sandbox: &Sandbox, line: impl Fn(&str) -> String) {
    totals(sandbox, "", &format!("{} --shard 1/2 --out one", line("here/")));
    totals(sandbox, "here", &format!("{} --shard 1/2 --out ../one --resume", line("")));
    totals(sandbox, "here", &format!("{} --shard 2/2 --out ../two", line("../there/")));
    assert_eq!(totals(sandbox, "", "merge one two")["finished"], true);
    fs::write(
        sandbox.folder().join("here/bot.sh"),
        fs::read_to_string(sandbox.folder().join("here/bot.sh")).unwrap() + "\n",
    )
    .unwrap();
    let resume = format!("{} --shard 1/2 --out one --resume", line("here/"));
    let error = run(sandbox, "", &resume).failure(1);
    assert!(error.contains("files.bot.sh was"), "{error}");
}

#[test]
fn a_tournaments_commands_folders_and_files_are_found_from_any_folder() {
    let sandbox = Sandbox::default();
    let file = "games = 4\nengines = ['gtp,command=sh bot.sh', 'gtp,command=sh other.sh,folder=bots', \
                'greedy,book=openings,file=lines.txt']";
    for folder in ["here", "there"] {
        sandbox.write(format!("{folder}/t.toml"), file);
        sandbox.write(format!("{folder}/lines.txt"), "Tiger|f5d6c3d3c4\n");
        write_bot(&sandbox, &format!("{folder}/bot.sh"));
        write_bot(&sandbox, &format!("{folder}/bots/other.sh"));
    }
    write_bot(&sandbox, "typed.sh");
    sandbox.write("bot.sh", "exit 1");
    let both = sandbox.run(&["tournament", "here/t.toml", "gtp,command=sh typed.sh", "--json"]);
    assert_eq!(both.json()[0]["engines"][1]["name"], "gtp,command=sh bot.sh");
    let error = sandbox.run(&["tournament", "here/t.toml", "gtp,command=sh bot.sh"]).failure(1);
    assert!(error.contains("is in the file and on the command line"), "{error}");
    assert_resumes_and_merges(&sandbox, |folder| format!("tournament {folder}t.toml"));
}

#[test]
fn a_config_files_command_finds_its_script_beside_the_file_or_in_its_folder() {
    let sandbox = Sandbox::default();
    let file = "[engines.bot]\nsearcher = 'gtp'\ncommand = 'sh bot.sh'\n\
                [engines.own]\nsearcher = 'gtp'\ncommand = 'sh own.sh'\nfolder = 'bots'\n\
                [engines.near]\nsearcher = 'gtp'\ncommand = 'sh near.sh'";
    for folder in ["here", "there"] {
        sandbox.write(format!("{folder}/c.toml"), file);
        write_bot(&sandbox, &format!("{folder}/bot.sh"));
    }
    write_bot(&sandbox, "here/bots/own.sh");
    sandbox.write("here/own.sh", "exit 1");
    write_bot(&sandbox, "near.sh");
    totals(&sandbox, "", "match own near --games 2 --config here/c.toml");
    assert_resumes_and_merges(&sandbox, |it| {
        format!("match bot random --games 4 --config {it}c.toml")
    });
}
