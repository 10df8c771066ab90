//! The conformance suite's calls are mostly answered from the memo, so these go round it.

use othello_board::Othello;
use othello_core::simd::{Level, Portable};
use othello_core::{Board, Setup, Side, dispatch, random};
use othello_learning::Learned;
use rand::{Rng, RngExt};

use crate::features::{Discs, Features, PLACES};
use crate::head::{Head, PHASES, WEIGHT_ONE};
use crate::network::Network;
use crate::orbits::Orbits;
use crate::table::Rows;

/// Every position of so many random games, passes and ends included.
pub(crate) fn games(count: u64) -> Vec<Vec<Othello>> {
    let game = |seed| {
        let mut generator = random::generator(seed);
        let next =
            |board: &Othello| random::pick(&mut generator, board.moves()).map(|mv| board.play(mv));
        std::iter::successors(Some(Othello::start()), next).collect()
    };
    (0..count).map(game).collect()
}

fn features(discs: &Discs, board: &Othello) -> Features {
    Features::new(Portable, &PLACES, discs, board)
}

/// Weights so large that sums often saturate.
fn wild_weights() -> (Vec<Rows<i8>>, [Head; PHASES]) {
    let mut generator = random::generator(1);
    let mut rows = vec![Rows::<i8>::default(); Orbits::new().count];
    generator.fill_bytes(bytemuck::cast_slice_mut(&mut rows[..1 << 12]));
    (1 << 12..rows.len()).for_each(|orbit| rows[orbit] = rows[orbit % 97]);
    let mut heads: [Head; PHASES] = bytemuck::Zeroable::zeroed();
    for Head { first, tail } in &mut heads {
        let most = WEIGHT_ONE as i8;
        for neurons in first {
            neurons.as_flattened_mut().fill_with(|| generator.random_range(-most..=most));
            (neurons[0], neurons[1]) = ([most; _], [-most; _]);
        }
        bytemuck::cast_slice_mut(std::slice::from_mut(tail))
            .fill_with(|| generator.random_range(-1.0..1.0f32));
    }
    (rows, heads)
}

#[test]
fn updated_features_equal_fresh_ones() {
    let mut passes = 0;
    for game in games(200) {
        let mut discs = Discs::of(&PLACES, &game[0]);
        for [parent, board] in game.array_windows() {
            assert!(discs.are_of(parent));
            discs = discs.after(&PLACES, board);
            assert_eq!(
                features(&discs, board).indices,
                features(&Discs::of(&PLACES, board), board).indices
            );
            passes += u32::from(parent.empty() == board.empty());
        }
    }
    assert!(passes > 0);
}

#[test]
fn every_level_and_either_colour_gives_the_same_score() {
    let (rows, heads) = wild_weights();
    let built_in = Network::built_in();
    for file in [built_in, Network::pack(&rows, &heads)] {
        let network = Network::unpack(&file).unwrap();
        for board in games(30).concat() {
            let [black, white] = [
                Setup::new(board.mover(), board.opponent(), Side::Black),
                Setup::new(board.opponent(), board.mover(), Side::White),
            ]
            .map(|setup| Othello::from_setup(&setup).unwrap())
            .map(|board| features(&Discs::of(&PLACES, &board), &board));
            let expected = network.margin(Portable, &black);
            for (level, features) in Level::supported().flat_map(|it| [(it, &black), (it, &white)])
            {
                assert_eq!(
                    dispatch!(level, simd => network.margin(simd, features)),
                    expected,
                    "{level}"
                );
            }
        }
    }
}

#[test]
fn a_wrong_shape_a_nan_and_an_outsized_weight_are_refused() {
    let (rows, heads) = wild_weights();
    let refusal =
        |rows, heads| Network::unpack(&Network::pack(rows, heads)).err().unwrap().to_string();
    assert!(refusal(&rows[1..], &heads).contains("wrong shape"));
    let (mut with_nan, mut outsized) = (heads, heads);
    with_nan[PHASES - 1].tail.last[3] = f32::NAN;
    assert!(refusal(&rows, &with_nan).contains("NaN"));
    outsized[2].first[5][9][1] = i8::MIN;
    assert!(refusal(&rows, &outsized).contains("beyond ±64"));
}

#[test]
fn the_named_terms_explain_most_of_a_score() {
    let network = Network::unpack(&Network::built_in()).unwrap();
    let (mut rest, mut whole) = (0, 0);
    for board in games(20).concat().iter().filter(|it| (10..40).contains(&it.empty().count_ones()))
    {
        let score = network.predict(board);
        rest += crate::terms::terms(&network, board, score).last().unwrap().value.abs();
        whole += score.abs();
    }
    assert!(rest < whole / 3, "{rest} of {whole}");
}
