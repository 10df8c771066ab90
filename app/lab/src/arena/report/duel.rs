//! The facts and charts of a match.

use othello_play::words::signed;

use super::chart;
use super::figures::{interval, score_in_words};
use super::summary::{Pairing, Summary, Test};
use crate::arena::standings::Standings;
use crate::arena::stats::{Estimate, Pairs, Sprt, Verdict};
use crate::arena::store::Manifest;

pub fn facts(summary: &Summary<'_>, standings: &Standings) -> Vec<(&'static str, String)> {
    let Pairing { results, pentanomial: Pairs(pairs), elo, margin, .. } = &summary.pairings[0];
    let is_sweep = elo.is_some_and(|elo| elo.low.is_none() || elo.high.is_none());
    let note = if is_sweep { "; a sweep, rated as if one game were drawn" } else { "" };
    let mut facts = vec![
        ("Score", score_in_words(*results)),
        ("Pairs", format!("{pairs:?} with 0, 0.5, 1, 1.5 and 2 points")),
    ];
    facts.extend(elo.map(|_| ("Elo", format!("{} at 95%{note}", interval(*elo, 1)))));
    facts.extend(margin.map(|_| ("Margin", format!("{} discs", interval(*margin, 2)))));
    if let Some(Test { model, sprt, llr, bounds: [lower, upper], accepted }) = &summary.sprt {
        let Sprt { elo0, elo1, alpha, beta } = sprt;
        let verdict = match accepted {
            Some(Verdict::H0) => "H0 accepted",
            Some(Verdict::H1) => "H1 accepted",
            None if standings.is_out_of_pairs() => "undecided, with no new pair of games to come",
            None => "undecided",
        };
        facts.push((
            "SPRT",
            format!("{verdict}: LLR {}, bounds {lower:+.2} and {upper:+.2}", signed(*llr, 2)),
        ));
        facts.push(("Model", format!("{model}; H0 {elo0}, H1 {elo1}, alpha {alpha}, beta {beta}")));
    }
    facts
}

pub fn charts(manifest: &Manifest, standings: &Standings) -> Vec<String> {
    let series = |of: &dyn Fn(&Pairs) -> Option<Estimate>| -> Vec<_> {
        standings.history.iter().filter_map(|it| Some((it.count() * 2, of(it)?))).collect()
    };
    let llr = |sprt: Sprt| chart::sprt(&series(&|it| Some(Estimate::exact(sprt.llr(it)))), &sprt);
    let pairs = [0.0, 0.5, 1.0, 1.5, 2.0].into_iter().zip(standings.tallies[0].pairs.0);
    let margins = standings.margins.iter().map(|(&margin, &games)| (margin.into(), games));
    let (pairs, margins) = (Vec::from_iter(pairs), Vec::from_iter(margins));
    let charts = [
        manifest.sprt.and_then(llr),
        chart::course("Elo, with its 95% interval", &series(&Pairs::elo), 0.0),
        chart::histogram("Pairs by the first engine's points", &pairs, 0.5, 1.0),
        chart::histogram("Games by the first engine's disc margin", &margins, 2.0, 0.0),
    ];
    charts.into_iter().flatten().collect()
}
