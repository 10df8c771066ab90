use othello_board::Othello;
use othello_core::Stop;
use othello_core::simd::Portable;
use othello_core::value::DISC;
use othello_learning::Learned;

use super::entries::{CAUTION, RATE};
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

/// A learner that has left its first weights, most of which are zero.
fn started() -> Learner {
    let mut learner = Learner::new(1);
    samples(100).chunks(64).for_each(|batch| learner.learn(Portable, batch, 1.0));
    learner
}

fn output(learner: &Learner, input: &Input) -> f32 {
    learner.heads.forward(input.phase, &learner.entries.forward(input, input)).output
}

/// Holds each slope against the change in the output when its `weight` is nudged.
fn assert_slopes(
    learner: &mut Learner,
    input: &Input,
    slopes: &[(usize, f32)],
    weight: impl Fn(&mut Learner, usize) -> &mut f32,
) {
    const NUDGE: f32 = 2e-4;
    let mut wrong = 0;
    for &(index, slope) in slopes {
        let kept = *weight(learner, index);
        let [above, below] = [NUDGE, -NUDGE].map(|nudge| {
            *weight(learner, index) = kept + nudge;
            output(learner, input)
        });
        *weight(learner, index) = kept;
        wrong += usize::from(
            ((above - below) / (2.0 * NUDGE) - slope).abs() > 0.003 + 0.02 * slope.abs(),
        );
    }
    let steep = slopes.iter().filter(|(_, slope)| slope.abs() > 0.02).count();
    // A nudge may cross the kink of a neuron.
    assert!(steep > 50 && wrong <= steep / 50, "{wrong} wrong, {steep} steep");
}

#[test]
fn the_slopes_are_those_of_the_output() {
    let (mut learner, board) = (started(), samples(1)[31].board());
    let input = learner.entries.input(Portable, &board);
    let (active, phase) = (learner.entries.forward(&input, &input), input.phase);
    let sums = learner.heads.forward(phase, &active);
    let below = learner.heads.backward(phase, &active, &sums, 1.0);
    let slopes: Vec<_> =
        learner.heads.phases[phase].slopes.numbers().iter().copied().enumerate().collect();
    assert_slopes(&mut learner, &input, &slopes, |it, index| {
        &mut it.heads.phases[phase].layers.numbers()[index]
    });

    // The entries keep no slopes, so those are read off a step of a known length.
    fn rows(learner: &mut Learner) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut learner.entries.orbits)
    }
    let before = rows(&mut learner).to_vec();
    learner.entries.travelled.fill(1e3 * CAUTION);
    learner.entries.descend(&input, &active, &below, (1e3 * CAUTION).sqrt() / RATE);
    let moved = before.iter().zip(rows(&mut learner)).map(|(before, after)| before - *after);
    let slopes: Vec<_> = moved.enumerate().filter(|(_, slope)| *slope != 0.0).collect();
    rows(&mut learner).copy_from_slice(&before);
    assert_slopes(&mut learner, &input, &slopes, |it, index| &mut rows(it)[index]);
}

#[test]
fn the_quantised_network_follows_the_one_that_learned() {
    let learner = started();
    let network = Network::unpack(&learner.pack()).unwrap();
    let (mut gap, mut size) = (0.0, 0.0);
    // Scores are the same for both colours, so the learner knows only Black.
    for board in games(10).concat() {
        let input = learner.entries.input(Portable, &Sample::new(&board, 0.0).board());
        let expected = output(&learner, &input) * OUTPUT_DISCS;
        gap += (network.predict(&board) as f32 / DISC as f32 - expected).abs();
        size += expected.abs();
    }
    assert!(gap < size / 10.0, "{gap} of {size}");
}

#[test]
fn a_short_fit_learns_what_holds_in_unseen_games() {
    let (mut all, stop) = (samples(600), Stop::default());
    let (unseen, seen) = all.split_at_mut(3000);
    let fitting = Fitting { epochs: 2, seed: 3, stop: &stop, progress: &|_| {} };
    let errors =
        Network::unpack(&Network::fit(seen, &fitting).unwrap()).unwrap().mean_errors(unseen);
    let blind = unseen.iter().map(|it| it.label().abs()).sum::<f32>() / unseen.len() as f32;
    assert!(errors.iter().all(|&error| error < blind / 3.0), "{errors:?} against {blind}");

    stop.raise();
    assert!(Network::fit(seen, &fitting).is_none());
}
