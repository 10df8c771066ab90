//! One instance of a loaded plugin, and the host as that instance sees it.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::{Arc, Mutex, PoisonError};

use othello_abi::evaluator::{self, Owner};
use othello_abi::memory::label;
use othello_abi::raw::*;
use othello_abi::served::Served;
use othello_abi::storage::Storage;
use othello_abi::values::Coded;
use othello_core::simd::Level;
use othello_core::text::printable;
use othello_core::{Error, OptionSpec, Playable, Result, SearcherContext};

use crate::{refuse, rules};

/// One plugin of a library, checked.
pub struct Descriptor {
    pub name: String,
    pub raw: OthelloPlugin,
    pub options: Vec<OptionSpec>,
}

// SAFETY: what it points to lasts for ever, and any thread may create and destroy instances.
unsafe impl Send for Descriptor {}
// SAFETY: the same.
unsafe impl Sync for Descriptor {}

/// The first failure since the host last looked.
#[derive(Default)]
struct Fault(Mutex<Option<String>>);

impl Fault {
    fn note(&self, message: &dyn std::fmt::Display) {
        let mut fault = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        fault.get_or_insert_with(|| printable(&message.to_string(), 500));
    }
}

/// `raw` comes first, so that a callback finds the rest from its argument.
#[repr(C)]
struct Host {
    raw: OthelloHost,
    fault: Arc<Fault>,
    descriptor: Arc<Descriptor>,
    _storage: Storage,
}

// SAFETY: nothing in it changes but the fault, which is locked. The storage holds plain data and
// an evaluator, which threads may share.
unsafe impl Send for Host {}
// SAFETY: the same.
unsafe impl Sync for Host {}

pub struct Instance {
    pointer: *mut c_void,
    host: Arc<Host>,
}

// SAFETY: the header lets any thread use an instance. Searchers, which take one call at a time,
// are called through `&mut`.
unsafe impl Send for Instance {}
// SAFETY: the same.
unsafe impl Sync for Instance {}

impl Instance {
    /// Creates an instance for `B`. Every kind's context fits in a searcher's.
    pub fn new<B: Playable>(
        descriptor: &Arc<Descriptor>,
        context: &SearcherContext<B>,
    ) -> Result<Self> {
        let (mut storage, fault) = (Storage::default(), Arc::<Fault>::default());
        let options = descriptor.options.iter().map(|option| {
            let value = context.options.get(&option.name).unwrap_or(&option.default);
            OthelloValue::of(value, &mut storage)
        });
        let options = options.collect();
        let mut raw = OthelloHost {
            size: size_of::<OthelloHost>(),
            game: storage.text(B::NAME),
            rules: storage.one(rules::table::<B>()),
            data: descriptor.raw.data,
            options: storage.array(options),
            simd: context.simd.code(),
            threads: context.threads,
            hash_mib: context.hash_mib,
            evaluator: ptr::null(),
            evaluator_instance: ptr::null_mut(),
            fail,
            log,
            retain,
            release,
            neon: (context.simd == Level::Neon).into(),
        };
        if let Some(inner) = context.evaluator.clone() {
            let fault = Arc::clone(&fault);
            let fail = Box::new(move |it: &Error| fault.note(&format_args!("its evaluator: {it}")));
            let served: evaluator::Instance<B> = Served { inner, fail };
            raw.evaluator = storage.one(evaluator::table::<B>());
            raw.evaluator_instance = storage.one(served).cast_mut().cast();
        }
        let host =
            Arc::new(Host { raw, fault, descriptor: Arc::clone(descriptor), _storage: storage });

        let view = Arc::as_ptr(&host).cast::<OthelloHost>();
        // SAFETY: the host lasts until after `destroy`.
        let created = descriptor.raw.create.map(|create| unsafe { create(view) });
        let this = Self { pointer: created.unwrap_or(view.cast_mut().cast()), host };
        this.take_fault()?;
        if this.pointer.is_null() { refuse("`create` returned NULL") } else { Ok(this) }
    }
}

impl Owner for Instance {
    fn instance(&self) -> *mut c_void {
        self.pointer
    }

    fn fail(&self, error: &Error) {
        self.host.fault.note(error);
    }

    fn take_fault(&self) -> Result<()> {
        let fault = self.host.fault.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        fault.map_or(Ok(()), refuse)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        let OthelloPlugin { create, destroy, .. } = self.host.descriptor.raw;
        if let (Some(_), Some(destroy), false) = (create, destroy, self.pointer.is_null()) {
            // SAFETY: `create` made it, and nothing uses it after this.
            unsafe { destroy(self.pointer) };
        }
    }
}

unsafe extern "C" fn fail(host: *const OthelloHost, message: *const c_char) {
    // SAFETY: the header's rules for the arguments.
    unsafe { (*host.cast::<Host>()).fault.note(&label(message)) };
}

unsafe extern "C" fn log(host: *const OthelloHost, message: *const c_char) {
    // SAFETY: the header's rules for the arguments.
    let (host, message) = unsafe { (&*host.cast::<Host>(), label(message)) };
    tracing::debug!(plugin = host.descriptor.name, "{message}");
}

unsafe extern "C" fn retain(host: *const OthelloHost) {
    // SAFETY: the pointer came from an `Arc` that is still alive.
    unsafe { Arc::increment_strong_count(host.cast::<Host>()) };
}

unsafe extern "C" fn release(host: *const OthelloHost) {
    // SAFETY: this undoes a `retain`.
    unsafe { Arc::decrement_strong_count(host.cast::<Host>()) };
}
