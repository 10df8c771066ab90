use std::ffi::{CString, c_char, c_void};
use std::ptr;

use othello_abi::memory::Growing;
use othello_abi::raw::*;
use othello_abi::served::Served;
use othello_abi::storage::c_text;
use othello_core::{Exporter, Game, Playable, Result};

use super::{Build, Host};

pub(super) struct Kind<B>(B);

pub(super) struct Product {
    exporter: Box<dyn Exporter>,
    extension: CString,
}

impl<B: Playable> Build for Kind<B> {
    type Product = Product;

    fn build(host: &Host) -> Result<Product> {
        let exporter = host.plugin().build_exporter(Game::of::<B>(), &host.options()?)?;
        Ok(Product { extension: c_text(exporter.extension()), exporter })
    }
}

pub(super) fn table<B: Playable>() -> OthelloExporter {
    OthelloExporter { extension: Some(extension), write: Some(write::<B>), ..Growing::empty() }
}

unsafe extern "C" fn extension(instance: *mut c_void) -> *const c_char {
    // SAFETY: the header's rules for the arguments.
    let text = unsafe { Served::<Product>::call(instance, |it| Ok(it.extension.as_ptr())) };
    text.unwrap_or(ptr::null())
}

unsafe extern "C" fn write<B: Playable>(
    instance: *mut c_void,
    record: *const OthelloRecord,
    output: *const OthelloOutput,
) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        Served::<Product>::call(instance, |Product { exporter, .. }| {
            let mut bytes = Vec::new();
            exporter.export(&OthelloRecord::read(record)?.record::<B>()?, &mut bytes)?;
            super::write(output, &bytes);
            Ok(())
        });
    }
}
