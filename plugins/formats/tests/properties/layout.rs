//! Titles, labels, empty lines and wrapping give the same games or a message, never other games.

use othello_core::random::{Generator, generator};
use othello_core::{Game, Line, Registry, Side};

use super::{below, games, one_of, played_on, read};

const TITLES: [&str; 8] = [
    "Club night",
    "Paris open, round 2",
    "Games of 2024-03-01",
    "==========",
    "# collected by Zoë",
    "Best of the year:",
    "--------",
    "Group A",
];
const LABELS: [&str; 7] =
    ["Tiger: ", "Game 7: ", "Ann - Bob\t", "Rose | ", "#3 ", "A = ", "Round two "];

/// The words of a game: its position if it has one, then its moves.
fn words(generator: &mut Generator, line: &Line) -> Vec<String> {
    let is_numbered = below(generator, 3) == 0;
    let mut words = Vec::new();
    if !line.has_standard_start() {
        words.push(line.start().to_string() + one_of(generator, &["", ";", " |"]));
    }
    for (index, (position, &mv)) in line.positions().iter().zip(line.moves()).enumerate() {
        if is_numbered && position.side() == Side::Black {
            words.push(format!("{}.", index / 2 + 1 + line.start().side().index()));
        }
        words.extend((!position.is_pass(mv)).then(|| position.move_text(mv)));
    }
    words
}

fn file(generator: &mut Generator, game: Game, lines: &[Line]) -> String {
    let (mut text, has_labels) = (String::new(), below(generator, 3) == 0);
    let is_spaced = game.grid().numbered || below(generator, 2) == 0;
    let per_line = one_of(generator, &[1, 2, 3, 5, 10, 1000, 1000, 1000]);
    for line in lines {
        match below(generator, 5) {
            0 => text += &format!("{}\n", one_of(generator, &TITLES)),
            1 => text.push('\n'),
            _ => {}
        }
        if has_labels && below(generator, 4) > 0 {
            text += one_of(generator, &LABELS);
        }
        let words = words(generator, line);
        if !is_spaced && line.has_standard_start() && below(generator, 2) == 0 {
            let (moves, width) = (line.transcript(), 2 * per_line + 1);
            moves
                .as_bytes()
                .chunks(width)
                .for_each(|it| text += &format!("{}\n", it.escape_ascii()));
            continue;
        }
        for row in words.chunks(per_line) {
            let is_short = row.iter().all(|word| word.len() == 2 && !word.ends_with('.'));
            text += &row.join(if is_spaced || !is_short { " " } else { "" });
            text += if below(generator, 20) == 0 { "\n\n" } else { "\n" };
        }
    }
    text
}

#[test]
fn no_layout_gives_other_games_without_a_message() {
    const SEEDS: u64 = 1500;
    let registry = Registry::linked().unwrap();
    for game in games().into_iter().take(2) {
        let mut untold = 0;
        for seed in 0..SEEDS {
            let generator = &mut generator(seed);
            let lines: Vec<Line> = (0..=below(generator, 4))
                .map(|_| {
                    let set_up = one_of(generator, &[0, 0, 0, 0, 7]);
                    let start = *played_on(generator, Line::new(game.start()), set_up).position();
                    let length = one_of(generator, &[2, 3, 4, 9, 20, 60]);
                    played_on(generator, Line::new(start), length)
                })
                .collect();
            let text = file(generator, game, &lines);
            let read: Result<Vec<_>, _> = read(&registry, game, &text).into_iter().collect();
            // A file with no record at all is refused too.
            let Some(records) = read.ok().filter(|it| !it.is_empty()) else {
                continue;
            };
            let transcripts = |lines: Vec<&Line>| {
                lines
                    .iter()
                    .map(|it| format!("{} {}", it.start(), it.transcript()))
                    .collect::<Vec<_>>()
            };
            assert_eq!(
                transcripts(records.iter().map(|it| it.line()).collect()),
                transcripts(lines.iter().collect()),
                "seed {seed}:\n{text}"
            );
            untold += 1;
        }
        // A reader that doubted everything would be of no use.
        assert!(untold > SEEDS * 8 / 10, "{game}: only {untold} of {SEEDS} read with no message");
    }
}
