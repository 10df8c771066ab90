//! Which program a child is: this one again or, for a plugin in a Python file, the `othello` package
//! in a Python interpreter.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use othello_core::text::{path_text, printable};
use othello_loader::python::{INTERPRETER, is_python};
use othello_system::child::{running_build, sheltered};
use othello_system::customs::PYTHON;

pub(super) static CAN_BE_CHILD: AtomicBool = AtomicBool::new(false);

/// The command that starts a child which can load these `libraries`.
pub fn command<'a>(libraries: impl IntoIterator<Item = &'a Path>) -> io::Result<Command> {
    const RUN: &str = "from othello.__main__ import main; main()";
    if let Some(this) = INTERPRETER.get() {
        return Ok(python(&this.executable, RUN));
    }
    if libraries.into_iter().any(is_python) {
        return Ok(python(python_with_package()?, RUN));
    }
    // A program that does not expect to be a child would start again from its beginning.
    if !CAN_BE_CHILD.load(Ordering::Relaxed) {
        let advice = "this program must call `othello_host::enable_isolation` first";
        return Err(io::Error::new(io::ErrorKind::Unsupported, advice));
    }
    Ok(sheltered(&running_build()?))
}

/// Whether this program is the Python package.
pub fn is_interpreted() -> bool {
    INTERPRETER.get().is_some()
}

/// The file that holds this program's code and weights.
pub fn code() -> io::Result<PathBuf> {
    INTERPRETER.get().map_or_else(std::env::current_exe, |this| Ok(this.module.clone()))
}

/// Python would look for modules in the working folder first, but nothing there is trusted.
fn python(executable: &Path, code: &str) -> Command {
    let mut command = sheltered(executable);
    command.args([
        "-u",
        "-c",
        &format!("import sys; sys.path[:] = filter(None, sys.path); {code}"),
    ]);
    command
}

/// `OTHELLO_PYTHON` or the Python on the path, if it has this version of the package. A parent and
/// its child must be of one version to understand each other.
fn python_with_package() -> io::Result<&'static Path> {
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    static FOUND: OnceLock<PathBuf> = OnceLock::new();
    if let Some(found) = FOUND.get() {
        return Ok(found);
    }
    let named = std::env::var_os("OTHELLO_PYTHON").filter(|it| !it.is_empty());
    let executable = named.unwrap_or(PYTHON.into());
    let (executable, ask) =
        (PathBuf::from(executable), "from othello import __version__ as it; print(it)");
    let problem = match python(&executable, ask).stdin(Stdio::null()).output() {
        Err(cause) => format!("does not start ({cause})"),
        Ok(answer) if !answer.status.success() => "does not have it".to_owned(),
        Ok(answer) => match String::from_utf8_lossy(&answer.stdout).lines().last() {
            Some(VERSION) => return Ok(FOUND.get_or_init(|| executable)),
            other => format!("has version {}", printable(other.unwrap_or("?"), 40)),
        },
    };
    let name = path_text(&executable);
    Err(io::Error::other(format!(
        "a Python plugin needs the package othello-engine {VERSION}, and `{name}` {problem}. Run \
         `{name} -m pip install SOURCE`, where SOURCE is a wheel or the folder or git URL of \
         othello, or set OTHELLO_PYTHON to a Python that has the package"
    )))
}
