//! The facts and charts of a match.

use othello_play::words::signed;

use super::chart::Chart;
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

pub fn charts(manifest: &Manifest, standings: &Standings) -> Vec<Chart> {
    let course = |of: &dyn Fn(&Pairs) -> Option<Estimate>| {
        let points = standings.history.iter().filter_map(|it| Some((it.count() * 2, of(it)?)));
        points.collect()
    };
    let path = manifest.sprt.map(|sprt| Chart::Test {
        points: course(&|pairs| Some(Estimate::exact(sprt.llr(pairs)))),
        sprt,
    });
    let title = "Elo, with its 95% interval".to_owned();
    let elo = Chart::Course { title, points: course(&Pairs::elo), marks: vec![0.0] };
    let mut charts: Vec<Chart> = path.into_iter().chain([elo]).collect();
    let bars =
        (0..5).map(|half_points| f64::from(half_points) / 2.0).zip(standings.tallies[0].pairs.0);
    charts.push(Chart::Bars {
        title: "Pairs by the first engine's points",
        bars: bars.collect(),
        width: 0.5,
        even: 1.0,
    });
    let bars = standings.margins.iter().map(|(&margin, &games)| (margin.into(), games));
    charts.push(Chart::Bars {
        title: "Games by the first engine's disc margin",
        bars: bars.collect(),
        width: 2.0,
        even: 0.0,
    });
    charts
}
