//! What the vector registers of every architecture share.

/// Defines methods of a [`Register`](super::Register), each as one expression of vector instructions.
macro_rules! vector_instructions {
    ($(fn $name:ident($($argument:tt)*) $(-> $result:ty)? $body:block)*) => { $(
        #[inline(always)]
        fn $name($($argument)*) $(-> $result)? {
            // SAFETY: `self` was loaded on a CPU that has the instructions. They reach no memory
            // but whole arrays of at least their own width.
            unsafe { $body }
        }
    )* };
}
pub(super) use vector_instructions;

/// The shuffles that [compress](super::Register::compress) four lanes, which are cut into `N` equal
/// parts in all. For each set of kept lanes, it has the parts of those lanes in order.
pub(super) const fn compressions<const N: usize>() -> [[u8; N]; 16] {
    let mut orders = [[0; N]; 16];
    let mut kept = 0;
    while kept < 16 {
        let (mut part, mut place) = (0, 0);
        while part < N {
            if kept >> (4 * part / N) & 1 == 1 {
                orders[kept][place] = part as u8;
                place += 1;
            }
            part += 1;
        }
        kept += 1;
    }
    orders
}
