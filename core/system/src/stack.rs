//! The stack of the main thread.

use std::{panic, thread};

/// Runs `main` with the 8 MiB of stack that Unix gives a main thread. Windows gives it only one.
pub fn with_main_stack<T: Send>(main: impl FnOnce() -> T + Send) -> T {
    if cfg!(unix) {
        return main();
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().name("main".to_owned()).stack_size(8 << 20);
        let thread = thread.spawn_scoped(scope, main).expect("a new process can start a thread");
        thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

#[cfg(all(test, windows))]
mod tests {
    #[test]
    fn four_mebibytes_fit() {
        let bytes = || std::hint::black_box(&mut [1_u8; 4 << 20])[7];
        assert_eq!(super::with_main_stack(bytes), 1);
    }
}
