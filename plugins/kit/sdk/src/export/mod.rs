//! Rust plugins as the structs and functions of the C ABI.
#![allow(unsafe_code)]

mod book;
mod evaluator;
mod exporter;
mod host;
mod searcher;

use std::ffi::c_void;
use std::ptr;
use std::sync::Once;

use othello_abi::evaluator::Owner;
use othello_abi::games::{self, Visitor};
use othello_abi::memory::Growing;
use othello_abi::raw::*;
use othello_abi::served::{self, Served, catch, discard};
use othello_abi::storage::Storage;
use othello_core::{Error, Playable, Plugin, PluginKind, Result};

use self::host::Host;

/// The body of a library's entry point.
pub fn entry(declare: fn() -> Vec<Plugin>) -> *const c_void {
    static HOOK: Once = Once::new();
    HOOK.call_once(served::capture_panics);
    describe(declare).cast()
}

/// The library that holds the declared plugins. It is never freed, as the header requires.
pub fn describe(declare: fn() -> Vec<Plugin>) -> *const OthelloLibrary {
    let storage = Box::leak(Box::<Storage>::default());
    let mut library = OthelloLibrary { abi_version: OTHELLO_ABI_VERSION, ..Growing::empty() };
    match catch(|| descriptors(declare(), storage)) {
        Ok(plugins) => {
            library.plugin_count = plugins.len();
            library.plugins = storage.array(plugins);
        }
        Err(error) => library.failure = storage.text(&error.to_string()),
    }
    storage.one(library)
}

fn descriptors(plugins: Vec<Plugin>, storage: &mut Storage) -> Result<Vec<OthelloPlugin>> {
    use PluginKind::{Book, Evaluator, Exporter, Searcher};
    let mut all = Vec::new();
    for plugin in plugins.leak() {
        if !matches!(plugin.kind(), Some(Evaluator | Searcher | Book | Exporter)) {
            let kinds = "one of an evaluator, a searcher, a book and an exporter";
            return Err(Error::new(format!("{plugin} must be exactly {kinds}")));
        }
        games::each(&mut Describer { plugin, storage, all: &mut all });
    }
    Ok(all)
}

/// Describes a plugin once for each of its games, since each has functions of its own.
struct Describer<'a> {
    plugin: &'static Plugin,
    storage: &'a mut Storage,
    all: &'a mut Vec<OthelloPlugin>,
}

impl Visitor for Describer<'_> {
    fn visit<B: Playable>(&mut self) {
        let (plugin, storage) = (self.plugin, &mut *self.storage);
        if !plugin.supports(B::NAME) {
            return;
        }
        let options = plugin.options.iter().map(|it| OthelloOption::of(it, storage)).collect();
        let common = OthelloPlugin {
            name: storage.text(&plugin.name),
            about: storage.text(&plugin.about),
            games: storage.text(B::NAME),
            options: storage.array(options),
            option_count: plugin.options.len(),
            data: ptr::from_ref(plugin).cast(),
            ..Growing::empty()
        };
        self.all.push(match plugin.kind() {
            Some(PluginKind::Evaluator) => OthelloPlugin {
                evaluator: storage.one(evaluator::table::<B>()),
                ..with_life::<evaluator::Kind<B>>(common)
            },
            Some(PluginKind::Searcher) => OthelloPlugin {
                searcher: storage.one(searcher::table::<B>(plugin.evaluator_use)),
                ..with_life::<searcher::Kind<B>>(common)
            },
            Some(PluginKind::Book) => OthelloPlugin {
                book: storage.one(book::table::<B>()),
                ..with_life::<book::Kind<B>>(common)
            },
            _ => OthelloPlugin {
                exporter: storage.one(exporter::table::<B>()),
                ..with_life::<exporter::Kind<B>>(common)
            },
        });
    }
}

/// How one kind of plugin is built for one game.
trait Build {
    type Product;

    fn build(host: &Host) -> Result<Self::Product>;
}

fn with_life<K: Build>(plugin: OthelloPlugin) -> OthelloPlugin {
    OthelloPlugin { create: Some(create::<K>), destroy: Some(destroy::<K>), ..plugin }
}

unsafe extern "C" fn create<K: Build>(host: *const OthelloHost) -> *mut c_void {
    // SAFETY: the host calls this for a plugin that `describe` made.
    let host = unsafe { Host::retain(host) };
    match catch(|| K::build(&host)) {
        Ok(inner) => {
            let fail = Box::new(move |error: &Error| host.fail(error));
            Box::into_raw(Box::new(Served { inner, fail })).cast()
        }
        Err(error) => {
            // The host names the plugin itself.
            let (text, name) = (error.to_string(), format!("{}: ", host.plugin()));
            host.fail(&Error::new(text.strip_prefix(&name).unwrap_or(&text)));
            ptr::null_mut()
        }
    }
}

unsafe extern "C" fn destroy<K: Build>(instance: *mut c_void) {
    // SAFETY: `create` made this box, and the host gives it up.
    let served = unsafe { Box::from_raw(instance.cast::<Served<K::Product>>()) };
    // Nobody is left to hear of a panic.
    let _ = discard(served);
}

/// # Safety
/// `output` is an argument of the running call.
unsafe fn write(output: *const OthelloOutput, bytes: &[u8]) {
    // SAFETY: the caller's promise.
    unsafe { ((*output).write)(output, bytes.as_ptr().cast(), bytes.len()) };
}
