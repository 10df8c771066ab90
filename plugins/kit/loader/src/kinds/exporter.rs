use std::ffi::{c_char, c_void};
use std::io::Write;

use othello_abi::evaluator::Owner;
use othello_abi::memory::{label, required};
use othello_abi::raw::*;
use othello_abi::storage::Storage;
use othello_core::{Error, Exporter, Record, Result};

use super::output;
use crate::instance::Instance;
use crate::refuse;

#[derive(Clone, Copy)]
pub struct Functions {
    extension: unsafe extern "C" fn(*mut c_void) -> *const c_char,
    write: unsafe extern "C" fn(*mut c_void, *const OthelloRecord, *const OthelloOutput),
}

impl TryFrom<OthelloExporter> for Functions {
    type Error = Error;

    fn try_from(table: OthelloExporter) -> Result<Self> {
        Ok(Self {
            extension: required(table.extension, "OthelloExporter.extension")?,
            write: required(table.write, "OthelloExporter.write")?,
        })
    }
}

impl Functions {
    pub fn on(self, instance: Instance) -> Result<Loaded> {
        const LONGEST: usize = 16;
        // SAFETY: the text lasts as long as the instance.
        let extension = unsafe { label((self.extension)(instance.instance())) };
        // It becomes part of a path.
        let is_plain = extension.chars().all(|c| c.is_ascii_alphanumeric());
        if !is_plain || !(1..=LONGEST).contains(&extension.len()) {
            return refuse(format!(
                "its extension must be 1 to {LONGEST} letters and digits, not `{extension}`"
            ));
        }
        Ok(Loaded { functions: self, instance, extension })
    }
}

pub struct Loaded {
    functions: Functions,
    instance: Instance,
    extension: String,
}

impl Exporter for Loaded {
    fn extension(&self) -> &str {
        &self.extension
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let mut storage = Storage::default();
        let record = OthelloRecord::of(record, &mut storage);
        // SAFETY: the arguments outlast the call.
        let bytes = output::collect(|output| unsafe {
            (self.functions.write)(self.instance.instance(), &record, output);
        });
        self.instance.take_fault()?;
        Ok(out.write_all(&bytes?)?)
    }
}
