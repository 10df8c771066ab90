//! Runs the `othello` binary as its users do.

pub mod conversation;
pub mod libraries;
pub mod outside;
#[cfg(unix)]
pub mod pty;
pub mod web;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use serde_json::Value;
use tempfile::TempDir;

/// These arguments give each dependency the features that `cargo test --workspace --features candle`
/// gave it, so that nothing is built a second time.
const WHOLE_WORKSPACE: [&str; 5] = ["--workspace", "--features", "candle", "--test", "networks"];

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The files and links of the repository, without what builds put there.
pub fn checked_out() -> Vec<PathBuf> {
    fn below(path: PathBuf) -> Vec<PathBuf> {
        if path.is_symlink() || !path.is_dir() {
            return vec![path];
        }
        let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let is_built = |it: &Path| ["target", "node_modules"].iter().any(|name| it.ends_with(name));
        entries.filter(|it| !is_built(it)).flat_map(below).collect()
    }
    let folders = ["app", "core", "docs", "fuzz", "plugins", "scripts", "tests"];
    folders.into_iter().flat_map(|it| below(repository().join(it))).collect()
}

/// A file of other people's data, for ignored tests. `OTHELLO_DATA` names the folder.
pub fn data(name: &str) -> PathBuf {
    let folder = std::env::var_os("OTHELLO_DATA").expect("OTHELLO_DATA names the data folder");
    Path::new(&folder).join(name)
}

/// The arguments of a command line that needs no quotes.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Every file below `folder`, by its full path.
pub fn files_below(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let below = |path: PathBuf| match path.is_dir() {
        true => files_below(&path),
        false => [(path.clone(), std::fs::read(path).unwrap())].into(),
    };
    paths.flat_map(below).collect()
}

/// The binary, freshly built in the profile of this test. Cargo builds a package's binary only for
/// that package's own tests. `OTHELLO_BINARY` names another to test.
pub fn binary() -> &'static Path {
    static BINARY: OnceLock<PathBuf> = OnceLock::new();
    BINARY.get_or_init(|| {
        if let Some(named) = std::env::var_os("OTHELLO_BINARY") {
            return std::path::absolute(named).unwrap();
        }
        let test = std::env::current_exe().unwrap();
        let profile_folder = test.ancestors().nth(2).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(repository()).args(["build", "--quiet", "--bin", "othello"]);
        if cfg!(feature = "candle") {
            cargo.args(WHOLE_WORKSPACE);
        } else {
            cargo.args(["--package", "othello"]);
        }
        if profile_folder.ends_with("release") {
            cargo.arg("--release");
        }
        assert!(cargo.status().unwrap().success(), "othello does not build");
        profile_folder.join(format!("othello{}", std::env::consts::EXE_SUFFIX))
    })
}

/// An empty working folder with an empty home.
pub struct Sandbox {
    root: TempDir,
    program: Option<PathBuf>,
}

impl Default for Sandbox {
    fn default() -> Self {
        let root = TempDir::new().unwrap();
        for folder in ["work", "home"] {
            std::fs::create_dir(root.path().join(folder)).unwrap();
        }
        Self { root, program: None }
    }
}

impl Sandbox {
    /// One in which `program` stands in for `othello`.
    pub fn of(program: impl Into<PathBuf>) -> Self {
        Self { program: Some(program.into()), ..Self::default() }
    }

    /// The working folder.
    pub fn folder(&self) -> PathBuf {
        self.root.path().join("work")
    }

    /// The home folder.
    pub fn home(&self) -> PathBuf {
        self.root.path().join("home")
    }

    /// Writes a file, given relative to the working folder, and returns its full path.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// The command that runs `othello` here.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(self.program.as_deref().unwrap_or_else(|| binary()));
        command.args(args);
        self.confine(command)
    }

    /// Makes `command` run here, away from the real user's config and store.
    pub fn confine(&self, mut command: Command) -> Command {
        command.current_dir(self.folder()).env("HOME", self.home());
        // Windows has the second in place of the first.
        for name in ["XDG_DATA_HOME", "APPDATA"] {
            command.env(name, self.home().join(".local/share"));
        }
        for name in
            ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "OTHELLO_GRAPH", "OTHELLO_LOG", "RUST_LOG"]
        {
            command.env_remove(name);
        }
        command
    }

    /// Runs `othello` to its end.
    pub fn run(&self, args: &[&str]) -> Output {
        self.run_with_input(args, "")
    }

    /// Starts `args`, sends it `signal` once `is_due`, and gives its status and standard error.
    #[cfg(unix)]
    pub fn interrupt(
        &self,
        args: &[&str],
        signal: &str,
        is_due: impl Fn() -> bool,
    ) -> (Option<i32>, String) {
        let child =
            self.command(args).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        outside::await_that("the signal is due", is_due);
        let kill = format!("kill -s {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }

    /// Runs `othello` to its end, with `input` on standard input.
    pub fn run_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Output {
        let mut command = self.command(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may rightly end before it has read everything.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        Output {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// What a run left.
#[derive(Debug)]
pub struct Output {
    /// The exit status, unless a signal ended the run.
    pub code: Option<i32>,
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
}

impl Output {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.stdout
    }

    /// The standard error of a run that must have ended with status `code`.
    #[track_caller]
    pub fn failure(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self.stderr
    }

    /// The JSON objects of a run that must have succeeded.
    #[track_caller]
    pub fn json(self) -> Vec<Value> {
        self.success().lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}
