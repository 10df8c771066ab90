use super::rays::{INNER, Rays, STEPS};

#[inline(always)]
pub(super) fn legal(mover: u64, opponent: u64) -> u64 {
    let mut reached = 0;
    for line in 0..4 {
        // Runs of the opponent's discs grow from the mover's by one, one, two and two squares.
        let (step, flippable) = (STEPS[line], opponent & INNER[line]);
        let up_pairs = flippable & flippable << step;
        let down_pairs = up_pairs >> step;
        let mut up = flippable & mover << step;
        let mut down = flippable & mover >> step;
        up |= flippable & up << step;
        down |= flippable & down >> step;
        for _ in 0..2 {
            up |= up_pairs & up << (2 * step);
            down |= down_pairs & down >> (2 * step);
        }
        reached |= up << step | down >> step;
    }
    reached & !(mover | opponent)
}

#[inline(always)]
pub(super) fn flips(mover: u64, opponent: u64, rays: &Rays) -> u64 {
    let mut flips = 0;
    for line in 0..4 {
        // A run flips if the nearest square that is not the opponent's is the mover's.
        let ray = rays.up[line];
        let stops = ray & !opponent;
        let anchor = stops & stops.wrapping_neg() & mover;
        flips |= anchor.saturating_sub(1) & ray;

        let ray = rays.down[line];
        let stops = ray & !opponent;
        let anchor = 1 << (stops | 1).ilog2() & stops & mover;
        flips |= (anchor << 1).wrapping_neg() & ray;
    }
    flips
}
