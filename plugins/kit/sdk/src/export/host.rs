use std::ffi::c_void;
use std::sync::Arc;

use othello_abi::evaluator::{Foreign, Owner};
use othello_abi::memory::{Growing, copy_known, slice};
use othello_abi::raw::{OthelloEvaluator, OthelloHost};
use othello_abi::storage::c_text;
use othello_abi::values::Coded;
use othello_core::simd::Level;
use othello_core::{Error, Evaluator, Options, Playable, Plugin, Result};

/// A counted reference to the host, so that safe code may keep its evaluator for as long as it
/// likes.
pub(super) struct Host {
    pointer: *const OthelloHost,
    /// A copy, in which the fields that an older host lacks are zero.
    raw: OthelloHost,
}

// SAFETY: the host's struct never changes, and any thread may call its functions.
unsafe impl Send for Host {}
// SAFETY: the same.
unsafe impl Sync for Host {}

impl Host {
    /// # Safety
    /// `host` is alive, and its `data` is a `&'static Plugin`.
    pub unsafe fn retain(host: *const OthelloHost) -> Self {
        // SAFETY: the caller's promise. Every host has all the functions, and the rest may be zero.
        unsafe {
            let raw = copy_known(host, (*host).size);
            (raw.retain)(host);
            Self { pointer: host, raw }
        }
    }

    pub fn raw(&self) -> &OthelloHost {
        &self.raw
    }

    pub fn plugin(&self) -> &'static Plugin {
        // SAFETY: the promise made to `retain`.
        unsafe { &*self.raw.data.cast() }
    }

    pub fn options(&self) -> Result<Options> {
        let (declared, mut options) = (&self.plugin().options, Options::default());
        // SAFETY: the host has a value of the right type for each option.
        unsafe {
            for (option, value) in declared.iter().zip(slice(self.raw.options, declared.len())) {
                options.set(&option.name, value.value(&option.takes)?);
            }
        }
        Ok(options)
    }

    /// A level that only a later host knows is above ours.
    pub fn simd(&self) -> Level {
        match self.raw.neon {
            0 => Level::from_code(self.raw.simd).unwrap_or_else(|_| Level::best()),
            _ => Level::Neon,
        }
    }

    pub fn evaluator<B: Playable>(&self) -> Result<Option<Arc<dyn Evaluator<B>>>> {
        if self.raw.evaluator.is_null() {
            return Ok(None);
        }
        // SAFETY: the host's evaluator keeps the header's rules, and lasts while it is retained.
        unsafe {
            let table = OthelloEvaluator::read(self.raw.evaluator)?;
            // The engine asks its evaluator for faults itself, so that they get the right name.
            let table = OthelloEvaluator { report_faults: None, ..table };
            Ok(Some(Arc::new(Foreign::new(table, Self::retain(self.pointer))?)))
        }
    }
}

impl Owner for Host {
    fn instance(&self) -> *mut c_void {
        self.raw.evaluator_instance
    }

    fn fail(&self, error: &Error) {
        // SAFETY: it is retained, and copies the message.
        unsafe { (self.raw.fail)(self.pointer, c_text(&error.to_string()).as_ptr()) };
    }

    fn take_fault(&self) -> Result<()> {
        Ok(())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // SAFETY: this matches the call in `retain`.
        unsafe { (self.raw.release)(self.pointer) };
    }
}
