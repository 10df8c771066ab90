//! The user's history as charts: drills and games by empty squares, and each game's lost discs.

use std::collections::{BTreeMap, HashSet};

use othello_core::{Side, Stop};
use othello_formats::filter::Words;
use othello_formats::imposed;
use othello_host::Result;

use super::{Body, Part, Point, Sheet};
use crate::live::plan::Mode;
use crate::review::Review;
use crate::store::{Answer, Shelved};
use crate::study::Kit;
use crate::words::{self, counted};

/// The most games that count, from the newest.
const MOST_GAMES: usize = 200;

/// The fewest moves of the user's in a game whose lost discs can be set beside those of others.
const FEWEST_MOVES: usize = 10;

/// A finished game, and the side that the user had.
struct Played {
    game: Shelved,
    side: Side,
    label: String,
}

impl Played {
    fn review(&self) -> Option<Review> {
        Some(self.game.review()?.review.after(imposed::count(&self.game.record)))
    }

    /// Each of the user's choices. A forced move is none.
    fn answers(&self) -> Vec<Answer> {
        let (line, review) = (self.game.record.line(), self.review().unwrap_or_default());
        let own =
            review.verdicts.iter().filter(|it| it.side == self.side && it.discs_lost().is_some());
        let choices = own.filter(|it| line.positions()[it.ply].moves().len() > 1);
        let logged = |ply| Some(self.game.record.plies().nth(ply)?.report?.elapsed);
        let answers = choices.map(|it| Answer {
            empties: line.positions()[it.ply].moves_left(),
            is_right: !it.is_mistake(),
            took: self.game.times.thought(it.ply).or(logged(it.ply)).filter(|it| !it.is_zero()),
        });
        answers.collect()
    }
}

/// Shows what is known, and again after each finished game that had no review and gets one now.
pub(super) fn sheet(kit: &Kit, name: &str, stop: &Stop, show: &dyn Fn(Sheet)) -> Result<Sheet> {
    let (store, host, name) = ((*kit.store).clone(), &kit.host, Words::new(name));
    let (answers, mut games) = (store.answers(host.game())?, Vec::new());
    for listing in store.list(u32::MAX)? {
        let summary = &listing.summary;
        let is_named =
            |side: &Side| !name.is_empty() && name.are_in(&summary.players[side.index()]);
        let named = Side::BOTH.into_iter().find(is_named).filter(|_| !summary.is_anonymous());
        let may_count =
            summary.mode == Mode::PlayerVsAi || summary.mode == Mode::Study && named.is_some();
        if summary.game == host.game().name()
            && !summary.is_unfinished()
            && may_count
            && games.len() < MOST_GAMES
        {
            // One entry that cannot be read is no reason to show no other.
            let Ok(game) = store.get(host, listing.id) else { continue };
            let label = if summary.date.is_empty() {
                words::title(&game.record)
            } else {
                summary.date.clone()
            };
            let side = game.plan.lone_person().or(named).filter(|_| summary.moves > 0);
            games.extend(side.map(|side| Played { game, side, label }));
        }
    }
    // Versions of one game, with other notes or in another mirror image, count once.
    let mut seen = HashSet::new();
    games.retain(|Played { game: Shelved { record, .. }, .. }| {
        let setups: Vec<_> =
            record.line().positions().iter().map(|it| *it.canonical().setup()).collect();
        seen.insert((record.started, record.players.clone().map(|it| it.name), setups))
    });
    games.reverse();
    games.sort_by_key(|it| it.game.record.started);
    for index in (0..games.len()).rev() {
        if games[index].review().is_none() {
            show(draw(&answers, &games));
            let game = &mut games[index].game;
            let judged = kit.review(game.record.line(), 0)?.wait(stop)?;
            game.slot.id().map_or(Ok(()), |id| store.add_review(id, &judged))?;
            game.reviews.push(judged);
        }
    }
    Ok(draw(&answers, &games))
}

fn draw(answers: &[Answer], games: &[Played]) -> Sheet {
    let losses = games.iter().filter_map(|it| {
        let totals = it.review().filter(Review::counts_discs)?.totals(it.side);
        let point =
            Point { label: it.label.clone(), value: totals.loss, text: words::amount(totals.loss) };
        (totals.moves >= FEWEST_MOVES).then_some(point)
    });
    let points: Vec<Point> = losses.collect();
    let mut parts = vec![match points.is_empty() {
        true => Part::text(
            "Games",
            "Finish a game against an engine, or give your name to count the games that you paste.",
        ),
        false => Part {
            title: "Discs lost a game".to_owned(),
            body: Body::Series { most: most(&points), points },
        },
    }];
    let moves: Vec<Answer> = games.iter().flat_map(Played::answers).collect();
    let mut charts = [
        by_empties(&moves, ["Games: moves with no mistake", "Games: seconds a move"]),
        by_empties(answers, ["Drills: right answers", "Drills: seconds an answer"]),
    ];
    // Charts are drawn two abreast, so one with no partner goes last.
    charts.sort_by_key(|it| it.len() < 2);
    parts.extend(charts.into_iter().flatten());
    parts.extend(answers.is_empty().then(|| Part::text("Drills", "Your answers will show here.")));

    let waiting = games.iter().filter(|it| it.review().is_none()).count();
    let mut note = format!(
        "{} and {}. Forced moves, and questions in which every move is right, do not count.",
        counted(games.len() as u64, "finished game"),
        counted(answers.len() as u64, "answer"),
    );
    let is_short = |it: &&Played| {
        it.review().is_some_and(|review| review.totals(it.side).moves < FEWEST_MOVES)
    };
    if let count @ 1.. = games.iter().filter(is_short).count() {
        note += &format!(" Too short to chart: {count}.");
    }
    if waiting > 0 {
        note += &format!(" Still to review: {waiting}.");
    }
    Sheet { note, parts, ..Sheet::default() }
}

/// A chart of accuracy and one of median times, each with a bar for a range of empty squares.
fn by_empties(answers: &[Answer], titles: [&str; 2]) -> Vec<Part> {
    /// Each range ends at one of these.
    const ENDS: [u32; 9] = [4, 8, 12, 16, 20, 30, 40, 50, 64];
    let mut ranges: BTreeMap<Option<usize>, Vec<&Answer>> = BTreeMap::new();
    for answer in answers {
        let range = answer.empties.map(|empties| ENDS.partition_point(|&end| end < empties));
        ranges.entry(range).or_default().push(answer);
    }
    let (mut accuracy, mut times) = (Vec::new(), Vec::new());
    for (range, answers) in ranges.into_iter().rev() {
        let label = match range {
            None => "All".to_owned(),
            Some(0) => format!("1-{} empty", ENDS[0]),
            Some(index) if index + 1 >= ENDS.len() => format!("{}+ empty", ENDS[index - 1] + 1),
            Some(index) => format!("{}-{} empty", ENDS[index - 1] + 1, ENDS[index]),
        };
        let share = answers.iter().filter(|it| it.is_right).count() as f64 / answers.len() as f64;
        let text = format!("{} of {}", words::percent(share), answers.len());
        accuracy.push(Point { label: label.clone(), value: share, text });
        let mut took: Vec<_> = answers.iter().filter_map(|it| it.took).collect();
        took.sort();
        times.extend(took.get(took.len() / 2).map(|median| {
            let value = median.as_secs_f64();
            Point { label, value, text: format!("{value:.1} s") }
        }));
    }
    let charts = titles.into_iter().zip([(1.0, accuracy), (most(&times), times)]);
    let parts = charts.filter(|it| !it.1.1.is_empty()).map(|(title, (most, points))| Part {
        title: title.to_owned(),
        body: Body::Bars { points, most },
    });
    parts.collect()
}

fn most(points: &[Point]) -> f64 {
    points.iter().map(|it| it.value).fold(1.0, f64::max).ceil()
}
