//! Fuzzes the readers of boards as text.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::board_text(bytes);
});
