use std::fmt;

use othello_core::{Game, Line, Plugin, PluginKind};

/// A check that is about to run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The plugin under test.
    pub plugin: &'a Plugin,
    /// The name of the check.
    pub check: &'static str,
    /// The game up to the position that the plugin is given.
    pub line: &'a Line,
}

/// How one plugin did on one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The plugin's kind.
    pub kind: PluginKind,
    /// The plugin's name.
    pub name: String,
    /// The game.
    pub game: Game,
    /// The checks that it passed.
    pub passed: Vec<&'static str>,
    /// The first failure of each other check.
    pub failures: Vec<Failure>,
    /// Why it was not checked: it needs a command or a file that it was not given.
    pub skipped: Option<String>,
    /// Its speed, if that was asked for.
    pub speed: Option<Speed>,
}

/// A broken promise, and where to see it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The name of the check.
    pub check: &'static str,
    /// What went wrong.
    pub problem: String,
    /// The game up to the position in which it did.
    pub line: Line,
}

/// How fast a plugin works on one thread.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Speed {
    /// What is counted: `evaluations` or `nodes`.
    pub unit: &'static str,
    /// How many of them it does in a second.
    pub per_second: f64,
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, prefix) = match self.per_second {
            1e6.. => (1e6, "M"),
            1e3.. => (1e3, "k"),
            _ => (1.0, ""),
        };
        f.pad(&format!("{:.1}{prefix} {}/s", self.per_second / scale, self.unit))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}\n    position: {}", self.check, self.problem, self.line.position())?;
        if !self.line.moves().is_empty() {
            write!(f, "\n    moves: {}", self.line.transcript())?;
        }
        Ok(())
    }
}

/// Writes one line, and then each failure.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}` on {}: ", self.kind, self.name, self.game)?;
        let (passed, failed) = (self.passed.len(), self.failures.len());
        match (&self.skipped, self.speed) {
            (Some(reason), _) => write!(f, "skipped, since {reason}")?,
            _ if failed > 0 => write!(f, "failed {failed} of {} checks", passed + failed)?,
            (_, Some(speed)) => write!(f, "passed {passed} checks, at {speed}")?,
            _ => write!(f, "passed {passed} checks")?,
        }
        self.failures.iter().try_for_each(|failure| write!(f, "\n  {failure}"))
    }
}
