//! Hands libFuzzer's inputs to a function of `app/src/fuzz`.

/// Makes a fuzz target of that function.
#[macro_export]
macro_rules! target {
    ($module:ident :: $function:ident) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            let _refusal = othello::fuzz::$module::$function(input);
        });
    };
}
