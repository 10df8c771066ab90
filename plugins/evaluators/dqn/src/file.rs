//! The safetensors files of weights and checkpoints.
//!
//! The metadata has the one key `othello`, since several would be written in any order. Its value is
//! a JSON object with the format's `version`, what the file `holds`, and any `notes`.

use std::path::Path;

use othello_core::text::{printable, read_bytes};
use othello_core::{Error, Result};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const KEY: &str = "othello";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    #[serde(default)]
    holds: String,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    notes: Value,
}

/// A tensor to write.
pub struct Entry {
    pub name: String,
    pub dtype: Dtype,
    pub shape: Vec<usize>,
    pub bytes: Vec<u8>,
}

impl Entry {
    pub fn floats(name: &str, shape: &[usize], values: &[f32]) -> Self {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Self { name: name.to_owned(), dtype: Dtype::F32, shape: shape.to_vec(), bytes }
    }
}

pub fn write(holds: &str, notes: Value, entries: &[Entry]) -> Vec<u8> {
    let header = serde_json::json!(Header { version: VERSION, holds: holds.to_owned(), notes });
    let metadata = [(KEY.to_owned(), header.to_string())].into_iter().collect();
    let views = entries.iter().map(|Entry { name, dtype, shape, bytes }| {
        (name, TensorView::new(*dtype, shape.clone(), bytes).expect("a tensor fills its shape"))
    });
    safetensors::serialize(views, Some(metadata)).expect("the header is small")
}

/// What `parse` makes of the file at `path`. Every error names the file.
pub fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    parse(&read_bytes(path, MOST_BYTES)?)
        .map_err(|cause| cause.within(printable(&path.to_string_lossy(), 200)))
}

pub struct Reader<'a>(SafeTensors<'a>);

impl<'a> Reader<'a> {
    /// The tensors and the notes of a `file` that must hold `wanted`.
    pub fn new(file: &'a [u8], wanted: &str) -> Result<(Self, Value)> {
        let (_, metadata) = SafeTensors::read_metadata(file).map_err(unreadable)?;
        let header = metadata.metadata().as_ref().and_then(|entries| entries.get(KEY));
        let Header { version, holds, notes } =
            header.and_then(|text| serde_json::from_str(text).ok()).ok_or_else(|| {
                Error::new(format!("not a file of {wanted}: it lacks their metadata"))
            })?;
        othello_core::version::check(version, VERSION)?;
        if holds != wanted {
            return Err(Error::new(format!("it holds {}, not {wanted}", printable(&holds, 60))));
        }
        Ok((Self(SafeTensors::deserialize(file).map_err(unreadable)?), notes))
    }

    pub fn view(&self, name: &str) -> Result<TensorView<'a>> {
        self.0.tensor(name).map_err(|_| Error::new(format!("the tensor `{name}` is missing")))
    }

    pub fn bytes(&self, name: &str, dtype: Dtype, shape: &[usize]) -> Result<&'a [u8]> {
        let view = self.view(name)?;
        let fault = if view.dtype() != dtype {
            format!("is of the type {}, not {dtype}", view.dtype())
        } else if view.shape() != shape {
            let found = printable(&format!("{:?}", view.shape()), 60);
            format!("has the shape {found}, not {shape:?}")
        } else {
            return Ok(view.data());
        };
        Err(Error::new(format!("the tensor `{name}` {fault}")))
    }

    pub fn floats(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let chunks = self.bytes(name, Dtype::F32, shape)?.as_chunks().0;
        let values: Vec<f32> = chunks.iter().copied().map(f32::from_le_bytes).collect();
        match values.iter().find(|value| !value.is_finite()) {
            Some(value) => Err(Error::new(format!("the tensor `{name}` holds the value {value}"))),
            None => Ok(values),
        }
    }
}

fn unreadable(cause: SafeTensorError) -> Error {
    Error::new(match cause {
        SafeTensorError::MetadataIncompleteBuffer => "the file is cut short, or goes on too long",
        SafeTensorError::HeaderTooSmall | SafeTensorError::InvalidHeaderLength => {
            "the file is cut short, or is not a safetensors file"
        }
        _ => "not a safetensors file, or a damaged one",
    })
}
