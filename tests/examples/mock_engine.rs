//! An outside engine with a quirk: `mock_engine QUIRK PROGRAM [ARGUMENT]...`.
//!
//! It stands between a controller and a sound engine of either protocol. In its working folder it
//! appends its process id to `pids`, and each line that it is sent to `heard`. The quirks `edax`,
//! `egaroucid` and `rhino` are those of the real programs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{self, ChildStdin, Command, Stdio};
use std::thread;
use std::time::Duration;

const MEGABYTE: usize = 1 << 20;

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let quirk = arguments[0].as_str();
    append("pids", &process::id().to_string())?;
    let mut out = io::stdout().lock();
    match quirk {
        "stillborn" => {
            eprintln!("cannot open \x1b[31mweights.bin");
            process::exit(3);
        }
        "mute" => hang(),
        "messy" => out.write_all(b"=====\r\n= Mock \xff =\r\n? for help\r\n\r\n")?,
        _ => {}
    }

    let mut command = Command::new(&arguments[1]);
    let mut engine =
        command.args(&arguments[2..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (input, output) = (engine.stdin.take().unwrap(), engine.stdout.take().unwrap());
    let habit = quirk.to_owned();
    thread::spawn(move || listen(&habit, input));

    let (mut has_dropped, mut moves) = (false, 0);
    for line in BufReader::new(output).lines() {
        let line = line?;
        let (mark, text) = line.split_once(' ').unwrap_or((&line, ""));
        let is_move = mark == "===" || mark == "=" && text.len() == 2;
        moves += u32::from(is_move);
        match (quirk, is_move) {
            ("messy", true) => {
                io::stderr().write_all(&vec![b'e'; MEGABYTE])?;
                out.write_all(&[&vec![b'x'; MEGABYTE][..], b"\n\xfe\xff\r\n"].concat())?;
                let id = if mark == "=" { "3 " } else { "" };
                write!(out, "{mark} {id}{}\r\n", text.replace('/', " ").to_uppercase())?;
            }
            ("messy", false) => write!(out, "{line}\r\n")?,
            ("crash", true) => crash(),
            ("crash-once", true) if File::create_new("crashed").is_ok() => crash(),
            ("hang", true) => append("heard", "(hanging)").map(|()| hang())?,
            ("hang-later", true) if moves == 80 && File::create_new("hung").is_ok() => hang(),
            ("endless", true) => loop {
                out.write_all(&[b'x'; 4096])?;
            },
            ("chatter", true) => loop {
                writeln!(out, "thinking")?;
            },
            ("slow", true) if moves == 1 => {
                thread::sleep(Duration::from_millis(1300));
                writeln!(out, "{line}")?;
            }
            ("edax", _) if line == "= othello" => writeln!(out, "= Edax")?,
            ("rhino", _) if line == "= othello" => writeln!(out, "= GTP GRhino")?,
            ("egaroucid", _) if line == "= 2" => writeln!(out, "= 2.0")?,
            ("illegal", true) => writeln!(out, "{mark} d4")?,
            ("unannounced", true) => writeln!(out, "{text}")?,
            ("pass", true) => writeln!(out, "{mark} pass")?,
            ("resign", true) => writeln!(out, "{mark} resign")?,
            // The first search says nothing, as if it had been stopped at once.
            ("drop", _) if !has_dropped && (is_move || mark == "search") => has_dropped = is_move,
            _ => writeln!(out, "{line}")?,
        }
    }
    engine.wait()?;
    if quirk == "stubborn" {
        hang();
    }
    Ok(())
}

fn listen(quirk: &str, mut engine: ChildStdin) -> io::Result<()> {
    let (mut last, mut held, mut colours) = (String::new(), None, ["black", "white"]);
    for line in io::stdin().lines() {
        let line = line?;
        append("heard", &line)?;
        let follows_go = std::mem::replace(&mut last, line.clone()) == "go";
        held.take().map(|ping| writeln!(engine, "{ping}")).transpose()?;
        match (quirk, &line.split(' ').collect::<Vec<_>>()[..]) {
            ("versionless", ["protocol_version"])
            | ("egaroucid", ["set_game" | "time_settings" | "time_left", ..]) => {
                writeln!(engine, "unknown")?;
            }
            ("rhino", ["time_settings" | "time_left", ..]) | ("edax", ["time_left", _, _, "1"]) => {
                writeln!(engine, "komi 0")?;
            }
            ("edax", ["time_settings", main, _, "1"]) => {
                append("heard", &format!("({main} s a move)"))?;
                writeln!(engine, "time_settings 0 {main} 1")?;
            }
            // It comes before the search has begun, so it stops nothing and is answered late.
            ("edax", ["ping", _]) if follows_go => held = Some(line),
            // This bot takes turns strictly, whatever colour is named.
            ("alternating", [command @ ("play" | "genmove"), _, square @ ..]) => {
                writeln!(engine, "{command} {} {}", colours[0], square.concat())?;
                colours.reverse();
            }
            ("unclearing", ["clear_board"]) => writeln!(engine, "komi 0")?,
            ("alternating", ["clear_board"]) => {
                colours.sort_unstable();
                writeln!(engine, "{line}")?;
            }
            _ => writeln!(engine, "{line}")?,
        }
    }
    Ok(())
}

fn append(name: &str, line: &str) -> io::Result<()> {
    File::options().create(true).append(true).open(name)?.write_all(format!("{line}\n").as_bytes())
}

fn crash() -> ! {
    eprintln!("out of cheese");
    process::exit(4)
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}
