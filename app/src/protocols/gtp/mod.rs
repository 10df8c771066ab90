//! The engine's end of GTP 2, with the extensions that Quarry, GoGui and GRhino use.

mod clocks;
pub mod commands;

use othello_core::text::printable;
use othello_host::{Host, Result, invalid};
use othello_remote::lines::{LIMIT, TooLong};

use self::commands::Gtp;
use super::inbox::{self, Message};
use crate::args::EngineArgs;
use crate::output;

pub fn serve(host: &Host, args: &EngineArgs) -> Result<()> {
    let mut gtp = Gtp::new(host, args)?;
    for Message { line, stop } in inbox::open(|line| line == "# interrupt")? {
        let (Ok(text) | Err(TooLong(text))) = &line;
        let text = without_noise(text);
        let words: Vec<&str> = text.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            all => ("", all),
        };
        let answer = match line {
            Ok(_) => gtp.run(words, &stop),
            Err(_) => Err(invalid!("the line is over the limit of {LIMIT} bytes")),
        };
        output::line(match &answer {
            Ok(text) => format!("={id} {text}\n"),
            Err(cause) => format!("?{id} {}\n", printable(&cause.to_string(), 1000)),
        })?;
        if answer.is_ok() && words[0] == "quit" {
            break;
        }
    }
    Ok(())
}

/// `line` without its comment and its control characters.
fn without_noise(line: &str) -> String {
    line.chars().take_while(|&c| c != '#').filter(|&c| c == '\t' || !c.is_control()).collect()
}
