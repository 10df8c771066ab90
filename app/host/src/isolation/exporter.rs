//! An exporter whose work is done by a child process.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use othello_core::{Exporter, Record, Result};

use super::client::Client;
use super::messages::{Order, Reply};
use super::recording::Recording;

pub struct IsolatedExporter {
    client: Mutex<Client>,
    extension: String,
}

impl IsolatedExporter {
    pub fn new(mut client: Client) -> Result<Self> {
        let Reply::Texts(texts) = client.ask(&Order::Extension)? else {
            return Err(client.confused());
        };
        // From here on, callers name the exporter themselves.
        "it".clone_into(&mut client.suspects);
        Ok(Self { client: Mutex::new(client), extension: texts.concat() })
    }
}

impl Exporter for IsolatedExporter {
    fn extension(&self) -> &str {
        &self.extension
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let mut client = self.client.lock().unwrap_or_else(PoisonError::into_inner);
        match client.ask(&Order::Export(Box::new(Recording::of(record))))? {
            Reply::Bytes(bytes) => Ok(out.write_all(&bytes)?),
            _ => Err(client.confused()),
        }
    }
}
