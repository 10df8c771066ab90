use othello_board::{Othello, Othello4, Othello6};
use othello_checkers::Checkers;
use othello_core::random::{generator, pick};
use othello_core::{Game, Line, Report, Score, ScoreKind, Side};
use tiny_skia::Pixmap;

use super::*;
use crate::scene::{Scene, Shape};

const STYLE: Style = Style { theme: Theme::COLOR, has_caption: true, is_terse: false, from: 1 };
const BARE: Style = Style { has_caption: false, ..STYLE };

fn game(game: Game, moves: &str) -> Record {
    let mut line = Line::new(game.start());
    line.play_transcript(moves).unwrap();
    Record::anonymous(line)
}

fn othello(moves: &str) -> Record {
    game(Game::of::<Othello>(), moves)
}

/// A game of at most `most` random moves, which have `scores` in turn.
fn random(game: Game, most: usize, scores: &[Score]) -> Record {
    let (mut record, mut generator) = (Record::anonymous(Line::new(game.start())), generator(3));
    for &score in scores.iter().cycle().take(most) {
        let Some(mv) = pick(&mut generator, record.line().position().moves().into_iter()) else {
            break;
        };
        let mut report = Report::new(mv);
        (report.score, report.depth) = (score, 7);
        if score == Score::Unknown {
            report.kind = ScoreKind::Book;
        }
        record.play(mv, Some(report)).unwrap();
    }
    record
}

/// Each text, with the left end or the middle of its baseline.
fn placed_texts(scene: &Scene) -> impl Iterator<Item = (&str, (f32, f32))> {
    scene.shapes.iter().filter_map(|(shape, _)| match shape {
        Shape::Text { text, baseline, .. } => Some((text.as_str(), *baseline)),
        _ => None,
    })
}

fn texts(scene: &Scene) -> Vec<&str> {
    placed_texts(scene).map(|(text, _)| text).collect()
}

fn pixels(scene: &Scene, width: u32) -> Pixmap {
    Pixmap::decode_png(&render::png(scene, width).unwrap()).unwrap()
}

/// The colour beside the centre of a cell of a bare 8×8 board, clear of any number or mark.
fn color_in(picture: &Pixmap, column: u32, row: u32) -> u32 {
    let pixel = picture.pixel(64 + 56 * column + 17, 64 + 56 * row).unwrap();
    u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()])
}

#[test]
fn a_board_shows_the_flips_and_a_diagram_the_movers() {
    let (record, [black, white]) = (othello("f5d6"), Theme::COLOR.faces.map(|face| face.0));
    let felt = Theme::COLOR.felt.0;
    let [board, diagram] =
        [View::Board, View::Diagram].map(|it| pixels(&it.draw(&record, &BARE), 520));
    let row_5 = |picture| [2, 3, 4, 5].map(|column| color_in(picture, column, 4));
    assert_eq!(row_5(&board), [felt, white, black, black]);
    assert_eq!(row_5(&diagram), [felt, black, white, black]);
}

#[test]
fn a_pass_takes_no_number_and_changes_no_colour() {
    let scene = View::Diagram.draw(&othello("d3c3b3b2f5a3a1c1e3"), &Style { from: 8, ..BARE });
    assert_eq!(texts(&scene)[16..], ["8", "9"]);
    let (picture, white) = (pixels(&scene, 520), Theme::COLOR.faces[1].0);
    assert_eq!([color_in(&picture, 2, 0), color_in(&picture, 4, 2)], [white; 2]);
}

#[test]
fn moving_pieces_get_a_list_of_moves() {
    let scene = View::Diagram.draw(&game(Game::of::<Checkers>(), "11-15 22-18 15x22"), &STYLE);
    assert!(texts(&scene).ends_with(&["1", "11-15", "2", "22-18", "3", "15x22"]));
}

#[test]
fn the_caption_tells_how_the_game_stands() {
    let mut resigned = othello("f5");
    resigned.resign(Side::White);
    for (record, state) in [
        (othello("f5"), "White to move"),
        (othello("d3c3b3b2f5a3a1c1"), "Black passes"),
        (othello("e6f4e3f6g5d6e7f5c5"), "Black wins by 64"),
        (resigned, "White resigns"),
    ] {
        assert!(texts(&View::Board.draw(&record, &STYLE)).contains(&state), "{state}");
    }
}

#[test]
fn names_stay_text_and_inside_the_picture() {
    let mut record = othello("f5");
    record.players[0].name = "<b>&\x1b\u{ffff}高".repeat(500);
    let scene = View::Board.draw(&record, &STYLE);
    let svg = render::svg(&scene, 520);
    assert!(svg.contains("&lt;b&gt;&amp;\\u{1b}\u{fffd}高") && !svg.contains(['\x1b', '\u{ffff}']));
    let name = texts(&scene).into_iter().find(|text| text.starts_with("<b>")).unwrap();
    assert!(name.ends_with('…') && font::width(name, 17.0) < 260.0, "{name}");
}

#[test]
fn a_chart_turns_both_sides_scores_to_blacks() {
    let record = random(Game::of::<Othello>(), 4, &[Score::Discs(400), Score::Discs(-400)]);
    let scene = View::Chart.draw(&record, &BARE);
    let (_, (_, label)) = placed_texts(&scene).find(|&(text, _)| text == "+4").unwrap();
    let heights = scene.shapes.iter().flat_map(|(shape, _)| match shape {
        Shape::Line { points, .. } => points.iter().map(|point| point.1).collect(),
        _ => Vec::new(),
    });
    assert_eq!(heights.filter(|y| (y - label).abs() < 6.0).count(), 4);
}

#[test]
fn each_unit_has_a_panel_of_its_own() {
    use Score::*;
    let scores =
        [Unknown, Points(i32::MIN), WinRate(9.0), WinIn(3), Discs(1), WinRate(f64::NAN), LossIn(1)];
    let scene = View::Chart.draw(&random(Game::of::<Othello>(), 7, &scores), &STYLE);
    let titles = ["Score for Black, in discs", "Score for Black, in points", "Black’s win rate"];
    for text in titles.into_iter().chain(["Search depth", "book", "loss"]) {
        assert!(texts(&scene).contains(&text), "{text}");
    }
    assert!(!render::svg(&scene, 800).contains("NaN"));
    assert!(texts(&View::Chart.draw(&othello(""), &STYLE)).contains(&"No engine gave a score"));
}

#[test]
fn a_gif_keeps_time_and_shows_what_the_stills_do() {
    const WIDTH: u32 = 201;
    for game in [
        Game::of::<Othello>(),
        Game::of::<Othello6>(),
        Game::of::<Othello4>(),
        Game::of::<Checkers>(),
    ] {
        let record = random(game, 20, &[Score::Unknown]);
        let frames = draw::animation(&record, &STYLE, 0.5).unwrap();
        let bytes = render::gif(&frames, WIDTH).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(&bytes[..]).unwrap();
        let last = pixels(&View::Board.draw(&record, &STYLE), WIDTH);
        let (mut screen, mut time) = (vec![0; last.data().len()], 0);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
            for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|it| it.1[3] != 0) {
                let place = (top + index / width) * WIDTH as usize + left + index % width;
                screen[4 * place..][..4].copy_from_slice(pixel);
            }
            time += usize::from(frame.delay);
        }
        assert_eq!(time, 50 * record.line().moves().len() + 300, "{game}");
        let worst = screen.iter().zip(last.data()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(worst < Some(64), "{game}: a colour is off by {worst:?}");
    }
}
