//! A child's line to its parent.

use std::io::{self, BufRead, BufReader, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use othello_system::child;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// How long a child may take to tidy up once its parent has gone.
pub const FAREWELL: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Link(Arc<Mutex<dyn Write + Send>>);

impl Link {
    /// Takes over standard input and output, before any plugin can use them. A thread hands each
    /// message to `listen`, and then `None` when the parent has gone. Soon after that the process
    /// ends, even if a plugin hangs.
    pub fn open<M: DeserializeOwned>(
        mut listen: impl FnMut(Option<M>) + Send + 'static,
    ) -> io::Result<Self> {
        child::contain_plugins();
        let (input, output) = child::take_stdio()?;
        thread::Builder::new().spawn(move || {
            let lines = BufReader::new(input).lines().map_while(Result::ok);
            lines.map_while(|it| serde_json::from_str(&it).ok()).for_each(|it| listen(Some(it)));
            listen(None);
            drop(listen);
            thread::sleep(FAREWELL);
            child::exit_now();
        })?;
        Ok(Self(Arc::new(Mutex::new(output))))
    }

    /// That the parent has gone shows on the input.
    pub fn send(&self, message: &impl Serialize) {
        if let (Ok(text), Ok(mut output)) = (serde_json::to_string(message), self.0.lock()) {
            let _ = output.write_all((text + "\n").as_bytes());
        }
    }
}
