//! The kinds of square that the evaluators weigh.

use othello_board::OthelloBoard;
use othello_board::bits::spread;

/// Corners, X-squares, C-squares, the other edge squares, the ring inside them, and the centre.
pub(crate) const fn regions<const SIZE: u8>() -> [u64; 6] {
    let (all, corners) = (OthelloBoard::<SIZE>::SQUARES, OthelloBoard::<SIZE>::CORNERS);
    let rim = all & (spread(!all) | 0xff81_8181_8181_81ff);
    let (near, ring) = (all & spread(corners), all & spread(rim));
    [corners, near & !rim, near & rim & !corners, rim & !near, ring & !rim & !near, all & !ring]
}
