//! The report as one web page, with no script and nothing to fetch.

use std::io::Write;

use anyhow::Result;

use super::Page;
use super::table::Table;
use crate::arena::store::Manifest;

/// `text` as it can stand between tags or in quotes.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn write(out: &mut dyn Write, page: &Page, manifest: &Manifest) -> Result<()> {
    let (title, style) = (escape(&page.title), include_str!("report.css"));
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n<dl>"
    )?;
    for (label, text) in &page.facts {
        writeln!(out, "<dt>{label}</dt><dd>{}</dd>", escape(text))?;
    }
    writeln!(out, "</dl>")?;
    for warning in &page.warnings {
        writeln!(out, "<p class=\"warning\">Warning: {}.</p>", escape(warning))?;
    }
    writeln!(out, "<div class=\"charts\">")?;
    page.charts.iter().try_for_each(|chart| write!(out, "{chart}"))?;
    writeln!(out, "</div>")?;
    page.tables.iter().try_for_each(|table| write_table(out, table))?;
    if let Some(snippet) = &page.snippet {
        writeln!(out, "<h2>For config.toml</h2>\n<pre>{}</pre>", escape(snippet))?;
    }
    if !page.forfeits.is_empty() {
        writeln!(
            out,
            "<h2>The first forfeits</h2>\n<pre>{}</pre>",
            escape(&page.forfeits.join("\n"))
        )?;
    }
    let manifest = escape(&serde_json::to_string_pretty(manifest)?);
    Ok(writeln!(
        out,
        "<details><summary>Manifest</summary><pre>{manifest}</pre></details>\n</html>"
    )?)
}

fn write_table(out: &mut dyn Write, table: &Table) -> Result<()> {
    writeln!(out, "<h2>{}</h2>\n<div class=\"wide\"><table>", table.caption)?;
    for (index, row) in table.rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let scores = index.checked_sub(1).and_then(|index| table.scores.get(index));
        write!(out, "<tr>")?;
        for (column, cell) in row.iter().enumerate() {
            let look = match scores.and_then(|scores| scores[column]) {
                _ if column == table.names => " class=\"name\"".to_owned(),
                Some(score) => {
                    let side = if score < 0.5 { "loss" } else { "win" };
                    format!(
                        " class=\"{side}\" style=\"--tint:{:.0}%\"",
                        (score - 0.5).abs() * 100.0
                    )
                }
                None => String::new(),
            };
            write!(out, "<{tag}{look}>{}</{tag}>", escape(cell))?;
        }
        writeln!(out, "</tr>")?;
    }
    Ok(writeln!(out, "</table></div>")?)
}
