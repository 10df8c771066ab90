//! `othello plugins check`: the conformance suite, with a child process for each plugin and game so
//! that a crash or a hang is one more failure.

mod examiner;
mod exporter;
mod finding;
mod outside;

use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::path::PathBuf;

use othello_core::text::{path_text, printable};
use othello_core::{Game, Line, PluginKind};
use othello_host::isolation::child::Child;
use othello_host::isolation::messages::Moves;
use othello_host::isolation::watchdog::{self, Watchdog};
use othello_host::{Host, Result, bail, ensure, invalid};

pub use self::examiner::ExaminerArgs;
use self::examiner::{News, Task};
use self::finding::{Fault, Finding, Subject};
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
    /// The shared library, or an engine that is an outside program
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
            return outside::check(&host, text);
        }
        let registry = othello_builtin::registry()?;
        let game = setup.game.as_ref().map(|name| registry.game(name)).transpose()?;
        let may_be_a_bot = self.lib.extension() != Some(DLL_EXTENSION.as_ref());
        let mut subjects = self.subjects().map_err(|cause| match may_be_a_bot {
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
            let finding = self.examine(subject, game)?;
            failed += usize::from(!finding.faults.is_empty());
            skipped += usize::from(finding.skipped.is_some());
            let again = self.command_for(subject);
            if output::is_json() {
                output::line(finding.json(subject, game, &again)?)?;
            } else {
                output::line(finding.text(subject, game, &again)?)?;
            }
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

    fn subjects(&self) -> Result<Vec<Subject>> {
        let mut subjects = Vec::new();
        let crash = self.perform(None, &mut |news| {
            if let News::Subjects(all) = news {
                subjects = all;
            }
        })?;
        crash.map_or(Ok(subjects), |it| bail!("while it was loaded, {} {it}", path_text(&self.lib)))
    }

    fn examine(&self, subject: &Subject, game: Game) -> Result<Finding> {
        let start = Moves::of(&Line::new(game.start()));
        let (mut step, mut finding) = (("loading".to_owned(), start), Finding::default());
        let crash = self.perform(Some(subject), &mut |news| match news {
            News::Step(check, line) => step = (check, line),
            News::Finding(found) => finding = found,
            _ => {}
        })?;
        if let Some(problem) = crash {
            let (check, line) = step;
            finding.faults.push(Fault {
                check,
                problem: format!("it {problem}"),
                rule: None,
                line,
            });
        }
        Ok(finding)
    }

    /// Runs one task, and says how its process crashed or hung, if it did.
    fn perform(
        &self,
        subject: Option<&Subject>,
        hear: &mut dyn FnMut(News),
    ) -> Result<Option<String>> {
        let task = Task {
            library: OsString::from(&self.lib),
            only: self.only.clone(),
            options: self.set.clone(),
            subject: subject.cloned(),
        };
        if self.in_process {
            return task.run(hear).map(|()| None);
        }
        // The suite itself waits twice as long for a search that ignores its stop flag.
        let is_quick = subject.is_some_and(|subject| subject.kind != "searcher");
        let mut watchdog = Watchdog::new(watchdog::patience() * if is_quick { 1 } else { 3 });
        let mut child = Child::spawn(&["plugins", "examine"])?;
        child.send(&task);
        loop {
            match child.poll(&mut watchdog) {
                Ok(Some(News::Done(None))) => return Ok(None),
                Ok(Some(News::Done(Some(error)))) => bail!("{}", error),
                Ok(Some(news)) => hear(news),
                Ok(None) => {}
                Err(crash) => return Ok(Some(crash)),
            }
        }
    }

    /// The suite's positions and their order never change, so this meets the same fault again.
    fn command_for(&self, Subject { name, game, options, .. }: &Subject) -> String {
        let library = self.lib.to_string_lossy();
        let mut command = shell_words::join(["othello", "plugins", "check", &library]);
        command += &format!(" --game {game} --only {name}");
        for (key, value) in self.set.iter().filter(|(key, _)| options.contains(key)) {
            command += &format!(" --set {key}={}", shell_words::quote(value));
        }
        printable(&(command + " --in-process"), 2000)
    }
}
