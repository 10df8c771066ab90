//! `explore`: what the games of an archive played in a position.

use std::path::PathBuf;

use othello_formats::database::Branch;
use othello_host::{Host, Result, ensure, game_files};
use othello_play::explorer::{self, Selection};
use othello_play::words;
use serde_json::json;

use crate::args::{FilterArgs, PositionArgs};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  othello explore wthor/ --moves f5d6c3
  othello explore wthor/ --by tastet --as W --years 2010-2020
  othello explore wthor/ --by tastet --moves f5f6 --list";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files of games, such as WTHOR or GGF, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print the games that go on from the position, newest first, as a line of JSON each
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let (position, filter) = (*self.position.line(host)?.position(), self.filter.get());
        let (all, skipped) = explorer::open(host, &self.paths, &filter)?;
        skipped.warn();
        let selection = Selection::new(all.into(), &filter, 0);
        let database = &selection.games;
        ensure!(!database.is_empty(), "the files have no game of `{filter}`");
        let branches = database.explore(&position);
        if self.list {
            let is_start = position == host.game().start();
            for id in if is_start { database.games() } else { database.games_of(&branches) } {
                output::write(game_files::export(host, "json", &database.record(id))?)?;
            }
            return Ok(());
        }
        let moves = |branch: &Branch| -> Vec<String> {
            branch.moves.iter().map(|&mv| position.move_text(mv)).collect()
        };
        if output::is_json() {
            for branch in &branches {
                let players = branch
                    .players
                    .iter()
                    .map(|(name, games)| json!({ "name": name, "games": games }));
                output::line(json!({
                    "moves": moves(branch),
                    "games": branch.games.len(),
                    "wins": branch.wins,
                    "draws": branch.draws,
                    "losses": branch.losses,
                    "score": branch.score(),
                    "mean_margin": branch.mean_margin(),
                    "players": players.collect::<Vec<_>>(),
                }))?;
            }
            return Ok(());
        }
        let found: usize = branches.iter().map(|branch| branch.games.len()).sum();
        output::line(format_args!(
            "{} to move, in {found} of {}",
            position.side(),
            selection.text()
        ))?;
        let mut rows =
            vec![["Move", "Games", "Score", "Margin", "Most often by"].map(String::from)];
        rows.extend(branches.iter().map(|branch| {
            let players =
                branch.players.iter().take(2).map(|(name, games)| format!("{name} ({games})"));
            [
                moves(branch).join(" "),
                branch.games.len().to_string(),
                branch.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score)),
                branch.mean_margin().map_or("-".to_owned(), |margin| words::signed(margin, 1)),
                players.collect::<Vec<_>>().join(", "),
            ]
        }));
        Ok(output::table(if found > 0 { &rows } else { &[] })?)
    }
}
