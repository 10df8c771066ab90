//! An outside engine with a quirk: `mock_engine QUIRK PROGRAM [ARGUMENT]...`.
//!
//! It stands between a controller and a sound engine of either protocol. In its working folder it
//! appends its process id to `pids`, and each line that it is sent to `heard`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{self, ChildStdin, Command, Stdio};
use std::thread;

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
    thread::spawn(move || listen(input));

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
            ("illegal", true) => writeln!(out, "{mark} d4")?,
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

fn listen(mut engine: ChildStdin) -> io::Result<()> {
    for line in io::stdin().lines() {
        let line = line?;
        append("heard", &line)?;
        writeln!(engine, "{line}")?;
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
