//! The report as one web page, with no script and nothing to fetch.

use std::io::{self, Write};

use othello_core::Position;
use othello_host::Result;
use othello_play::words::counted;

use super::board;
use super::entrants::{Incident, Profile};
use super::page::Page;
use super::summary::Results;
use super::table::Table;
use crate::arena::store::Manifest;
use othello_core::text::no_markup;

pub fn write(out: &mut dyn Write, page: &Page, manifest: &Manifest) -> Result<()> {
    let (title, style) = (no_markup(&page.title), include_str!("report.css"));
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>"
    )?;
    write_facts(out, &page.facts)?;
    if !page.warnings.is_empty() {
        let items: String =
            page.warnings.iter().map(|it| format!("<li>{}</li>", no_markup(it))).collect();
        writeln!(out, "<ul class=\"warning\" aria-label=\"Warnings\">{items}</ul>")?;
    }
    let (maps, tables): (Vec<_>, Vec<_>) = page.tables.iter().partition(|it| it.is_heat_map);
    maps.into_iter().try_for_each(|table| write_table(out, table))?;
    writeln!(out, "<div class=\"charts\">\n{}</div>", page.charts.concat())?;
    tables.into_iter().try_for_each(|table| write_table(out, table))?;
    if let Some(snippet) = &page.snippet {
        writeln!(out, "<h2>For config.toml</h2>\n<pre>{}</pre>", no_markup(snippet))?;
    }
    let incidents = page.profiles.iter().flat_map(|profile| &profile.incidents);
    if let Some(position) = incidents.flat_map(|it| &it.games).find_map(|game| game.1) {
        writeln!(out, "{}", board::grid(position.game()))?;
    }
    writeln!(out, "<div class=\"profiles\">")?;
    page.profiles.iter().try_for_each(|profile| write_profile(out, profile))?;
    writeln!(out, "</div>")?;
    let manifest = no_markup(&manifest.text()?);
    writeln!(out, "<details><summary>Manifest</summary><pre>{manifest}</pre></details>\n</html>")?;
    Ok(())
}

fn write_facts(out: &mut dyn Write, facts: &[(&str, String)]) -> io::Result<()> {
    writeln!(out, "<dl>")?;
    for (label, text) in facts {
        writeln!(out, "<dt>{label}</dt><dd>{}</dd>", no_markup(text))?;
    }
    writeln!(out, "</dl>")
}

fn write_table(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let (caption, class) = (table.caption, if table.is_heat_map { "heat" } else { "" });
    writeln!(
        out,
        "<h2>{caption}</h2>\n<div class=\"wide\" tabindex=\"0\"><table class=\"{class}\">"
    )?;
    for (index, row) in table.rows.iter().enumerate() {
        let (tag, body) = (if index == 0 { "th" } else { "td" }, index.checked_sub(1));
        write!(out, "<tr>")?;
        for (column, cell) in row.iter().enumerate() {
            let mut cell = no_markup(cell);
            let look = match body.and_then(|index| table.scores.get(index)?[column]) {
                _ if column == table.names => {
                    cell = cell.replace('+', "<wbr>+").replace(',', ",<wbr>");
                    if let Some(engine) = body.and_then(|index| table.engines.get(index)) {
                        cell = format!("<a href=\"#engine-{engine}\">{cell}</a>");
                    }
                    cell = format!("<div>{cell}</div>");
                    " class=\"name\"".to_owned()
                }
                Some(score) => {
                    if let Some((elo, error)) = cell.split_once(' ') {
                        cell = format!("{elo} <small>{error}</small>");
                    }
                    let side = if score < 0.5 { "loss" } else { "win" };
                    let tint = (score - 0.5).abs() * 100.0;
                    format!(" class=\"{side}\" style=\"--tint:{tint:.0}%\"")
                }
                None => String::new(),
            };
            write!(out, "<{tag}{look}>{cell}</{tag}>")?;
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table></div>")?;
    table.notes.iter().try_for_each(|note| write_note(out, note))
}

fn write_note(out: &mut dyn Write, note: &str) -> io::Result<()> {
    writeln!(out, "<p class=\"note\">{}</p>", no_markup(note))
}

fn write_profile(out: &mut dyn Write, profile: &Profile) -> io::Result<()> {
    let Profile { index, name, results, facts, incidents, more } = profile;
    let class = if incidents.is_empty() { "" } else { "full" };
    writeln!(
        out,
        "<section id=\"engine-{index}\" class=\"{class}\">\n<h2>{}</h2>",
        no_markup(name)
    )?;
    let Results { wins, draws, losses, .. } = results;
    write!(out, "<div class=\"bar\">")?;
    for (class, count) in [("win", wins), ("draw", draws), ("loss", losses)] {
        write!(out, "<span class=\"{class}\" style=\"flex:{count}\"></span>")?;
    }
    writeln!(out, "</div>")?;
    write_facts(out, facts)?;
    incidents.iter().try_for_each(|incident| write_incident(out, incident))?;
    if *more > 0 {
        write_note(out, &format!("games.csv has {}.", counted(*more, "more forfeit")))?;
    }
    writeln!(out, "</section>")
}

fn write_incident(
    out: &mut dyn Write,
    Incident { cause, details, games }: &Incident,
) -> io::Result<()> {
    /// The rest are folded away.
    const GAMES_SHOWN: usize = 6;
    writeln!(out, "<div class=\"incident\"><h3>Forfeit: {}</h3>", no_markup(cause))?;
    if !details.is_empty() {
        writeln!(out, "<pre>{}</pre>", no_markup(details))?;
    }
    let boards = |games: &[(String, Option<Position>)]| {
        let figure = |(text, position): &(String, Option<Position>)| {
            let board = position.as_ref().map(board::draw).unwrap_or_default();
            format!("<figure>{board}<figcaption>{}</figcaption></figure>\n", no_markup(text))
        };
        format!("<div class=\"boards\">{}</div>", games.iter().map(figure).collect::<String>())
    };
    let (shown, folded) = games.split_at(games.len().min(GAMES_SHOWN));
    writeln!(out, "{}", boards(shown))?;
    if !folded.is_empty() {
        let more = counted(folded.len() as u64, "more game");
        writeln!(out, "<details><summary>{more}</summary>{}</details>", boards(folded))?;
    }
    writeln!(out, "</div>")
}
