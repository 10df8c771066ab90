//! The trainer `probcut`, which fits an error model for any evaluator.

use othello_core::text::path_text;
use othello_core::{Error, Lab, OptionSpec, Plugin, Result, Trainer, register};
use serde_json::json;

use super::file::Calibration;
use super::survey::{Survey, full_width};

register!(plugin());

fn plugin() -> Plugin {
    let about = "Fit the error model that lets negascout skip unlikely lines with any evaluator";
    Plugin::new("probcut", about)
        .option(OptionSpec::engine("engine", "", "The engine whose evaluator is measured"))
        .option(OptionSpec::int(
            "positions",
            10..=1_000_000,
            500,
            "The positions to search, from 10",
        ))
        .option(OptionSpec::int(
            "nodes",
            10_000..=i64::MAX,
            1_000_000,
            "The nodes to search in each, from 10000",
        ))
        .trainer(None, ProbCut)
}

struct ProbCut;

impl Trainer for ProbCut {
    fn train(&self, lab: &dyn Lab) -> Result<()> {
        let (job, options) = (lab.internal().job(), lab.options());
        let spec = lab.spec(job.options.text("engine").ok())?;
        let missing = || Error::new(format!("`{}` has no evaluator", spec.name));
        let evaluator = lab.internal().evaluator_of(&spec)?.ok_or_else(missing)?;
        let mut engine = full_width(evaluator.clone());
        (engine.isolate, engine.library) = (spec.isolate, spec.library);
        let (positions, nodes) = (options.int("positions")?, options.int("nodes")?);
        let survey = Survey { positions, nodes, seed: lab.seed() };
        let model = survey.run(lab, &engine)?;
        let witnesses = survey.witnesses(lab, &engine)?;
        lab.write(Calibration::text(model, evaluator, &witnesses).as_bytes())?;

        let (file, deviation) = (path_text(&job.out), model.deviation(32, 4, 8));
        let text = format!(
            "Wrote {file}. In the midgame, depth 4 strays from depth 8 by {deviation:.0} points.\n\
             To use it, add error_model={file} to the engine."
        );
        let json = json!({ "file": job.out.to_string_lossy(), "weights": model.weights });
        lab.report(&text, &json.to_string())
    }
}
