//! One of the repository's examples, renamed, as a project of its own.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{self, Path};

use othello_core::text::{path_text, printable};
use othello_host::{Context as _, Result, ensure, files};
use othello_system::customs::{HAS_MAKE, PYTHON};

use super::sdk::{self, Files};

#[derive(Clone, Copy)]
pub enum Language {
    Rust,
    C,
    Python,
}

#[derive(Clone, Copy)]
pub enum ProjectKind {
    Evaluator,
    Searcher,
}

/// A project of one plugin. Its paths are relative to its folder.
pub struct Project {
    pub name: String,
    /// The file that holds the plugin's code.
    pub source: String,
    /// The file that othello loads.
    pub library: String,
    /// The commands that build the plugin, check it and play against it.
    pub commands: Vec<String>,
}

/// The part of a project that depends on its language.
struct Template {
    files: Files,
    source: String,
    library: String,
    /// None in a language that needs no building.
    build: Option<String>,
    test: Option<String>,
}

impl Project {
    /// Writes a project to a new or empty `folder`, whose last part names the plugin.
    pub fn create(folder: &Path, language: Language, kind: ProjectKind) -> Result<Self> {
        let name = plugin_name(folder)?;
        let engine = match kind {
            ProjectKind::Evaluator => format!("negascout+{name}"),
            ProjectKind::Searcher => name.clone(),
        };
        let Template { mut files, source, library, build, test } = match language {
            Language::Rust => rust_project(&name, kind),
            Language::C => c_project(&name, kind),
            Language::Python => python_project(&name, kind, &engine),
        };
        let mut commands = Vec::from_iter(build.clone());
        commands.extend([
            format!("othello plugins check {library}"),
            format!("othello match {engine},depth=4 amateur --plugin {library}"),
            format!("othello --engine {engine} --plugin {library}"),
        ]);
        let readme = include_str!("templates/README.md")
            .replace("{name}", &name)
            .replace("{source}", &source)
            .replace("{change}", if build.is_some() { "rebuild" } else { "save" })
            .replace("{commands}", &[test.as_slice(), &commands].concat().join("\n"));
        files.push(("README.md".to_owned(), readme));
        write(folder, &files).with_context(|| format!("cannot write {}", path_text(folder)))?;
        Ok(Self { name, source, library, commands })
    }
}

fn plugin_name(dir: &Path) -> Result<String> {
    const LONGEST: usize = 40;
    let whole = dir.canonicalize().or_else(|_| path::absolute(dir))?;
    let last = whole.file_name().unwrap_or_default().to_string_lossy();
    let name = last.to_lowercase().replace([' ', '.'], "-");
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_'))
            && name.len() <= LONGEST,
        "`{}` cannot name a plugin: start with a letter, and use up to {LONGEST} of a-z, 0-9, - and _",
        printable(&last, 60)
    );
    let registry = othello_builtin::registry()?;
    let is_taken = registry.plugins().iter().any(|plugin| plugin.name == name)
        || ["none", "auto", "default"].contains(&name.as_str())
        || sdk::has_crate(&name);
    ensure!(!is_taken, "othello already uses the name `{name}`: choose another");
    Ok(name)
}

fn rust_project(name: &str, kind: ProjectKind) -> Template {
    let code = match kind {
        ProjectKind::Evaluator => {
            include_str!("templates/evaluator.rs").replace("rust-evaluator", name)
        }
        ProjectKind::Searcher => {
            include_str!("templates/searcher.rs").replace("rust-searcher", name)
        }
    };
    let mut files = sdk::copy();
    let manifest = include_str!("templates/manifest.toml").replace("{name}", name);
    let source = "src/lib.rs";
    let own = [("Cargo.toml", manifest), (source, code), (".gitignore", "/target\n".to_owned())];
    files.extend(own.map(|(path, text)| (path.to_owned(), text)));
    Template {
        files,
        source: source.to_owned(),
        library: format!("target/release/{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_")),
        build: Some("cargo build --release".to_owned()),
        test: Some("cargo test --release".to_owned()),
    }
}

fn c_project(name: &str, kind: ProjectKind) -> Template {
    let code = match kind {
        ProjectKind::Evaluator => {
            include_str!("templates/evaluator.c").replace("c-evaluator", name)
        }
        ProjectKind::Searcher => include_str!("templates/searcher.c").replace("c-searcher", name),
    };
    let (source, library) = ("plugin.c", format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"));
    let files = [
        (source, code),
        ("othello_plugin.h", othello_abi::HEADER.to_owned()),
        ("Makefile", include_str!("templates/Makefile").replace("{library}", &library)),
        (".gitignore", format!("/{library}\n")),
    ];
    let files = files.map(|(path, text)| (path.to_owned(), text)).into();
    let build = match HAS_MAKE {
        true => "make".to_owned(),
        // MinGW's own library would otherwise have to be on PATH wherever the plugin goes.
        false => format!("gcc -O2 -Wall -shared -static-libgcc -o {library} {source}"),
    };
    let test = HAS_MAKE.then(|| "make test".to_owned());
    Template { files, source: source.to_owned(), library, build: Some(build), test }
}

fn python_project(name: &str, kind: ProjectKind, engine: &str) -> Template {
    let code = match kind {
        ProjectKind::Evaluator => {
            include_str!("templates/evaluator.py").replace("python-evaluator", name)
        }
        ProjectKind::Searcher => {
            include_str!("templates/searcher.py").replace("python-searcher", name)
        }
    };
    let source = format!("{name}.py");
    let test = include_str!("templates/test_plugin.py").replace("{source}", &source);
    let files = vec![
        (source.clone(), code),
        ("test_plugin.py".to_owned(), test.replace("{engine}", engine)),
        (".gitignore".to_owned(), "__pycache__\n".to_owned()),
    ];
    let test = Some(format!("{PYTHON} -m unittest"));
    Template { files, library: source.clone(), source, build: None, test }
}

fn write(dir: &Path, project: &Files) -> Result<()> {
    if dir.exists() {
        // A fresh `git init` leaves a folder empty enough.
        let is_empty = dir.read_dir()?.all(|entry| entry.is_ok_and(|it| it.file_name() == ".git"));
        ensure!(is_empty, "it is not empty");
    }
    project
        .iter()
        .try_for_each(|(name, text)| files::write(&dir.join(name), false, text.as_bytes()))
}
