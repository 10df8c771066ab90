//! `othello plugins check`.

use std::env::consts::DLL_EXTENSION;
use std::path::PathBuf;

use othello_core::text::printable;
use othello_core::{Game, PluginKind};
use othello_host::{Error, Host, Result, bail, ensure, invalid};
use othello_lab::authoring::{self, Fault, Finding, LibraryCheck, Subject};
use othello_system::words;
use serde_json::{Value, json};

use crate::args::SetupArgs;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  othello plugins check target/release/libmy_eval.so
  othello plugins check libnet.so --game othello --set weights=net.bin
  gdb --args othello plugins check libnet.so --only net --in-process
  othello plugins check \"gtp,command=python3 bot.py\"";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shared library or Python file, or an engine that is an outside program
    #[arg(value_name = "LIB|SPEC")]
    lib: PathBuf,
    /// Check only the plugin called NAME
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Give an option to each plugin that has it; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
    /// Use no child process and no watchdog, as for a debugger
    #[arg(long)]
    in_process: bool,
}

fn pair(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').ok_or_else(|| invalid!("expected KEY=VALUE"))?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

impl Args {
    pub fn run(self, setup: &SetupArgs) -> Result<()> {
        if let Some((host, text)) = self.outside(setup)? {
            ensure!(
                self.only.is_none() && self.set.is_empty() && !self.in_process,
                "--only, --set and --in-process are for a library: a SPEC takes ,key=value"
            );
            return check_program(&host, text);
        }
        let registry = othello_builtin::registry()?;
        let game = setup.game.as_ref().map(|name| registry.game(name)).transpose()?;
        let check = LibraryCheck {
            library: self.lib.clone(),
            only: self.only.clone(),
            options: self.set.clone(),
            child_args: (!self.in_process).then_some(&["plugins", "examine"]),
        };
        // An error of several lines is a Python plugin's traceback.
        let may_be_a_bot = |cause: &Error| {
            self.lib.extension() != Some(DLL_EXTENSION.as_ref()) && !cause.cause().contains('\n')
        };
        let mut subjects = check.subjects().map_err(|cause| match may_be_a_bot(&cause) {
            true => invalid!(
                "{cause}; a bot is named by a SPEC, such as \"gtp,command=python3 bot.py\""
            ),
            false => cause,
        })?;
        subjects.retain(|subject| game.is_none_or(|game| game.name() == subject.game));
        if let (Some(game), []) = (game, subjects.as_slice()) {
            bail!("there is no plugin for {game} to check");
        }

        let (mut failed, mut skipped) = (0, 0);
        for subject in &subjects {
            let game = registry.game(&subject.game)?;
            let finding = check.examine(subject, game)?;
            failed += usize::from(!finding.faults.is_empty());
            skipped += usize::from(finding.skipped.is_some());
            print(&finding, subject, game, &self.command_for(subject))?;
        }
        ensure!(failed == 0, "{failed} of {} failed", subjects.len());
        ensure!(skipped < subjects.len(), "nothing was checked: give options with --set KEY=VALUE");
        Ok(())
    }

    /// The argument as a SPEC, if it is no file, and has a key or begins with an engine's name.
    fn outside(&self, setup: &SetupArgs) -> Result<Option<(Host, &str)>> {
        let Some(text) = self.lib.to_str().filter(|_| !self.lib.is_file()) else { return Ok(None) };
        let (host, head) = (setup.host()?, text.split([',', '+']).next().unwrap_or(text));
        let is_engine = text.contains('=')
            || host.config().engine_names().contains(&head)
            || host.registry().find(PluginKind::Searcher, head).is_ok();
        Ok(is_engine.then_some((host, text)))
    }

    /// The suite's positions and their order never change, so this meets the same fault again.
    fn command_for(&self, Subject { name, game, options, .. }: &Subject) -> String {
        let library = self.lib.to_string_lossy();
        let mut command = words::join(["othello", "plugins", "check", &library]);
        command += &format!(" --game {game} --only {name}");
        for (key, value) in self.set.iter().filter(|(key, _)| options.contains(key)) {
            command += &format!(" --set {key}={}", words::quote(value));
        }
        printable(&(command + " --in-process"), 2000)
    }
}

fn check_program(host: &Host, spec: &str) -> Result<()> {
    let (subject, finding) = authoring::check_program(host, spec)?;
    // The log has each line that goes to the program or comes from it.
    let again = ["othello", "plugins", "check", spec, "--game", host.game().name(), "-v"];
    print(&finding, &subject, host.game(), &printable(&words::join(again), 2000))?;
    if let Some(fault) = finding.faults.first() {
        bail!("the program failed the check of {}", fault.check);
    }
    Ok(())
}

fn print(finding: &Finding, subject: &Subject, game: Game, again: &str) -> Result<()> {
    Ok(output::result(json(finding, subject, game, again)?, text(finding, subject, game, again)?)?)
}

/// One line, and then each fault with the command that meets it `again`.
fn text(finding: &Finding, subject: &Subject, game: Game, again: &str) -> Result<String> {
    let passed = finding.passed.len();
    let (mark, summary) = match (&finding.skipped, &finding.speed) {
        _ if !finding.faults.is_empty() => ("FAILED", String::new()),
        (Some(reason), _) => ("skipped", format!(": {reason}")),
        (_, Some((speed, _))) => ("ok", format!(": {passed} checks, {speed}")),
        _ => ("ok", format!(": {passed} checks")),
    };
    let mut text = format!("{mark:8}{} `{}` on {game}{summary}", subject.kind, subject.name);
    for Fault { check, problem, rule, line } in &finding.faults {
        let line = line.line(game)?;
        text += &format!("\n  {check}: {}", problem.replace('\n', "\n    "));
        text.extend(rule.iter().map(|rule| format!("\n    rule:      {rule}")));
        text += &format!("\n    position:  {}", line.position());
        if line.has_standard_start() && !line.moves().is_empty() {
            text += &format!("\n    moves:     {}", line.transcript());
        }
        text += &format!("\n    reproduce: {again}");
    }
    text.extend(finding.notes.iter().map(|note| format!("\n  note: {note}")));
    Ok(text)
}

fn json(finding: &Finding, subject: &Subject, game: Game, again: &str) -> Result<Value> {
    let failures = finding.faults.iter().map(|Fault { check, problem, rule, line }| {
        let line = line.line(game)?;
        Ok(json!({
            "check": check,
            "problem": problem,
            "rule": rule,
            "position": line.position().to_string(),
            "moves": line.transcript(),
            "reproduce": again,
        }))
    });
    Ok(json!({
        "kind": subject.kind,
        "name": subject.name,
        "game": subject.game,
        "passed": finding.passed,
        "failures": failures.collect::<Result<Vec<Value>>>()?,
        "skipped": finding.skipped,
        "notes": finding.notes,
        "per_second": finding.speed.as_ref().map(|(_, count)| count),
    }))
}
