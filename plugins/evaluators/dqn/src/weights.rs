//! The weights of a network, and their file: a `NAME.weight` and a `NAME.bias` for each layer.

use std::path::Path;
use std::{array, fmt};

use othello_core::Result;
use serde_json::Value;

use crate::file::{self, Entry, Reader};
use crate::layers::{Layer, Parameters};
use crate::{convnet, resnet};

/// One of the two architectures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Network {
    /// Dense layers with a residual block.
    Resnet,
    /// Two convolutions and a dense head.
    Convnet,
}

impl Network {
    /// The name of its evaluator.
    pub fn name(self) -> &'static str {
        match self {
            Self::Resnet => "resnet",
            Self::Convnet => "convnet",
        }
    }

    pub(crate) fn layers(self) -> &'static [Layer] {
        match self {
            Self::Resnet => &resnet::LAYERS,
            Self::Convnet => &convnet::LAYERS,
        }
    }

    /// The name and shape of each tensor.
    pub(crate) fn tensors(self) -> impl Iterator<Item = (String, &'static [usize])> {
        self.layers().iter().flat_map(|&Layer { name, shape }| {
            [(format!("{name}.weight"), shape), (format!("{name}.bias"), &shape[shape.len() - 1..])]
        })
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A number for each parameter of a network.
#[derive(Clone)]
pub struct Weights {
    pub(crate) network: Network,
    /// In the order of [`Network::tensors`].
    pub(crate) tensors: Vec<Vec<f32>>,
}

impl Weights {
    /// Reads the weights of `network` from a safetensors file.
    ///
    /// # Errors
    /// Names the file if it is cut short or of another network or version, and the tensor too if
    /// one is missing, has the wrong shape or is not finite.
    pub fn read(network: Network, path: &Path) -> Result<Self> {
        file::read(path, |file| Self::parse(network, file))
    }

    /// The contents of such a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&format!("{} weights", self.network), Value::Null, &self.entries(""))
    }

    pub(crate) fn built_in(network: Network) -> Self {
        let file: &[u8] = match network {
            Network::Resnet => include_bytes!("../resnet.safetensors"),
            Network::Convnet => include_bytes!("../convnet.safetensors"),
        };
        Self::parse(network, file).expect("the built-in weights are sound")
    }

    fn parse(network: Network, file: &[u8]) -> Result<Self> {
        Self::within(&Reader::new(file, &format!("{network} weights"))?.0, network, "")
    }

    /// The weights whose tensors have names that start with `prefix`.
    pub(crate) fn within(reader: &Reader<'_>, network: Network, prefix: &str) -> Result<Self> {
        let read = |(name, shape)| reader.floats(&format!("{prefix}{name}"), shape);
        Ok(Self { network, tensors: network.tensors().map(read).collect::<Result<_>>()? })
    }

    pub(crate) fn entries(&self, prefix: &str) -> Vec<Entry> {
        let tensors = self.network.tensors().zip(&self.tensors);
        tensors
            .map(|((name, shape), values)| Entry::floats(&format!("{prefix}{name}"), shape, values))
            .collect()
    }

    pub(crate) fn parameters<const LAYERS: usize>(&self) -> [Parameters<'_>; LAYERS] {
        array::from_fn(|layer| Parameters {
            weight: &self.tensors[2 * layer],
            bias: &self.tensors[2 * layer + 1],
        })
    }
}

#[cfg(test)]
mod tests {
    use safetensors::Dtype;

    use super::*;

    #[test]
    fn the_built_in_weights_survive_a_round_trip() {
        for network in [Network::Resnet, Network::Convnet] {
            let weights = Weights::built_in(network);
            assert!(
                Weights::parse(network, &weights.to_bytes()).unwrap().tensors == weights.tensors
            );
        }
    }

    #[test]
    fn damaged_and_foreign_files_are_refused_with_their_cause() {
        let weights = Weights::built_in(Network::Convnet);
        let sound = weights.to_bytes();
        let with_head = |change: &dyn Fn(&mut Entry)| {
            let mut entries = weights.entries("");
            change(entries.iter_mut().find(|entry| entry.name == "head.weight").unwrap());
            file::write("convnet weights", Value::Null, &entries)
        };
        let holding =
            |value: f32| with_head(&|it| it.bytes[40..44].copy_from_slice(&value.to_le_bytes()));
        let replacing = |old: &str, new: &str| {
            let start = sound.windows(old.len()).position(|it| it == old.as_bytes()).unwrap();
            [&sound[..start], new.as_bytes(), &sound[start + old.len()..]].concat()
        };
        for (file, cause) in [
            (Vec::new(), "cut short"),
            (sound[..100].to_vec(), "cut short"),
            (sound[..sound.len() - 1].to_vec(), "cut short"),
            (b"f5 d6 c3 d3 c4".to_vec(), "not a safetensors file"),
            (replacing("othello", "reversi"), "lacks their metadata"),
            (
                replacing(r#"version\":1"#, r#"version\":2"#),
                "format version 2, but this othello reads only version 1",
            ),
            (Weights::built_in(Network::Resnet).to_bytes(), "holds resnet weights, not convnet"),
            (with_head(&|it| it.name.push('s')), "`head.weight` is missing"),
            (
                with_head(&|it| it.shape.reverse()),
                "`head.weight` has the shape [64, 576], not [576",
            ),
            (with_head(&|it| it.dtype = Dtype::I32), "`head.weight` is of the type I32, not F32"),
            (holding(f32::NAN), "`head.weight` holds the value NaN"),
            (holding(f32::NEG_INFINITY), "`head.weight` holds the value -inf"),
        ] {
            let error = Weights::parse(Network::Convnet, &file).err().expect(cause).to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
