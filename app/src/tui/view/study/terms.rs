//! Two evaluators side by side, term by term.

use othello_core::value::DISC;
use othello_core::{Explanation, Unit};
use othello_play::study::Study;
use othello_play::words;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::tui::view::canvas::{Canvas, take_rows};
use crate::tui::view::theme::{ALARM, FAINT};

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, study: &Study) {
    let answers = || study.opinions.iter().map(|it| it.answer.as_ref());
    if let Some(cause) = answers().find_map(|answer| answer?.as_ref().err()) {
        return canvas.paragraph(&mut area, cause, ALARM);
    }
    let views: Vec<_> = answers().map(|answer| answer?.as_ref().ok()).collect();
    let width = if area.width < 44 { 8 } else { 12 };
    let cells = |cell: &dyn Fn(&Explanation) -> Option<String>| -> String {
        let texts = views.iter().map(|view| view.and_then(cell).unwrap_or_default());
        texts.map(|text| format!("{text:>width$}")).collect()
    };
    let number = |view: &Explanation, value: i32| match view.unit {
        Unit::Discs => words::signed(f64::from(value) / f64::from(DISC), 2),
        _ => words::signed(value.into(), 0),
    };
    let names: String =
        study.opinions.iter().map(|it| format!(" {:>1$}", it.evaluator, width - 1)).collect();
    let title = Span::styled(format!("For {}", study.position().side()), FAINT);
    canvas.ends(take_rows(&mut area, 1), title, names.bold());
    let units = cells(&|view| Some(format!("{:?}", view.unit).to_lowercase()));
    canvas.ends(take_rows(&mut area, 1), "", units.dim());
    let totals = cells(&|view| Some(number(view, view.value)));
    canvas.ends(take_rows(&mut area, 1), "total".bold(), totals.bold());

    // The terms that weigh most in their own evaluator come first, since not all may fit.
    let mut terms: Vec<(f64, &str)> = Vec::new();
    for view in views.iter().flatten() {
        let whole: f64 = view.terms.iter().map(|it| f64::from(it.value).abs()).sum();
        terms.extend(
            view.terms.iter().map(|it| (f64::from(it.value).abs() / whole.max(1.0), &*it.name)),
        );
    }
    terms.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut seen = std::collections::HashSet::new();
    terms.retain(|&(_, name)| seen.insert(name));
    let rows = usize::from(area.height);
    let shown = if terms.len() > rows { rows.saturating_sub(1) } else { terms.len() };
    for &(_, name) in &terms[..shown] {
        let values =
            cells(&|view| Some(number(view, view.terms.iter().find(|it| it.name == name)?.value)));
        canvas.ends(take_rows(&mut area, 1), name, values);
    }
    let rest = &terms[shown..];
    if !rest.is_empty() {
        let sums = cells(&|view| {
            let own = view.terms.iter().filter(|it| rest.iter().any(|(_, name)| *name == it.name));
            own.map(|it| it.value).reduce(|sum, it| sum + it).map(|sum| number(view, sum))
        });
        canvas.ends(area, format!("{} smaller", rest.len()).dim(), sums.dim());
    }
}
