//! Every target on its seeds, and on seeded damage to them.

use std::fs;

use othello_core::random::{self, Generator};
use othello_host::Result;
use rand::RngExt;

use super::{games, messages, settings, stored};

/// Pieces that readers have been known to trip on.
const SPLINTERS: &str = "\0 \x1b[2J é – \u{feff} \r \n \t \" \\ , ; | [ ] ( ) { } (; ;) / - -1 0 \
                         65 1e999 nan 4294967296 18446744073709551615 pass a1";

fn damage(seed: &[u8], generator: &mut Generator) -> Vec<u8> {
    let splinters: Vec<&str> = SPLINTERS.split(' ').collect();
    let mut bytes = seed.to_vec();
    for _ in 0..generator.random_range(1..=3) {
        let start = generator.random_range(0..=bytes.len());
        let part = start..bytes.len().min(start + generator.random_range(0..12));
        let splinter = splinters[generator.random_range(0..splinters.len())];
        let patch = match generator.random_range(0..8) {
            0 => Vec::new(),
            1 => bytes[part.clone()].repeat(3),
            2 => vec![generator.random()],
            3 => {
                bytes.truncate(part.end);
                Vec::new()
            }
            _ => splinter.into(),
        };
        bytes.splice(part, patch);
    }
    bytes
}

fn survives_damage(name: &str, target: fn(&[u8]) -> Result<()>) {
    let folder = othello_tests::repository().join("fuzz/seeds").join(name);
    let mut refusals = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let seed = fs::read(&path).unwrap();
        target(&seed).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
        let mut generator = random::generator(seed.len() as u64);
        for _ in 0..if seed.len() < 1 << 12 { 100 } else { 10 } {
            let input = damage(&seed, &mut generator);
            let outcome = std::panic::catch_unwind(|| target(&input).is_ok());
            refusals +=
                usize::from(!outcome.unwrap_or_else(|_| panic!("{}", input.escape_ascii())));
        }
    }
    assert!(refusals > 0, "no damage was noticed");
}

macro_rules! tests {
    ($($name:ident: $target:path,)*) => {$(
        #[test]
        fn $name() {
            survives_damage(stringify!($name), $target);
        }
    )*};
}

tests! {
    position: games::position,
    transcript: games::transcript,
    ggf: games::archive,
    sgf: games::archive,
    pgn: games::archive,
    json: games::archive,
    txt: games::archive,
    obf: games::archive,
    wthor: games::archive,
    pdn: games::archive,
    bare: games::archive,
    csv: games::archive,
    quest: games::archive,
    egaroucid: games::archive,
    sensei: games::archive,
    droidzebra: games::archive,
    packed: games::archive,
    openings: games::openings,
    book: games::book,
    spec: settings::spec,
    config: settings::config,
    tournament: settings::tournament,
    flags: settings::flags,
    gtp: messages::gtp,
    nboard: messages::nboard,
    replies: messages::replies,
    agent: messages::agent,
    web: messages::web,
    weights: stored::weights,
    training: stored::training,
    error_model: stored::error_model,
    journal: stored::journal,
    values: stored::values,
}
