//! An exporter whose work is done by a child process.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use othello_core::{Exporter, Record, Result};

use super::messages::{Order, Reply};
use super::recording::Recording;
use super::session::Session;

pub struct IsolatedExporter {
    session: Mutex<Session>,
    extension: String,
}

impl IsolatedExporter {
    pub fn new(mut session: Session) -> Result<Self> {
        let Reply::Texts(texts) = session.ask(&Order::Extension)? else {
            return Err(session.confused());
        };
        // From here on, callers name the exporter themselves.
        "it".clone_into(&mut session.suspects);
        Ok(Self { session: Mutex::new(session), extension: texts.concat() })
    }
}

impl Exporter for IsolatedExporter {
    fn extension(&self) -> &str {
        &self.extension
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        match session.ask(&Order::Export(Box::new(Recording::of(record))))? {
            Reply::Bytes(bytes) => Ok(out.write_all(&bytes)?),
            _ => Err(session.confused()),
        }
    }
}
