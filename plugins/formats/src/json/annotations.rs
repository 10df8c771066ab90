//! Comments and marks, each under the moves that lead to it.

use othello_core::text::printable;
use othello_core::{Error, Record, Result};
use serde::{Deserialize, Serialize};

use crate::notes;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredAnnotation {
    after: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    preface: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    markup: Vec<(String, String)>,
}

impl StoredAnnotation {
    pub fn all_of(record: &Record) -> Vec<Self> {
        let stored = record.annotations().map(|(path, annotation)| Self {
            after: record.line().start().move_texts(path),
            comment: annotation.comment.clone(),
            preface: annotation.preface.clone(),
            marks: annotation.marks.clone(),
            markup: annotation.markup.clone(),
        });
        stored.collect()
    }

    /// Adds it to `record`, which has its lines already.
    pub fn read(&self, record: &mut Record) -> Result<()> {
        let line = super::replay(*record.line().start(), &self.after)?;
        let mut is_placed = false;
        record.annotate(line.moves(), |annotation| {
            is_placed = true;
            notes::append(&mut annotation.comment, &self.comment);
            notes::append(&mut annotation.preface, &self.preface);
            annotation.marks.extend(&self.marks);
            let clean = |text| printable(text, usize::MAX);
            annotation.markup.extend(self.markup.iter().map(|it| (clean(&it.0), clean(&it.1))));
        });
        let stray = || Error::new(format!("no line of the game begins {}", line.transcript()));
        is_placed.then_some(()).ok_or_else(stray)
    }
}
