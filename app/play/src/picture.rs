//! One game as a picture or a video, with the scores that a chart needs and its opening's name.

use othello_core::{EngineSpec, Exporter, Options, Plugin, Record, Score, Stop};
use othello_host::{Host, Result};

use crate::review;

pub struct Picture {
    exporter: Box<dyn Exporter>,
    pub is_chart: bool,
    /// The number of the first move that it shows.
    from: usize,
}

impl Picture {
    /// What the exporter `plugin` draws with these `options`.
    pub fn new(host: &Host, plugin: &Plugin, options: &Options) -> Result<Self> {
        let is_chart = options.text("view").is_ok_and(|view| view == "chart");
        let from = options.int("from").unwrap_or(1);
        Ok(Self { exporter: host.exporter(plugin, options)?, is_chart, from })
    }

    /// Whether it is a chart for which `record` has no scores.
    pub fn lacks_scores(&self, record: &Record) -> bool {
        let mut reports = record.plies().flat_map(|ply| ply.report);
        self.is_chart && reports.all(|it| it.score == Score::Unknown)
    }

    /// Gives `record` the scores of `judge`. `progress` hears how many plies are done.
    pub fn add_scores(
        &self,
        host: &Host,
        judge: &EngineSpec,
        record: &mut Record,
        stop: &Stop,
        progress: impl Fn(usize),
    ) -> Result<()> {
        review::add_scores(host, judge, record, self.from, stop, progress)
    }

    pub fn draw(&self, host: &Host, mut record: Record) -> Result<Vec<u8>> {
        // An opening's name is not worth the picture.
        if let Ok(book) = host.book() {
            record.name_openings(&*book);
        }
        let mut bytes = Vec::new();
        self.exporter.export(&record, &mut bytes)?;
        Ok(bytes)
    }
}
