//! Tables and charts as text and numbers, with no word on how they are drawn.

use othello_core::Line;
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Sheet {
    pub title: String,
    /// What the figures are of, or what is still being done.
    pub note: String,
    pub parts: Vec<Part>,
}

impl Sheet {
    /// The lines that rows lead to, from the top.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        let rows = self.parts.iter().flat_map(|part| match &part.body {
            Body::Table { rows, .. } => &rows[..],
            _ => &[],
        });
        rows.filter_map(|row| row.line.as_ref())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Part {
    pub title: String,
    #[serde(flatten)]
    pub body: Body,
}

impl Part {
    /// The last `numbers` of the `columns` hold figures.
    pub(super) fn table(
        title: &str,
        columns: &[&'static str],
        numbers: usize,
        rows: Vec<Row>,
    ) -> Self {
        let body = Body::Table { columns: columns.to_vec(), texts: columns.len() - numbers, rows };
        Self { title: title.to_owned(), body }
    }

    pub(super) fn text(title: &str, text: &str) -> Self {
        Self { title: title.to_owned(), body: Body::Text { text: text.to_owned() } }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Body {
    Text {
        text: String,
    },
    /// The first columns hold `texts`, and the rest figures.
    Table {
        columns: Vec<&'static str>,
        texts: usize,
        rows: Vec<Row>,
    },
    /// A bar across for each point. A full one stands for `most`.
    Bars {
        points: Vec<Point>,
        most: f64,
    },
    /// A column for each point, from the oldest on.
    Series {
        points: Vec<Point>,
        most: f64,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub cells: Vec<String>,
    /// The moves that it stands for, to be studied.
    #[serde(rename = "opens", serialize_with = "is_some")]
    pub line: Option<Line>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Point {
    pub label: String,
    pub value: f64,
    /// The value in words.
    pub text: String,
}

fn is_some<S: Serializer>(line: &Option<Line>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(line.is_some())
}
