//! The opening explorer: what the archives' games played here, how it scored and who played it.

use othello_play::study::Study;
use othello_play::words;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::tui::event::Target;
use crate::tui::view::canvas::{Canvas, take_rows};
use crate::tui::view::scores::{marker, window};
use crate::tui::view::theme::{ALARM, FAINT};

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, study: &Study) {
    let archives = &study.kit.archives;
    let (games, skipped, branches) = match (archives.opened(), &study.branches) {
        (Some(Ok((games, skipped))), Some(branches)) => (games, *skipped, branches),
        (Some(Err(cause)), _) => return canvas.paragraph(&mut area, cause, ALARM),
        _ if archives.paths.is_empty() => {
            let text = "Name your WTHOR or GGF files under Files: press w. \
                        To keep them, set `archives` in config.toml.";
            return canvas.paragraph(&mut area, text, FAINT);
        }
        _ => return canvas.paragraph(&mut area, "Reading the games", FAINT),
    };
    let here: usize = branches.iter().map(|branch| branch.games.len()).sum();
    let skipped = if skipped > 0 { format!("{skipped} skipped") } else { String::new() };
    canvas.ends(take_rows(&mut area, 1), format!("{here} of {} games", games.len()), skipped.dim());
    let focus = branches.iter().position(|it| Some(it.moves[0]) == study.chosen).unwrap_or(0);
    let Some(branch) = branches.get(focus) else { return };

    let columns = |games: &str, share: &str, score: &str, discs: &str| {
        format!("{games:>7}{share:>6}{score:>6}{discs:>6}")
    };
    canvas.ends(take_rows(&mut area, 1), "", columns("games", "share", "score", "discs").dim());
    let text = |mv| study.position().move_text(mv);
    let played = study.line.moves().get(study.ply);
    for index in window(branches.len(), focus, area.height.saturating_sub(3).max(1)) {
        let (it, row) = (&branches[index], take_rows(&mut area, 1));
        let percent = |share: f64| format!("{:.0}%", share * 100.0);
        let figures = columns(
            &it.games.len().to_string(),
            &percent(it.games.len() as f64 / here as f64),
            &it.score().map(percent).unwrap_or_default(),
            &it.mean_margin().map(|margin| words::signed(margin, 1)).unwrap_or_default(),
        );
        let is_played = played.is_some_and(|mv| it.moves.contains(mv));
        let mark = marker(Some(it.moves[0]) == study.chosen, is_played);
        let twins =
            if it.moves.len() > 1 { format!(" x{}", it.moves.len()) } else { String::new() };
        canvas.ends(row, vec![mark, text(it.moves[0]).into(), Span::styled(twins, FAINT)], figures);
        canvas.target(row, Target::Move(it.moves[0]));
    }
    let players: Vec<_> =
        branch.players.iter().map(|(name, count)| format!("{name} {count}")).collect();
    let by = format!("{} by {}", text(branch.moves[0]), players.join(", "));
    if !players.is_empty() {
        canvas.paragraph(&mut area, &by, Style::new().italic());
    }
}
