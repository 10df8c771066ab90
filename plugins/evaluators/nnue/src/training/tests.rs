use othello_board::Othello;
use othello_core::simd::Portable;
use othello_core::value::DISC;
use othello_learning::Learned;
use othello_learning::vector::dot;
use rand::seq::SliceRandom;

use super::entries::{CAUTION, RATE};
use super::heads::Layers;
use super::*;
use crate::tests::games;

/// Positions labelled by the lead in discs, less twice the lead in legal moves.
fn samples(count: u64) -> Vec<Sample> {
    let lead = |a: u64, b: u64| a.count_ones() as f32 - b.count_ones() as f32;
    let sample = |board: &Othello| {
        let moves = lead(board.legal(Portable), board.passed().legal(Portable));
        Sample::new(board, lead(board.mover(), board.opponent()) - 2.0 * moves)
    };
    games(count).concat().iter().map(sample).collect()
}

fn taught(samples: &[Sample]) -> Student {
    let (mut student, mut samples) = (Student::new(1), samples.to_vec());
    samples.shuffle(&mut random::generator(1));
    for (step, batch) in samples.chunks(64).enumerate() {
        student.learn(batch, 1.0 - (64 * step) as f32 / samples.len() as f32);
    }
    student
}

/// The lesson of a label that is one disc below the output, so that its slopes are the output's.
fn lesson(student: &Student, board: &Othello) -> Lesson {
    let (mut lessons, Student { entries, heads, .. }) = ([Lesson::zeroed()], student);
    for _ in 0..2 {
        let sample = Sample::new(board, lessons[0].sums.output * OUTPUT_DISCS - 1.0);
        prepare(Portable, entries, heads, &[sample], &mut lessons);
    }
    lessons[0]
}

fn output(layers: &Layers, inputs: &[f32; INPUTS]) -> f32 {
    layers.tail.finish(&layers.first.each_ref().map(|weights| dot(inputs, weights))).output
}

/// Holds each slope against the change in the `output` when the number of that index is nudged.
fn assert_slopes(slopes: &[f32], mut output: impl FnMut(usize, f32) -> f32) {
    const NUDGE: f32 = 2e-4;
    let is_wrong = |&(index, slope): &(usize, &f32)| {
        let found = (output(index, NUDGE) - output(index, -NUDGE)) / (2.0 * NUDGE);
        (found - slope).abs() > 0.003 + 0.02 * slope.abs()
    };
    let wrong = slopes.iter().enumerate().filter(is_wrong).count();
    let steep = slopes.iter().filter(|slope| slope.abs() > 0.02).count();
    // A nudge may cross the kink of a neuron.
    assert!(steep > 50 && wrong <= steep / 50, "{wrong} wrong, {steep} steep");
}

#[test]
fn the_heads_slopes_are_those_of_the_output() {
    let mut student = taught(&samples(100));
    let lesson = lesson(&student, &samples(1)[31].board());
    let (phase, inputs) = (lesson.input.phase, lesson.inputs());
    student.heads.descend(&[lesson], 0.0);
    let phase = &mut student.heads.phases[phase];
    assert_slopes(&phase.backward(&lesson.neurons.0), |index, nudge| {
        let mut inputs = inputs;
        inputs[index] += nudge;
        output(&phase.layers, &inputs)
    });
    assert_slopes(phase.slopes.numbers(), |index, nudge| {
        let mut layers = phase.layers;
        layers.numbers()[index] += nudge;
        output(&layers, &inputs)
    });
}

#[test]
fn a_step_of_the_entries_lowers_the_output_as_their_slopes_foretell() {
    let (mut student, board) = (taught(&samples(100)), samples(1)[31].board());
    let before = lesson(&student, &board);
    let floats =
        |it: &Student| it.entries.floats.iter().flat_map(|it| it.rows().concat()).collect();
    let (old, caution): (Vec<f32>, _) = (floats(&student), 1e3 * CAUTION);
    student.entries.floats.iter_mut().for_each(|part| part.state()[1].fill(caution));

    // With so much caution, every row takes the same multiple of its slopes.
    const MULTIPLE: f32 = 0.02;
    student.entries.descend(&[before], MULTIPLE * caution.sqrt() / RATE);
    let steps = old.iter().zip(floats(&student)).map(|(old, new)| (old - new).powi(2));
    let foretold = steps.sum::<f32>() / MULTIPLE;
    let fall = before.sums.output - lesson(&student, &board).sums.output;
    assert!((0.7..1.3).contains(&(fall / foretold)), "{fall} against {foretold}");
}

#[test]
fn a_network_and_its_student_give_the_same_scores() {
    let built_in = Network::unpack(&Network::built_in()).unwrap();
    for student in [taught(&samples(100)), Student::from_weights(&built_in)] {
        let network = Network::unpack(&student.pack()).unwrap();
        for board in games(10).concat() {
            let expected = lesson(&student, &board).sums.output * OUTPUT_DISCS * DISC as f32;
            assert!((network.predict(&board) as f32 - expected).abs() < 2.0, "{board:?}");
        }
    }
    let copy = Network::unpack(&Student::from_weights(&built_in).pack()).unwrap();
    assert!(
        games(10).concat().iter().all(|it| copy.predict(it).abs_diff(built_in.predict(it)) < 2)
    );
}

#[test]
fn the_neurons_that_version_1_lacks_change_no_score_and_then_learn() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/stored/v1/nnue.weights");
    let (_, old) = WeightsFile::read::<Network>(path.as_ref()).unwrap();
    let mut student = Student::from_weights(&old);
    let copy = Network::unpack(&student.pack()).unwrap();
    assert!(games(10).concat().iter().all(|it| copy.predict(it).abs_diff(old.predict(it)) < 2));

    let unread = |network: &Network| {
        let second = network.heads[4].tail.second;
        second.iter().filter(|weights| **weights == [0.0; SECOND]).count()
    };
    samples(20).chunks(64).for_each(|batch| student.learn(batch, 1.0));
    assert!(unread(&old) >= 48);
    assert!(unread(&Network::unpack(&student.pack()).unwrap()) < 16);
}

#[test]
fn a_short_fit_learns_what_holds_in_unseen_games() {
    let all = samples(1000);
    let (unseen, seen) = all.split_at(3000);
    let errors = Network::unpack(&taught(seen).pack()).unwrap().mean_errors(unseen);
    let blind = unseen.iter().map(|it| it.label().abs()).sum::<f32>() / unseen.len() as f32;
    assert!(errors.iter().all(|&error| error < blind / 3.0), "{errors:?} against {blind}");
}
